import { renderPage } from '../page/page.ts';
import { writePage } from '../page/write-page.ts';
import { type FilesRequest, type RunRequest, recordFiles, recordRun, scriptOf } from './record.ts';
import type { Recording } from './recording.ts';

export type ReplayRequest = (FilesRequest | RunRequest) & { out: string };

/** Writes the replay of answer files, or of a run's jobs, as one HTML page. Returns what the page shows. */
export async function replay(request: ReplayRequest): Promise<Recording> {
  const recording = await ('run' in request ? recordRun(request) : recordFiles(request));
  const { problem, caseName, sides } = recording;
  const html = renderPage({
    title: `${sides.map(({ label }) => label).join(' vs ')} · ${problem} · case ${caseName}`,
    scripts: [scriptOf(problem), 'bench/pages/replay/player.page.ts'],
    data: recording,
  });
  writePage(request.out, html, 'run' in request ? [] : [request.caseFile, ...request.answerFiles]);
  return recording;
}

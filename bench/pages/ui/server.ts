// `stratbench ui`: serves the project in the current folder to browsers on this machine.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import { leaveProjectsAlone } from '../../project/frozen/cache.ts';
import { renderPage } from '../page/page.ts';
import type { Route, ViewReply } from './data.ts';
import { Project } from './project.ts';
import { viewData } from './views.ts';

const LOOPBACK = '127.0.0.1';
/** Any port will do, as a tunnel may have another. A name that an outside site points at this machine won't. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

interface Reply {
  status?: number;
  type: 'text/html' | 'text/plain' | 'application/json';
  body: string;
}

const json = (data: unknown): Reply => ({ type: 'application/json', body: JSON.stringify(data) });
const refusal = (status: number, body: string): Reply => ({ status, type: 'text/plain', body });

/** Whether a request is for this server by its own name, and was sent by its own pages or by the user. */
function isOwn({ headers }: IncomingMessage): boolean {
  const { host = '', origin, referer, 'sec-fetch-site': site = 'none' } = headers;
  const self = `http://${host}`;
  const isFromHere = (origin ?? self) === self && (referer ?? `${self}/`).startsWith(`${self}/`);
  return OWN_HOST.test(host) && isFromHere && (site === 'none' || site === 'same-origin');
}

async function viewReply(project: Project, route: Route, isUrgent = false): Promise<ViewReply> {
  const began = process.cpuUsage();
  const problems = [...new Set(project.runs.map(({ manifest }) => manifest.problem.name))];
  const problem =
    route.view === 'run' ? project.run(route.run).manifest.problem.name : (route.problem ?? problems.at(0));
  if (problem !== undefined && !problems.includes(problem))
    throw new InputError(`this project has no run of ${problem}`);
  const pulse = await project.pulse();
  const data = await viewData(project, route, problem, isUrgent);
  const { user, system } = process.cpuUsage(began);
  return { problems, problem, data, pulse, cpuMs: (user + system) / 1000 };
}

async function answer(project: Project, request: IncomingMessage): Promise<Reply> {
  if (!isOwn(request))
    return refusal(403, 'stratbench ui answers only its own pages: type its address into the browser.');
  if (request.method !== 'GET' && request.method !== 'HEAD') return refusal(405, 'stratbench ui changes nothing.');
  const [, path, query] = /^([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
  const fields = new URLSearchParams(query);
  if (path === '/') {
    const name = basename(process.cwd());
    const page = { title: name, scripts: ['bench/pages/ui/view/ui.page.ts'], data: { name } };
    return { type: 'text/html', body: renderPage({ ...page, allows: 'requests' }) };
  }
  project.refresh();
  if (path === '/api/pulse') return json(await project.pulse());
  if (path === '/api/view') return json(await viewReply(project, Object.fromEntries(fields), fields.has('urgent')));
  if (path === '/replay')
    return { type: 'text/html', body: await (await import('./job-page.ts')).jobPage(project, fields) };
  return refusal(404, 'There is no such page.');
}

async function listen(server: Server, [port, ...others]: number[]): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (others.length > 0) return listen(server, others);
    throw new InputError(`cannot serve on port ${port}: ${messageOf(error)}; --port 0 takes a free one`);
  }
}

/** Serves on the first of `ports` that is free. */
export async function serve(ports: number[]): Promise<{ address: string; close(): void }> {
  leaveProjectsAlone();
  const project = new Project();
  const server = createServer(async (request, response) => {
    const failed = (error: unknown): Reply => refusal(error instanceof InputError ? 404 : 500, messageOf(error));
    const { status = 200, type, body } = await answer(project, request).catch(failed);
    response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(body);
  });
  await listen(server, ports);
  // The first view is made ready while the browser opens. If that fails, its request says why.
  setImmediate(async () => {
    try {
      project.refresh();
      await viewReply(project, {});
    } catch {}
  });
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

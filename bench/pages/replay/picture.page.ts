// The page for a problem that has no replay of ours: each answer as the contest's own visualizer draws it.
import '../page/base.css';
import './player/player.css';
import { commandBox } from '../page/command.ts';
import { pageData } from '../page/data.ts';
import { type Child, element } from '../page/element.ts';
import { buildFailure, buildHeader, buildHeading, buildLogs } from './player/job.ts';
import type { Recording, Side } from './recording.ts';

const LONGEST_ANSWER = 100_000;
/** Visualizers draw at a fixed size, on white. */
const FIT = `<style>
  html { background: white; color-scheme: light }
  body { margin: 0 }
  body > svg[viewBox], body > img { display: block; width: 100%; height: auto; max-height: 100vh; object-fit: contain }
</style>`;

const VIEW_BOX = /^(?:\s*<(?:html|body|[?!])[^>]*>)*\s*<svg[^>]* viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/i;

/** A page that is one drawing gets a frame of its shape. Any other gets a wide one, and scrolls. */
function aspectOf(markup: string): number {
  const [, width, height] = VIEW_BOX.exec(markup) ?? [];
  return Number(width) / Number(height) || 4 / 3;
}

function buildPicture({ label, picture, noPicture, inWindow }: Side): Child {
  if (picture === undefined)
    return element('div', {}, element('p', { class: 'muted' }, noPicture), inWindow && commandBox('Open it', inWindow));
  const title = `The visualizer's picture of ${label}`;
  if ('image' in picture) return element('img', { class: 'picture', alt: title, src: picture.image });
  // Without allow-same-origin the frame has an origin of its own, so its scripts reach neither this page nor its server.
  return element('iframe', {
    class: 'picture',
    title,
    style: `--aspect: ${aspectOf(picture.markup)}`,
    sandbox: 'allow-scripts',
    srcdoc: picture.markup + FIT,
  });
}

function buildAnswer({ answer, picture }: Side): Child {
  const text = answer.length > LONGEST_ANSWER ? `${answer.slice(0, LONGEST_ANSWER)}\n[the rest is left out]` : answer;
  const parts = [element('summary', {}, 'Answer'), element('pre', { tabindex: 0 }, text)];
  return answer !== '' && element('details', { class: 'log', open: picture === undefined }, ...parts);
}

const recording = pageData<Recording>();
const { sides } = recording;
const panels = sides.map((side) =>
  element(
    'section',
    { class: 'card panel still', 'aria-label': side.label },
    buildHeading(side),
    buildPicture(side),
    buildAnswer(side),
  ),
);
document.body.append(
  buildHeader(recording),
  element(
    'main',
    {},
    ...sides.map((side) => buildFailure(side)),
    element('div', { class: 'panels' }, ...panels),
    buildLogs(sides),
  ),
);

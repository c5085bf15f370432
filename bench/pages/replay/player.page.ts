// The replay page: shows the problem's frames at the time of one clock.
import '../page/base.css';
import './player/player.css';
import { offeredReplay } from '../../../problems/replay/replay.ts';
import { pageData } from '../page/data.ts';
import { element } from '../page/element.ts';
import { Clock } from './player/clock.ts';
import { buildDeck } from './player/deck.ts';
import { Easel } from './player/easel.ts';
import { buildKeyHelp, listenToKeys } from './player/keys.ts';
import { buildFailure, buildPanel } from './player/panel.ts';
import type { Recording } from './recording.ts';

const { problem, caseName, features, puzzle, sides } = pageData<Recording>();
const replay = offeredReplay();
const playbacks = sides.map(({ answer }) => replay.open(puzzle, answer));
const clock = new Clock(playbacks, replay.speed);
const deck = buildDeck(clock, replay, playbacks);

const chips = Object.entries(features).map(([name, value]) =>
  element('li', {}, `${name} `, element('b', {}, String(typeof value === 'number' ? +value.toFixed(3) : value))),
);
const signs = replay.legend(puzzle).map((sign) => {
  const easel = new Easel({ 'aria-hidden': 'true' });
  easel.show(sign);
  return element('li', {}, easel.canvas, sign.text);
});
const legend = element('ul', { class: 'legend', 'aria-label': 'Legend' }, ...signs);

document.body.append(
  element(
    'header',
    {},
    element('h1', {}, problem, element('span', { class: 'muted' }, ` case ${caseName}`)),
    element('ul', { class: 'chips' }, ...chips),
    element('div', { class: 'notes' }, legend, buildKeyHelp(replay.unit)),
  ),
  element(
    'main',
    {},
    ...sides.map((side, i) => buildFailure(side, playbacks[i], clock)),
    element('div', { class: 'panels' }, ...sides.map((side, i) => buildPanel(side, playbacks[i], clock, i))),
    deck.node,
  ),
);
listenToKeys(clock, deck.moveField);

function followLink(): void {
  clock.seek(Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 0));
}
addEventListener('hashchange', followLink);
followLink();

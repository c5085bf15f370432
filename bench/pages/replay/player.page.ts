// The replay page: shows the problem's frames at the time of one clock.
import '../page/base.css';
import './player/player.css';
import { offeredReplay } from '../../../problems/replay/replay.ts';
import { pageData } from '../page/data.ts';
import { element } from '../page/element.ts';
import { followAddress } from './player/address.ts';
import { Clock } from './player/clock.ts';
import { buildDeck } from './player/deck.ts';
import { Easel } from './player/easel.ts';
import { buildFailure, buildHeader, buildLogs } from './player/job.ts';
import { buildKeyHelp, listenToKeys } from './player/keys.ts';
import { buildJump, buildPanel } from './player/panel.ts';
import { playbackOf } from './player/side-playback.ts';
import type { Recording } from './recording.ts';

const recording = pageData<Recording>();
const { puzzle, sides } = recording;
const replay = offeredReplay();
const playbacks = sides.map((side) => playbackOf(replay, puzzle, side));
const clock = new Clock(playbacks, replay.speed);
const deck = buildDeck(clock, replay, playbacks);

const signs = replay.legend(puzzle).map((sign) => {
  const easel = new Easel({ 'aria-hidden': 'true' });
  easel.show(sign);
  return element('li', {}, easel.canvas, sign.text);
});
const legend = element('ul', { class: 'legend', 'aria-label': 'Legend' }, ...signs);

document.body.append(
  buildHeader(recording, element('div', { class: 'notes' }, legend, buildKeyHelp(replay.unit))),
  element(
    'main',
    {},
    ...sides.map((side, i) => buildFailure(side, buildJump(side, playbacks[i], clock))),
    element('div', { class: 'panels' }, ...sides.map((side, i) => buildPanel(side, playbacks[i], clock, i))),
    deck.node,
    buildLogs(sides),
  ),
);
listenToKeys(clock, deck.moveField);
followAddress(clock);

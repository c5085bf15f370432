import { chameleon } from '../../problems/chameleon/index.ts';
import { defineStrategy } from '../strategy.ts';
import { boundInTime, prove } from './exact/prove.ts';
import { lengthOf, spell } from './plan.ts';
import { PLANNER_PARAMS, Planner } from './planner.ts';
import { Slice } from './slice.ts';
import { DEFAULT_DEPTH, planSnake } from './snake.ts';

/** An answer this short may well be optimal: after a first search of at most this long, a proof gets its share. */
const SHORT_ANSWER = 100;
const FIRST_SEARCH_SHARE = 0.4;
const FIRST_SEARCH_MS = 300;
const PROOF_SHARE = 0.4;

export const beam = defineStrategy(chameleon, {
  name: 'beam',
  about: 'Plans by a beam with a learned estimate or around a tree, then re-plans by annealing while time lasts',
  anytime: true,
  params: PLANNER_PARAMS,
  solve(picture, context) {
    const { params, deadline, log, trace } = context;
    const slice = Slice.of(deadline);
    const first = planSnake(picture, DEFAULT_DEPTH, deadline);
    trace(lengthOf(picture, first));
    if (slice.expired(0)) return spell(picture, first);
    const planner = new Planner(picture, first, context, params);
    let floor = boundInTime(picture, slice);
    if (floor > 0 && floor <= SHORT_ANSWER) {
      planner.improve(slice.part(FIRST_SEARCH_SHARE, FIRST_SEARCH_MS), floor);
      const proof = prove(picture, floor, planner.length, slice.part(PROOF_SHARE));
      if (proof.plan !== undefined) planner.offer(proof.plan);
      floor = proof.floor;
    }
    planner.improve(slice, floor);
    log(`${planner.length} actions${planner.length <= floor ? ', proved optimal' : ''}`);
    return spell(picture, planner.plan());
  },
});

// What a user's strategy or problem imports from 'stratbench'.
export { InputError } from '../problems/input-error.ts';
export { type CaseChoice, defineProblem, type Features, type Problem, type Verdict } from '../problems/problem.ts';
export { Random } from '../problems/random.ts';
export { Words } from '../problems/words.ts';
export * from './chameleon/api.ts';
export { Deadline } from './deadline.ts';
export { choice, file, flag, integer, real } from './params.ts';
export * from './red-knight/api.ts';
export { annealing, type Neighbourhood } from './search/annealing.ts';
export { beamSearch } from './search/beam-search.ts';
export { checkNeighbourhood, checkState } from './search/check.ts';
export { treeSearch } from './search/tree-search.ts';
export * from './square-remover/api.ts';
export type { State } from './state.ts';
export { type Context, defineStrategy, OutOfBudget, type Strategy } from './strategy.ts';

export { chameleon } from '../../problems/chameleon/index.ts';
export type { Picture } from '../../problems/chameleon/rules.ts';
export { type Carry, ChameleonState } from './state.ts';

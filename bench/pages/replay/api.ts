export type { Recording } from './recording.ts';
export { type ReplayRequest, replay } from './write.ts';

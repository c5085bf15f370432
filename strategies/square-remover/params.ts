// Parameters that several strategies share.
import { file, real } from '../params.ts';

export const weights = file({ about: 'Learned weights to play instead of the shipped ones' });

export const reward = real(0.4, 2, {
  default: 1,
  about: 'Worth of a removed square, as a multiple of the learned one',
});

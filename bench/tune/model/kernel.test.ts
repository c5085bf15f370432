import { expect, test } from 'vitest';
import { Kernel } from './kernel.ts';

test('the gradient agrees with finite differences', () => {
  const space = [{ kind: 'real' }, { kind: 'integer' }];
  const shape = [0.3, -1, -2, 0.4];
  const [one, other] = [
    [0.1, 0.9],
    [0.6, 0.2],
  ];
  const logAt = (at, step) => Math.log(new Kernel(space, shape.with(at, shape[at] + step)).between(one, other));
  const gradient = new Float64Array(shape.length);
  new Kernel(space, shape).addGradient(one, other, 1, gradient);
  for (const at of shape.keys()) expect(gradient[at]).toBeCloseTo((logAt(at, 1e-5) - logAt(at, -1e-5)) / 2e-5, 6);
});

import { redKnight } from '../../problems/red-knight/index.ts';
import { distance, shortestPath } from '../../problems/red-knight/rules.ts';
import { defineStrategy } from '../strategy.ts';

export const direct = defineStrategy(redKnight, {
  name: 'direct',
  about: 'Follows a closed formula for the distance, in time proportional to the answer',
  solve: (query) => shortestPath(query, (square) => distance(square, query.end)),
});

import type { Program } from '../../options.ts';
import { addGap } from './gap.ts';
import { addLongJump } from './longjump.ts';
import { addRoute } from './route.ts';
import { addStraight } from './straight.ts';

export function addSolve(program: Program): void {
  const solve = program.command('solve').description('find the best possible inputs, with a bound on what can be done');
  addStraight(solve);
  addLongJump(solve);
  addGap(solve);
  addRoute(solve);
}

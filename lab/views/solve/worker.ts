// Searches away from the page.

import { expose } from 'comlink';
import { findGame, type Run } from 'wishdir';
import {
  type GapAnswer,
  type JumpFigures,
  type SearchProgress,
  solveGap,
  solveLongJump,
  solveSpeed,
} from 'wishdir/solver';
import { analyse, type PackedAnalysis } from '../../playback/analyse.ts';
import type { OnStep } from '../../ui/job.tsx';
import type { Problem } from './problem.ts';

/** What the answers to all three problems hold, less the run. */
export interface Finding extends Partial<Pick<GapAnswer, 'verdict' | 'width' | 'tooHigh' | 'caveats'>> {
  readonly value: number | null;
  readonly bound: number | null;
  readonly covers: string;
  readonly optimal?: boolean;
  readonly jump?: JumpFigures;
}

function search(problem: Problem, onProgress: (progress: SearchProgress) => void): Promise<Finding & { run?: Run }> {
  const { width, height, strafes, 'max-turn': maxTurn, runup, medium = 'air', vx = 0, vy = 0, ticks = 1 } = problem;
  const game = findGame(problem.game);
  switch (problem.problem) {
    case 'longjump':
      return solveLongJump(game, { strafes, maxTurn, runup, onProgress });
    case 'gap':
      return solveGap(game, { width, height, strafes, maxTurn, runup, onProgress });
    case 'speed':
      return solveSpeed({ game, medium, velocity: [vx, vy], ticks, onProgress });
  }
}

async function solve(problem: Problem, onStep: OnStep): Promise<{ finding: Finding; packed?: PackedAnalysis }> {
  const { run, ...finding } = await search(problem, ({ stage, done, best }) =>
    onStep({ stage: best === undefined ? stage : `${stage}, best so far ${best.toFixed(2)}`, done }),
  );
  return { finding, packed: run && analyse(run, onStep, { withFrames: true }) };
}

export type Solve = typeof solve;

expose(solve);

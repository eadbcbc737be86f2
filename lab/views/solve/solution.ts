// The last answer. It stays while other views are visited, and until the next search has ended well.

import { signal } from '@preact/signals';
import type { Run, State } from 'wishdir';
import { type AnalysedRun, unpackAnalysis } from '../../playback/analysed-run.ts';
import { Playhead } from '../../playback/playhead.ts';
import { type Paint, type Scenery, tints } from '../../scene/scenery.ts';
import { type Params, setParams } from '../../shell/address.ts';
import { complain } from '../../shell/notices.tsx';
import { Job } from '../../ui/job.tsx';
import { KINDS, type Problem, paramsOf, readProblem } from './problem.ts';
import { valueText } from './words.ts';
import type { Finding, Solve } from './worker.ts';

const LABEL = { size: 28, lift: 96 } as const;

export interface Solution {
  readonly problem: Problem;
  readonly finding: Finding;
  /** A gap that was not crossed has nothing to watch. */
  readonly playhead?: Playhead;
}

export const solution = signal<Solution | undefined>(undefined);
export const job = new Job<Solve>(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

/** The start, then the state after each command. */
export const statesOf = ({ start, frames }: Run): State[] => [start, ...frames.map(({ state }) => state)] as State[];

/** The take-off and the landing painted on the floor, and the distance over the landing. */
function marked({ run, scenery }: AnalysedRun, { jump, width, value }: Finding): Scenery {
  if (jump === undefined) return scenery;
  const states = statesOf(run);
  const { mins, maxs } = run.game.standingHull;
  const footprint = ({ origin: [x, y, z] }: State, colour: string): Paint => ({
    from: [x + mins[0], y + mins[1], z + mins[2]],
    to: [x + maxs[0], y + maxs[1], z + mins[2]],
    colour,
  });
  const landing = states[states.length - 1];
  const [x, y, z] = landing.origin;
  const text = valueText(width ?? value ?? 0);
  return {
    ...scenery,
    paint: [footprint(states[jump.takeoff], tints.start), footprint(landing, tints.finish)],
    labels: [{ text, at: [x, y, z + mins[2] + LABEL.lift], size: LABEL.size, colour: tints.finish }],
  };
}

/** The problem last set, whether or not its search has ended. */
let asked: Problem | undefined;

const onShow = (): Problem | undefined => (job.step.value ? asked : solution.value?.problem);

/** A link to a problem solves it. The plain link to the view brings back that of the last. */
export function followLink(params: Params): void {
  const shown = onShow();
  if (Object.keys(params).length > 0) solve(params);
  else if (shown) setParams(paramsOf(shown));
}

/** Puts the whole problem in the address, and searches unless it is the one on show. */
export function solve(params: Params): void {
  let problem: Problem;
  try {
    problem = readProblem(params);
  } catch (error) {
    complain(`Nothing was solved: ${(error as Error).message}.`);
    return;
  }
  setParams(paramsOf(problem));
  if (JSON.stringify(problem) === JSON.stringify(onShow())) return;
  asked = problem;
  job.start(
    'starting the search',
    async (search, onStep): Promise<Solution> => {
      const { finding, packed } = await search(problem, onStep);
      if (packed === undefined) return { problem, finding };
      const analysed = await unpackAnalysis(`${KINDS[problem.problem]}, solved`, packed);
      return { problem, finding, playhead: new Playhead({ ...analysed, scenery: marked(analysed, finding) }) };
    },
    (found) => {
      solution.value = found;
    },
  );
}

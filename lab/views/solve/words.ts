// An answer, and what its bound proves, in plain words.

import { games } from 'wishdir';
import { count, roundedUp, trimmed } from 'wishdir/report';
import type { Problem } from './problem.ts';
import type { Solution } from './solution.ts';

const unitOf = ({ problem }: Problem): string => (problem === 'speed' ? 'units/s' : 'units');

export function questionOf(problem: Problem): string {
  const { game, width, height = 0, strafes, 'max-turn': maxTurn, runup, medium, vx, vy, ticks } = problem;
  const rise = height === 0 ? '' : ` to a ledge ${Math.abs(height)} units ${height > 0 ? 'higher' : 'lower'}`;
  const asked = {
    longjump: 'the longest jump',
    gap: width === undefined ? `the widest gap${rise}` : `a gap of ${width} units${rise}`,
    speed: `the top speed after ${count(ticks ?? 0, 'tick')} ${medium === 'air' ? 'in the air' : 'on the ground'} from (${vx}, ${vy})`,
  }[problem.problem];
  const limits = [
    strafes !== undefined && count(strafes, 'strafe'),
    maxTurn !== undefined && `${maxTurn}° a second`,
    runup !== undefined && `${runup} units of run-up`,
  ].filter(Boolean);
  return `${games[game].title}: ${asked}${limits.length > 0 ? `, with at most ${limits.join(', ')}` : ''}`;
}

export function headlineOf({ problem, finding: { verdict, value, optimal } }: Solution): string {
  if (verdict === 'impossible') return 'No: not with one jump from a standstill';
  if (verdict === 'unknown' || value === null) return 'Unknown: neither found nor ruled out';
  if (problem.width !== undefined) return 'Yes: it can be jumped';
  return `${trimmed(value)} ${unitOf(problem)}${optimal ? ', proven the best' : ''}`;
}

export function proofOf({ problem, finding, playhead }: Solution): string {
  const { value, bound, optimal, tooHigh } = finding;
  const unit = unitOf(problem);
  if (tooHigh) return 'No jump gets up that high, however near the ledge is.';
  const best = problem.problem === 'gap' ? 'The widest gap that the search crossed is' : 'The run below reaches';
  const reached =
    value === null ? 'The search found no jump that gets up there.' : `${best} ${trimmed(value)} ${unit}.`;
  const found = playhead && problem.width !== undefined ? `The run below crosses it. ${reached}` : reached;
  if (bound === null) return `${found} No limit is known, so a better one may exist.`;
  if (optimal) return `${found} It is proven that no other keys or angles end faster.`;
  const proven = `${found} It is proven that nothing gets past ${roundedUp(bound)}`;
  return value === null ? `${proven}.` : `${proven}, so at most ${roundedUp(bound - value)} ${unit} are left to find.`;
}

export function coverOf({ problem: { strafes, 'max-turn': maxTurn }, finding: { bound, covers } }: Solution): string {
  if (bound === null) return `Why there is no bound: ${covers}.`;
  const loose = strafes !== undefined || maxTurn !== undefined;
  return `The proof covers ${covers}.${loose ? ' It ignores your limits on strafes and turning, so the real best under them may lie well below the bound.' : ''}`;
}

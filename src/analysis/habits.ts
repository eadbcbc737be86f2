import { type Account, CAUSES, type Cause, causes } from './causes.ts';
import type { Jump } from './flight.ts';

/** A cause of lost speed, put for a player. */
export interface Habit {
  readonly cause: Cause;
  readonly title: string;
  /** What happened and what to do, in a sentence or two. */
  readonly advice: string;
  /** In units/s, and as a share of all that was missed. */
  readonly lost: number;
  readonly share: number;
  /** The flights in which it cost the most, worst first. `jump` is a number, or 0 for a fall. */
  readonly worst: readonly { readonly jump: number; readonly timeMs: number; readonly lost: number }[];
}

/** No player can change sides every few ticks to suit the rounding, so that loss is nobody's habit. */
type Fault = Exclude<Cause, 'side'>;

const ADVICE: Readonly<Record<Fault, string>> = {
  tooLittle:
    'You aimed too close to the way you were moving to gain much. Turn the mouse faster, above all just after you change sides.',
  tooFar:
    'You turned past the best angle, where the push bends your path but adds less or slows you. A corner is worth that; elsewhere, turn the mouse more gently.',
  keys: 'You held no direction, a key against the turn of the mouse, or keys that steer but gain little in this game. Keep your strafe keys down all through the air, and swap them just as the mouse turns back.',
  braking:
    'Your keys pushed against your motion. That is right if you meant to stop short; if not, it is a key swapped too early or a turn taken too sharply.',
  jumpHeld:
    'Jump weakens your push for as long as it is held in the air. Let go after take-off, and press again just before you land.',
  crouch: 'Crouch and walk weaken your push in the air. Hold them only when you need them, as late as you can.',
  ground:
    'Friction took speed between landing and jumping. Unless you meant to slow down, time the jump for the very tick after you land.',
};
const HABITS = 3;
const EXAMPLES = 3;
/** A cause that cost less than this share of the possible gain is not worth a word. */
const NEGLIGIBLE = 0.002;

/** The costliest causes over `flights`, whose sum is `total`. */
export function findHabits(flights: readonly Jump[], { losses, possible, gained }: Account): Habit[] {
  return causes
    .filter((cause) => cause !== 'side')
    .filter((cause) => losses[cause] > NEGLIGIBLE * Math.abs(possible))
    .sort((a, b) => losses[b] - losses[a])
    .slice(0, HABITS)
    .map((cause) => ({
      cause,
      title: CAUSES[cause],
      advice: ADVICE[cause],
      lost: losses[cause],
      share: losses[cause] / (possible - gained),
      worst: flights
        .map((flight) => ({ jump: flight.number, timeMs: flight.timeMs, lost: flight.losses[cause] }))
        .filter(({ lost }) => lost > 0)
        .sort((a, b) => b.lost - a.lost)
        .slice(0, EXAMPLES),
    }));
}

import { usageCheck as check } from '../check.ts';
import { A, D, type Keys, W, WA, WD } from './steering.ts';

/** A way to use the keys. A `Bot` adds the aim. */
export interface Technique {
  readonly name: string;
  readonly about: string;
  /** The keys held while turning to each side. */
  readonly left: Keys;
  readonly right: Keys;
  /** `heading` looks where it is going. `weave` takes the best angle and changes sides; `circle` keeps to one. */
  readonly aim: 'heading' | 'weave' | 'circle';
  /** `tap` presses jump only on the ground. `hold` lets go only for the tick of landing. */
  readonly jump: 'tap' | 'hold' | 'never';
}

const all: readonly Technique[] = [
  { name: 'forward', about: 'W alone, looking straight ahead', left: W, right: W, aim: 'heading', jump: 'tap' },
  { name: 'full-beat', about: 'W+A and W+D in turn', left: WA, right: WD, aim: 'weave', jump: 'tap' },
  { name: 'half-beat', about: 'W+A and D alone in turn', left: WA, right: D, aim: 'weave', jump: 'tap' },
  { name: 'side-only', about: 'A alone and D alone in turn', left: A, right: D, aim: 'weave', jump: 'tap' },
  { name: 'jump-held', about: 'full-beat with jump held in the air', left: WA, right: WD, aim: 'weave', jump: 'hold' },
  { name: 'prestrafe', about: 'W+A in a circle, on the ground', left: WA, right: WD, aim: 'circle', jump: 'never' },
  { name: 'slick', about: 'A alone and D alone, without jumping', left: A, right: D, aim: 'weave', jump: 'never' },
];

export const techniques: Readonly<Record<string, Technique>> = Object.fromEntries(all.map((one) => [one.name, one]));

/** The five ways to hop, which `compare` runs unless told otherwise. */
export const hoppingTechniques: readonly Technique[] = all.filter(({ jump }) => jump !== 'never');

/** Finds a technique by its name, in any letter case and with or without the hyphen. */
export function findTechnique(typed: string): Technique {
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const found = all.find(({ name }) => bare(name) === bare(String(typed)));
  return found ?? techniques[check.oneOf('technique', String(typed), Object.keys(techniques))];
}

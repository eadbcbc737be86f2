// Runs in every engine, so it uses nothing but the language.

import { games } from '../../src/index.ts';
import { runTrial } from '../../src/strafe/index.ts';

export function endings() {
  const human = { maxTurn: 900, aimError: 1, seed: 3 };
  return Object.values(games).flatMap((game) =>
    [undefined, human].map((hand) => runTrial(game, 'half-beat', { seconds: 2, human: hand }).track.at(-1)),
  );
}

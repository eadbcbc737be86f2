import { defineGame, type Game } from '../../movement/game.ts';
import { idTech3Mechanics } from './family.ts';
import { quake3Rules, quake3Tuning, quake3Variables } from './quake3.ts';

/** Quake 3 as it shipped, at the 125 Hz that DeFRaG is played at. */
export const vq3: Game = defineGame({
  name: 'vq3',
  title: 'Quake 3',
  family: 'idtech3',
  tickMsec: 8,
  checkedAgainst:
    "ioquake3's own movement and collision code, bit for bit; real DeFRaG demos, exact on 94.9 % of ticks",
  variables: quake3Variables,
  limits: {},
  mechanics: (settings) => idTech3Mechanics(quake3Rules, quake3Tuning(settings)),
});

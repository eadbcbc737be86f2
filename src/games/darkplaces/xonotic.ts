import { defineGame, type Game } from '../../movement/game.ts';
import { stockXonotic } from './family.ts';

/** Xonotic under its stock physics, `physicsX.cfg`. */
export const xonotic: Game = defineGame({ ...stockXonotic, name: 'xonotic', title: 'Xonotic' });

export { deriveDarkPlaces } from './family.ts';
export type { DarkPlacesPlayer } from './player.ts';
export type { DarkPlacesRules } from './rules.ts';
export { xonotic } from './xonotic.ts';
export { xonoticXdf } from './xonotic-xdf.ts';

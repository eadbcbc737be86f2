// What the client and the server must agree on.

import { builtInWorld, cpm } from 'wishdir';

export const game = cpm;
export const world = builtInWorld('course');

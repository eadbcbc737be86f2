export { csgo } from './csgo.ts';
export { kztimer } from './kztimer.ts';
export { simplekz } from './simplekz.ts';
export { source } from './source.ts';

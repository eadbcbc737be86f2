// This loads the unzipper. Where start-up counts, import bsp.ts or pk3.ts on its own.

export { readBsp } from './bsp.ts';
export { readBspEntities, readBspLevel } from './level.ts';
export { extractPk3Map, listPk3Maps, readPk3 } from './pk3.ts';
export { type MapSurfaces, readBspSurfaces } from './surfaces.ts';

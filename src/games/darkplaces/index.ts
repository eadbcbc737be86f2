export { xonotic } from './xonotic.ts';
export { xonoticXdf } from './xonotic-xdf.ts';

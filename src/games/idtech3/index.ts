export { cpm } from './cpm.ts';
export { eliteForce } from './elite-force.ts';
export { vq3 } from './vq3.ts';

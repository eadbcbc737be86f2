export { CameraController, type CameraControllerOptions } from './camera-controller.ts';
export { type ObjectWorldOptions, worldFromObject } from './object-world.ts';
export { toMetres, toUnits } from './vectors.ts';

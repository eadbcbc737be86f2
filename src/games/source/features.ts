import { NOWHERE } from '../../collision/nearby.ts';
import { Contents, Face, type World } from '../../collision/world.ts';

/** What a world has anywhere. A tick need not feel for what it lacks. */
export interface Features {
  readonly world: World;
  readonly ladders: boolean;
  readonly liquids: boolean;
}

export const NO_FEATURES: Features = { world: NOWHERE, ladders: false, liquids: false };

const byWorld = /* @__PURE__ */ new WeakMap<World, Features>();

export function featuresOf(world: World): Features {
  const features = byWorld.get(world) ?? {
    world,
    ladders: world.faces.some(isLadder),
    liquids: world.contents.some(isLiquid),
  };
  byWorld.set(world, features);
  return features;
}

export function isLadder(face: number): boolean {
  return (face & Face.ladder) !== 0;
}

function isLiquid(contents: number): boolean {
  return (contents & Contents.liquid) !== 0;
}

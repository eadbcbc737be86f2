import { Trace } from '../../src/collision/trace.ts';

/** A bare trace through a world, by a game's rule. */
export const newTrace = (game, world) => new Trace(game.sweepRule).attach(world.collider);

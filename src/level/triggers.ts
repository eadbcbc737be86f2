import { type BoxIndex, buildBoxIndex, touches } from '../collision/box-index.ts';
import { brushWorld } from '../collision/brush-world.ts';
import { type Hull, POINT } from '../collision/hull.ts';
import type { World } from '../collision/world.ts';
import { WishdirError } from '../errors.ts';
import { copy, equal, type Vec3, vec3 } from '../math/vec3.ts';
import { brushesIn, buildEach, checkFlag, checkKeys } from './check.ts';
import type { Trigger } from './data.ts';
import { checkTimer, Exit, Pad } from './effect.ts';

const MAX_TRIGGERS = 16384;
const MAX_CHECKPOINTS = 64;

/** A checked trigger. */
export class Sensor {
  readonly trigger: Trigger;
  readonly shape: World;
  readonly pad: Pad | null;
  readonly exit: Exit | null;
  readonly timer: Trigger['timer'];
  readonly respawns: boolean;
  /** Its number among the checkpoints, if it is one. */
  checkpoint = 0;

  constructor(trigger: Trigger) {
    checkKeys(trigger, 'a trigger', ['name', 'box', 'brushes', 'launch', 'teleport', 'timer', 'respawn']);
    this.trigger = trigger;
    this.shape = brushWorld({ brushes: brushesIn(trigger) });
    this.pad = trigger.launch === undefined ? null : new Pad(trigger.launch, this.shape.index.bounds);
    this.exit = trigger.teleport === undefined ? null : new Exit(trigger.teleport);
    this.timer = checkTimer(trigger.timer);
    this.respawns = checkFlag(trigger.respawn, 'respawn');
  }
}

/** The triggers that a hull touches at one place, by number, in rising order. */
export class Touched {
  readonly ids: Int32Array;
  count = 0;
  hull: Hull = POINT;
  readonly origin: Vec3 = vec3();

  constructor({ sensors }: Triggers) {
    this.ids = new Int32Array(sensors.length);
  }

  forget(): void {
    this.hull = POINT;
    this.count = 0;
  }

  has(id: number): boolean {
    for (let at = 0; at < this.count; at++) if (this.ids[at] === id) return true;
    return false;
  }

  add(id: number): void {
    const { ids } = this;
    let at = this.count++;
    for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
    ids[at] = id;
  }
}

/** A level's triggers, indexed by their bounds. */
export class Triggers {
  readonly sensors: readonly Sensor[];
  private readonly bounds: Float32Array;
  private readonly index: BoxIndex;
  private readonly box: Float32Array = new Float32Array(6);

  constructor(triggers: readonly Trigger[]) {
    this.sensors = buildEach(triggers, 'trigger', MAX_TRIGGERS, (trigger) => new Sensor(trigger));
    this.bounds = Float32Array.from(this.sensors.flatMap(({ shape }) => [...shape.index.bounds.subarray(0, 6)]));
    this.index = buildBoxIndex(this.bounds);
    numberCheckpoints(this.sensors);
  }

  /** Makes `touched` that of a hull at an origin. As in Quake 3, meeting a face is touching. */
  find(touched: Touched, hull: Hull, origin: Vec3): void {
    if (touched.hull === hull && equal(touched.origin, origin)) return;
    touched.hull = hull;
    copy(touched.origin, origin);
    touched.count = 0;
    const { box } = this;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = origin[axis] + hull.mins[axis];
      box[3 + axis] = origin[axis] + hull.maxs[axis];
    }
    const { bounds, skip, firstItem, items } = this.index;
    for (let node = 0; node < skip.length; ) {
      if (!touches(box, bounds, 6 * node)) {
        node = skip[node];
        continue;
      }
      for (let at = firstItem[node]; at < firstItem[node + 1]; at++) {
        const id = items[at];
        if (touches(box, this.bounds, 6 * id) && meets(box, this.sensors[id].shape)) touched.add(id);
      }
      node++;
    }
  }
}

/** Whether a box is outside none of the planes of some brush. */
function meets(box: Float32Array, { planes, firstPlane }: World): boolean {
  for (let solid = 0; solid < firstPlane.length - 1; solid++) {
    const end = 4 * firstPlane[solid + 1];
    let at = 4 * firstPlane[solid];
    for (; at < end; at += 4) {
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      if (x * box[x < 0 ? 3 : 0] + y * box[y < 0 ? 4 : 1] + z * box[z < 0 ? 5 : 2] > planes[at + 3]) break;
    }
    if (at === end) return true;
  }
  return false;
}

function numberCheckpoints(sensors: readonly Sensor[]): void {
  const numbers = new Map<string | Sensor, number>();
  for (const sensor of sensors) {
    if (sensor.timer !== 'checkpoint') continue;
    const key = sensor.trigger.name ?? sensor;
    sensor.checkpoint = numbers.get(key) ?? numbers.size;
    numbers.set(key, sensor.checkpoint);
  }
  if (numbers.size > MAX_CHECKPOINTS) {
    throw new WishdirError('too-large', `${numbers.size} checkpoints; the limit is ${MAX_CHECKPOINTS}`);
  }
}

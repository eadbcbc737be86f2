import { type Brush, boxPlanes, MAX_COORDINATE, refuse } from '../collision/brush-world.ts';
import { locate, quote, unknownName, WishdirError } from '../errors.ts';
import { type Triple, type Vec3, vec3 } from '../math/vec3.ts';
import type { Volume } from './data.ts';

/** A misspelt key that was ignored would leave a pad or a timer quietly dead. */
export function checkKeys(given: unknown, what: string, known: readonly string[]): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    refuse(`${what} must be an object, not ${quote(given)}`);
  }
  for (const key of Object.keys(given)) if (!known.includes(key)) refuse(unknownName('key', key, known));
}

export function checkNumber(given: unknown, key: string, min: number = -MAX_COORDINATE): number {
  if (typeof given === 'number' && given >= min && given <= MAX_COORDINATE) return given;
  return refuse(`"${key}" must be a number from ${min} to ${MAX_COORDINATE}, not ${quote(given)}`);
}

export function checkFlag(given: unknown, key: string): boolean {
  if (given === undefined || typeof given === 'boolean') return given === true;
  return refuse(`"${key}" must be true or false, not ${quote(given)}`);
}

export function checkPoint(given: Triple | undefined, key: string): Vec3 {
  if (typeof given !== 'object' || given?.length !== 3) refuse(`"${key}" must be three numbers, [x, y, z]`);
  return vec3(checkNumber(given[0], key), checkNumber(given[1], key), checkNumber(given[2], key));
}

/** Builds each item of a list, and names the one that is at fault. */
export function buildEach<Item, Built>(
  items: readonly Item[],
  kind: string,
  limit: number,
  build: (item: Item) => Built,
): Built[] {
  if (!Array.isArray(items)) refuse(`the ${kind}s must be a list, not ${quote(items)}`);
  if (items.length > limit) throw new WishdirError('too-large', `${items.length} ${kind}s; the limit is ${limit}`);
  return Array.from(items, (item, number) => {
    try {
      return build(item);
    } catch (error) {
      throw locate(error, `${kind} ${number + 1}${item?.name === undefined ? '' : ` (${quote(item.name)})`}`);
    }
  });
}

export function brushesIn({ box, brushes }: Volume): readonly Brush[] {
  if (box === undefined && Array.isArray(brushes) && brushes.length > 0) return brushes;
  if (brushes !== undefined || box?.length !== 2) {
    refuse('it needs one shape: a "box" of two corners, or a list of "brushes"');
  }
  return [{ planes: boxPlanes(checkPoint(box[0], 'box'), checkPoint(box[1], 'box')) }];
}

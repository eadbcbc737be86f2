import { asBytes, type Bytes } from '../bytes.ts';
import { type BrushWorldData, brushWorld } from '../collision/brush-world.ts';
import type { World } from '../collision/world.ts';
import { WishdirError } from '../errors.ts';
import { parseJson, refuse, withKeys } from './json.ts';

/** Some 300,000 brushes; a large Quake 3 map has 10,000. */
export const MAX_BRUSH_JSON_BYTES: number = 64 * 2 ** 20;

const WORLD_KEYS = ['brushes', 'spawns', 'name'];

/** Reads a brush world file. */
export function readBrushJson(file: Bytes): World {
  const bytes = asBytes(file, 'bad-usage', 'a brush world file');
  if (bytes.length > MAX_BRUSH_JSON_BYTES) {
    throw new WishdirError('too-large', `a brush world may be at most ${MAX_BRUSH_JSON_BYTES / 2 ** 20} MiB`);
  }
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') refuse('the file is empty');
  return worldFromJson(parseJson(text));
}

export function worldFromJson(json: unknown): World {
  return brushWorld(withKeys(json, 'a brush world', WORLD_KEYS) as unknown as BrushWorldData);
}

import { asBytes, type Bytes } from '../bytes.ts';
import { fileCheck as check } from '../check.ts';
import { type BrushWorldData, brushWorld } from '../collision/brush/brush-world.ts';
import type { World } from '../collision/world.ts';
import { checkSize, MIB } from './format.ts';
import { parseJson } from './json.ts';

/** Some 300,000 brushes; a large Quake 3 map has 10,000. */
export const MAX_BRUSH_JSON_BYTES: number = 64 * MIB;

const WORLD_KEYS = ['brushes', 'spawns', 'name'];

/** Reads a brush world file. */
export function readBrushJson(file: Bytes): World {
  const bytes = asBytes(file, 'bad-usage', 'a brush world file');
  checkSize(bytes.length, 'a brush world', MAX_BRUSH_JSON_BYTES);
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') check.refuse('the file is empty');
  return worldFromJson(parseJson(text));
}

export function worldFromJson(json: unknown): World {
  return brushWorld(check.object('a brush world', json, WORLD_KEYS) as unknown as BrushWorldData);
}

// The format of settings and records, in the browser's storage and in an exported file alike.

import * as v from 'valibot';
import { defaultKeys, uses } from './bindings.ts';

const FORMAT = 'wishdir-lab';
const VERSION = 1;

export const SENSITIVITY = { min: 0.01, max: 100 } as const;
export const FOV = { min: 50, max: 150 } as const;

const within = ({ min, max }: { min: number; max: number }) => v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const duration = v.pipe(v.number(), v.finite(), v.gtValue(0));

// Strict, since a key that this release does not know would be lost when it next writes.
const SettingsSchema = v.strictObject({
  game: v.optional(v.string(), 'vq3'),
  course: v.optional(v.string(), 'field'),
  hud: v.optional(v.picklist(['beginner', 'full']), 'beginner'),
  ghost: v.optional(v.picklist(['best', 'bot', 'none']), 'best'),
  sound: v.optional(v.boolean(), false),
  sensitivity: v.optional(within(SENSITIVITY), 3),
  invertPitch: v.optional(v.boolean(), false),
  fov: v.optional(within(FOV), 105),
  slowMotion: v.optional(within({ min: 0.1, max: 0.9 }), 0.5),
  keys: v.optional(v.record(v.string(), v.picklist(uses)), defaultKeys),
});

const GhostPathSchema = v.strictObject({
  stepMs: duration,
  /** x, y, z and yaw, for each step from the start line. */
  points: v.pipe(
    v.array(v.pipe(v.number(), v.finite())),
    v.check(({ length }) => length > 0 && length % 4 === 0, 'expected four numbers a point'),
  ),
});

const RecordSchema = v.strictObject({
  game: v.string(),
  /** A course's name, or a map's. */
  course: v.string(),
  /** A hash of its solids, which tells one version of it from another. */
  layout: v.string(),
  timeMs: duration,
  date: v.pipe(v.string(), v.isoDate()),
  trail: GhostPathSchema,
});

const StoredSchema = v.strictObject({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  settings: v.optional(SettingsSchema, {}),
  records: v.optional(v.array(RecordSchema), []),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;
export type GhostPath = v.InferOutput<typeof GhostPathSchema>;
export type PersonalBest = v.InferOutput<typeof RecordSchema>;
export type Stored = v.InferOutput<typeof StoredSchema>;
export type RecordKey = Pick<PersonalBest, 'game' | 'course' | 'layout'>;

export const nothingStored = (): Stored => v.parse(StoredSchema, { format: FORMAT, version: VERSION });

/** Throws a clause that says what is wrong. */
export function parseStored(text: string): Stored {
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Error('it is damaged (not valid JSON)');
  }
  if (json?.format !== FORMAT) throw new Error("it is not the lab's settings and records");
  if (typeof json.version === 'number' && json.version > VERSION) {
    throw new Error(`it comes from a newer wishdir (version ${json.version}; this one reads ${VERSION})`);
  }
  const { success, output, issues } = v.safeParse(StoredSchema, json, { abortEarly: true });
  if (success) return output;
  throw new Error(`it is damaged at ${v.getDotPath(issues[0])?.slice(0, 80)}`);
}

export const keyText = ({ game, course, layout }: RecordKey): string => JSON.stringify([game, course, layout]);

/** The best time on each course. Of equal times the first stays. */
export function bestOf(records: readonly PersonalBest[]): PersonalBest[] {
  const best = new Map<string, PersonalBest>();
  for (const record of records) {
    const key = keyText(record);
    if (record.timeMs < (best.get(key)?.timeMs ?? Number.POSITIVE_INFINITY)) best.set(key, record);
  }
  return [...best.values()];
}

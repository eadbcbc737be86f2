// The header's account of a decoded demo or replay. Few runs have one, so this is imported on demand.

import * as v from 'valibot';
import type { Recording } from '../../run/recording.ts';
import { refuse } from '../json.ts';

const finite = v.pipe(v.number(), v.finite());
const frame = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

// Loose, since it only describes: a field that a later release adds cannot change a replay.
const schema = v.looseObject({
  kind: v.string(),
  map: v.string(),
  player: v.string(),
  parts: v.array(v.looseObject({ frame, map: v.string(), player: v.string() })),
  runTimeMs: v.optional(finite),
  timed: v.optional(
    v.looseObject({ first: frame, last: frame, checkpoints: v.array(v.looseObject({ frame, timeMs: finite })) }),
  ),
  commandMsec: v.optional(finite),
  noRules: v.optional(v.string()),
  noCommands: v.optional(v.string()),
  cut: v.boolean(),
  velocityError: finite,
  caveats: v.array(v.string()),
});

export function parseRecording(json: unknown): Recording {
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = ['recording', v.getDotPath(issue)].filter(Boolean).join('.');
  return refuse(
    `"${place}" is ${issue.input === undefined ? 'missing' : `not a valid ${issue.expected ?? issue.type}`}`,
  );
}

// What a line of a decoded demo or replay may hold besides its command and state.

import { quote, unknownName } from '../../errors.ts';
import { type FrameNotes, MARKS } from '../../run/recording.ts';
import { asObject, type JsonObject, refuse } from '../json.ts';

export const NOTE_KEYS = ['marks', 'view', 'settings'] as const;

/** Most lines have none. */
export function parseNotes({ marks, view, settings }: JsonObject | FrameNotes): FrameNotes | undefined {
  if (marks === undefined && view === undefined && settings === undefined) return undefined;
  if (marks !== undefined) {
    if (!Array.isArray(marks)) refuse(`"marks" must be a list of names, not ${quote(marks)}`);
    for (const mark of marks) {
      if (!MARKS.includes(mark)) refuse(unknownName('mark', typeof mark === 'string' ? mark : quote(mark), MARKS));
    }
  }
  if (view !== undefined && !(Array.isArray(view) && view.length === 2 && view.every(Number.isFinite))) {
    refuse('"view" must be two finite numbers, [pitch, yaw]');
  }
  if (settings !== undefined && !Object.values(asObject(settings, '"settings"')).every(Number.isFinite)) {
    refuse(`a line's "settings" must be finite numbers`);
  }
  return { marks, view, settings } as FrameNotes;
}

// What a line of a decoded demo or replay may hold besides its command and state.

import { fileCheck as check, type Fields } from '../../check.ts';
import { type FrameNotes, MARKS } from '../../run/recording.ts';

export const NOTE_KEYS = ['marks', 'view', 'settings'] as const;

/** Most lines have none. */
export function parseNotes({ marks, view, settings }: Fields | FrameNotes): FrameNotes | undefined {
  if (marks === undefined && view === undefined && settings === undefined) return undefined;
  if (marks !== undefined) for (const mark of check.list('marks', marks)) check.oneOf('mark', mark, MARKS);
  if (view !== undefined && !(Array.isArray(view) && view.length === 2 && view.every(Number.isFinite))) {
    check.refuse('"view" must be two finite numbers, [pitch, yaw]');
  }
  if (settings !== undefined && !Object.values(check.object('settings', settings)).every(Number.isFinite)) {
    check.refuse(`a line's "settings" must be finite numbers`);
  }
  return { marks, view, settings } as FrameNotes;
}

const LONGEST_NAME = 64;

/** What could move a terminal's cursor or reorder the text around it. */
export const UNPRINTABLE: RegExp = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;

/** A map's or player's name, short and safe to print. */
export function plainName(name: string): string {
  return name.slice(0, LONGEST_NAME).replace(UNPRINTABLE, '').trim();
}

const LONGEST_NAME = 64;

/** A map's or player's name without what could move a terminal's cursor or reorder the text around it. */
export function plainName(name: string): string {
  return name
    .slice(0, LONGEST_NAME)
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu, '')
    .trim();
}

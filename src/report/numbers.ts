// Numbers as text, for the terminal, the reports and the lab. It imports nothing, so it is cheap to load.

/** Stands for a figure that does not exist. */
const NONE = '-';

/** "12.50", and never "-0.00". */
export function fixed(value: number | null | undefined, digits = 0): string {
  return value?.toFixed(digits).replace(/^-(?=[0.]+$)/, '') ?? NONE;
}

/** "+12.50" or "-12.50". What rounds to zero has no sign. */
export function signed(value: number, digits = 0): string {
  return fixed(value, digits).replace(/^(?=[\d.]*[1-9])/, '+');
}

/** "12.5": at most `digits` decimals, with no trailing zeros. */
export function trimmed(value: number, digits = 3): string {
  return `${Number(value.toFixed(digits))}`;
}

/** For an upper bound, which would be none if it were rounded down. */
export function roundedUp(value: number, digits = 3): string {
  return fixed(Math.ceil(value * 10 ** digits) / 10 ** digits, digits);
}

/** "50 %" for 0.5. */
export function percent(share: number | null | undefined, digits = 0): string {
  return typeof share === 'number' ? `${fixed(100 * share, digits)} %` : NONE;
}

/** "45.0°". */
export function degrees(angle: number, digits = 0): string {
  return `${fixed(angle, digits)}°`;
}

/** "7.304" or "1:07.304", as on a game's timer. */
export function clock(msec: number, digits = 3): string {
  const seconds = Number((Math.abs(msec) / 1000).toFixed(digits));
  const rest = (seconds % 60).toFixed(digits);
  const text = seconds < 60 ? rest : `${Math.floor(seconds / 60)}:${rest.replace(/^(?=\d\b)/, '0')}`;
  return msec < 0 && seconds > 0 ? `-${text}` : text;
}

/** "1 run", "5,000 ticks". */
export function count(number: number, noun: string): string {
  return `${String(number).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${number === 1 ? '' : 's'}`;
}

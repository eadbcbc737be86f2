import { quote, WishdirError } from '../errors.ts';

/** The number, if it is within the range. One NaN in a clock or a view would never leave it. */
export function within(name: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new WishdirError('bad-usage', `${name} must be a number from ${min} to ${max}, not ${quote(value)}`);
}

export function finite(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new WishdirError('bad-usage', `${name} must be a finite number, not ${quote(value)}`);
}

import { quote, WishdirError } from '../errors.ts';

export function checkNumber(name: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new WishdirError('bad-usage', `"${name}" must be a number from ${min} to ${max}, not ${quote(value)}`);
}

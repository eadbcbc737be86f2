import { quote, WishdirError } from '../errors.ts';

/** One NaN in a clock or a view would never leave it. */
export function finite(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new WishdirError('bad-usage', `${name} must be a finite number, not ${quote(value)}`);
}

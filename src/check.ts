// The one way to check what a user gives us: arguments, options, data and the fields of a file.

import { type ErrorCode, locate, quote, unknownName, WishdirError } from './errors.ts';

export type Fields = Readonly<Record<string, unknown>>;

const LARGEST_FLOAT32 = 3.4028234663852886e38;

/** A key that is only a remark, and may stand in any object of a user's data. */
function isRemark(key: string): boolean {
  return /^([_$#/]|(about|author|comment|description|note|remark)s?$)/i.test(key);
}

/**
 * Each method returns the value if it is sound, and otherwise throws an error with this checker's code.
 * A `name` that is one key ("yaw", "state.origin") is quoted in the message; "a trigger" or "--ticks" is not.
 */
export class Check {
  readonly code: ErrorCode;

  constructor(code: ErrorCode) {
    this.code = code;
  }

  refuse(cause: string): never {
    throw new WishdirError(this.code, cause);
  }

  /** For a rule that no method below has. */
  mustBe(name: string, expected: string, value: unknown): never {
    this.refuse(`${/^[\w.]+$/.test(name) ? `"${name}"` : name} must be ${expected}, not ${quote(value)}`);
  }

  number(name: string, value: unknown, min?: number, max?: number): number {
    if (Number.isFinite(value) && isWithin(value as number, min, max)) return value as number;
    this.mustBe(name, min === undefined ? 'a finite number' : `a number${range(min, max)}`, value);
  }

  whole(name: string, value: unknown, min = 0, max?: number): number {
    if (Number.isInteger(value) && isWithin(value as number, min, max)) return value as number;
    this.mustBe(name, `a whole number${range(min, max)}`, value);
  }

  /** One that is left out is false. */
  flag(name: string, value: unknown): boolean {
    if (value === undefined || typeof value === 'boolean') return value === true;
    this.mustBe(name, 'true or false', value);
  }

  text(name: string, value: unknown): string {
    return typeof value === 'string' ? value : this.mustBe(name, 'text', value);
  }

  /** `kind` is a noun, as in `unknown side "lfet"; did you mean "left"?` */
  oneOf<Name extends string>(kind: string, value: unknown, known: readonly Name[]): Name {
    if (known.includes(value as Name)) return value as Name;
    this.refuse(unknownName(kind, typeof value === 'string' ? value : quote(value), known));
  }

  /** An array or typed array of three numbers, each within ±`limit`. It is not copied. */
  point(name: string, value: unknown, limit: number = LARGEST_FLOAT32): ArrayLike<number> {
    const point = value as ArrayLike<number>;
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    if (!isList || point.length !== 3) this.mustBe(name, 'three numbers, [x, y, z]', value);
    for (let axis = 0; axis < 3; axis++) {
      if (typeof point[axis] === 'number' && Math.abs(point[axis]) <= limit) continue;
      this.mustBe(name, `three finite numbers${limit < LARGEST_FLOAT32 ? ` within ±${limit}` : ''}`, point[axis]);
    }
    return point;
  }

  list<Item>(name: string, value: readonly Item[] | undefined): readonly Item[];
  list(name: string, value: unknown): readonly unknown[];
  list(name: string, value: unknown): readonly unknown[] {
    return Array.isArray(value) ? value : this.mustBe(name, 'a list', value);
  }

  /** With `keys`, it may have no others but remarks, since a misspelt key that is ignored gives a wrong result. */
  object(name: string, value: unknown, keys?: readonly string[]): Fields {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) this.mustBe(name, 'an object', value);
    if (keys === undefined) return value as Fields;
    for (const key in value) {
      if (!keys.includes(key) && !isRemark(key)) this.refuse(`in ${name}, ${unknownName('key', key, keys)}`);
    }
    return value as Fields;
  }

  /** Builds each item of a list. An error is placed at its item, as in `brush 3 ("ramp"): ...` */
  each<Item, Built>(kind: string, items: readonly Item[], build: (item: Item, index: number) => Built): Built[] {
    return Array.from(this.list(`the ${kind} list`, items), (item, index) => {
      try {
        return build(item, index);
      } catch (error) {
        const name = (item as Fields | undefined)?.name;
        throw locate(error, `${kind} ${index + 1}${name === undefined ? '' : ` (${quote(name)})`}`);
      }
    });
  }
}

export const usageCheck: Check = /* @__PURE__ */ new Check('bad-usage');
export const settingCheck: Check = /* @__PURE__ */ new Check('bad-setting');
export const commandCheck: Check = /* @__PURE__ */ new Check('bad-command');
export const stateCheck: Check = /* @__PURE__ */ new Check('bad-state');
export const worldCheck: Check = /* @__PURE__ */ new Check('bad-world');
export const fileCheck: Check = /* @__PURE__ */ new Check('bad-file');

/** Refuses a sound input that we cannot use. */
export function unsupported(cause: string): never {
  throw new WishdirError('unsupported', cause);
}

export function tooLarge(cause: string): never {
  throw new WishdirError('too-large', cause);
}

/** Refuses input past a stated limit. `things` is a plural, such as "triangles". */
export function checkLimit(count: number, things: string, limit: number): void {
  if (count > limit) tooLarge(`${count} ${things}; the limit is ${limit}`);
}

function isWithin(value: number, min = -Infinity, max = Infinity): boolean {
  return value >= min && value <= max;
}

function range(min: number, max: number | undefined): string {
  return ` from ${min} ${max === undefined ? 'up' : `to ${max}`}`;
}

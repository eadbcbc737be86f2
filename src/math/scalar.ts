/**
 * A number that travels by reference. V8 allocates for every fraction that is passed to or returned
 * from a call that it does not inline, so code inside a tick hands numbers over in fields like this one.
 */
export class Scalar {
  value: number = Number.NaN;
}

/** A function's answer, good only until the next call: read `.value` at once, as in `dot(a, b).value`. */
export type ScalarRef = Readonly<Scalar>;

/**
 * Scratch numbers for one module, set anew by each use. V8 reads such an array in a single instruction,
 * provided that it is an unexported constant and has a buffer of its own.
 */
export function registers(count: number): Float64Array {
  return new Float64Array(new ArrayBuffer(8 * count));
}

/**
 * The first value of a field that will hold fractions. V8 fixes how a field is stored by its first value, and one that
 * starts as a small integer costs every object of the class a new shape later.
 */
export const DOUBLE = 0.5;

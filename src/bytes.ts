import { type ErrorCode, quote, WishdirError } from './errors.ts';

/** What a socket, a fetch or a file hands over: a browser's `ArrayBuffer`, or Node's `Buffer`. */
export type Bytes = Uint8Array | ArrayBuffer;

export function asBytes(given: Bytes, code: ErrorCode, what: string): Uint8Array {
  if (given instanceof Uint8Array) return given;
  if (given instanceof ArrayBuffer) return new Uint8Array(given);
  throw new WishdirError(code, `${what} must be a Uint8Array or an ArrayBuffer, not ${quote(given)}`);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

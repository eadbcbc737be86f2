// 32-bit FNV-1a. Each round can be undone, so a change within one value always changes the hash.

export const EMPTY_HASH = 0x811c9dc5;
const PRIME = 0x01000193;

export function addToHash(hash: number, value: number): number {
  return Math.imul(hash ^ value, PRIME);
}

export function checksum(values: ArrayLike<number>, from = 0, to: number = values.length): number {
  let hash = EMPTY_HASH;
  for (let at = from; at < to; at++) hash = addToHash(hash, values[at]);
  return hash >>> 0;
}

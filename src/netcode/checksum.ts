const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** 32-bit FNV-1a. Each round can be undone, so a change within one byte always changes the sum. */
export function checksum(bytes: ArrayLike<number>, length: number = bytes.length): number {
  let sum = FNV_OFFSET;
  for (let at = 0; at < length; at++) sum = Math.imul(sum ^ bytes[at], FNV_PRIME);
  return sum >>> 0;
}

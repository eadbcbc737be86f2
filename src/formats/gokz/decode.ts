import { WishdirError } from '../../errors.ts';
import { checkFloats, checkSize } from '../recording/limits.ts';
import { type ReplayHeader, readHeader } from './header.ts';
import type { Records } from './records.ts';
import { readVersion1 } from './version1.ts';
import { readVersion2 } from './version2.ts';

export interface Replay {
  readonly header: ReplayHeader;
  readonly records: Records;
  /** It holds fewer records than its header says. */
  readonly cut: boolean;
}

/** Decodes a GOKZ `.replay` of version 1 or 2. */
export function decodeReplay(bytes: Uint8Array): Replay {
  checkSize(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const header = readHeader(bytes);
  const records = header.version === 1 ? readVersion1(view, header) : readVersion2(view, header);
  if (records.count === 0) throw new WishdirError('bad-file', 'it is cut off before its first record');
  checkFloats(records.origin, 3, 'record', 'origin');
  checkFloats(records.velocity, 3, 'record', 'velocity');
  checkFloats(records.viewAngles, 3, 'record', 'view angle');
  checkFloats(records.move, 3, 'record', 'move');
  return { header, records, cut: records.count < header.declared };
}

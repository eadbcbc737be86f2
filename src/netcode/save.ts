import { asBytes, type Bytes, viewOf } from '../bytes.ts';
import { stateCheck as check } from '../check.ts';
import { checkEntityValues } from '../level/state.ts';
import { checksum } from '../math/hash.ts';
import { type EntityValues, entityValues } from '../movement/entity-state.ts';
import type { Player } from '../movement/player.ts';
import { layoutOf, type Slot } from './layout.ts';

// Little-endian: checksums of the game's name and of its fields' names, the fields, the state of
// a level's entities as ASCII JSON if they have any, and a checksum of all that.
const GAME_AT = 0;
const LAYOUT_AT = 4;
const FIELDS_AT = 8;
const CHECKSUM_BYTES = 4;

/** A player's whole state, hidden fields and tick count included. Equal states give equal bytes. */
export function savePlayer(player: Player): Uint8Array<ArrayBuffer> {
  const layout = layoutOf(player);
  const entities = entityText(player);
  const end = FIELDS_AT + layout.bytes + entities.length;
  const bytes = new Uint8Array(end + CHECKSUM_BYTES);
  const view = viewOf(bytes);
  view.setUint32(GAME_AT, layout.gameHash, true);
  view.setUint32(LAYOUT_AT, layout.fieldHash, true);
  for (const slot of layout.slots) {
    const value = Number(slot.owner[slot.key]);
    checkValue(slot, value, 'cannot save the player');
    view[`set${slot.kind.type}`](FIELDS_AT + slot.at, value, true);
  }
  for (let at = 0; at < entities.length; at++) bytes[end - entities.length + at] = entities.charCodeAt(at);
  view.setUint32(end, checksum(bytes, 0, end), true);
  return bytes;
}

/** Makes `player` carry on exactly as the saved one would. It changes nothing if it throws. */
export function restorePlayer(player: Player, saved: Bytes): void {
  const layout = layoutOf(player);
  const bytes = asBytes(saved, 'bad-state', 'a saved player');
  const view = viewOf(bytes);
  const end = bytes.length - CHECKSUM_BYTES;
  if (end < FIELDS_AT || view.getUint32(end, true) !== checksum(bytes, 0, end)) {
    check.refuse(`saved player: these ${bytes.length} bytes are damaged, cut short or something else`);
  }
  if (view.getUint32(GAME_AT, true) !== layout.gameHash)
    check.refuse(`saved player: it is of another game than ${player.game.name}`);
  if (view.getUint32(LAYOUT_AT, true) !== layout.fieldHash || end < FIELDS_AT + layout.bytes) {
    check.refuse(`saved player: it has other fields than this version of ${player.game.name}`);
  }
  const read = ({ kind, at }: Slot): number => view[`get${kind.type}`](FIELDS_AT + at, true);
  for (const slot of layout.slots) checkValue(slot, read(slot), 'saved player');
  player.entities.load(parseEntities(bytes.subarray(FIELDS_AT + layout.bytes, end)));
  for (const slot of layout.slots) slot.owner[slot.key] = slot.isFlag ? read(slot) === 1 : read(slot);
}

function entityText({ entities }: Player): string {
  const plain = entities.layout.size === 0 ? {} : checkEntityValues(entityValues(entities));
  const names = Object.keys(plain).sort();
  return names.length === 0 ? '' : JSON.stringify(plain, names);
}

function parseEntities(bytes: Uint8Array): EntityValues {
  if (bytes.length === 0) return {};
  try {
    return checkEntityValues(JSON.parse(Array.from(bytes, (code) => String.fromCharCode(code)).join('')));
  } catch {
    return check.refuse("saved player: the state of its level's entities is damaged");
  }
}

function checkValue({ name, kind }: Slot, value: number, place: string): void {
  if (!kind.allows(value)) check.refuse(`${place}: "${name}" cannot be ${value}`);
}

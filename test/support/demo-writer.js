// Writes small Quake 3 family demos, bit by bit and with no regard for speed.

import { CODES } from '../../src/formats/demo/huffman.ts';
import { FLOAT, findProtocol } from '../../src/formats/demo/protocols.ts';

export class Bits {
  bits = [];

  raw(value, count = 1) {
    for (let n = 0; n < count; n++) this.bits.push((value >> n) & 1);
    return this;
  }

  byte(value) {
    const code = CODES[value & 0xff];
    return this.raw(code, 31 - Math.clz32(code));
  }

  integer(value, width) {
    this.raw(value, width % 8);
    for (let shift = width % 8; shift < width; shift += 8) this.byte(value >> shift);
    return this;
  }

  value(value, width) {
    if (width !== FLOAT) return this.integer(value, Math.abs(width));
    if (Number.isInteger(value) && Math.abs(value) < 4096) return this.raw(0).integer(value + 4096, 13);
    return this.raw(1).integer(new Int32Array(Float32Array.of(value).buffer)[0], 32);
  }

  string(text) {
    for (const byte of typeof text === 'string' ? Buffer.from(text) : text) this.byte(byte);
    return this.byte(0);
  }

  toBytes() {
    const bytes = Buffer.alloc(Math.ceil(this.bits.length / 8));
    for (const [at, bit] of this.bits.entries()) bytes[at >> 3] |= bit << (at & 7);
    return bytes;
  }
}

const infoString = (pairs) => Object.entries(pairs).reduce((text, [key, value]) => `${text}\\${key}\\${value}`, '');

export const DEFRAG = { defrag_vers: 19126, defrag_gametype: 5, pmove_fixed: 1, pmove_msec: 8 };

export class DemoWriter {
  records = [];
  sequence = 100;
  commandNumber = 0;
  /** By sequence number. */
  sent = new Map();
  /** A snapshot names only what changes. */
  player = { serverTime: 0, commandTime: 0, groundEntity: 1023, speed: 320, gravity: 800, stats: { 0: 100 } };

  constructor(protocol = 68) {
    this.protocol = findProtocol(protocol);
  }

  message(write) {
    const bits = new Bits().integer(0, 32);
    write(bits);
    const body = bits.byte(8).toBytes();
    this.records.push(Buffer.concat([Buffer.from(Int32Array.of(++this.sequence, body.length).buffer), body]));
    return this;
  }

  /** `players` holds a name, or all the pairs of a player's string, for each client. */
  gamestate(info = {}, players = ['Ranger']) {
    this.sent.clear();
    return this.message((bits) => {
      bits.byte(2).integer(this.commandNumber, 32);
      const set = (index, pairs) => bits.byte(3).integer(index, 16).string(infoString(pairs));
      set(0, { mapname: 'pit', ...info });
      for (const [client, n] of players.entries()) set(this.protocol.firstPlayer + client, n.n ? n : { n });
      // One baseline with every field set, so that a reader must know their widths to get past it.
      bits.byte(4).integer(5, 10).raw(0).raw(1).byte(this.protocol.entity.length);
      for (const [, width] of this.protocol.entity) bits.raw(3, 2).value(width === FLOAT ? 0.5 : 1, width);
      bits.byte(8).integer(0, 32).integer(0, 32);
    });
  }

  command(text, number = ++this.commandNumber) {
    return this.message((bits) => bits.byte(5).integer(number, 32).string(text));
  }

  /** Fields by their names on the wire, with `stats` and `powerups` by index. Time moves on by 8 ms unless given. */
  snapshot(changes = {}, distance = this.sent.has(this.sequence) ? 1 : 0) {
    const { serverTime, commandTime, stats } = this.player;
    const times = { serverTime: serverTime + 8, commandTime: commandTime + 8 };
    const player = { ...this.player, ...times, ...changes, stats: { ...stats, ...changes.stats } };
    const base = (distance > 0 && this.sent.get(this.sequence + 1 - distance)) || {};
    this.player = player;
    this.sent.set(this.sequence + 1, player);
    return this.message((bits) => {
      bits.byte(7).integer(player.serverTime, 32).byte(distance).byte(0).byte(1).byte(0xff);
      const differs = ([name]) => (player[name] ?? 0) !== (base[name] ?? 0);
      const fields = this.protocol.player.slice(0, this.protocol.player.findLastIndex(differs) + 1);
      bits.byte(fields.length);
      for (const field of fields) {
        if (differs(field)) bits.raw(1).value(player[field[0]] ?? 0, field[1]);
        else bits.raw(0);
      }
      bits.raw(1);
      for (const [items = {}, width] of [[player.stats, 16], [], [], [player.powerups, 32]]) {
        const mask = Object.keys(items).reduce((sum, index) => sum | (1 << index), 0);
        if (mask === 0) bits.raw(0);
        else bits.raw(1).integer(mask, 16);
        for (const value of Object.values(items)) bits.integer(value, width);
      }
      bits.integer(1023, 10);
    });
  }

  /** One snapshot for each set of changes. */
  snapshots(...list) {
    for (const changes of list) this.snapshot(changes);
    return this;
  }

  /** Drops the last message, as a network does. */
  lose() {
    this.records.pop();
    return this;
  }

  bytes() {
    return Uint8Array.from(Buffer.concat([...this.records, Buffer.alloc(8, 0xff)]));
  }
}

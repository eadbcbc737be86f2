import { MAX_COORDINATE } from '../collision/brush-world.ts';
import { SPAWN_HEIGHT, type Spawn } from '../collision/world.ts';
import { notAmong, quote, WishdirError } from '../errors.ts';
import { copy, type Triple, type Vec3 } from '../math/vec3.ts';
import { checkGame, type Game } from '../movement/game.ts';
import type { Player } from '../movement/player.ts';

/** A game's hidden state by name, as in a run file. */
export interface Extra {
  readonly [name: string]: number | boolean | readonly number[] | Extra;
}

/** Where a player begins. What it does not name is a rested player's. */
export interface Start {
  readonly origin?: Triple;
  readonly velocity?: Triple;
  readonly onGround?: boolean;
  readonly crouched?: boolean;
  readonly extra?: Extra;
}

/** A player at one moment, as plain data. With `extra`, it is a start that carries on exactly. */
export interface State extends Start {
  readonly origin: readonly number[];
  readonly velocity: readonly number[];
}

type Fields = Record<string, unknown>;

/** Without an origin, the player rests on a floor at z = 0. */
export function createPlayer(game: Game, start: Start = {}): Player {
  checkGame(game, 'createPlayer');
  const player = game.newPlayer(game);
  setState(player, start);
  return player;
}

/** Hidden state that `start` does not name stays as it is. */
export function setState(player: Player, start: Start): void {
  // A bare point or a `position` would otherwise leave the player at the default place, with no word of it.
  if (typeof start !== 'object' || start === null || (!start.origin && ('length' in start || 'position' in start))) {
    refuse('a start must be an object such as { origin: [x, y, z] }');
  }
  setVector(player.origin, start.origin ?? [0, 0, restingHeight(player.game)], 'origin');
  setVector(player.velocity, start.velocity ?? [0, 0, 0], 'velocity');
  player.onGround = checked(false, start.onGround ?? false, 'onGround');
  player.crouched = checked(false, start.crouched ?? false, 'crouched');
  player.takeStance();
  if (start.extra !== undefined) {
    const { waterLevel = 0, eyeHeight = player.eyeHeight, level, ...hidden } = start.extra;
    player.waterLevel = checked(0, waterLevel, 'extra.waterLevel');
    player.eyeHeight = checked(0, eyeHeight, 'extra.eyeHeight');
    setFields(player.hidden, hidden, 'extra');
    if (level !== undefined) setProgress(player, level as Extra);
  }
}

/** Makes `target` carry on exactly as `source` would, without allocating. Both must play the same game. */
export function copyPlayer(target: Player, source: Player): void {
  if (target.game !== source.game && target.game.name !== source.game.name) {
    throw new WishdirError('bad-usage', `cannot copy a ${source.game.name} player into a ${target.game.name} player`);
  }
  copy(target.origin, source.origin);
  copy(target.velocity, source.velocity);
  target.onGround = source.onGround;
  target.crouched = source.crouched;
  target.waterLevel = source.waterLevel;
  target.eyeHeight = source.eyeHeight;
  target.ticks = source.ticks;
  target.hidden.copy(source.hidden);
  target.progress.copy(source.progress);
}

/** The z of the origin of a player who stands on a floor at z = 0. */
export function restingHeight(game: Game): number {
  return game.gap - game.standingHull.mins[2];
}

/** A start at one of a world's spawn points, with the feet where a Quake player's would be. */
export function startAt(game: Game, spawn: Spawn): State {
  const [x, y, z] = spawn?.origin ?? refuse('startAt needs a spawn, and a map may have none');
  return { origin: [x, y, z - SPAWN_HEIGHT + restingHeight(game)], velocity: [0, 0, 0] };
}

/** What the player shows to the world, without hidden state. */
export function visibleState({ origin, velocity, onGround, crouched }: Player): State {
  return {
    origin: [origin[0], origin[1], origin[2]],
    velocity: [velocity[0], velocity[1], velocity[2]],
    onGround,
    crouched,
  };
}

/** The player's whole state. */
export function stateOf(player: Player): State {
  const { waterLevel, eyeHeight } = player;
  const extra = Object.assign(getFields(player.hidden), { waterLevel, eyeHeight });
  // Platforms are posed by the count of ticks, so on a level that is part of the state.
  if (player.progress.begun) Object.assign(extra, { level: { ticks: player.ticks, ...getFields(player.progress) } });
  return { ...visibleState(player), extra };
}

/** The two clocks outgrow a float32. */
function setProgress(player: Player, given: Extra): void {
  const { ticks = 0, timeMs = 0, ...rest } = given ?? {};
  const isClock = (value: unknown): value is number => Number.isFinite(value) && (value as number) >= 0;
  if (!isClock(ticks) || !Number.isSafeInteger(ticks) || !isClock(timeMs)) {
    refuse('"extra.level" needs a whole number of "ticks" and a "timeMs", neither below 0');
  }
  setFields(player.progress, rest, 'extra.level');
  player.ticks = ticks;
  player.progress.timeMs = timeMs;
}

function getFields(source: object): Extra {
  const fields: Record<string, Extra[string]> = {};
  for (const [name, value] of Object.entries(source)) {
    if (value instanceof Float32Array) fields[name] = [...value];
    else fields[name] = typeof value === 'object' ? getFields(value) : value;
  }
  return fields;
}

function setFields(target: object, given: unknown, place: string): void {
  if (typeof given !== 'object' || given === null) refuse(`"${place}" must be an object, not ${quote(given)}`);
  const fields = target as Fields;
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(fields, name)) refuse(`"${place}": ${notAmong('field', name, Object.keys(fields))}`);
    const current = fields[name];
    if (current instanceof Float32Array) setVector(current, value, `${place}.${name}`);
    else if (typeof current === 'object' && current !== null) setFields(current, value, `${place}.${name}`);
    else fields[name] = checked(current, value, `${place}.${name}`);
  }
}

function setVector(target: Vec3, given: Triple, place: string): void {
  if (typeof given !== 'object' || given?.length !== 3) refuse(`"${place}" must be three numbers, [x, y, z]`);
  for (let axis = 0; axis < 3; axis++) target[axis] = checked(0, given[axis], place);
}

/** A value of the same type as `like`. Games hold numbers as float32, and files print just enough digits for that. */
function checked<Value>(like: Value, given: unknown, place: string): Value {
  if (typeof like === 'boolean') {
    if (typeof given !== 'boolean') refuse(`"${place}" must be true or false, not ${quote(given)}`);
    return given as Value;
  }
  if (typeof given !== 'number' || !(Math.abs(given) <= MAX_COORDINATE)) {
    refuse(`"${place}" must be finite and within ±${MAX_COORDINATE}, not ${quote(given)}`);
  }
  return Math.fround(given) as Value;
}

function refuse(cause: string): never {
  throw new WishdirError('bad-state', cause);
}

import { fileCheck } from '../../check.ts';
import { fixedCollider } from '../../collision/kinds.ts';
import { Trace } from '../../collision/trace.ts';
import { located } from '../../errors.ts';
import { shortFloat } from '../../formats/json.ts';
import type { RunStream } from '../../formats/run/read.ts';
import { findGame } from '../../games/index.ts';
import { restingHeight } from '../../level/state.ts';
import { changedSettings, type Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { openRun } from '../../node/run.ts';
import { loadMap } from '../../node/world.ts';
import { count } from '../../report/numbers.ts';
import { Replay, simulatedHead } from '../../run/replay.ts';
import type { Frame } from '../../run/run.ts';
import { tuneGame } from '../game.ts';
import { warnIfNoMap } from '../no-map.ts';
import type { GameOptions } from '../options.ts';
import { expectShortWork } from '../short-work.ts';
import { Tally } from '../tally.ts';
import { paint, print, printJson, progress, warn } from '../terminal.ts';

interface Options extends GameOptions {
  readonly world?: string;
  readonly out?: string;
  readonly json?: boolean;
}

export async function simulate(path: string, options: Options): Promise<void> {
  expectShortWork();
  const { out } = options;
  const inputs = [path === '-' ? '/dev/stdin' : path];
  const opened = await openRun(path, {
    game: options.game === undefined ? undefined : findGame(options.game),
    world: options.world === undefined ? undefined : await loadMap(options.world, { warn }),
    warn,
  });
  const run = { ...opened, game: await tuneGame(opened.game, options, inputs) };
  for (const doubt of [run.recording?.noRules, run.recording?.noCommands]) if (doubt) warn(`${path}: ${doubt}`);
  if (options.world === undefined) warnIfNoMap(path, run, 'with --world MAP.bsp');
  const replay = new Replay(run);
  warnIfBuried(path, run, replay.player);
  const tally = new Tally();
  const batches = play(path, run, replay, tally, out !== undefined);
  if (out === undefined) {
    for await (const _ of batches);
  } else {
    const { saveRun } = await import('../../node/save-run.ts');
    const { isStandardOutput } = await import('../../node/write-whole.ts');
    await saveRun(out, { ...simulatedHead(run), batches }, { inputs });
    if (isStandardOutput(out)) return;
  }
  report(run.game, replay, tally, options);
}

/** The usual cause is an origin of [0, 0, 0], which is in the floor in every game. */
function warnIfBuried(path: string, { game, world }: RunStream, { origin, hull }: Player): void {
  const trace = new Trace(game.sweepRule).attach(fixedCollider(world));
  trace.hull = hull;
  if (trace.fitsAt(origin)) return;
  warn(
    `${path}: the start is inside a solid; in ${game.name} the origin rests ${restingHeight(game)} units above a floor`,
  );
}

/** Plays the run as its batches are asked for. They hold the new frames only if those are to be kept. */
async function* play(
  path: string,
  run: RunStream,
  replay: Replay,
  tally: Tally,
  keep: boolean,
): AsyncGenerator<Frame[]> {
  const show = progress();
  for await (const batch of run.batches) {
    const kept: Frame[] = [];
    located(path, () => {
      for (const frame of batch) {
        if (keep) kept.push(replay.record(frame));
        else replay.play(frame);
        if (frame.cmd !== undefined) tally.add(replay.player);
      }
    });
    show(() => `${count(replay.ticks, 'tick')} played`);
    yield kept;
  }
  if (replay.ticks === 0) fileCheck.refuse(`${path}: the run has no commands to play`);
}

function report(game: Game, { player, ticks }: Replay, tally: Tally, { json }: Options): void {
  const { jumps, speed, topSpeed } = tally;
  const { onGround, crouched } = player;
  const origin = Array.from(player.origin, shortFloat);
  const velocity = Array.from(player.velocity, shortFloat);
  const seconds = tally.msec / 1000;
  if (json) {
    const state = { origin, velocity, onGround, crouched };
    printJson({ game: game.name, settings: changedSettings(game), ticks, seconds, jumps, speed, topSpeed, state });
    return;
  }
  const stance = `${onGround ? 'on the ground' : 'in the air'}${crouched ? ', crouched' : ''}`;
  print(`${paint('bold', game.name)}: ${count(ticks, 'tick')}, ${seconds.toFixed(3)} s, ${count(jumps, 'jump')}`);
  print(`origin    ${origin.join(', ')} (${stance})`);
  print(`velocity  ${velocity.join(', ')}`);
  print(`speed     ${speed.toFixed(2)} at the end, ${topSpeed.toFixed(2)} at most`);
}

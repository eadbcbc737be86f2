import type { RecordedRun } from '../../formats/recording/frames.ts';
import { changedSettings } from '../../movement/game.ts';
import { loadRecording } from '../../node/recording.ts';
import { saveRun } from '../../node/save-run.ts';
import { loadMap } from '../../node/world.ts';
import { isStandardOutput } from '../../node/write-whole.ts';
import { count, fixed } from '../../report/numbers.ts';
import { tuneGame } from '../game.ts';
import type { GameOptions } from '../options.ts';
import { paint, print, printJson, safe, warn } from '../terminal.ts';

interface Options extends GameOptions {
  readonly out: string;
  readonly world?: string;
  readonly json?: boolean;
}

export async function convert(path: string, options: Options): Promise<void> {
  const { out, cfg = [] } = options;
  const read = await loadRecording(path, options);
  const world = options.world === undefined ? read.world : await loadMap(options.world, { warn });
  const run = { ...read, world, game: await tuneGame(read.game, options) };
  if (run.recording.cut)
    warn(`${path}: the file is cut off or damaged; ${count(run.frames.length, 'snapshot')} could be read`);
  await saveRun(out, run, { inputs: [path, ...cfg] });
  if (!isStandardOutput(out)) report(run, options);
}

function report({ game, frames, commands, recording }: RecordedRun, { out, json }: Options): void {
  if (json) {
    const counts = { snapshots: frames.length, commands: commands.length };
    printJson({ game: game.name, settings: changedSettings(game), ...counts, ...recording });
    return;
  }
  const { kind, player, map, runTimeMs, noRules, noCommands, caveats } = recording;
  const time = runTimeMs === undefined ? '' : ` in ${fixed(runTimeMs / 1000, 3)} s`;
  print(`${paint('bold', `${kind}, ${game.name}`)}: ${safe(player || 'no name')} on ${safe(map || 'no map')}${time}`);
  print(`${count(frames.length, 'snapshot')} and ${count(commands.length, 'command')} written to ${safe(out)}`);
  if (noRules) print(safe(`${game.name} is only the nearest game: ${noRules}.`));
  if (noCommands) print(`It cannot be replayed: ${noCommands}.`);
  for (const caveat of caveats) print(safe(caveat));
}

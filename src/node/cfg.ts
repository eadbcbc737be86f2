import { realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { type Cfg, type CfgFile, MAX_CFG_LENGTH, readCfg } from '../formats/cfg/index.ts';
import type { Game } from '../movement/game.ts';
import { type Path, pathOf, readFileBytes } from './files.ts';

export interface LoadedCfg extends Cfg {
  /** Every file that was read. */
  readonly files: readonly string[];
}

/**
 * Runs a `.cfg` file on a game's variables. `exec` looks beside the running file, then beside the first,
 * for the name as typed and with `.cfg` added.
 */
export async function loadCfg(game: Game, file: Path): Promise<LoadedCfg> {
  const path = pathOf(file);
  /** The name that each file was first reached by, under its real path. */
  const names = new Map<string, string>();
  const read = async (typed: string, isEmpty: boolean): Promise<CfgFile> => {
    const text = isEmpty ? '' : new TextDecoder().decode(await readFileBytes(typed, MAX_CFG_LENGTH));
    const real = await realpath(typed).catch(() => typed);
    if (!names.has(real)) names.set(real, typed);
    return { name: names.get(real) as string, text };
  };
  const exec = async (name: string, from: string): Promise<CfgFile | undefined> => {
    const places = [from, path].map((beside) => resolve(dirname(beside), name.replaceAll('\\', '/')));
    for (const candidate of places.flatMap((place) => [place, `${place}.cfg`])) {
      const found = await stat(candidate).catch(() => undefined);
      if (found?.isFile()) return read(candidate, found.size === 0);
    }
    return undefined;
  };
  return { ...(await readCfg(game, await read(path, false), exec)), files: [...names.keys()] };
}

// The files that Play opens and saves.

import { signal } from '@preact/signals';
import { type Game, games, type Run } from 'wishdir';
import { type CfgFile, readCfg, writeRun } from 'wishdir/formats';
import { readWorldFile } from '../../scene/world-file.ts';
import { download, eachFile, isCfgFile, isWorldFile } from '../../shell/files.ts';
import { complain, tell } from '../../shell/notices.tsx';
import { readPlayerCfg } from './player-cfg.ts';
import { mapScenario, type Scenario } from './scenario.ts';
import { choices, choose, configured, map, store } from './state.ts';

/** The name of the map that is being read. */
export const reading = signal<string | undefined>(undefined);

export async function openInPlay(files: readonly File[]): Promise<void> {
  const cfgs = files.filter(isCfgFile);
  if (cfgs.length > 0) await openCfgs(cfgs);
  await eachFile(files.filter(isWorldFile), async (file) => {
    const isExport = /"format"\s*:\s*"wishdir-lab"/.test(await file.slice(0, 256).text());
    await (isExport ? importStored(file) : openMap(file));
  });
}

/** Of two maps that are read at once, the one asked for last is played, even if the other takes longer. */
let turns = 0;

export async function openMap(file: File, name?: string): Promise<void> {
  const turn = ++turns;
  reading.value = file.name;
  try {
    const opened = await readWorldFile(file, name);
    if (turn !== turns) return;
    // A map without room for the player is refused before it takes the place of anything.
    mapScenario(choices().game, opened);
    for (const warning of opened.warnings) complain(`${file.name}: ${warning}`);
    map.value = opened;
    choose({ course: 'map' });
  } finally {
    if (turn === turns) reading.value = undefined;
  }
}

/** Scripts that are dropped together may `exec` each other. */
async function openCfgs(files: readonly File[]): Promise<void> {
  const read = async (file: File): Promise<CfgFile> => ({ name: file.name, text: await file.text() });
  const scripts = await Promise.all(files.map(read));
  const nested = new Set<CfgFile | undefined>();
  const open = (path: string): CfgFile | undefined => {
    const wanted = path.toLowerCase().replace(/^.*[/\\]|\.cfg$/g, '');
    const script = scripts.find(({ name }) => name.toLowerCase() === `${wanted}.cfg`);
    nested.add(script);
    return script;
  };
  const stock = games[choices().game.name];
  for (const script of scripts) await readCfg(stock, script, open);

  const outermost = scripts.filter((script) => !nested.has(script));
  const file = outermost.map(({ name }) => name).join(', ');
  let game: Game = stock;
  for (const script of outermost) {
    const cfg = await readCfg(game, script, open);
    game = cfg.game;
    if (cfg.missing.length > 0) complain(`${script.name} runs ${cfg.missing.join(', ')} too. Drop them together.`);
  }
  const changed = Object.keys(stock.settings).filter((name) => !Object.is(game.settings[name], stock.settings[name]));
  const own = readPlayerCfg(scripts.map(({ text }) => text).join('\n'), store.settings.keys);
  const names = Object.keys(own).map((name) => (name === 'invertPitch' ? 'mouse pitch' : name));

  if (changed.length > 0) configured.value = { game, file };
  if (names.length > 0) store.update(own);
  const taken = changed.length > 0 ? [`${changed.length} of the movement settings of ${stock.title}`, ...names] : names;
  if (taken.length > 0) tell(`${file} set ${taken.join(', ')}.`);
  else complain(`${file} changes nothing in ${stock.title}. If it is for another game, choose that game first.`);
}

export async function importStored(file: File): Promise<void> {
  store.import(await file.text());
  tell(`Imported the settings and records of ${file.name}.`);
}

export function saveRun(run: Run, { title, worldPath }: Scenario): void {
  const name = `${run.game.name}-${title.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}.jsonl`;
  try {
    download(name, writeRun(run, { worldPath }));
    const beside = worldPath?.replace(/(\.pk3)#.*/i, '$1');
    tell(`Saved ${name}.${beside ? ` To replay it, keep it in the same folder as ${beside}.` : ''}`);
  } catch (error) {
    complain(error);
  }
}

// What is open in Analyse. It stays while other views are visited, and changes only when new work has succeeded.

import { signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { saveWorld } from 'wishdir';
import { type Comparison, compareRuns } from 'wishdir/analysis';
import { type AnalysedRun, unpackAnalysis } from '../../playback/analysed-run.ts';
import { packRun } from '../../playback/packed-run.ts';
import { Playhead } from '../../playback/playhead.ts';
import { readWorldFile, type WorldFile } from '../../scene/world-file.ts';
import { isCfgFile, isRunFile, isWorldFile } from '../../shell/files.ts';
import { complain, tell } from '../../shell/notices.tsx';
import type { NamedRun } from '../../shell/shared-runs.ts';
import { Job, type OnStep } from '../../ui/job.tsx';
import type { FindMap, Open } from './worker.ts';

type Source = File | NamedRun;

export interface OpenRun extends AnalysedRun {
  readonly source: Source;
  /** The name of the map that the run was played on, unless it brings its own world. */
  readonly wanted?: string;
  /** The map that it is shown on. */
  readonly map?: WorldFile;
}

export interface Desk {
  readonly sheet: OpenRun;
  readonly playhead: Playhead;
  readonly rival?: { readonly sheet: OpenRun; readonly comparison: Comparison };
}

export const desk = signal<Desk | undefined>(undefined);
export const job = new Job<Open>(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

/** The map last brought, which later runs are shown on if it is theirs. */
let keptMap: File | undefined;

/** A path or a file's name, as a demo would name that map. */
const mapName = (path: string): string => path.replace(/^.*[\\/]|\.(bsp|pk3|glb|json)$/gi, '').toLowerCase();

export const isOwnMap = ({ file, map }: WorldFile, wanted: string): boolean =>
  mapName(map ?? file.name) === mapName(wanted);

/** A map that was `given` for this very run is used under any name, as files do get renamed. */
async function readOne(open: Remote<Open>, onStep: OnStep, source: Source, given?: File): Promise<OpenRun> {
  const { name } = source;
  const found: { wanted?: string; map?: WorldFile } = {};
  const findMap = async (path: string): Promise<WorldFile | undefined> => {
    const file = given ?? keptMap;
    found.wanted = path.replace(/^.*[\\/]/, '');
    if (file === undefined) return undefined;
    onStep({ stage: `reading ${file.name}` });
    const map = await readWorldFile(file, mapName(path));
    if (given || isOwnMap(map, path)) found.map = map;
    return found.map;
  };
  const findSolids: FindMap = async (path) => {
    const map = await findMap(path);
    return map && saveWorld(map.world);
  };
  onStep({ stage: `reading ${name}` });
  // States are left behind wherever a command leads to them, as they would be slow to post.
  const posted =
    source instanceof File
      ? source
      : packRun(
          source.run,
          source.run.frames.map((frame) => (frame.cmd ? { ...frame, state: undefined } : frame)),
        );
  const packed = await open(posted, name, proxy(findSolids), onStep);
  const { recording } = packed.analysis;
  if (recording && found.wanted === undefined) await findMap(recording.map);
  const scenery = source instanceof File ? found.map : source.scenery;
  return { ...(await unpackAnalysis(name, packed, scenery)), ...found, source };
}

function lay(sheet: OpenRun, other?: OpenRun): void {
  const playhead = desk.value?.sheet === sheet ? desk.value.playhead : new Playhead(sheet);
  const rival = other && rivalOf(sheet, other);
  if (rival || other === undefined || desk.value?.sheet !== sheet) desk.value = { sheet, playhead, rival };
}

function rivalOf(sheet: OpenRun, other: OpenRun): Desk['rival'] {
  const refuse = (cause: string): undefined => void complain(`${other.name} is not compared: ${cause}.`);
  if (sheet.wanted && other.wanted && mapName(sheet.wanted) !== mapName(other.wanted)) {
    return refuse(`it is on ${other.wanted}, and ${sheet.name} is on ${sheet.wanted}`);
  }
  try {
    return { sheet: other, comparison: compareRuns(sheet.analysis, other.analysis) };
  } catch {
    return refuse('one of the two runs does not move');
  }
}

/** Opens a run, and with it a second to compare. */
export function openRuns([first, second]: readonly Source[], map?: File, then?: (desk: Desk) => void): void {
  job.start(
    `reading ${first.name}`,
    async (open, onStep) => ({
      sheet: await readOne(open, onStep, first, map),
      other: second && (await readOne(open, onStep, second, map)),
    }),
    ({ sheet, other }) => {
      if (map && sheet.map === undefined) tell(`${first.name} has a world of its own, so ${map.name} is not shown.`);
      keptMap = sheet.map?.file ?? keptMap;
      lay(sheet, other);
      then?.(desk.value as Desk);
    },
  );
}

export function compareWith(source: Source): void {
  const sheet = desk.value?.sheet;
  if (sheet === undefined) return;
  job.start(
    `reading ${source.name}`,
    (open, onStep) => readOne(open, onStep, source, sheet.map?.file),
    (other) => lay(sheet, other),
  );
}

export function swapRuns({ sheet, rival }: Desk): void {
  if (rival) lay(rival.sheet, sheet);
}

export const stopComparing = ({ sheet }: Desk): void => lay(sheet);

export async function takeFiles(files: readonly File[]): Promise<void> {
  const runs = files.filter(isRunFile);
  const [map, ...otherMaps] = files.filter(isWorldFile);
  const unused = [...runs.slice(2), ...otherMaps, ...files.filter(isCfgFile)].length;
  if (unused > 0) tell(`Analyse takes two runs and one map at a time, so ${unused} of the files stayed shut.`);
  const open = desk.value;
  if (runs.length > 0) openRuns(runs, map);
  else if (open?.sheet.wanted !== undefined)
    openRuns([open.sheet.source, ...(open.rival ? [open.rival.sheet.source] : [])], map);
  else {
    await readWorldFile(map);
    keptMap = map;
    tell(`${map.name} is ready. Now drop a demo, replay or run that was played on it.`);
  }
}

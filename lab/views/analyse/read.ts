// Turns files, and runs from other views, into runs that are ready to show, each on its own map.

import { proxy, type Remote } from 'comlink';
import { saveWorld } from 'wishdir';
import { type AnalysedRun, unpackAnalysis } from '../../playback/analysed-run.ts';
import { packNamedRun } from '../../playback/packed-run.ts';
import { readWorldFile, type WorldFile } from '../../scene/world-file.ts';
import { eachFile } from '../../shell/files.ts';
import type { NamedRun } from '../../shell/shared-runs.ts';
import type { OnStep } from '../../ui/job.tsx';
import type { FindMap, Open } from './worker.ts';

export type Source = File | NamedRun;

export interface OpenRun extends AnalysedRun {
  readonly source: Source;
  /** The name of the map that the run was played on, unless it brings its own world. */
  readonly playedOn?: string;
  /** The map that it is shown on. */
  readonly map?: WorldFile;
}

/** A path or a file's name, as a demo would name that map. */
const mapName = (path: string): string => path.replace(/^.*[\\/]|\.(bsp|pk3|glb|json)(\.gz)?$/gi, '').toLowerCase();

const isMapOf = ({ file, map }: WorldFile, path: string): boolean => mapName(map ?? file.name) === mapName(path);

export function shareMap(a: OpenRun, b: OpenRun): boolean {
  if (a.playedOn !== undefined || b.playedOn !== undefined) {
    return mapName(a.playedOn ?? '') === mapName(b.playedOn ?? '');
  }
  const [first, second] = [a, b].map(({ run }) => new Uint8Array(saveWorld(run.world)));
  return first.length === second.length && first.every((byte, at) => byte === second[at]);
}

/** What a reader of the report must know about its map. */
export function warningsOf({ playedOn, map, analysis }: OpenRun): string[] {
  if (playedOn === undefined) return [];
  if (map === undefined) {
    const guessed =
      analysis.recording?.kind === 'run file' ? " Walls and ramps are guessed from the player's motion." : '';
    return [`The map ${playedOn} is missing, so only the path is shown.${guessed}`];
  }
  const renamed = isMapOf(map, playedOn) ? [] : [`This was played on ${playedOn}, but is shown on ${map.file.name}.`];
  return [...renamed, ...map.warnings];
}

/** Reads the runs of one drop. A map that cannot be read is named once, and the runs open without it. */
export class RunReader {
  /** The maps that could not be read. */
  readonly broken = new Set<File>();
  private readonly open: Remote<Open>;
  private readonly onStep: OnStep;
  private readonly dropped: readonly File[];
  private readonly earlier: readonly File[];
  private readonly found = new Map<string, WorldFile | undefined>();

  constructor(open: Remote<Open>, onStep: OnStep, dropped: readonly File[], earlier: readonly File[]) {
    this.open = open;
    this.onStep = onStep;
    this.dropped = dropped;
    this.earlier = earlier;
  }

  async run(source: Source): Promise<OpenRun> {
    const { name } = source;
    let path: string | undefined;
    const findSolids: FindMap = async (wanted) => {
      path = wanted;
      const map = await this.mapFor(wanted);
      return map && saveWorld(map.world);
    };
    this.onStep({ stage: `reading ${name}` });
    const posted = source instanceof File ? source : packNamedRun(source).run;
    const packed = await this.open(posted, proxy(findSolids), this.onStep);
    path ??= packed.analysis.recording?.map;
    const map = path === undefined ? undefined : await this.mapFor(path);
    const analysed = await unpackAnalysis(name, packed, source instanceof File ? map : source.scenery);
    return { ...analysed, source, map, playedOn: path?.replace(/^.*[\\/]/, '') };
  }

  async map(file: File, wanted?: string): Promise<WorldFile | undefined> {
    if (this.broken.has(file)) return undefined;
    this.onStep({ stage: `reading ${file.name}` });
    const [map] = await eachFile([file], () => readWorldFile(file, wanted));
    if (map === undefined) this.broken.add(file);
    return map;
  }

  private async mapFor(path: string): Promise<WorldFile | undefined> {
    if (!this.found.has(path)) this.found.set(path, await this.search(path));
    return this.found.get(path);
  }

  /** Failing the map of that name, a single map that was just dropped is used, as files do get renamed. */
  private async search(path: string): Promise<WorldFile | undefined> {
    const mayHoldIt = ({ name }: File): boolean => /\.(pk3|zip)(\.gz)?$/i.test(name) || mapName(name) === mapName(path);
    let other: WorldFile | undefined;
    for (const file of [...this.dropped, ...this.earlier.filter(mayHoldIt)]) {
      const map = await this.map(file, mapName(path));
      if (map && isMapOf(map, path)) return map;
      if (this.dropped.length === 1 && file === this.dropped[0] && map && map.maps.length <= 1) other = map;
    }
    return other;
  }
}

import { tooLarge, usageCheck } from '../../check.ts';
import { builtInWorld } from '../../collision/built-in.ts';
import { WishdirError } from '../../errors.ts';
import { csvRow } from '../../formats/csv.ts';
import { createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Game } from '../../movement/game.ts';
import { isStandardOutput, writeWhole } from '../../node/write-whole.ts';
import { count } from '../../report/numbers.ts';
import { forFrameLength, sweepLengths } from '../../strafe/frames.ts';
import { Strafer } from '../../strafe/strafer.ts';
import { findTechnique, hoppingTechniques, type Technique, techniques } from '../../strafe/techniques.ts';
import { jumpHeight, runTrial, type Trial, type TrialOptions, USUAL_SECONDS } from '../../strafe/trial.ts';
import { chooseGames } from '../game.ts';
import type { GameOptions } from '../options.ts';
import { type Draw, savePlot } from '../plot.ts';
import { print, printJson, progress, warn } from '../terminal.ts';
import { describeSweep, describeTrials, settingsShown } from './compare-text.ts';

interface CompareOptions extends GameOptions, Pick<TrialOptions, 'seconds' | 'distance' | 'slick' | 'msec'> {
  readonly technique?: string;
  readonly sweep?: true | readonly number[];
  readonly maxTurn?: number;
  readonly aimError?: number;
  readonly seed?: number;
  readonly json?: boolean;
  readonly csv?: true | string;
  readonly plot?: string;
}

/** A few minutes of work. */
const MOST_TICKS = 30_000_000;

const NEXT = `
Go on with one of these. In a clone, type "npm start --" for "wishdir".
  wishdir angles --game cpm             where to look, and what it gains
  wishdir compare --plot compare.svg    this table as a picture
  wishdir simulate RUN --world course   replay a run file on the built-in course
  wishdir --help                        every command`;

/** What bare `wishdir` shows. */
export async function tour(): Promise<void> {
  await compare({});
  print(NEXT);
}

export async function compare(options: CompareOptions): Promise<void> {
  const { sweep, csv, plot } = options;
  const csvFile = csv === true ? '-' : csv;
  const printsCsv = csvFile !== undefined && isStandardOutput(csvFile);
  if (printsCsv && options.json) usageCheck.refuse('with --json, give --csv a file to write to');

  const inputs: string[] = [];
  const lengths = sweep === true ? sweepLengths : (sweep ?? options.msec);
  const chosen = playable(await chooseGames(options, inputs, (game) => forFrameLength(game, lengths)), options);
  const trials = runAll(chosen, options);
  const titles = {
    title: titleOf(options),
    subtitle: conditionsOf(options, settingsShown(options, chosen, lengths !== undefined)),
  };
  const heights = (trial: Trial): number =>
    jumpHeight(chosen.find(({ name }) => name === trial.game) as Game, trial.msec);
  const swept = sweep && trials.map((trial) => ({ ...summaryOf(trial), jumpHeight: heights(trial) }));
  const rows = swept ?? trials.map(summaryOf);

  const draw: Draw<SVGElement> = (report, document) =>
    swept ? report.sweepPlot(document, swept, titles) : report.comparePlot(document, trials, titles);
  if (plot !== undefined) await savePlot(plot, draw, inputs);
  if (csvFile !== undefined) {
    const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map((cell) => cell ?? undefined))];
    await writeWhole(csvFile, lines.map(csvRow), { inputs });
  }
  if (options.json) printJson(rows);
  else if (!printsCsv) print(swept ? describeSweep(swept, titles) : describeTrials(trials, titles, options));
}

function summaryOf({ track: _, ...summary }: Trial): Omit<Trial, 'track'> {
  return summary;
}

function lengthsOf(game: Game, { sweep, msec = game.tickMsec }: CompareOptions): readonly number[] {
  if (sweep === undefined) return [msec];
  return sweep === true ? sweepLengths : [...new Set(sweep)].sort((a, b) => a - b);
}

/** Leaves out the games that refuse a command length, unless that would leave none. */
function playable(chosen: readonly Game[], options: CompareOptions): Game[] {
  const world = builtInWorld('empty');
  const refusals: WishdirError[] = [];
  const willing = chosen.filter((game) => {
    try {
      for (const msec of lengthsOf(game, options)) step(createPlayer(game), { msec }, world);
      return true;
    } catch (error) {
      if (!(error instanceof WishdirError)) throw error;
      refusals.push(error);
      return false;
    }
  });
  if (willing.length === 0) throw refusals[0];
  for (const { message } of refusals) warn(`left out: ${message}`);
  return willing;
}

function chooseTechniques({ technique, slick, sweep }: CompareOptions): readonly Technique[] {
  if (technique !== undefined) return [...new Set(technique.split(',').map(findTechnique))];
  if (slick) return [techniques.slick];
  return sweep ? [techniques['full-beat']] : hoppingTechniques;
}

function runAll(chosen: readonly Game[], options: CompareOptions): Trial[] {
  const { seconds, distance, slick, maxTurn, aimError, seed } = options;
  const human = maxTurn === undefined && aimError === undefined ? undefined : { maxTurn, aimError, seed };
  // Meeting every game early spares V8 from compiling the shared code anew for each.
  const jobs = chooseTechniques(options).flatMap((technique) =>
    chosen.flatMap((game) => lengthsOf(game, options).map((msec) => ({ game, technique, msec }))),
  );
  const expected = seconds ?? (distance === undefined ? USUAL_SECONDS : Math.min(600, distance / 250));
  const ticks = Math.round(jobs.reduce((sum, { msec }) => sum + (1000 * expected) / msec, 0));
  if (ticks > MOST_TICKS) {
    const cause = `this comparison needs ${count(ticks, 'tick')}, and the limit is ${count(MOST_TICKS, 'tick')}`;
    tooLarge(`${cause}: choose fewer games, fewer seconds or longer frames`);
  }
  const strafer = new Strafer();
  const show = progress();
  const trials = jobs.map(({ game, technique, msec }, done) => {
    show(() => `${done + 1} of ${jobs.length}: ${game.name} ${technique.name}`);
    return runTrial(game, technique, { seconds, distance, slick, msec, human }, strafer);
  });
  return chosen.flatMap(({ name }) => trials.filter(({ game }) => game === name));
}

function titleOf({ sweep, distance, seconds = USUAL_SECONDS }: CompareOptions): string {
  if (sweep) return `Jump height, and speed after ${seconds} s, by frame length`;
  return distance === undefined ? `Speed after ${seconds} s` : `Seconds to go ${distance} units`;
}

function conditionsOf({ slick, msec, maxTurn, aimError }: CompareOptions, settings: string[]): string {
  return [
    `From a standing start on ${slick ? 'slick' : 'flat'} ground`,
    msec !== undefined && `${msec} ms frames`,
    maxTurn !== undefined && `turning at most ${maxTurn}° a second`,
    aimError ? `with ${aimError}° of aim error` : maxTurn === undefined && 'with perfect aim',
    ...settings,
  ]
    .filter(Boolean)
    .join(', ');
}

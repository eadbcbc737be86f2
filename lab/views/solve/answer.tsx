import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Run } from 'wishdir';
import { runTableWriter, writeRun } from 'wishdir/formats';
import { type coachingWords, fixed, roundedUp, trimmed } from 'wishdir/report';
import { Playback, showTime } from '../../playback/playback.tsx';
import type { Playhead } from '../../playback/playhead.ts';
import { go, linkTo } from '../../shell/address.ts';
import { runToRace } from '../../shell/shared-runs.ts';
import { download } from '../../shell/transfer.ts';
import { Button, Stat } from '../../ui/controls.tsx';
import { reveal } from '../../ui/job.tsx';
import { Drawing, Table } from '../../ui/report.tsx';
import { inputsPlot, jumpPlot, keysOf } from './plots.ts';
import { paramsOf } from './problem.ts';
import { type Solution, statesOf } from './solution.ts';
import { coverOf, headlineOf, proofOf, questionOf } from './words.ts';

/** The scale shows this share of itself on each side of the figures that it marks. */
const SCALE_MARGIN = 0.27;

/** A bar in three parts: reached, not known, and proven impossible. */
function Scale({ problem: { width }, finding: { value, bound, optimal } }: Solution): JSX.Element | null {
  if (value === null || bound === null) return null;
  const [low, high] = [Math.min(value, width ?? value), Math.max(bound, width ?? bound)];
  const place = (at: number): number =>
    100 * (high > low ? SCALE_MARGIN + ((1 - 2 * SCALE_MARGIN) * (at - low)) / (high - low) : 0.5);
  return (
    <div class="scale" aria-hidden="true">
      <span class="reached" style={{ width: `${place(value)}%` }}>
        <small>reached </small>
        <b>{trimmed(value)}</b>
      </span>
      <span class="open" />
      <span class="ruled-out" style={{ width: `${100 - place(bound)}%` }}>
        <small>ruled out past </small>
        <b>{optimal ? trimmed(value) : roundedUp(bound)}</b>
      </span>
      {width !== undefined && <i style={{ left: `${place(width)}%` }}>your gap</i>}
    </div>
  );
}

function Actions({ problem, finding, playhead }: Solution & { playhead: Playhead }): JSX.Element {
  const { name, run, scenery } = playhead.analysed;
  const file = `${problem.problem}-${problem.game}`;
  const race = (): void => {
    const goal = { problem: problem.problem, value: finding.width ?? finding.value ?? 0, height: problem.height ?? 0 };
    runToRace.value = { name, run, scenery, goal };
    go('play');
  };
  const watch = (): void => {
    showTime(playhead, 0);
    playhead.play();
  };
  const saveTable = (): void => {
    const table = runTableWriter(run);
    download(`${file}.csv`, table.header + table.lines(run.frames));
  };
  return (
    <div class="row">
      <Button class="primary" onClick={watch}>
        Watch it
      </Button>
      <Button onClick={race}>Race it in Play</Button>
      <Button onClick={() => download(`${file}.jsonl`, writeRun(run))}>Save the run</Button>
      <Button onClick={saveTable}>Save CSV</Button>
    </div>
  );
}

function ticksOf(run: Run): coachingWords.TextTable {
  const states = statesOf(run);
  const speeds = states.map(({ velocity }) => Math.hypot(velocity[0], velocity[1]));
  return {
    head: ['tick', 'keys', 'yaw', 'speed', 'gain', 'where'],
    rows: run.commands.map((command, at) => [
      `${at + 1}`,
      keysOf(command).join(' + '),
      fixed(command.yaw ?? 0, 3),
      fixed(speeds[at + 1], 3),
      fixed(speeds[at + 1] - speeds[at], 3),
      states[at + 1].onGround ? 'ground' : 'air',
    ]),
  };
}

function Details({ problem, finding, playhead }: Solution & { playhead: Playhead }): JSX.Element {
  const { run, frameTable } = playhead.analysed;
  const { jump } = finding;
  const ticks = useMemo(() => ticksOf(run), [run]);
  return (
    <>
      <Playback playhead={playhead} camera="behind" />
      {jump && (
        <section class="card jump-figures" aria-label="The jump">
          <Stat label="run-up" value={fixed(jump.runup)} unit="units" />
          <Stat label="take-off" value={fixed(jump.pre, 1)} unit="units/s" />
          <Stat label="top speed" value={fixed(jump.max, 1)} unit="units/s" />
          <Stat label="strafes" value={`${jump.strafes}`} />
          <Stat label="fastest turn" value={fixed(jump.turn)} unit="°/s" />
          <Stat label="in the air" value={`${jump.airTicks}`} unit="ticks" />
        </section>
      )}
      {jump && <Drawing draw={() => jumpPlot(run, jump, finding, problem.height ?? 0)} inputs={[run]} />}
      <Drawing draw={() => inputsPlot(run, jump)} inputs={[run]} />
      <section class="card" aria-label="Every tick">
        <h2>Every tick</h2>
        <Table
          table={ticks}
          action={(row) => ({
            label: `Go to tick ${row + 1}`,
            act: () => showTime(playhead, frameTable.times[row + 1]),
          })}
        />
      </section>
    </>
  );
}

export function Answer({ solution }: { solution: Solution }): JSX.Element {
  const { playhead } = solution;
  const { caveats = [] } = solution.finding;
  return (
    <>
      <section ref={reveal} class="card answer" aria-label="Answer" aria-live="polite">
        <p class="muted">{questionOf(solution.problem)}</p>
        <h2>{headlineOf(solution)}</h2>
        {caveats.length > 0 && (
          <ul class="callout">
            {caveats.map((caveat) => (
              <li key={caveat}>{caveat}</li>
            ))}
          </ul>
        )}
        <p>{proofOf(solution)}</p>
        <Scale {...solution} />
        <p class="note">{coverOf(solution)}</p>
        {playhead && <Actions {...solution} playhead={playhead} />}
        {!playhead && solution.finding.value !== null && (
          <a href={linkTo('solve', paramsOf({ ...solution.problem, width: undefined }))}>Show the widest gap instead</a>
        )}
      </section>
      {playhead && <Details {...solution} playhead={playhead} />}
    </>
  );
}

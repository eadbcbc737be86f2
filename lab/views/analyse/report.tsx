import type { JSX } from 'preact';
import {
  coachingReport,
  comparisonPlot,
  comparisonReport,
  pageText,
  pathPlot,
  speedPlot,
  coachingWords as words,
} from 'wishdir/report';
import { Playback, showTime } from '../../playback/playback.tsx';
import { download, isRunFile, openFiles } from '../../shell/files.ts';
import { complain } from '../../shell/notices.tsx';
import { FileButton } from '../../ui/controls.tsx';
import { JobBar } from '../../ui/job.tsx';
import { Drawing, Table } from '../../ui/report.tsx';
import { EXAMPLE, veteranRun } from './example.ts';
import { Figures, Habits, SetApart } from './findings.tsx';
import { JumpDetail, JumpTable } from './jumps.tsx';
import { compareWith, type Desk, isOwnMap, job, type OpenRun, stopComparing, swapRuns } from './state.ts';

function savePage({ sheet, rival }: Desk): void {
  const sheets = rival ? [sheet, rival.sheet] : [sheet];
  const reports = sheets.map((one) => coachingReport(document, one));
  if (rival) reports.unshift(comparisonReport(document, sheets, rival.comparison));
  download(`${sheet.name.replace(/\.(dm_\d+|replay|jsonl(\.gz)?)$/i, '')}.html`, pageText(document, reports));
}

function compareFile([file]: readonly File[]): void {
  if (file === undefined) return;
  if (isRunFile(file)) compareWith(file);
  else complain(`${file.name}: only a demo, a replay or a run can be compared`);
}

function mapNote({ wanted, map, analysis }: OpenRun): string | undefined {
  if (wanted === undefined) return undefined;
  if (map) return isOwnMap(map, wanted) ? undefined : `This was played on ${wanted}, but is shown on ${map.file.name}.`;
  const guessed = analysis.recording?.kind === 'run file' ? ', and walls and ramps are told from the states' : '';
  return `The map ${wanted} is missing, so this is the path alone${guessed}. Drop it here as a Quake 3 map or a .glb.`;
}

function Versus({ desk, goTo }: { desk: Desk; goTo: (timeMs: number) => void }): JSX.Element | null {
  if (desk.rival === undefined) return null;
  const { comparison } = desk.rival;
  const sheets = [desk.sheet, desk.rival.sheet];
  const names = sheets.map(({ name }) => name);
  const fromMs = desk.sheet.analysis.timed?.fromMs ?? 0;
  return (
    <section class="stack" aria-label="Comparison">
      <div class="card stack">
        <div class="heading">
          <div>
            <h2>{words.verdictOf(comparison)}</h2>
            <p>B is the pink ghost in the playback.</p>
          </div>
          <div class="row">
            <button type="button" onClick={() => swapRuns(desk)}>
              Swap
            </button>
            <button type="button" onClick={() => stopComparing(desk)}>
              Stop comparing
            </button>
          </div>
        </div>
        <Table table={words.pairOf(sheets)} />
        <Table
          table={words.sectionsOf(comparison)}
          action={(row) => ({
            label: `Go to section ${row + 1}`,
            act: () => goTo(fromMs + comparison.sections[row].startMs),
          })}
        />
      </div>
      <Drawing draw={() => comparisonPlot(document, comparison, names)} inputs={[comparison]} />
    </section>
  );
}

/** All that is said of the open run. `more` is another way to open one. */
export function Report({ desk, more }: { desk: Desk; more: JSX.Element | undefined }): JSX.Element {
  const { sheet, playhead, rival } = desk;
  const { analysis } = sheet;
  const note = mapNote(sheet);
  const save = sheet.source instanceof File ? undefined : sheet.source.save;
  const goTo = (timeMs: number): void => showTime(playhead, timeMs);
  return (
    <div class="page analyse stack">
      <header class="heading">
        <div>
          <h1>{words.titleOf(sheet)}</h1>
          <p>{words.sourceOf(sheet)}</p>
        </div>
        <div class="row">
          {more}
          <FileButton onFiles={openFiles}>Open…</FileButton>
          {sheet.name === EXAMPLE ? (
            <button type="button" onClick={() => compareWith(veteranRun())}>
              Compare with a veteran
            </button>
          ) : (
            <FileButton onFiles={compareFile}>Compare with…</FileButton>
          )}
          {save && (
            <button type="button" onClick={save}>
              Save run
            </button>
          )}
          <button type="button" onClick={() => savePage(desk)}>
            Save report
          </button>
        </div>
      </header>
      <JobBar job={job} />
      <div class="spread">
        <Playback
          jumpCards
          playhead={playhead}
          rival={rival?.sheet}
          camera={sheet.wanted && !sheet.map ? 'behind' : 'eyes'}
        />
        <div class="stack findings">
          <Figures analysis={analysis} />
          {analysis.efficiency !== null && <Habits analysis={analysis} goTo={goTo} />}
          {analysis.setApart.length > 0 && <SetApart analysis={analysis} goTo={goTo} />}
        </div>
        <div class="stack" key={playhead}>
          {[note, ...(sheet.map?.warnings ?? [])].map((text) => text && <p class="callout">{text}</p>)}
          <Versus desk={desk} goTo={goTo} />
          <JumpDetail playhead={playhead} />
          <Drawing draw={() => speedPlot(document, analysis)} inputs={[analysis]} />
          <Drawing draw={() => pathPlot(document, analysis)} inputs={[analysis]} />
          {analysis.jumps.length > 0 && <JumpTable playhead={playhead} goTo={goTo} />}
        </div>
      </div>
    </div>
  );
}

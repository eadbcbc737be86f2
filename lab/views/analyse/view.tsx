import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { address, setParams } from '../../shell/address.ts';
import { openFiles, useFiles } from '../../shell/files.ts';
import { lastPlayed } from '../../shell/shared-runs.ts';
import { FileButton } from '../../ui/controls.tsx';
import { JobBar } from '../../ui/job.tsx';
import { learnerRun } from './example.ts';
import { Report } from './report.tsx';
import { desk, job, openRuns, takeFiles } from './state.ts';
import './analyse.css';

const OFFERS = [
  [
    'Your three costliest habits',
    'Every tick is held against the most that it could have gained, and the rest is named.',
  ],
  [
    'Watch it again',
    'Scrub through the run with its strafe zones, keys and jump statistics. Add the map to see it too.',
  ],
  ['Compare two runs', 'Drop two of one map to race them as ghosts, and to see where the time went.'],
];

function showExample(): void {
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  openRuns([learnerRun()], undefined, ({ playhead }) => isStill || playhead.play());
}

export function View(): JSX.Element {
  useFiles('analyse', takeFiles);
  const played = lastPlayed.value;
  const asked = address.value.params.run;
  useEffect(() => {
    if (asked === undefined) return;
    setParams({ run: undefined });
    if (asked === 'example') showExample();
    if (asked === 'played' && played) openRuns([played]);
  }, [asked, played]);

  const open = desk.value;
  const takePlayed =
    played && played !== open?.sheet.source ? (
      <button type="button" onClick={() => openRuns([played])}>
        Analyse the run just played
      </button>
    ) : undefined;
  if (open) return <Report desk={open} more={takePlayed} />;
  return (
    <div class="page welcome stack">
      <div>
        <h1>Where did the speed go?</h1>
        <p class="lead">Bring the file that your game saved, and see what to do better.</p>
      </div>
      <div class="drop-zone">
        <h2>Drop a demo, a replay or a run here</h2>
        <p class="muted">
          DeFRaG and other Quake 3 demos (.dm_66 to .dm_91), GOKZ replays (.replay) and runs (.jsonl). Files never leave
          your browser.
        </p>
        <div class="row">
          <button type="button" class="primary" onClick={showExample}>
            Show an example
          </button>
          <FileButton onFiles={openFiles}>Choose files…</FileButton>
          {takePlayed}
        </div>
      </div>
      <JobBar job={job} />
      <div class="offers">
        {OFFERS.map(([title, text]) => (
          <div key={title} class="card">
            <h3>{title}</h3>
            <p class="muted">{text}</p>
          </div>
        ))}
      </div>
    </div>
  );
}

// The words beside the playback: the headline figures and where the speed went.

import type { JSX } from 'preact';
import type { Analysis, Habit } from 'wishdir/analysis';
import { percent, coachingWords as words } from 'wishdir/report';
import { Stat } from '../../ui/controls.tsx';
import { Table } from '../../ui/report.tsx';

interface Props {
  readonly analysis: Analysis;
  readonly goTo: (timeMs: number) => void;
}

export function Figures({ analysis }: Pick<Props, 'analysis'>): JSX.Element {
  return (
    <section class="card" aria-label="Headline figures">
      <div class="headline-figures">
        {words.factsOf(analysis).map(([label, value]) => (
          <Stat key={label} label={label} value={value} />
        ))}
      </div>
      {words.notesOf(analysis).map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </section>
  );
}

function HabitItem({ analysis, goTo, habit }: Props & { habit: Habit }): JSX.Element {
  return (
    <li>
      <h3>
        <span>{habit.title}</span>
        <span>{Math.round(habit.lost)} units/s</span>
      </h3>
      <div
        class="share"
        title={`${percent(habit.share)} of all strafing losses`}
        style={{ '--share': `${100 * habit.share}%` }}
      />
      <p>{habit.advice}</p>
      <p class="inline small-buttons muted">
        Worst at
        {habit.worst.map(({ timeMs, jump, lost }) => (
          <button
            key={timeMs}
            type="button"
            title={`${jump > 0 ? `Jump ${jump}` : 'A fall'}: ${Math.round(lost)} units/s`}
            onClick={() => goTo(timeMs)}
          >
            {words.timerAt(analysis, timeMs)}
          </button>
        ))}
      </p>
    </li>
  );
}

export function Habits({ analysis, goTo }: Props): JSX.Element {
  return (
    <section class="card" aria-label="Habits">
      <h2>Where the speed went</h2>
      <p class="muted">{words.accountOf(analysis)}</p>
      {analysis.habits.length === 0 && <p>{words.NO_HABITS}</p>}
      <ol class="habits">
        {analysis.habits.map((habit) => (
          <HabitItem key={habit.cause} analysis={analysis} goTo={goTo} habit={habit} />
        ))}
      </ol>
      <Table table={words.lossesOf(analysis)} />
    </section>
  );
}

export function SetApart({ analysis, goTo }: Props): JSX.Element {
  return (
    <section class="card">
      <h2>Set apart</h2>
      <p class="muted">These ticks are never scored as strafing.</p>
      <Table
        table={words.setApartOf(analysis)}
        action={(row) => {
          const { worstTimeMs } = analysis.setApart[row];
          return { label: `Go to ${words.timerAt(analysis, worstTimeMs)}`, act: () => goTo(worstTimeMs) };
        }}
      />
    </section>
  );
}

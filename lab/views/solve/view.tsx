import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { address, linkTo, type Params, setParams } from '../../shell/address.ts';
import { Chips, gameOptions, Select } from '../../ui/controls.tsx';
import { JobBar } from '../../ui/job.tsx';
import { Answer } from './answer.tsx';
import { choicesOf, KINDS, MEDIA, TERMS, TERMS_OF, type TermName } from './problem.ts';
import { followLink, job, solution, solve } from './solution.ts';
import './solve.css';

const QUESTIONS: readonly (readonly [string, Params])[] = [
  ['How far can a SimpleKZ long jump go?', { problem: 'longjump', game: 'simplekz' }],
  [
    'And with six strafes, at the speed of a hand?',
    { problem: 'longjump', game: 'simplekz', strafes: '6', 'max-turn': '720' },
  ],
  ['Can a gap of 380 units be jumped in Quake 3?', { problem: 'gap', game: 'vq3', width: '380' }],
  ['How much speed can one Quake 3 jump add to 500?', { problem: 'speed', game: 'vq3', vx: '500', ticks: '88' }],
];

function followAddress(): void {
  const { view, params } = address.value;
  if (view === 'solve') followLink(params);
}

function TermField({ name }: { name: TermName }): JSX.Element {
  const { label, min, max, whole, unset } = TERMS[name];
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        name={name}
        min={min}
        max={max}
        step={whole ? 1 : 'any'}
        placeholder={`${unset}`}
        value={address.value.params[name] ?? ''}
        onInput={({ currentTarget }) => setParams({ [name]: currentTarget.value || undefined })}
      />
    </label>
  );
}

function ProblemForm(): JSX.Element {
  const { problem, game, medium } = choicesOf(address.value.params);
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Params;
    solve({ problem, game, medium, ...typed });
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <Chips
        label="Problem"
        options={Object.entries(KINDS)}
        chosen={[problem]}
        onPick={(problem) => setParams({ problem })}
      />
      <Select label="Game" options={gameOptions} value={game} onChange={(game) => setParams({ game })} />
      {problem === 'speed' && (
        <Chips
          label="Where"
          options={Object.entries(MEDIA)}
          chosen={[medium]}
          onPick={(medium) => setParams({ medium })}
        />
      )}
      <div class="terms">
        {TERMS_OF[problem].map((name) => (
          <TermField key={name} name={name} />
        ))}
      </div>
      <button type="submit" class="primary">
        Solve
      </button>
    </form>
  );
}

function Questions(props: { class: string }): JSX.Element {
  return (
    <section class={`card questions ${props.class}`}>
      <h2>Try a question</h2>
      {QUESTIONS.map(([text, params]) => (
        <a key={text} href={linkTo('solve', params)}>
          {text}
        </a>
      ))}
    </section>
  );
}

export function View(): JSX.Element {
  useEffect(() => {
    followAddress();
    addEventListener('hashchange', followAddress);
    return () => removeEventListener('hashchange', followAddress);
  }, []);
  return (
    <div class="page solve">
      <h1>What is the best that can be done?</h1>
      <p class="lead">The solver finds the keys and angles, and proves how much better any others could be.</p>
      <div class="with-sidebar">
        <div class="stack">
          <ProblemForm />
          {solution.value && <Questions class="when-wide" />}
        </div>
        <div class="stack">
          <JobBar job={job} />
          {solution.value && <Answer solution={solution.value} />}
          <Questions class={solution.value ? 'when-narrow' : ''} />
        </div>
      </div>
    </div>
  );
}

// What every lesson is made of.

import { signal } from '@preact/signals';
import { type ComponentChildren, type ComponentType, createContext, type JSX } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';
import type { Game } from 'wishdir';
import type { HudMode } from '../../hud/data.ts';
import { Chips, Stat } from '../../ui/controls.tsx';

export const LessonName = createContext('');
export const finished = signal<readonly string[]>([]);

export interface Lesson {
  /** In the address. */
  readonly name: string;
  /** In the row of lessons. */
  readonly short: string;
  readonly title: string;
  /** The drill in Play that it leads to. */
  readonly practice: { readonly game: Game; readonly drill: string; readonly hud?: HudMode };
  readonly Body: ComponentType;
}

interface ExperimentProps {
  readonly task: string;
  /** The figure now shows what the task asks for. */
  readonly met: boolean;
  /** What there is to learn from having done it. */
  readonly takeaway: string;
  readonly controls?: ComponentChildren;
  readonly readouts: readonly (readonly [label: string, value: string, unit?: string])[];
  /** One or two figures. */
  readonly children: ComponentChildren;
}

export function Experiment({ task, met, takeaway, controls, readouts, children }: ExperimentProps): JSX.Element {
  const lesson = useContext(LessonName);
  const solved = finished.value.includes(lesson);
  useLayoutEffect(() => {
    if (met && !solved) finished.value = [...finished.value, lesson];
  }, [met, solved, lesson]);
  return (
    <section class="experiment" aria-label="Experiment">
      <p class={solved ? 'task solved' : 'task'} role="status">
        <b>{solved ? '✓ Done' : 'Try it'}</b>
        {/* Both take up room, so that the figure does not move under the reader's hand. */}
        <span aria-hidden={solved}>{task}</span>
        <span aria-hidden={!solved}>{takeaway}</span>
      </p>
      <div class="lesson-figures">{children}</div>
      {controls && <div class="lesson-controls">{controls}</div>}
      <div class="readouts">
        {readouts.map(([label, value, unit]) => (
          <Stat key={label} label={label} value={value} unit={unit} />
        ))}
      </div>
    </section>
  );
}

/** One of a few options, each shown as it is named. */
export function Choice<Value extends string>(props: {
  label: string;
  options: readonly Value[];
  value: Value;
  onChange: (value: Value) => void;
}): JSX.Element {
  const options = props.options.map((name) => [name, name] as const);
  return <Chips label={props.label} options={options} chosen={[props.value]} onPick={props.onChange} />;
}

/** A number in the prose. All of them come from the simulation. */
export function Live({ children }: { children: ComponentChildren }): JSX.Element {
  return <b class="live">{children}</b>;
}

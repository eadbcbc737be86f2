// What every lesson is made of.

import { signal } from '@preact/signals';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { type Control, Stat } from '../../ui/controls.tsx';
import { isHeld } from './handles.tsx';
import { finish, finished } from './progress.ts';

export const LessonName = createContext('');

interface ExperimentProps {
  readonly task: string;
  /** Why the figure is not yet what the task asks for. Undefined once it is. */
  readonly notYet: string | undefined;
  /** The values of controls that can move the goal on to the handle. The task is not done by changing them. */
  readonly conditions?: string;
  /** Shown in place of the task once that is done. */
  readonly takeaway: string;
  readonly controls?: ComponentChildren;
  readonly readouts: readonly (readonly [label: string, value: string, unit?: string])[];
  /** One or two figures. */
  readonly children: ComponentChildren;
}

/** For `notYet`: the reason, unless all is well. */
export const unless = (isWell: boolean, reason: string): string | undefined => (isWell ? undefined : reason);

const GOAL_MOVED = 'that control moved the goal on to the ring. Move the ring away, and find the goal again.';

export function Experiment(props: ExperimentProps): JSX.Element {
  const { task, takeaway, conditions = '', controls, readouts, children } = props;
  const lesson = useContext(LessonName);
  const solved = finished.value.includes(lesson);
  const lastMissed = useRef<string | undefined>(undefined);
  if (props.notYet !== undefined) lastMissed.current = conditions;
  const notYet =
    props.notYet ?? unless(props.conditions === undefined || lastMissed.current === conditions, GOAL_MOVED);
  // A handle that is only dragged past the goal has not found it.
  const isDone = notYet === undefined && !isHeld.value;
  useLayoutEffect(() => {
    if (isDone && !solved) finish(lesson);
  }, [isDone, solved, lesson]);
  return (
    <section class="experiment" aria-label="Experiment">
      <p class={solved ? 'task solved' : 'task'} role="status">
        <b>{solved ? '✓ Done' : 'Try it'}</b>
        {/* Both take up room, so that the figure does not move under the reader's hand. */}
        <span aria-hidden={solved}>{task}</span>
        <span aria-hidden={!solved}>{takeaway}</span>
      </p>
      <div class="lesson-figures columns">{children}</div>
      {controls && <div class="row control-row">{controls}</div>}
      <div class="readouts">
        {readouts.map(([label, value, unit]) => (
          <Stat key={label} label={label} value={value} unit={unit} />
        ))}
        <p class="not-yet">{solved ? '' : notYet ? `Not yet: ${notYet}` : "That's it. Let go."}</p>
      </div>
    </section>
  );
}

type Controls<Values> = { readonly [Name in keyof Values]: Omit<Control<Values[Name]>, 'label'> };

/** Makes a hook that gives the values of a lesson's controls, and the props of each. They outlast the component. */
export function lessonControls<Values extends object>(initial: Values): () => [Values, Controls<Values>] {
  const values = signal(initial);
  const tie = ([name, value]: [string, unknown]) => {
    return [name, { value, onChange: (next: unknown) => (values.value = { ...values.value, [name]: next }) }];
  };
  return () => [values.value, Object.fromEntries(Object.entries(values.value).map(tie))];
}

/** A number in the prose. All of them come from the simulation. */
export function Live({ children }: { children: ComponentChildren }): JSX.Element {
  return <b class="live">{children}</b>;
}

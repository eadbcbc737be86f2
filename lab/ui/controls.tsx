// The lab's labelled controls. All are native elements, so they work by keyboard.

import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { games } from 'wishdir';
import { tell } from '../shell/notices.tsx';

interface Control<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** Values with the text to show for each. */
export type Options<Value extends string> = readonly (readonly [value: Value, text: string])[];

export const gameOptions: Options<string> = Object.values(games).map(({ name, title }) => [name, title]);

export function Select<Value extends string>(props: Control<Value> & { options: Options<Value> }): JSX.Element {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {props.options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A row of toggle buttons. The caller decides whether picking one lets go of the others. */
export function Chips<Value extends string>(props: {
  label: string;
  options: Options<Value>;
  chosen: readonly Value[];
  onPick: (value: Value) => void;
}): JSX.Element {
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="chips">
        {props.options.map(([value, text]) => (
          <button
            key={value}
            type="button"
            aria-pressed={props.chosen.includes(value)}
            onClick={() => props.onPick(value)}
          >
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

interface Range {
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly unit?: string;
}

export function Slider({
  label,
  value,
  onChange,
  min,
  max,
  step = 1,
  unit = '',
}: Control<number> & Range): JSX.Element {
  return (
    <label class="field">
      <span>
        {label}
        <output>
          {value}
          {unit}
        </output>
      </span>
      <input
        type="range"
        aria-label={label}
        min={min}
        max={max}
        step={step}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** Passes on only a number within the limits; any other gets a notice, and the old value comes back. */
export function NumberField({ label, value, onChange, min, max, step, unit }: Control<number> & Range): JSX.Element {
  return (
    <label class="field">
      <span>{unit ? `${label} (${unit})` : label}</span>
      <input
        type="number"
        required
        min={min}
        max={max}
        step={step ?? 'any'}
        value={value}
        onChange={({ currentTarget: field }) => {
          if (field.checkValidity()) return onChange(field.valueAsNumber);
          tell(`${label} stays ${value}. ${field.validationMessage}`);
          field.value = `${value}`;
        }}
      />
    </label>
  );
}

export function Check({ label, value, onChange }: Control<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Button(props: ComponentProps<'button'>): JSX.Element {
  return <button type="button" {...props} />;
}

export function FileButton(props: {
  children: ComponentChildren;
  class?: string;
  onFiles: (files: File[]) => void;
}): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={props.class} onClick={() => picker.current?.click()}>
        {props.children}
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          props.onFiles([...(currentTarget.files ?? [])]);
          // So that picking the same file again counts as a change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

/** A figure in large type. */
export function Stat({ label, value, unit }: { label: string; value: string; unit?: string }): JSX.Element {
  return (
    <div class="stat">
      <span>{label}</span>
      <strong>
        {value}
        {unit && <small>{unit}</small>}
      </strong>
    </div>
  );
}

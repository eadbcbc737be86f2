// The lab's labelled controls. All are native elements, so they work by keyboard.

import type { ComponentProps, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { games } from 'wishdir';
import { tell } from '../shell/notices.tsx';

export interface Control<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** Values, each with the text to show unless that is the value itself. */
export type Options<Value extends string> = readonly (Value | readonly [value: Value, text: string])[];

type Choice<Value extends string> = Control<Value> & { readonly options: Options<Value> };

const withTexts = <Value extends string>(options: Options<Value>) =>
  options.map((option) => (typeof option === 'string' ? [option, option] : option));

export const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] => Object.keys(table) as Key[];

export const gameOptions: Options<string> = Object.values(games).map(({ name, title }) => [name, title]);

/** Its label is only for screen readers. */
export function BareSelect<Value extends string>({ label, value, options, onChange }: Choice<Value>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
      {withTexts(options).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Select<Value extends string>(props: Choice<Value>): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the select is inside
    <label class="field">
      <span>{props.label}</span>
      <BareSelect {...props} />
    </label>
  );
}

/** A row of buttons, of which one is pressed. */
export function BareChips<Value extends string>(props: Omit<Choice<Value>, 'label'> & { class?: string }): JSX.Element {
  return (
    <div class={props.class ?? 'chips'}>
      {withTexts(props.options).map(([option, text]) => (
        <Button key={option} aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {text}
        </Button>
      ))}
    </div>
  );
}

export function Chips<Value extends string>(props: Choice<Value>): JSX.Element {
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <BareChips {...props} />
    </fieldset>
  );
}

interface Range {
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly unit?: string;
}

export function Slider({ label, onChange, unit = '', ...range }: Control<number> & Range): JSX.Element {
  return (
    <label class="field">
      <span>
        {label}
        <output>{range.value + unit}</output>
      </span>
      <input
        type="range"
        aria-label={label}
        {...range}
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
    <label class="inline">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Button(props: ComponentProps<'button'>): JSX.Element {
  return <button type="button" {...props} />;
}

export function FileButton(props: { children: string; onFiles: (files: File[]) => void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => picker.current?.click()}>{props.children}</Button>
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
      <span class="note">{label}</span>
      <strong>
        {value}
        {unit && <small class="note">{unit}</small>}
      </strong>
    </div>
  );
}

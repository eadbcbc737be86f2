import type { JSX } from 'preact';
import { games } from 'wishdir';
import { techniques } from 'wishdir/strafe';
import { isWithin } from '../../shell/link.tsx';
import { BareSelect, Button, Check, gameOptions, NumberField, Select, Slider } from '../../ui/controls.tsx';
import { Swatch } from './results.tsx';
import { type Entry, framesASecond, HAND, LETTERS, optionsOf } from './setup.ts';

const USUAL_HAND = Object.fromEntries(Object.entries(HAND).map(([name, option]) => [name, option.default]));

export function EntryEditor(props: {
  index: number;
  entry: Entry;
  onChange: (entry: Entry) => void;
  onRemove?: () => void;
}): JSX.Element {
  const { entry, onChange } = props;
  const { changes } = entry;
  const options = optionsOf(games[entry.game]);
  const change = (more: Entry['changes']): void => onChange({ ...entry, changes: { ...changes, ...more } });
  const keep = (wanted: (name: string, value: number) => boolean): Entry['changes'] =>
    Object.fromEntries(Object.entries(changes).filter(([name, value]) => wanted(name, value)));
  const drop = (...names: string[]): void => onChange({ ...entry, changes: keep((name) => !names.includes(name)) });
  const switchTo = (game: string): void => {
    const next = optionsOf(games[game]);
    onChange({ ...entry, game, changes: keep((name, value) => name in next && isWithin(next[name], value)) });
  };
  const settings = Object.keys(options).filter((name) => !(name in HAND));
  const unchanged = settings.filter((name) => !(name in changes));
  const letter = LETTERS[props.index].toUpperCase();

  return (
    <fieldset class="entry stack" aria-label={`Entry ${letter}`}>
      <div class="entry-row inline">
        <Swatch index={props.index} />
        <Check
          label="Human hand"
          value={Object.keys(HAND).some((name) => name in changes)}
          onChange={(isHuman) => (isHuman ? change(USUAL_HAND) : drop(...Object.keys(HAND)))}
        />
        <Button aria-label={`Remove ${letter}`} disabled={!props.onRemove} onClick={props.onRemove}>
          ×
        </Button>
      </div>
      <div class="entry-pair" title={techniques[entry.technique].about}>
        <Select label="Game" options={gameOptions} value={entry.game} onChange={switchTo} />
        <Select
          label="Technique"
          options={Object.keys(techniques)}
          value={entry.technique}
          onChange={(technique) => onChange({ ...entry, technique })}
        />
      </div>
      {Object.entries(HAND)
        .filter(([name]) => name in changes)
        .map(([name, option]) => (
          <Slider
            key={name}
            label={option.about}
            min={option.min}
            max={option.max}
            {...('whole' in option ? { step: 10, unit: '°/s' } : { step: 0.5, unit: '°' })}
            value={changes[name]}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
      {settings
        .filter((name) => name in changes)
        .map((name) => (
          <div key={name} class="entry-row inline" title={options[name].about}>
            <NumberField
              label={name}
              unit={name === 'msec' ? framesASecond(changes[name]) : undefined}
              min={options[name].min}
              max={options[name].max}
              step={options[name].whole ? 1 : undefined}
              value={changes[name]}
              onChange={(value) => change({ [name]: value })}
            />
            <Button aria-label={`Reset ${name}`} onClick={() => drop(name)}>
              ×
            </Button>
          </div>
        ))}
      <BareSelect
        label="Change a setting"
        options={[
          ['', 'Change a setting…'],
          ...unchanged.map((name) => [name, `${name}: ${options[name].about}`] as const),
        ]}
        value=""
        // A rule that is off by default has no number to start from.
        onChange={(name) => change({ [name]: options[name].default || Math.max(0, options[name].min) })}
      />
    </fieldset>
  );
}

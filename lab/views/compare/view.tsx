import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { address, linkTo, replaceParams } from '../../shell/address.ts';
import { LinkProblems } from '../../shell/link.tsx';
import { complain, tell } from '../../shell/notices.tsx';
import { Button, Check, Chips, type Options, Slider } from '../../ui/controls.tsx';
import { Angles } from './angles.tsx';
import { EntryEditor } from './entry-editor.tsx';
import { examples } from './examples.ts';
import { Race } from './race.tsx';
import { CONDITIONS, type Conditions, LETTERS, paramsOf, readSetup, type Setup } from './setup.ts';
import { Sweep } from './sweep.tsx';
import './compare.css';

const PLOT_NAMES: Options<Setup['plot']> = [
  ['race', 'Speed and path'],
  ['angles', 'Gain by angle'],
  ['sweep', 'Frame rate'],
];
const PLOT_VIEWS = { race: Race, angles: Angles, sweep: Sweep };

async function copyLink(setup: Setup): Promise<void> {
  const link = new URL(linkTo('compare', paramsOf(setup)), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    tell('The link is copied. It holds this whole comparison.');
  } catch {
    complain(`The browser refused the clipboard. Here is the link: ${link}`);
  }
}

export function View(): JSX.Element {
  const { setup, problems } = readSetup(address.value.params);
  const { entries, plot } = setup;
  const update = (changes: Partial<Setup>): void => replaceParams(paramsOf({ ...setup, ...changes }));
  const slider = (name: keyof Conditions, unit: string, step = 1): JSX.Element => {
    const { about, min, max } = CONDITIONS[name];
    const onChange = (value: number): void => update({ [name]: value });
    return <Slider key={name} label={about} {...{ min, max, unit, step, onChange }} value={setup[name]} />;
  };
  const check = (name: keyof Conditions): JSX.Element => {
    const onChange = (isOn: boolean): void => update({ [name]: Number(isOn) });
    return <Check key={name} label={CONDITIONS[name].about} value={setup[name] === 1} onChange={onChange} />;
  };
  // Letting go of a slider takes away the old lines that `useAnswers` gave while it was held.
  const [, redraw] = useState({});
  const Plots = PLOT_VIEWS[plot];

  return (
    <div class="page stack compare" onPointerUp={() => setTimeout(() => redraw({}))}>
      <header class="row">
        <h1>Compare</h1>
        <nav class="row" aria-label="Examples">
          <span class="muted">Start from</span>
          {Object.entries(examples).map(([title, example]) => (
            <a key={title} href={linkTo('compare', example)}>
              {title}
            </a>
          ))}
        </nav>
        <Button onClick={() => copyLink(setup)}>Copy link</Button>
      </header>
      <LinkProblems problems={problems} />
      <div class="with-sidebar">
        <section class="card stack entries" aria-label="Entries">
          {entries.map((entry, index) => (
            <EntryEditor
              key={LETTERS[index]}
              index={index}
              entry={entry}
              onChange={(next) => update({ entries: entries.map((old, at) => (at === index ? next : old)) })}
              onRemove={
                entries.length > 1 ? () => update({ entries: entries.filter((_, at) => at !== index) }) : undefined
              }
            />
          ))}
          <Button
            disabled={entries.length === LETTERS.length}
            onClick={() => update({ entries: [...entries, entries[entries.length - 1]] })}
          >
            Add an entry
          </Button>
        </section>
        <section class="card stack" aria-label="Plots">
          <div class="row control-row">
            <Chips label="Plot" options={PLOT_NAMES} value={plot} onChange={(picked) => update({ plot: picked })} />
            {plot === 'angles'
              ? [
                  slider('speed', ' units/s', 10),
                  slider('heading', '°'),
                  check('grounded'),
                  setup.grounded === 1 && check('slick'),
                ]
              : [slider('seconds', ' s'), check('slick')]}
          </div>
          <Plots setup={setup} />
        </section>
      </div>
    </div>
  );
}

import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { mouseButtonCode } from 'wishdir/play';
import { complain } from '../../shell/notices.tsx';
import { Check, NumberField, Slider } from '../../ui/controls.tsx';
import { CTRL_REFUSED, defaultKeys, isCtrl, keyName, keysFor, type Use, useNames, uses } from './bindings.ts';
import { store } from './state.ts';
import { FOV, SENSITIVITY } from './stored.ts';

export function SettingsPanel(): JSX.Element {
  const { sensitivity, fov, invertPitch, sound, slowMotion } = store.settings;
  return (
    <>
      <div>
        <div class="play-pair">
          <NumberField
            label="Sensitivity"
            {...SENSITIVITY}
            value={sensitivity}
            onChange={(value) => store.update({ sensitivity: value })}
          />
          <NumberField label="Field of view" {...FOV} value={fov} onChange={(value) => store.update({ fov: value })} />
        </div>
        <p class="play-note">Use the same numbers as in your game, or drop its config file here.</p>
      </div>
      <div class="row">
        <Check label="Invert mouse" value={invertPitch} onChange={(value) => store.update({ invertPitch: value })} />
        <Check label="Sound follows efficiency" value={sound} onChange={(value) => store.update({ sound: value })} />
      </div>
      <Slider
        label="Slow motion"
        min={0.1}
        max={0.9}
        step={0.05}
        unit="×"
        value={slowMotion}
        onChange={(value) => store.update({ slowMotion: value })}
      />
      <KeyTable />
      <button type="button" onClick={() => store.update({ keys: defaultKeys })}>
        Reset the keys
      </button>
    </>
  );
}

/** Gives the next key, mouse button or turn of the wheel to `take`, and to nothing else. */
function listenForKey(take: (code: string) => void): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true, passive: false };
  const answer = (event: Event, code?: string): void => {
    event.preventDefault();
    event.stopPropagation();
    if (code) take(code);
  };
  addEventListener('keydown', (event) => answer(event, event.code), options);
  addEventListener('wheel', (event) => answer(event, event.deltaY < 0 ? 'WheelUp' : 'WheelDown'), options);
  for (const type of ['click', 'auxclick'] as const) {
    addEventListener(type, (event) => answer(event, mouseButtonCode(event.button)), options);
  }
  for (const type of ['mouseup', 'contextmenu']) addEventListener(type, (event) => answer(event), options);
  return () => listening.abort();
}

function KeyTable(): JSX.Element {
  const { keys } = store.settings;
  const [waiting, setWaiting] = useState<Use>();
  // A plain effect runs a frame late, and would miss a quick key or swallow the click after it.
  useLayoutEffect(() => {
    if (waiting === undefined) return;
    return listenForKey((code) => {
      if (isCtrl(code)) complain(CTRL_REFUSED);
      else if (code !== 'Escape') store.update({ keys: { ...store.settings.keys, [code]: waiting } });
      setWaiting(undefined);
    });
  }, [waiting]);
  const unbind = (code: string): void => {
    const { [code]: _, ...rest } = keys;
    store.update({ keys: rest });
  };
  return (
    <table class="key-table">
      <tbody>
        {uses.map((use) => {
          const [title, command] = useNames[use];
          return (
            <tr key={use}>
              <th scope="row">
                {title} <code>{command}</code>
              </th>
              <td>
                {keysFor(keys, use).map((code) => (
                  <button key={code} type="button" aria-label={`Unbind ${keyName(code)}`} onClick={() => unbind(code)}>
                    {keyName(code)} <span class="muted">×</span>
                  </button>
                ))}
                <button
                  type="button"
                  aria-label={`Bind a key to ${title}`}
                  aria-pressed={waiting === use}
                  onClick={() => setWaiting(use)}
                >
                  {waiting === use ? 'Press a key' : '+'}
                </button>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

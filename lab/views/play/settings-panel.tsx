import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { mouseButtonCode, wheelCode } from 'wishdir/play';
import { complain } from '../../shell/notices.tsx';
import { Check, NumberField, Slider } from '../../ui/controls.tsx';
import { defaultKeys, keyName, keysFor, type Use, uses, useTitles, whyUnbindable } from './bindings.ts';
import { store } from './state.ts';
import { DEGREES_PER_COUNT, FOV, SENSITIVITY } from './stored.ts';

export function SettingsPanel(): JSX.Element {
  const { sensitivity, fov, invertPitch, mYaw, mPitch, nullStrafe, sound, slowMotion } = store.settings;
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
          <NumberField
            label="m_yaw"
            {...DEGREES_PER_COUNT}
            value={mYaw}
            onChange={(value) => store.update({ mYaw: value })}
          />
          <NumberField
            label="m_pitch"
            {...DEGREES_PER_COUNT}
            value={mPitch}
            onChange={(value) => store.update({ mPitch: value })}
          />
        </div>
        <p class="play-note">Use the same numbers as in your game, or drop its config file here.</p>
      </div>
      <div class="row">
        <Check label="Invert mouse" value={invertPitch} onChange={(value) => store.update({ invertPitch: value })} />
        <Check label="Null strafe" value={nullStrafe} onChange={(value) => store.update({ nullStrafe: value })} />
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

/**
 * Gives the next key, mouse button or turn of the wheel to `take`, and to nothing else. The left button counts only
 * on the button that waits, and not as half of a double click. Anywhere else it cancels, and does what it always does.
 */
function listenForKey(take: (code: string | undefined) => void): () => void {
  const listening = new AbortController();
  const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
    addEventListener(type, listener, { signal: listening.signal, capture: true, passive: false });
  const swallow = (event: Event, code?: string): void => {
    event.preventDefault();
    event.stopPropagation();
    if (code) take(code);
  };
  // A key is taken as it comes up, since that is when Space clicks and Alt opens Firefox's menu.
  let pressed: string | undefined;
  on('keydown', (event) => {
    if (!event.repeat) pressed = event.code;
    swallow(event);
  });
  on('keyup', (event) => swallow(event, event.code === pressed ? pressed : undefined));
  on('wheel', (event) => swallow(event, wheelCode(event)));
  on('auxclick', (event) => swallow(event, mouseButtonCode(event.button)));
  on('click', (event) => {
    const isOnButton = (event.target as Element).closest('.key-table [aria-pressed="true"]') !== null;
    if (event.detail > 1) swallow(event);
    else if (isOnButton) swallow(event, 'Mouse1');
    else take(undefined);
  });
  on('mouseup', (event) => event.button === 0 || swallow(event));
  on('contextmenu', swallow);
  return () => listening.abort();
}

function KeyTable(): JSX.Element {
  const { keys } = store.settings;
  const [waiting, setWaiting] = useState<Use>();
  // A plain effect runs a frame late, and would miss a quick key or swallow the click after it.
  useLayoutEffect(() => {
    if (waiting === undefined) return;
    return listenForKey((code) => {
      setWaiting(undefined);
      if (code === undefined || code === 'Escape') return;
      const refusal = whyUnbindable(code);
      if (refusal) complain(`${keyName(code)} cannot be bound, because ${refusal}.`);
      else store.update({ keys: { ...store.settings.keys, [code]: waiting } });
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
          const title = useTitles[use];
          return (
            <tr key={use}>
              <th scope="row">{title}</th>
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
                  {waiting === use ? 'Press a key, or click here' : '+'}
                </button>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

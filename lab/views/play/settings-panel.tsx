import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { mouseButtonCode, wheelCode } from 'wishdir/play';
import { complain } from '../../shell/notices.tsx';
import { Button, Check, NumberField, Slider } from '../../ui/controls.tsx';
import { defaultKeys, keyName, keysFor, type Use, uses, useTitles, whyUnbindable } from './bindings.ts';
import { store } from './state.ts';
import { DEGREES_PER_COUNT, FOV, SENSITIVITY, type Settings, SLOW_MOTION } from './stored.ts';

/** The props that tie a control to a setting. */
export function setting<Name extends keyof Settings>(name: Name) {
  return { value: store.settings[name], onChange: (value: Settings[Name]) => store.update({ [name]: value }) };
}

export function SettingsPanel(): JSX.Element {
  return (
    <>
      <div>
        <div class="play-pair">
          <NumberField label="Sensitivity" {...SENSITIVITY} {...setting('sensitivity')} />
          <NumberField label="Field of view" {...FOV} {...setting('fov')} />
          <NumberField label="m_yaw" {...DEGREES_PER_COUNT} {...setting('mYaw')} />
          <NumberField label="m_pitch" {...DEGREES_PER_COUNT} {...setting('mPitch')} />
        </div>
        <p class="note">Use the same numbers as in your game, or drop its config file here.</p>
      </div>
      <div class="row">
        <Check label="Invert mouse" {...setting('invertPitch')} />
        <Check label="Null strafe" {...setting('nullStrafe')} />
        <Check label="Sound follows efficiency" {...setting('sound')} />
      </div>
      <Slider label="Slow motion" {...SLOW_MOTION} step={0.05} unit="×" {...setting('slowMotion')} />
      <KeyTable />
      <Button onClick={() => store.update({ keys: defaultKeys })}>Reset the keys</Button>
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
    <table class="key-table small-buttons">
      <tbody>
        {uses.map((use) => (
          <tr key={use}>
            <th scope="row">{useTitles[use]}</th>
            <td>
              {keysFor(keys, use).map((code) => (
                <Button key={code} aria-label={`Unbind ${keyName(code)}`} onClick={() => unbind(code)}>
                  {keyName(code)} <span class="muted">×</span>
                </Button>
              ))}
              <Button
                aria-label={`Bind a key to ${useTitles[use]}`}
                aria-pressed={waiting === use}
                onClick={() => setWaiting(use)}
              >
                {waiting === use ? 'Press a key, or click here' : '+'}
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

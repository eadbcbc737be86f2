// A player's own settings, from the q3config.cfg, config.cfg or autoexec.cfg of their game.

import { scriptCommands } from 'wishdir/formats';
import { type Keys, type Use, useNames, uses } from './bindings.ts';
import { FOV, SENSITIVITY, type Settings } from './stored.ts';

/** The games' degrees a count, which `m_yaw` changes. */
const USUAL_YAW = 0.022;

/** Ctrl is left out on purpose. */
const NAMED_KEYS = new Map([
  ['space', 'Space'],
  ['shift', 'ShiftLeft'],
  ['alt', 'AltLeft'],
  ['tab', 'Tab'],
  ['enter', 'Enter'],
  ['backspace', 'Backspace'],
  ['capslock', 'CapsLock'],
  ['uparrow', 'ArrowUp'],
  ['downarrow', 'ArrowDown'],
  ['leftarrow', 'ArrowLeft'],
  ['rightarrow', 'ArrowRight'],
  ['mwheelup', 'WheelUp'],
  ['mwheeldown', 'WheelDown'],
]);

function codeOf(name: string): string | undefined {
  if (/^[a-z]$/.test(name)) return `Key${name.toUpperCase()}`;
  if (/^\d$/.test(name)) return `Digit${name}`;
  return /^mouse[1-5]$/.test(name) ? `Mouse${name.at(-1)}` : NAMED_KEYS.get(name);
}

function useOf(script: string): Use | undefined {
  const commands = script.split(';').map((command) => command.trim());
  return uses.find((use) => useNames[use].slice(1).some((command) => commands.includes(command)));
}

/** Only what the script sets. Its bindings are laid over `keys`. */
export function readPlayerCfg(text: string, keys: Keys): Partial<Settings> {
  const values = new Map<string, number>();
  const bound: Record<string, Use> = {};
  for (const { words } of scriptCommands(text.toLowerCase())) {
    const [name, value, ...rest] = /^seta?$/.test(words[0]) ? words.slice(1) : words;
    const [code, use] = name === 'bind' ? [codeOf(value), useOf(rest.join(' '))] : [];
    if (code && use) bound[code] = use;
    else if (value !== undefined) values.set(name, Number.parseFloat(value));
  }

  const changes: Partial<Settings> = {};
  const sensitivity = ((values.get('sensitivity') ?? Number.NaN) * (values.get('m_yaw') ?? USUAL_YAW)) / USUAL_YAW;
  const fov = values.get('cg_fov') ?? values.get('fov') ?? values.get('fov_desired') ?? Number.NaN;
  const pitch = values.get('m_pitch');
  if (sensitivity >= SENSITIVITY.min && sensitivity <= SENSITIVITY.max) changes.sensitivity = +sensitivity.toFixed(6);
  if (fov >= FOV.min && fov <= FOV.max) changes.fov = fov;
  if (pitch) changes.invertPitch = pitch < 0;
  if (Object.keys(bound).length > 0) changes.keys = { ...keys, ...bound };
  return changes;
}

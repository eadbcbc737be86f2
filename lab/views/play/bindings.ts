import { type Action, actions, type Bindings, defaultBindings } from 'wishdir/play';

/** What a key can do in the lab besides moving. */
export const shortcuts = ['restart', 'savePosition', 'loadPosition', 'slowMotion', 'hud'] as const;
export type Shortcut = (typeof shortcuts)[number];

export type Use = Action | Shortcut;
export const uses: readonly Use[] = [...actions, ...shortcuts];

/** By physical key, as `wishdir/play` names them. */
export type Keys = Readonly<Record<string, Use>>;

export const defaultKeys: Keys = {
  ...defaultBindings,
  KeyR: 'restart',
  KeyQ: 'savePosition',
  KeyE: 'loadPosition',
  KeyT: 'slowMotion',
  KeyH: 'hud',
};

/** Each use in words, then its commands in the games' consoles: Quake 3's first. */
export const useNames: Readonly<Record<Use, readonly [title: string, ...commands: string[]]>> = {
  forward: ['Forward', '+forward'],
  back: ['Back', '+back'],
  left: ['Left', '+moveleft'],
  right: ['Right', '+moveright'],
  jump: ['Jump', '+moveup', '+jump'],
  crouch: ['Crouch', '+movedown', '+duck', '+crouch'],
  walk: ['Walk', '+speed'],
  crouchJump: ['Crouch jump'],
  longJump: ['Long jump'],
  restart: ['Restart', 'kill', 'sm_restart'],
  savePosition: ['Save position', 'savepos', 'sm_checkpoint'],
  loadPosition: ['Load position', 'loadpos', 'sm_tele'],
  slowMotion: ['Slow motion'],
  hud: ['Switch HUD'],
};

export const CTRL_REFUSED = 'Ctrl cannot be bound, because a page cannot stop Ctrl+W from closing its tab.';
export const isCtrl = (code: string): boolean => code.startsWith('Control');

export const isShortcut = (use: Use | undefined): use is Shortcut => shortcuts.includes(use as Shortcut);

export const movementKeys = (keys: Keys): Bindings =>
  Object.fromEntries(Object.entries(keys).filter(([, use]) => !isShortcut(use))) as Bindings;

export const keysFor = (keys: Keys, use: Use): string[] => Object.keys(keys).filter((code) => keys[code] === use);

const ARROWS: Readonly<Record<string, string>> = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' };

/** As it is printed on a QWERTY keyboard. */
export function keyName(code: string): string {
  if (code.startsWith('Arrow')) return ARROWS[code] ?? code;
  return code
    .replace(/^(Key|Digit)/, '')
    .replace(/^(Shift|Alt)Left$/, '$1')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

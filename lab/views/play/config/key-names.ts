// The games' names for keys, in lower case, and the physical keys that they mean on a US keyboard.

/** Each key, then its names. */
const NAMES: Readonly<Record<string, string>> = {
  Space: 'space',
  Tab: 'tab',
  Enter: 'enter',
  Escape: 'escape',
  Backspace: 'backspace',
  CapsLock: 'capslock',
  NumLock: 'numlock kp_numlock',
  ScrollLock: 'scrolllock scrollock',
  PrintScreen: 'printscreen print',
  Pause: 'pause',
  ContextMenu: 'app menu',
  ShiftLeft: 'shift lshift',
  ShiftRight: 'rshift',
  AltLeft: 'alt lalt',
  AltRight: 'ralt',
  ControlLeft: 'ctrl lctrl',
  ControlRight: 'rctrl',
  MetaLeft: 'lwin win windows command super',
  MetaRight: 'rwin',
  Insert: 'ins insert',
  Delete: 'del delete',
  Home: 'home',
  End: 'end',
  PageUp: 'pgup',
  PageDown: 'pgdn',
  ArrowUp: 'uparrow',
  ArrowDown: 'downarrow',
  ArrowLeft: 'leftarrow',
  ArrowRight: 'rightarrow',
  WheelUp: 'mwheelup',
  WheelDown: 'mwheeldown',
  Numpad0: 'kp_0 kp_ins kp_insert',
  Numpad1: 'kp_1 kp_end',
  Numpad2: 'kp_2 kp_downarrow',
  Numpad3: 'kp_3 kp_pgdn',
  Numpad4: 'kp_4 kp_leftarrow',
  Numpad5: 'kp_5',
  Numpad6: 'kp_6 kp_rightarrow',
  Numpad7: 'kp_7 kp_home',
  Numpad8: 'kp_8 kp_uparrow',
  Numpad9: 'kp_9 kp_pgup',
  NumpadEnter: 'kp_enter',
  NumpadAdd: 'kp_plus',
  NumpadSubtract: 'kp_minus',
  NumpadDivide: 'kp_slash kp_divide',
  NumpadMultiply: 'kp_multiply kp_star *',
  NumpadDecimal: 'kp_del kp_delete kp_period',
  NumpadEqual: 'kp_equals',
  Backquote: '` backquote',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\ backslash',
  Semicolon: '; semicolon',
  Quote: "' apostrophe",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

const CODES = new Map(Object.entries(NAMES).flatMap(([code, names]) => names.split(' ').map((name) => [name, code])));

/** What is typed with Shift, and the same keys without it. */
const SHIFTED = '~!@#$%^&()_+{}|:"<>?';
const UNSHIFTED = "`123456790-=[]\\;',./";

/** Undefined for a key that a page cannot see, such as a joystick's button. */
export function codeOf(name: string): string | undefined {
  if (/^[a-z]$/.test(name)) return `Key${name.toUpperCase()}`;
  if (/^\d$/.test(name)) return `Digit${name}`;
  if (/^f([1-9]|1\d)$/.test(name)) return name.toUpperCase();
  if (/^mouse[1-5]$/.test(name)) return `Mouse${name.at(-1)}`;
  // Quake 3 also names a character by its number.
  if (/^0x[\da-f]{2}$/.test(name)) return codeOf(String.fromCharCode(Number(name)).toLowerCase());
  return CODES.get(name);
}

/** A key that the name stands for too, unless that key has a bind under its own name. */
export function secondCodeOf(name: string): string | undefined {
  if (name === 'shift') return 'ShiftRight';
  if (name === 'alt') return 'AltRight';
  if (name === 'tilde') return 'Backquote';
  return name.length === 1 && SHIFTED.includes(name) ? codeOf(UNSHIFTED[SHIFTED.indexOf(name)]) : undefined;
}

import type { JSX } from 'preact';
import { type Keys, keyName, keysFor, shortcuts, type Use, useNames } from './bindings.ts';

const MOVING: readonly (readonly [text: string, ...uses: Use[]])[] = [
  ['Move', 'forward', 'left', 'back', 'right'],
  ['Jump', 'jump'],
  ['Crouch', 'crouch'],
];

/** The first key of each use. While playing, only those that a player may have forgotten. */
export function KeyHints({ keys, isBrief }: { keys: Keys; isBrief?: boolean }): JSX.Element {
  const rows = [...(isBrief ? [] : MOVING), ...shortcuts.map((use) => [useNames[use][0], use] as const)];
  return (
    <ul class="key-hints" aria-label="Keys">
      {rows.map(([text, ...uses]) => (
        <li key={text}>
          {uses
            .flatMap((use) => keysFor(keys, use).slice(0, 1))
            .map((code) => (
              <kbd key={code}>{keyName(code)}</kbd>
            ))}
          {text}
        </li>
      ))}
      <li>
        <kbd>Esc</kbd>Menu
      </li>
    </ul>
  );
}

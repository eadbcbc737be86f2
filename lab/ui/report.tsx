// The plots and tables of wishdir/report, in a view.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { coachingWords } from 'wishdir/report';
import './report.css';

const NUMBER = /^([-+]?\d[^a-z]*|-?)$/i;

/** A plot that is drawn anew when one of `inputs` changes, in a task of its own so that several do not freeze the page. */
export function Drawing({ draw, inputs }: { draw: () => SVGElement; inputs: readonly unknown[] }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const task = setTimeout(() => frame.current?.replaceChildren(draw()));
    return () => clearTimeout(task);
  }, inputs);
  return <div class="drawing" ref={frame} />;
}

interface TableProps {
  readonly table: coachingWords.TextTable;
  /** What a row does when it is clicked, if anything. Its first cell is then a button, for the keyboard. */
  readonly action?: (row: number) => { readonly label: string; readonly act: () => void } | undefined;
  readonly marked?: number;
}

export function Table({ table: { head, rows }, action, marked }: TableProps): JSX.Element {
  const classes = head.map((_, column) => (rows.every((row) => NUMBER.test(row[column])) ? 'number' : 'words'));
  const line = (cells: readonly string[], row: number): JSX.Element => {
    const own = action?.(row);
    const button = (text: string): ComponentChildren => (
      <button type="button" class="link" aria-label={own?.label}>
        {text}
      </button>
    );
    return (
      <tr key={row} onClick={own?.act} aria-current={row === marked || undefined}>
        {cells.map((text, column) => (
          <td key={column} class={classes[column]}>
            {own && column === 0 ? button(text) : text}
          </td>
        ))}
      </tr>
    );
  };
  return (
    <div class="text-table">
      <table>
        <thead>
          <tr>
            {head.map((title, column) => (
              <th key={title} class={classes[column]}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map(line)}</tbody>
      </table>
    </div>
  );
}

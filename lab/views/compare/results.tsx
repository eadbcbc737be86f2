import type { ComponentChildren, JSX } from 'preact';
import { type Cell, csvRow } from 'wishdir/formats';
import { fixed, seriesStroke } from 'wishdir/report';
import { download } from '../../shell/transfer.ts';
import { Button } from '../../ui/controls.tsx';
import type { Lines } from './chart.tsx';
import type { Answer } from './queue.ts';
import { type Entry, LETTERS, labelOf } from './setup.ts';

/** An entry's letter, and the look of its line. */
export function Swatch({ index }: { index: number }): JSX.Element {
  const { colour, dash } = seriesStroke(index);
  return (
    <b class="swatch">
      {LETTERS[index].toUpperCase()}
      <svg width="28" height="10" aria-hidden="true">
        <line x2="28" y1="5" y2="5" stroke={colour} stroke-width="3" stroke-dasharray={dash} />
      </svg>
    </b>
  );
}

export type Column<Value> = readonly [heading: string, digits: number, of: (value: Value) => number | null];

interface ResultsProps<Value> {
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly rows: readonly Answer<Value>[];
  readonly columns: readonly Column<Value>[];
  readonly pending: number;
  /** What is plotted, for download. All have the same xs. */
  readonly plotted: readonly Lines[];
  readonly note: string;
  readonly label?: (entry: Entry) => string;
  /** The plots. */
  readonly children: ComponentChildren;
}

/** Plots above the table that is their legend. */
export function Results<Value>(props: ResultsProps<Value>): JSX.Element {
  const { name, entries, rows, columns, pending, plotted, label = labelOf } = props;
  const cells = rows.map(({ value }) => columns.map(([, , of]) => (value && of(value)) ?? undefined));
  const save = (suffix: string, lines: Cell[][]): void =>
    download(`wishdir-${name}${suffix}.csv`, lines.map(csvRow).join(''));
  const saveTable = (): void =>
    save('', [
      ['Entry', ...columns.map(([heading]) => heading)],
      ...entries.map((entry, at) => [label(entry), ...cells[at]]),
    ]);
  const savePoints = (): void =>
    save('-points', [
      [plotted[0].xLabel, ...plotted.flatMap(({ caption }) => entries.map((entry) => `${label(entry)}: ${caption}`))],
      ...plotted[0].xs.map((x, at) => [x, ...plotted.flatMap(({ ys }) => ys.map((line) => line[at] ?? undefined))]),
    ]);

  return (
    <div class="stack results" aria-busy={pending > 0}>
      <div class={`plots columns ${name}`}>{props.children}</div>
      <section class="scroller" aria-label="Results" tabindex={0}>
        <table>
          <thead>
            <tr>
              <th>Entry</th>
              {columns.map(([heading]) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {entries.map((entry, at) => (
              <tr key={LETTERS[at]}>
                <th scope="row">
                  <Swatch index={at} /> {label(entry)}
                </th>
                {rows[at].failure === undefined ? (
                  columns.map(([heading, digits], column) => (
                    <td key={heading}>{rows[at].value ? fixed(cells[at][column], digits) : '…'}</td>
                  ))
                ) : (
                  <td colSpan={columns.length} class="failure">
                    Left out: {rows[at].failure}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="note">{props.note}</p>
      <div class="row">
        <Button disabled={pending > 0} onClick={saveTable}>
          Table as CSV
        </Button>
        <Button disabled={pending > 0} onClick={savePoints}>
          Plotted points as CSV
        </Button>
        {pending > 0 && <span class="muted">Simulating: {pending} to go</span>}
      </div>
    </div>
  );
}

import Table from 'cli-table3';
import { paint, safe } from './terminal.ts';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
const NO_BORDERS = Object.fromEntries(BORDERS.split(' ').map((name) => [name, '']));

/** Aligned columns of terminal-safe text. A column in which every cell begins with a number is set to the right. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => safe(String(cell))));
  const isNumeric = (column: number): boolean => cells.every((row) => /^([-+]?\d|-?$|nan$)/.test(row[column] ?? ''));
  const drawn = new Table({
    head: head.map((title) => paint('bold', safe(title))),
    colAligns: head.map((_, column) => (isNumeric(column) ? 'right' : 'left')),
    chars: { ...NO_BORDERS, middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  drawn.push(...cells);
  return drawn.toString().replace(/ +$/gm, '');
}

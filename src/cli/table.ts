import Table from 'cli-table3';
import { paint, safe } from './terminal.ts';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
const NO_BORDERS = Object.fromEntries(BORDERS.split(' ').map((name) => [name, '']));
const ROWS_A_PIECE = 200;

/** Aligned columns of terminal-safe text. A column in which every cell begins with a number is set to the right. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => safe(String(cell))));
  const isNumeric = (column: number): boolean => cells.every((row) => /^([-+]?\d|-?$|nan$)/.test(row[column] ?? ''));
  const colAligns = head.map((_, column) => (isNumeric(column) ? 'right' : 'left'));
  const longest = head.map((_, column) =>
    cells.reduce((most, { [column]: cell = '' }) => (cell.length > most.length ? cell : most), ''),
  );
  const pieces: string[] = [];
  // The library's time grows with the square of the rows. Each piece is drawn over the longest cells, to line up.
  for (let from = 0; from === 0 || from < cells.length; from += ROWS_A_PIECE) {
    const drawn = new Table({
      head: head.map((title) => paint('bold', safe(title))),
      colAligns,
      chars: { ...NO_BORDERS, middle: '  ' },
      style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
    });
    const inPieces = cells.length > ROWS_A_PIECE;
    drawn.push(...cells.slice(from, from + ROWS_A_PIECE), ...(inPieces ? [longest] : []));
    pieces.push(
      ...drawn
        .toString()
        .split('\n')
        .slice(from === 0 ? 0 : 1, inPieces ? -1 : undefined),
    );
  }
  return pieces.join('\n').replace(/ +$/gm, '');
}

import { stringWidth } from '../vendor/string-width.ts';
import { paint, safe } from './terminal.ts';

/** Aligned columns of terminal-safe text. A column in which every cell begins with a number is set to the right. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const columns = head.map((title, at) => {
    const cells = [title, ...rows.map((row) => row[at] ?? '')].map((cell) => safe(String(cell)));
    const isNumeric = cells.slice(1).every((cell) => /^([-+]?\d|-?$|nan$)/.test(cell));
    const widths = cells.map((cell) => stringWidth(cell));
    const widest = widths.reduce((most, width) => Math.max(most, width));
    return cells.map((cell, row) => {
      const [text, space] = [row === 0 ? paint('bold', cell) : cell, ' '.repeat(widest - widths[row])];
      return isNumeric ? space + text : text + space;
    });
  });
  const lineAt = (row: number): string => columns.map((cells) => cells[row]).join('  ');
  return columns[0].map((_, row) => lineAt(row).trimEnd()).join('\n');
}

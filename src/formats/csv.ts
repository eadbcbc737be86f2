import { UNPRINTABLE } from './recording/names.ts';

export type Cell = string | number | boolean | undefined;

/**
 * One line of CSV. Text that a spreadsheet would take for a formula is led by an apostrophe.
 * A tab or line end in text becomes a space, and any other control character becomes U+FFFD.
 */
export function csvRow(cells: readonly Cell[]): string {
  return `${cells.map((cell) => (typeof cell === 'string' ? csvText(cell) : cell)).join(',')}\n`;
}

function csvText(text: string): string {
  const printable = text.replace(/[\t\r\n]/g, ' ').replace(UNPRINTABLE, '\ufffd');
  const inert = /^\s*[=+\-@]/.test(printable) ? `'${printable}` : printable;
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

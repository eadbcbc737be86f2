export type Cell = string | number | boolean | undefined;

/** One line of CSV. Text that a spreadsheet would take for a formula is led by an apostrophe. */
export function csvRow(cells: readonly Cell[]): string {
  return `${cells.map((cell) => (typeof cell === 'string' ? csvText(cell) : cell)).join(',')}\n`;
}

function csvText(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

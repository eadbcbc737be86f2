// The plotting libraries are slow to load, so only these functions load them.

import type { Path } from '../node/files.ts';
import { writeWhole } from '../node/write-whole.ts';

type Report = typeof import('../report/index.ts');
export type Draw<Drawn> = (report: Report, document: Document) => Drawn;

export function savePlot(file: string, drawFigure: Draw<SVGElement>, inputs: readonly Path[] = []): Promise<void> {
  return save(file, (report, document) => report.svgText(drawFigure(report, document)), inputs);
}

export function savePage(file: string, drawReports: Draw<HTMLElement[]>, inputs: readonly Path[]): Promise<void> {
  return save(file, (report, document) => report.pageText(document, drawReports(report, document)), inputs);
}

async function save(file: string, drawText: Draw<string>, inputs: readonly Path[]): Promise<void> {
  const [report, { parseHTML }] = await Promise.all([import('../report/index.ts'), import('../vendor/linkedom.ts')]);
  await writeWhole(file, drawText(report, parseHTML('<html></html>').document), { inputs });
}

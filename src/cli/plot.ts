import type { Path } from '../node/files.ts';
import { writeWhole } from '../node/write-whole.ts';

type Report = typeof import('../report/index.ts');

/** Draws a figure and saves it as SVG. The plotting libraries are slow to load, so only this loads them. */
export async function savePlot(
  file: string,
  drawFigure: (report: Report, document: Document) => SVGElement,
  inputs: readonly Path[] = [],
): Promise<void> {
  const [report, { parseHTML }] = await Promise.all([import('../report/index.ts'), import('../vendor/linkedom.ts')]);
  await writeWhole(file, report.svgText(drawFigure(report, parseHTML('<html></html>').document)), { inputs });
}

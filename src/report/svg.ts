import { UNPRINTABLE } from '../formats/recording/names.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Users' text with a space for each character that a page must not hold, or XML cannot even if escaped. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, ' ').replace(/[\ufffe\uffff]/g, ' ');

type Attributes = Readonly<Record<string, string | number | undefined>>;

/** Adds an SVG element to `parent`. Its text stays text, whatever it holds. */
export function draw(parent: Element, name: string, attributes: Attributes, text?: string): SVGElement {
  const element = svgElement(parent.ownerDocument, name, attributes);
  if (text !== undefined) element.textContent = printable(text);
  parent.append(element);
  return element;
}

export function svgElement(document: Document, name: string, attributes: Attributes): SVGElement {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(key, `${value}`);
  return element;
}

/** The text of a standalone `.svg` file. */
export function svgText(svg: SVGElement): string {
  svg.setAttribute('xmlns', SVG);
  // A panel's own labels have not been through `draw`. HTML writes one entity that XML lacks.
  return `${printable(svg.outerHTML).replaceAll('&nbsp;', '&#160;')}\n`;
}

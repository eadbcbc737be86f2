const SVG = 'http://www.w3.org/2000/svg';

/** What XML cannot hold, even escaped. */
const NOT_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

type Attributes = Readonly<Record<string, string | number | undefined>>;

/** Adds an SVG element to `parent`. Its text stays text, whatever it holds. */
export function draw(parent: Element, name: string, attributes: Attributes, text?: string): SVGElement {
  const element = svgElement(parent.ownerDocument, name, attributes);
  if (text !== undefined) element.textContent = text.replace(NOT_XML, ' ');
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
  // HTML writes one entity that XML lacks.
  return `${svg.outerHTML.replaceAll('&nbsp;', '&#160;')}\n`;
}

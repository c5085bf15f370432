import { printable } from '../../../core/printable.ts';
import { type Figure, SVG_NAMESPACE } from './figure.ts';

const XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';
/** Scaled to a page's text width, this gives letters of about 8 points. */
const PAPER_WIDTH = 640;
const PADDING = 6;

/** Every figure's file begins so, which tells it from a user's own. */
export const SVG_START = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Drawn by stratbench -->\n';

/** An XML document to draw in, and the way to turn its elements into text. */
export interface Drafting {
  document: Document;
  serialize(svg: SVGSVGElement): string;
}

function setAttributes(node: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
}

/** A figure as an SVG file: black on white, with text as text, and no style sheet for an editor to misread. */
export function standaloneSvg(figure: Figure, { document, serialize }: Drafting): string {
  const svg = figure.draw({ width: PAPER_WIDTH - 2 * PADDING, document });
  const [width, height] = ['width', 'height'].map((side) => Math.ceil(Number(svg.getAttribute(side))) + 2 * PADDING);
  const create = (tag: string): Element => document.createElementNS(SVG_NAMESPACE, tag);
  const [title, description, paper] = ['title', 'desc', 'rect'].map(create);
  title.textContent = printable(figure.title);
  description.textContent = printable(figure.caption);
  setAttributes(paper, { x: -PADDING, y: -PADDING, width, height, fill: 'white' });
  for (const unwanted of svg.querySelectorAll('style, title')) unwanted.remove();
  svg.prepend(title, description, paper);
  svg.removeAttribute('class');
  svg.setAttributeNS(XMLNS_NAMESPACE, 'xmlns', SVG_NAMESPACE);
  const viewBox = [-PADDING, -PADDING, width, height].join(' ');
  setAttributes(svg, { width, height, viewBox, color: 'black', 'font-family': 'Helvetica, Arial, sans-serif' });
  return `${SVG_START}${serialize(svg)}\n`;
}

import { printable } from '../../stats/words.ts';
import type { Figure } from './figure.ts';

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
const XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';
/** Scaled to a page's text width, this gives letters of about 8 points. */
const PAPER_WIDTH = 640;

/** Every figure's file begins so, which tells it from a user's own. */
export const SVG_START = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Drawn by stratbench -->\n';

/** An XML document to draw in, and the way to turn its elements into text. */
export interface Drafting {
  document: Document;
  serialize(svg: SVGSVGElement): string;
}

/** A figure as an SVG file: black on white, with text as text, and no style sheet for an editor to misread. */
export function standaloneSvg(figure: Figure, { document, serialize }: Drafting): string {
  const svg = figure.draw({ width: PAPER_WIDTH, document });
  const create = (tag: string): Element => document.createElementNS(SVG_NAMESPACE, tag);
  const [title, description, paper] = ['title', 'desc', 'rect'].map(create);
  title.textContent = printable(figure.title);
  description.textContent = printable(figure.caption);
  for (const side of ['width', 'height']) paper.setAttribute(side, '100%');
  paper.setAttribute('fill', 'white');
  for (const unwanted of svg.querySelectorAll('style, title')) unwanted.remove();
  svg.prepend(title, description, paper);
  svg.removeAttribute('class');
  svg.setAttributeNS(XMLNS_NAMESPACE, 'xmlns', SVG_NAMESPACE);
  svg.setAttribute('color', 'black');
  svg.setAttribute('font-family', 'Helvetica, Arial, sans-serif');
  return `${SVG_START}${serialize(svg)}\n`;
}

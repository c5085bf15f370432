import { type Drawing, THEME_COLORS, type Theme, type View } from '../../../../problems/replay/replay.ts';
import { element } from '../../page/element.ts';

/** The browser spells out each colour, whatever short form the minified style sheet has for it. */
function readTheme(pen: CanvasRenderingContext2D): Theme {
  const style = getComputedStyle(document.documentElement);
  const colors = THEME_COLORS.map((name) => {
    pen.fillStyle = style.getPropertyValue(`--${name}`);
    return [name, pen.fillStyle];
  });
  return Object.fromEntries(colors);
}

/** A canvas that CSS sizes. It stays sharp, and repaints when its size or the theme changes. */
export class Easel {
  readonly canvas: HTMLCanvasElement;
  /** Says what lies under the pointer, for a drawing that can. */
  readonly readout = element('output', { class: 'readout' });
  private pointer?: { x: number; y: number };
  private readonly pen: CanvasRenderingContext2D;
  private theme: Theme;
  private size = { width: 0, height: 0 };
  private drawing?: Drawing & Pick<View, 'readout'>;

  constructor(attributes: Record<string, string>) {
    this.canvas = element('canvas', attributes);
    this.pen = this.canvas.getContext('2d') as CanvasRenderingContext2D;
    this.theme = readTheme(this.pen);
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.canvas.width = Math.round(contentRect.width * devicePixelRatio);
      this.canvas.height = Math.round(contentRect.height * devicePixelRatio);
      this.paint();
    }).observe(this.canvas);
    for (const name of ['pointermove', 'pointerdown', 'pointerleave'] as const) {
      this.canvas.addEventListener(name, ({ offsetX: x, offsetY: y, pointerType }) => {
        // A finger leaves as it lifts, which is when its reading can be seen.
        this.pointer = name === 'pointerleave' && pointerType === 'mouse' ? undefined : { x, y };
        this.read();
      });
    }
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
      this.theme = readTheme(this.pen);
      this.paint();
    });
  }

  show(drawing: Drawing): void {
    if (drawing === this.drawing) return;
    this.drawing = drawing;
    this.paint();
    this.read();
  }

  private read(): void {
    const { pointer, drawing, size } = this;
    this.readout.textContent = (pointer && drawing?.readout?.({ ...pointer, width: size.width })) ?? '';
  }

  private paint(): void {
    const { pen, canvas, theme } = this;
    const { width, height } = this.size;
    if (width === 0) return;
    pen.reset();
    pen.scale(canvas.width / width, canvas.width / width);
    this.drawing?.paint({ pen, width, height, theme });
  }
}

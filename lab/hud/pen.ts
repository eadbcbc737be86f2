/** The theme's hues, as they read on a dark picture: gain is blue, loss is warm, and the best is bright. */
export const inks = {
  text: '#f3f5f8',
  muted: '#b4bccb',
  faint: '#f3f5f826',
  night: '#141824',
  gain: '#56b4e9',
  best: '#f0e442',
  loss: '#e8762b',
} as const;

const FAMILY = 'system-ui, "Segoe UI", Roboto, sans-serif';
/** The layout is for a canvas this large, and is scaled to the real one. */
const WIDTH = 900;
const HEIGHT = 680;
/** On a small canvas it closes up as far as this before its text is made smaller. */
const TIGHTEST = { width: 790, height: 600 };
const MAX_PIXEL_RATIO = 2;

interface TextStyle {
  readonly size: number;
  readonly colour?: string;
  readonly align?: CanvasTextAlign;
  readonly bold?: boolean;
  /** For text that lies straight on the picture. */
  readonly outlined?: boolean;
  readonly maxWidth?: number;
}

/** Draws on a canvas in layout units. */
export class Pen {
  width = WIDTH;
  height = HEIGHT;
  readonly context: CanvasRenderingContext2D;
  private font = '';

  constructor(canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  /** Wipes the canvas, and fits it to its place on the page. */
  clear(): void {
    const { context } = this;
    const { canvas } = context;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.max(1, Math.floor(canvas.clientWidth * ratio));
    const height = Math.max(1, Math.floor(canvas.clientHeight * ratio));
    if (width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      this.font = '';
    }
    const legible = Math.min(ratio, width / TIGHTEST.width, height / TIGHTEST.height);
    const scale = Math.max(legible, Math.min(width / WIDTH, height / HEIGHT));
    this.width = width / scale;
    this.height = height / scale;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.textBaseline = 'middle';
    context.lineJoin = 'round';
  }

  box(x: number, y: number, width: number, height: number, colour: string, radius = 0): void {
    const { context } = this;
    context.fillStyle = colour;
    if (radius === 0) {
      context.fillRect(x, y, width, height);
      return;
    }
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fill();
  }

  /** A track, filled to `share` of its width. */
  meter(x: number, y: number, width: number, share: number, colour: string): void {
    this.box(x, y, width, 6, inks.faint, 3);
    if (share > 0) this.box(x, y, Math.max(6, width * Math.min(1, share)), 6, colour, 3);
  }

  /** A triangle with its tip at (x, y), and the middle of its base at that plus (dx, dy). */
  pointer(x: number, y: number, dx: number, dy: number, colour: string): void {
    const { context } = this;
    context.fillStyle = colour;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + dx - 0.7 * dy, y + dy + 0.7 * dx);
    context.lineTo(x + dx + 0.7 * dy, y + dy - 0.7 * dx);
    context.fill();
  }

  /** Text on a dark plate, which hides whatever the world has written behind it. Returns the plate's width. */
  plate(text: string, x: number, y: number, style: TextStyle): number {
    const { size } = style;
    this.setFont(style);
    const width = this.context.measureText(text).width + 1.5 * size;
    this.box(x - width / 2, y - 0.85 * size, width, 1.7 * size, inks.night, 0.85 * size);
    this.text(text, x, y, style);
    return width;
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    const { context } = this;
    this.setFont(style);
    context.textAlign = style.align ?? 'center';
    if (style.outlined) {
      context.strokeStyle = '#14182499';
      context.lineWidth = 2 + style.size / 12;
      context.strokeText(text, x, y, style.maxWidth);
    }
    context.fillStyle = style.colour ?? inks.text;
    context.fillText(text, x, y, style.maxWidth);
  }

  /** Setting a font is slow, even to the one that is set. */
  private setFont({ bold, size }: TextStyle): void {
    const font = `${bold ? 700 : 500} ${size}px ${FAMILY}`;
    if (font !== this.font) this.context.font = font;
    this.font = font;
  }
}

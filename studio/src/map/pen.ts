import type { Square } from "../core/geometry";
import { drawFigure } from "../ui/figures";
import type { Box, Point } from "./view";

export const colours = {
  board: "#161311",
  paper: "#f3ecdc",
  ink: "#26211c",
  faint: "#6f665b",
  amber: "#e39a12",
  danger: "#c4281c",
  warning: "#a86400",
  route: "#1d6fc0",
  mended: "#17853f",
};

/** Draws in squares. `scale` is pixels to a square, and `window` holds the squares in sight. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly scale: number,
    readonly window: Box,
  ) {}

  /** Draws in a floor's own coordinates. */
  from(origin: Square | undefined, draw: (pen: Pen) => void): void {
    const { x = 0, y = 0 } = origin ?? {};
    this.context.save();
    this.context.translate(x, y);
    draw(new Pen(this.context, this.scale, { ...this.window, x: this.window.x - x, y: this.window.y - y }));
    this.context.restore();
  }

  sees({ x, y }: Point): boolean {
    const { window } = this;
    return x > window.x - 3 && y > window.y - 3 && x < window.x + window.width + 3 && y < window.y + window.height + 3;
  }

  /** A length in squares that is no less than so many pixels. */
  atLeast(pixels: number, squares = 0): number {
    return Math.max(squares, pixels / this.scale);
  }

  fill(path: Path2D, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  stroke(path: Path2D, colour: string, width: number, dashes: number[] = [], cap: CanvasLineCap = "round"): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineCap: cap, lineJoin: "round" });
    this.context.setLineDash(dashes);
    this.context.stroke(path);
    this.context.setLineDash([]);
  }

  /** `turns` are quarters, clockwise. */
  figure(name: string, at: Point, tint: string, turns = 0): void {
    this.#at(at, 1, () => {
      this.context.rotate((turns * Math.PI) / 2);
      drawFigure(this.context, name, tint);
    });
  }

  /** `size` is the height of the letters. */
  text(words: string, at: Point, size: number, colour: string): void {
    Object.assign(this.context, { font: "650 100px Inter, sans-serif", fillStyle: colour, textAlign: "center" });
    this.#at(at, size, () => this.context.fillText(words, 0, 36));
  }

  /** A place's name, shrunk to fit in `width`, with a halo that keeps it clear of what runs under it. */
  name(words: string, at: Point, width: number): void {
    const { context } = this;
    Object.assign(context, { font: "700 100px Cinzel, serif", textAlign: "center", lineJoin: "round", lineWidth: 30 });
    Object.assign(context, { fillStyle: "#51483d", strokeStyle: `${colours.paper}e0` });
    const size = Math.min(this.atLeast(9, 0.46), (100 * width) / context.measureText(words).width);
    if (size * this.scale < 6) return;
    this.#at(at, size, () => {
      context.strokeText(words, 0, 36);
      context.fillText(words, 0, 36);
    });
  }

  /** A few white characters on a patch of colour, `size` high. */
  tag(words: string, at: Point, size: number, colour: string, rounding = 0.5): void {
    const width = size * Math.max(1, 0.3 + 0.48 * words.length);
    const patch = new Path2D();
    patch.roundRect(at.x - width / 2, at.y - size / 2, width, size, size * rounding);
    this.stroke(patch, colours.paper, size / 7);
    this.fill(patch, colour);
    this.text(words, at, size * 0.7, "#fff");
  }

  /** Light words on a dark patch, `size` high. */
  label(words: string, at: Point, size: number): void {
    this.context.font = "650 100px Inter, sans-serif";
    const [width, height] = [size * (this.context.measureText(words).width / 100 + 0.8), size * 1.6];
    this.fill(boxRound({ x: at.x - width / 2, y: at.y - height / 2, width, height }), "#38322c");
    this.text(words, at, size, colours.paper);
  }

  /** Text and figures are made 100 high, since a browser rounds the size of a tiny font. */
  #at({ x, y }: Point, size: number, draw: () => void) {
    this.context.save();
    this.context.translate(x, y);
    this.context.scale(size / 100, size / 100);
    draw();
    this.context.restore();
  }
}

export function lineThrough(points: Point[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

export function boxRound({ x, y, width, height }: Box, margin = 0): Path2D {
  const path = new Path2D();
  path.roundRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin, 0.14);
  return path;
}

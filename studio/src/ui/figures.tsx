/** The symbols of the printed maps, in a page and on a canvas. */
import { known } from "../core/knowledge";

/** `turns` are quarters, clockwise. */
export function Figure({ name, tint, turns = 0 }: { name: string; tint?: string; turns?: number }) {
  return (
    <svg
      class="figure"
      viewBox="-54 -54 108 108"
      style={{ color: tint, rotate: `${turns * 90}deg` }}
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      {(known.figures.get(name) ?? known.figures.get("unknown"))?.map(({ path, fill, stroke, width }) => (
        <path d={path} fill={fill} stroke={stroke} stroke-width={width} />
      ))}
    </svg>
  );
}

const paths = new Map<string, Path2D>();

/** Draws it 100 wide, round the origin. */
export function drawFigure(context: CanvasRenderingContext2D, name: string, tint: string): void {
  context.lineCap = context.lineJoin = "round";
  for (const shape of known.figures.get(name) ?? known.figures.get("unknown") ?? []) {
    const path = paths.get(shape.path) ?? new Path2D(shape.path);
    paths.set(shape.path, path);
    if (shape.fill !== "none") {
      context.fillStyle = shape.fill === "currentColor" ? tint : shape.fill;
      context.fill(path);
    }
    if (shape.stroke !== "none") {
      context.strokeStyle = shape.stroke === "currentColor" ? tint : shape.stroke;
      context.lineWidth = shape.width;
      context.stroke(path);
    }
  }
}

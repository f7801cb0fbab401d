import { clamp, type Size, type Square } from "../core/geometry";

/** A place on the drawing board or on the screen. Unlike a square's, its coordinates need not be whole. */
export type Point = Square;

export type Box = Square & Size;

/** `x` and `y` are the point of the board at the middle of the screen, and `scale` is pixels to a square. */
export interface View extends Point {
  scale: number;
}

const leastScale = 0.5;
const mostScale = 120;
/** In pixels: how far the controls that float over the map reach in from its top and its bottom. */
const barHeight = 56;
/** In pixels, as in design.css. */
const shortHeight = 300;

export function squareAt({ x, y }: Point): Square {
  return { x: Math.floor(x), y: Math.floor(y) };
}

export function centreOf({ x, y }: Square): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

export function toBoard(view: View, screen: Size, pixel: Point): Point {
  return {
    x: view.x + (pixel.x - screen.width / 2) / view.scale,
    y: view.y + (pixel.y - screen.height / 2) / view.scale,
  };
}

export function toScreen(view: View, screen: Size, point: Point): Point {
  return {
    x: screen.width / 2 + (point.x - view.x) * view.scale,
    y: screen.height / 2 + (point.y - view.y) * view.scale,
  };
}

export function panned(view: View, pixels: Point): View {
  return { ...view, x: view.x - pixels.x / view.scale, y: view.y - pixels.y / view.scale };
}

/** The point of the board `about` stays where it is on the screen. */
export function zoomed(view: View, factor: number, about: Point = view): View {
  const scale = clamp(view.scale * factor, leastScale, mostScale);
  const kept = view.scale / scale;
  return { scale, x: about.x + (view.x - about.x) * kept, y: about.y + (view.y - about.y) * kept };
}

export function fitted(box: Box, screen: Size): View {
  // A short map shows no hint, so the one button at its foot is cleared by the side.
  const [right, bottom] = screen.height < shortHeight ? [barHeight, 0] : [0, barHeight];
  const [width, height] = [screen.width - right, screen.height - barHeight - bottom];
  const scale = clamp(Math.min(width / (box.width + 2), height / (box.height + 1)), leastScale, 34);
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2, scale };
  return panned(middle, { x: -right / 2, y: (barHeight - bottom) / 2 });
}

/** Moves as little as will bring a square well inside the screen. */
export function revealing(view: View, screen: Size, square: Square): View {
  const { x, y } = centreOf(square);
  const reach = (length: number) => Math.max(0, length / 2 - 72) / view.scale;
  const [across, down] = [reach(screen.width), reach(screen.height)];
  return { ...view, x: clamp(view.x, x - across, x + across), y: clamp(view.y, y - down, y + down) };
}

/** The squares that are at least partly on the screen. */
export function windowOf(view: View, screen: Size): Box {
  const corner = squareAt(toBoard(view, screen, { x: 0, y: 0 }));
  return {
    ...corner,
    width: Math.ceil(screen.width / view.scale) + 1,
    height: Math.ceil(screen.height / view.scale) + 1,
  };
}

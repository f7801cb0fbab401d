export type Side = "north" | "east" | "south" | "west";

export const sides: readonly Side[] = ["north", "east", "south", "west"];

/** `x` counts east and `y` south, from 0. */
export interface Square {
  x: number;
  y: number;
}

/** Floors count from 1. */
export interface Place extends Square {
  floor: number;
}

export interface Size {
  width: number;
  height: number;
}

export const steps: Record<Side, Square> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

export const opposite: Record<Side, Side> = { north: "south", east: "west", south: "north", west: "east" };

export function step({ x, y }: Square, side: Side, length = 1): Square {
  return { x: x + steps[side].x * length, y: y + steps[side].y * length };
}

export const zero: Square = { x: 0, y: 0 };

export function plus(left: Square, right: Square = zero): Square {
  return { x: left.x + right.x, y: left.y + right.y };
}

export function minus(left: Square, right: Square = zero): Square {
  return { x: left.x - right.x, y: left.y - right.y };
}

export function sameSquare(left: Square, right: Square): boolean {
  return left.x === right.x && left.y === right.y;
}

export function contains({ width, height }: Size, { x, y }: Square): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** Into a list of squares in reading order; -1 beyond the edge. */
export function indexOf(size: Size, square: Square): number {
  return contains(size, square) ? square.y * size.width + square.x : -1;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Every square of the rectangle with these two corners. */
export function squaresBetween(from: Square, to: Square): Square[] {
  const squares: Square[] = [];
  for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
    for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) squares.push({ x, y });
  }
  return squares;
}

/** The squares of a line, each joined to the last by a side, so that a quick stroke can be walked. */
export function squaresAlong(from: Square, to: Square): Square[] {
  const [wide, high] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const squares = [from];
  for (let across = 0, down = 0; across < wide || down < high;) {
    if ((1 + 2 * across) * high < (1 + 2 * down) * wide) across++;
    else down++;
    squares.push({ x: from.x + across * Math.sign(to.x - from.x), y: from.y + down * Math.sign(to.y - from.y) });
  }
  return squares;
}

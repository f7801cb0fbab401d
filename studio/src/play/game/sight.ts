/** What is in view, for the automap and to spare drawing the rest. Monsters and spells see by the core's own rule. */
import { indexOf, sides, step, steps, type Side, type Square } from "../../core/geometry";
import type { Level } from "./level";
import type { GameState } from "./state";

/** In squares. */
export const farthestSight = 14;

/** Calls `enter` for each square along a ray, which starts at a point in squares, until that returns false. */
export function castRay(
  from: Square,
  toward: Square,
  length: number,
  enter: (square: Square, previous: Square, side: Side) => boolean,
): void {
  const size = Math.hypot(toward.x, toward.y) || 1;
  const [strideX, strideY] = [Math.abs(size / toward.x), Math.abs(size / toward.y)];
  let here = { x: Math.floor(from.x), y: Math.floor(from.y) };
  let nextX = toward.x === 0 ? Infinity : strideX * (toward.x > 0 ? here.x + 1 - from.x : from.x - here.x);
  let nextY = toward.y === 0 ? Infinity : strideY * (toward.y > 0 ? here.y + 1 - from.y : from.y - here.y);
  while (Math.min(nextX, nextY) < length) {
    const isAcross = nextX < nextY;
    const side = isAcross ? (toward.x > 0 ? "east" : "west") : toward.y > 0 ? "south" : "north";
    if (isAcross) nextX += strideX;
    else nextY += strideY;
    const previous = here;
    here = step(here, side);
    if (!enter(here, previous, side)) return;
  }
}

function fan(from: Square, length: number, rays: number, enter: Parameters<typeof castRay>[3]) {
  for (let ray = 0; ray < rays; ray++) {
    const angle = ((ray + 0.5) / rays) * 2 * Math.PI;
    castRay(from, { x: Math.sin(angle), y: Math.cos(angle) }, length, enter);
  }
}

/** The squares that could show from anywhere near a point, were every door open. */
export function squaresInView(level: Level, from: Square): Set<number> {
  const reached = new Map<number, Square>();
  const reach = (square: Square) => reached.set(indexOf(level.floor, square), square);
  reach({ x: Math.floor(from.x), y: Math.floor(from.y) });
  fan(from, farthestSight, 200, (square, previous, side) => !level.hasWall(previous, side) && Boolean(reach(square)));
  for (const square of [...reached.values()]) for (const side of sides) reach(step(square, side));
  return new Set(reached.keys());
}

/** Adds to `seen` what the party makes out from a square. Doors, darkness and smoke all hide what is beyond. */
export function survey(level: Level, state: GameState, from: Square, seen: Set<number>): void {
  const shut = new Set(state.doors.filter((door) => !door.open).map((door) => door.thing));
  const isShut = (sprite?: { thing: number }) => sprite !== undefined && shut.has(sprite.thing);
  const isClear = (square: Square) => {
    const room = level.roomAt(square);
    const isNear =
      Math.hypot(square.x - from.x, square.y - from.y) < (state.light && room?.air !== "smoke" ? 3.5 : 1.5);
    return isNear || (room?.light !== 0 && room?.air !== "smoke");
  };
  seen.add(indexOf(level.floor, from));
  fan({ x: from.x + 0.5, y: from.y + 0.5 }, farthestSight, 240, (square, previous, side) => {
    if (level.hasWall(previous, side) || isShut(level.edgeAt(previous, side)) || !isClear(square)) return false;
    seen.add(indexOf(level.floor, square));
    return !isShut(level.spriteAt(square));
  });
}

/** Headings are in radians, clockwise from north. */
export function headingOf({ x, y }: Square): number {
  return Math.atan2(x, -y);
}

export function headingToward(side: Side): number {
  return headingOf(steps[side]);
}

export function vectorOf(heading: number): Square {
  return { x: Math.sin(heading), y: -Math.cos(heading) };
}

export function sideOf(heading: number): Side {
  return sides[Math.round(heading / (Math.PI / 2)) & 3] ?? "north";
}

/** The shorter way round. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

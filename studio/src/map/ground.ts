/** The board, and a floor's squares on it. */
import { indexOf, sides, step, type Size, type Square } from "../core/geometry";
import { heightAt, isOpen, roomAt, terrainAt, type SceneFloor } from "../core/scene";
import { known } from "../core/knowledge";
import { colours, type Pen } from "./pen";
import { centreOf } from "./view";

/** Below this many pixels to a square, only shapes are drawn. */
export const detailScale = 6;

export const washes: Record<string, [fill: string, line: string] | undefined> = {
  water: ["#b4d8ee", "#4c8db5"],
  acid: ["#d3e88a", "#6c8f1c"],
  magma: ["#f7a862", "#c2431b"],
  ice: ["#dcf1f7", "#7db6c8"],
  pit: ["#45403b", colours.ink],
  ground: ["#e0cb9f", "#8f7440"],
  smoke: ["#77706a44", "#8a837c"],
  frost: ["#6cc3ee44", "#5fa8cf"],
};

function eachSquare({ window }: Pen, size: Size, visit: (square: Square) => void) {
  const [right, bottom] = [
    Math.min(window.x + window.width, size.width),
    Math.min(window.y + window.height, size.height),
  ];
  for (let y = Math.max(window.y - 1, 0); y <= bottom; y++) {
    for (let x = Math.max(window.x - 1, 0); x <= right; x++) visit({ x, y });
  }
}

/** Fills each square with its colour, if it has one. Runs are joined, or seams would show between the squares. */
function wash(pen: Pen, size: Size, colourOf: (square: Square) => string | undefined) {
  const paths = new Map<string, Path2D>();
  let run: (Square & { colour?: string }) | undefined;
  const last = Math.min(pen.window.x + pen.window.width, size.width);
  eachSquare(pen, size, (square) => {
    const colour = square.x < last ? colourOf(square) : undefined;
    if (colour === run?.colour) return;
    if (run?.colour) {
      const path = paths.get(run.colour) ?? new Path2D();
      paths.set(run.colour, path);
      path.rect(run.x, run.y, square.x - run.x, 1);
    }
    run = { ...square, colour };
  });
  for (const [colour, path] of paths) pen.fill(path, colour);
}

/** The edges between the squares that `parts` tells apart. */
function edges(pen: Pen, size: Size, parts: (one: Square, other: Square) => boolean): Path2D {
  const path = new Path2D();
  eachSquare(pen, size, ({ x, y }) => {
    for (const [across, down] of [
      [1, 0],
      [0, 1],
    ] as const) {
      if (!parts({ x, y }, { x: x - down, y: y - across })) continue;
      path.moveTo(x, y);
      path.lineTo(x + across, y + down);
    }
  });
  return path;
}

export function paintBoard(pen: Pen): void {
  if (pen.scale < detailScale) return;
  const { x, y, width, height } = pen.window;
  const line = pen.atLeast(1);
  pen.context.fillStyle = "#221e1a";
  for (let across = 0; across <= width; across++) pen.context.fillRect(x + across - line / 2, y, line, height);
  for (let down = 0; down <= height; down++) pen.context.fillRect(x, y + down - line / 2, width, line);
}

function paintHeights(pen: Pen, floor: SceneFloor) {
  if (!/[1-9]/.test(floor.heights)) return;
  wash(pen, floor, (square) =>
    isOpen(floor, square) ? `rgb(96 70 30 / ${(9 - heightAt(floor, square)) * 4}%)` : undefined,
  );
  const cliffs = new Set(
    floor.cliffs.map(([x, y, side]) => `${indexOf(floor, { x, y })} ${indexOf(floor, step({ x, y }, side))}`),
  );
  const isCliff = (one: Square, other: Square) => cliffs.has(`${indexOf(floor, one)} ${indexOf(floor, other)}`);
  const isStep = (one: Square, other: Square) =>
    isOpen(floor, one) &&
    isOpen(floor, other) &&
    heightAt(floor, one) !== heightAt(floor, other) &&
    !isCliff(one, other);
  pen.stroke(edges(pen, floor, isStep), "#7a5c2c88", 0.04);
  pen.stroke(edges(pen, floor, isCliff), colours.ink, 0.1, [0.12, 0.13], "butt");
  if (pen.scale < 22) return;
  eachSquare(pen, floor, (square) => {
    if (isOpen(floor, square))
      pen.text(String(heightAt(floor, square)), { x: square.x + 0.2, y: square.y + 0.22 }, 0.28, colours.faint);
  });
}

function paintTextures(pen: Pen, floor: SceneFloor) {
  eachSquare(pen, floor, (square) => {
    const air = (square.x + square.y) % 2 === 0 ? roomAt(floor, square)?.air : undefined;
    const { symbol: name = air, facing = "north" } = terrainAt(floor, square) ?? {};
    if (!name) return;
    const figure = known.figures.has(name) ? name : "ground";
    pen.figure(figure, centreOf(square), washes[name]?.[1] ?? colours.ink, sides.indexOf(facing));
  });
}

export function paintGround(pen: Pen, floor: SceneFloor): void {
  const isDetailed = pen.scale >= detailScale;
  const walls = isDetailed
    ? edges(pen, floor, (one, other) => isOpen(floor, one) !== isOpen(floor, other))
    : new Path2D();
  pen.stroke(walls, "#51473c", 0.62, [], "square");
  wash(pen, floor, (square) => {
    if (!isOpen(floor, square)) return undefined;
    return isDetailed && !floor.room[indexOf(floor, square)] ? "#ded3bb" : colours.paper;
  });
  if (isDetailed) paintHeights(pen, floor);
  wash(pen, floor, (square) => washes[terrainAt(floor, square)?.symbol ?? ""]?.[0]);
  if (!isDetailed) return;
  wash(pen, floor, (square) => washes[roomAt(floor, square)?.air ?? ""]?.[0]);
  wash(pen, floor, (square) => (roomAt(floor, square)?.light === 0 ? "#1c1a3055" : undefined));
  pen.stroke(
    edges(pen, floor, (one, other) => isOpen(floor, one) && isOpen(floor, other)),
    "#26211c1c",
    pen.atLeast(1),
    [],
    "butt",
  );
  pen.stroke(walls, colours.ink, 0.13, [], "square");
  paintTextures(pen, floor);
}

/** The ground, walls and roof of a floor, in chunks that are built as the party nears them. */
import { Group, Mesh } from "three";
import { sides, squaresBetween, step, steps, type Side, type Square } from "../../core/geometry";
import { has } from "../../core/scene";
import { dressGround, dressWall, furnishTerrain, hangLantern, mountTorch } from "./dressing";
import { hasLantern, torchSide } from "./lighting";
import type { Materials } from "./materials";
import { Model, paint, paints, shaded, type Paint, type Triple } from "./model";
import { diceFor, mix, noise, smoothstep } from "./noise";
import { across, corners, squareSize, turnToward, type Relief } from "./relief";
import type { Theme } from "./themes";

export const chunkSize = 4;

const liquids: Record<string, Paint | undefined> = { magma: paint("#ff4408", 1.25), acid: paint("#79ac20", 0.42) };
const ice = paint("#86b8d8", -2.2);

class Chunk {
  readonly walls = new Model();
  readonly ground = new Model();
  readonly liquid = new Model();
  readonly ice = new Model();
  readonly fittings = new Model();
  readonly furniture = new Model();

  constructor(
    readonly relief: Relief,
    readonly theme: Theme,
  ) {}

  add(square: Square): void {
    const { relief, theme } = this;
    const { level } = relief;
    const [dice, terrain, centre] = [diceFor(square.x, square.y), level.terrainAt(square), relief.centreOf(square)];
    const headroom = across(relief.ceilingOf(square), 0.5, 0.5) - centre[1];
    const site = { theme, dice, headroom, isCavern: level.isCavern };
    const [torch, sprite] = [torchSide(level, square), level.spriteAt(square)];
    this.#lay(square);
    for (const side of sides) {
      this.#raise(square, side);
      if (level.isOpen(step(square, side))) continue;
      // At the foot of the wall, with its front to the room.
      const foot = { x: square.x + 0.5 + steps[side].x * 0.499, y: square.y + 0.5 + steps[side].y * 0.499 };
      const at = relief.warp([foot.x * squareSize, relief.footing(foot), foot.y * squareSize]);
      const dressing = level.isCavern ? this.furniture : this.fittings;
      dressing.within(at, turnToward(side) + Math.PI, (model) => {
        if (side === torch) mountTorch(model, site);
        if (!level.isCavern) this.#mould(model, square, side, headroom - (at[1] - centre[1]));
        if (side !== torch && !sprite && !terrain) dressWall(model, site, Boolean(level.roomAt(square)));
      });
    }
    if (!level.isCavern) this.#vault(square);
    if (hasLantern(level, square)) this.fittings.within(centre, 0, (model) => hangLantern(model, site));
    this.furniture.within(centre, 0, (model) => {
      if (terrain) furnishTerrain(model, terrain, site);
      else if (!sprite) dressGround(model, site);
    });
  }

  /** A sheet of faces. `pointAt` takes two shares, from 0 to 1. */
  #grid(
    model: Model,
    columns: number,
    rows: number,
    pointAt: (u: number, v: number) => Triple,
    colour: (point: Triple) => Paint,
    hasHole = false,
  ) {
    for (const { x, y } of squaresBetween({ x: 0, y: 0 }, { x: columns - 1, y: rows - 1 })) {
      if (hasHole && x > 0 && y > 0 && x < columns - 1 && y < rows - 1) continue;
      model.face(
        corners.map((corner) => this.relief.warp(pointAt((x + corner.x) / columns, (y + corner.y) / rows))),
        colour,
      );
    }
  }

  #mottled(colour: Paint, [x, y, z]: Triple): Paint {
    return shaded(colour, mix(0.72, 1.2, noise(x * 0.31 + y * 0.4 + 9, z * 0.31 + 9, 3)));
  }

  #lay(square: Square) {
    const { relief, theme } = this;
    const [terrain, thing] = [relief.level.terrainAt(square), relief.level.spriteAt(square)];
    const [ground, ceiling] = [relief.groundOf(square), relief.ceilingOf(square)];
    const at = (heights: number[], u: number, v: number): Triple => [
      (square.x + u) * squareSize,
      across(heights, u, v),
      (square.y + v) * squareSize,
    ];
    const [hasHole, cuts] = [has(thing, "descends", "drop") && !has(thing, "automatic"), relief.level.isCavern ? 3 : 1];
    const lay = (model: Model, colour: (point: Triple) => Paint) =>
      this.#grid(model, hasHole ? 6 : cuts, hasHole ? 6 : cuts, (u, v) => at(ground, v, u), colour, hasHole);
    if (has(terrain, "liquid")) lay(this.liquid, () => liquids[terrain?.symbol ?? ""] ?? theme.water);
    else if (has(terrain, "slippery")) lay(this.ice, (point) => this.#mottled(ice, point));
    else lay(this.ground, (point) => (terrain?.symbol === "pit" ? paints.black : this.#mottled(theme.ground, point)));
    this.#grid(
      this.walls,
      cuts,
      cuts,
      (u, v) => at(ceiling, u, v),
      (point) => this.#mottled(shaded(theme.rock, 0.6), point),
    );
  }

  /** Whatever stands on one side of a square: rock, a step up, a lower roof, or a thin wall. */
  #raise(square: Square, side: Side) {
    const { relief, theme } = this;
    const { level } = relief;
    const [index, next] = [sides.indexOf(side), step(square, side)];
    const ends = (heights: number[]) => [heights[index] ?? 0, heights[(index + 1) % 4] ?? 0] as const;
    const farEnds = (heights: number[]) => [heights[(index + 3) % 4] ?? 0, heights[(index + 2) % 4] ?? 0] as const;
    const [from = square, to = square] = [corners[index], corners[(index + 1) % 4]];
    const [ground, ceiling, footing] = [
      ends(relief.groundOf(square)),
      ends(relief.ceilingOf(square)),
      relief.centreOf(square)[1],
    ];
    const wall = (low: readonly [number, number], high: readonly [number, number]) => {
      if (high[0] <= low[0] + 0.01 && high[1] <= low[1] + 0.01) return;
      const pointAt = (u: number, v: number): Triple => [
        (square.x + mix(from.x, to.x, u)) * squareSize,
        mix(mix(...low, u), mix(...high, u), v),
        (square.y + mix(from.y, to.y, u)) * squareSize,
      ];
      const colour = (point: Triple) => this.#mottled(shaded(theme.rock, smoothstep(-5, 0, point[1] - footing)), point);
      this.#grid(this.walls, level.isCavern ? 3 : 1, level.isCavern || low[0] < footing - 3 ? 4 : 1, pointAt, colour);
    };
    if (level.hasWall(square, side)) wall(ground, ceiling);
    else {
      wall(ground, farEnds(relief.groundOf(next)));
      wall(farEnds(relief.ceilingOf(next)), ceiling);
    }
    if (level.isOpen(next) && level.hasWall(square, side)) {
      // Posts give a thin wall's ends some body.
      const [x, z] = [(square.x + from.x) * squareSize, (square.y + from.y) * squareSize];
      this.fittings.box(theme.trim, [0.36, ceiling[0] - ground[0], 0.36], [x, (ceiling[0] + ground[0]) / 2, z]);
    }
  }

  /** A plinth and a cornice along a wall, and a pier where it turns or at every other square. */
  #mould(model: Model, square: Square, side: Side, height: number) {
    const { level } = this.relief;
    const stone = shaded(this.theme.trim, 0.72);
    model
      .box(stone, [3, 0.34, 0.2], [0, 0.17, 0])
      .box(stone, [3, 0.3, 0.3], [0, height - 0.02, 0], [Math.PI / 4, 0, 0]);
    const along = sides[(sides.indexOf(side) + 1) % 4] ?? side;
    const next = step(square, along);
    const turnsAway = level.isOpen(next) && level.isOpen(step(next, side));
    const count = square.x + square.y + Math.max(steps[along].x, steps[along].y, 0);
    if (!turnsAway && level.isOpen(next) && count % 2 === 1) return;
    model.box(stone, [0.44, height, 0.44], [1.5, height / 2, 0]).box(stone, [0.6, 0.5, 0.6], [1.5, 0.25, 0]);
    model.box(stone, [0.6, 0.2, 0.6], [1.5, 2.95, 0]);
  }

  /** Ribs under the roof, along every other line of the grid. */
  #vault(square: Square) {
    const [x, , z] = this.relief.centreOf(square);
    const [top = 0] = this.relief.ceilingOf(square);
    const stone = shaded(this.theme.trim, 0.55);
    if (square.y % 2 === 0) this.fittings.box(stone, [3, 0.5, 0.36], [x, top, z - 1.5]);
    if (square.x % 2 === 0) this.fittings.box(stone, [0.36, 0.52, 3], [x - 1.5, top, z]);
  }
}

/** The chunk whose north-west square is `first`. */
export function buildChunk(relief: Relief, materials: Materials, first: Square): Group {
  const { level } = relief;
  const chunk = new Chunk(relief, materials.theme);
  for (const square of squaresBetween(first, { x: first.x + chunkSize - 1, y: first.y + chunkSize - 1 })) {
    if (level.isOpen(square)) chunk.add(square);
  }
  const parts = [
    [chunk.walls, level.isCavern ? "crag" : "wall"],
    [chunk.ground, level.isCavern ? "earth" : "paving"],
    [chunk.liquid, "liquid"],
    [chunk.ice, "ice"],
    [chunk.fittings, "fitting"],
    [chunk.furniture, "furniture"],
  ] as const;
  const group = new Group();
  for (const [model, surface] of parts)
    if (!model.isEmpty) group.add(new Mesh(model.geometry(), materials.surface(surface)));
  return group;
}

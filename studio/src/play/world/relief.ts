/** The shape of a floor in metres. Whatever a sheet's squares measure, they are drawn 3 m wide. */
import { indexOf, sides, step, steps, type Side, type Square } from "../../core/geometry";
import { has } from "../../core/scene";
import type { Level } from "../game/level";
import type { Triple } from "./model";
import { hash, mix, noise } from "./noise";

export const squareSize = 3;
export const corridorHeight = 3.5;
export const roomHeight = 4.7;

const metresPerHeight = 0.95;
const liquidDepth = 0.35;
const pitDepth = 9;

/** North-west, north-east, south-east and south-west, so that side `n` runs from corner `n` to the next. */
export const corners: readonly Square[] = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];

/** Of a model's front, about the vertical, to face that way. */
export function turnToward(side: Side): number {
  return Math.atan2(steps[side].x, steps[side].y);
}

/** A value between those at the four corners of a square. */
export function across([northWest = 0, northEast = 0, southEast = 0, southWest = 0]: number[], u: number, v: number) {
  return mix(mix(northWest, northEast, u), mix(southWest, southEast, u), v);
}

function squaresRound({ x, y }: Square): Square[] {
  return corners.map((corner) => ({ x: x + corner.x - 1, y: y + corner.y - 1 }));
}

function cornersOf({ x, y }: Square): Square[] {
  return corners.map((corner) => ({ x: x + corner.x, y: y + corner.y }));
}

export class Relief {
  readonly #grounds = new Map<number, number[]>();
  readonly #pulls = new Map<string, [x: number, z: number, roughness: number]>();

  constructor(readonly level: Level) {}

  /** At the four corners. In a cavern, ground that can be stepped between meets in a slope. */
  groundOf(square: Square): number[] {
    const index = indexOf(this.level.floor, square);
    const known = this.#grounds.get(index) ?? cornersOf(square).map((corner) => this.#groundAtCorner(square, corner));
    this.#grounds.set(index, known);
    return known;
  }

  ceilingOf(square: Square): number[] {
    const { level } = this;
    const headroom = (each: Square) => (level.roomAt(each) ? roomHeight : corridorHeight);
    return cornersOf(square).map((corner) => {
      if (!level.isCavern) return headroom(square);
      const open = squaresRound(corner).filter((each) => level.isOpen(each));
      const highest = Math.max(...open.map((each) => level.heightAt(each))) * metresPerHeight;
      if (open.some((each) => this.#isBuilt(each))) return highest + corridorHeight;
      return highest + (open.length === 4 ? 5 : 3.3) + hash(corner.x, corner.y) * 1.2;
    });
  }

  /** Where feet are, at a point in squares: on a liquid's surface, and over a pit. */
  footing({ x, y }: Square): number {
    const square = { x: Math.floor(x), y: Math.floor(y) };
    if (this.level.terrainAt(square)?.symbol === "pit") return this.level.heightAt(square) * metresPerHeight;
    return across(this.groundOf(square), x - square.x, y - square.y);
  }

  centreOf({ x, y }: Square): Triple {
    return [(x + 0.5) * squareSize, this.footing({ x: x + 0.5, y: y + 0.5 }), (y + 0.5) * squareSize];
  }

  /** Roughens a cavern. It depends on the point alone, so faces that meet still do. */
  warp([x, y, z]: Triple): Triple {
    if (!this.level.isCavern) return [x, y, z];
    const square = { x: Math.floor(x / squareSize), y: Math.floor(z / squareSize) };
    const pulls = cornersOf(square).map((corner) => this.#pullAt(corner));
    const [pullX = 0, pullZ = 0, roughness = 0] = [0, 1, 2].map((part) =>
      across(
        pulls.map((pull) => pull[part] ?? 0),
        x / squareSize - square.x,
        z / squareSize - square.y,
      ),
    );
    const wobble = (seed: number) => (noise((x + z) * 0.8 + 40, y * 0.9 + (x - z) * 0.35 + 4000, seed) - 0.5) * 0.8;
    return [x + pullX + wobble(1) * roughness, y, z + pullZ + wobble(2) * roughness];
  }

  /** Masonry or machinery needs true walls and level ground. */
  #isBuilt(square: Square): boolean {
    const sprite = this.level.spriteAt(square);
    const needsIt = sprite && (sprite.is_door || has(sprite, "stairs", "drop", "lift", "trap", "plate", "automatic"));
    return Boolean(needsIt) || sides.some((side) => this.level.edgeAt(square, side));
  }

  /** Rock that juts out is worn back, and nooks are filled in a little. */
  #pullAt(corner: Square): [number, number, number] {
    const key = `${corner.x} ${corner.y}`;
    let pull = this.#pulls.get(key);
    if (pull) return pull;
    const round = squaresRound(corner);
    const rocks = round.filter((each) => !this.level.isOpen(each));
    const strength = [0, 0.85, 0.22, -0.3, 0][rocks.length] ?? 0;
    const toward = (axis: "x" | "y") =>
      strength * rocks.reduce((sum, rock) => sum + 2 * (rock[axis] - corner[axis]) + 1, 0);
    pull = round.some((each) => this.#isBuilt(each)) ? [0, 0, 0] : [toward("x"), toward("y"), 1];
    this.#pulls.set(key, pull);
    return pull;
  }

  #groundAtCorner(square: Square, corner: Square): number {
    const { level } = this;
    const isLiquid = (each: Square) => has(level.terrainAt(each), "liquid");
    const own = (each: Square) => level.heightAt(each) * metresPerHeight - (isLiquid(each) ? liquidDepth : 0);
    if (level.terrainAt(square)?.symbol === "pit") return own(square) - pitDepth;
    if (!level.isCavern) return own(square);
    const round = squaresRound(corner).filter((each) => level.isOpen(each));
    const joined = [square];
    for (const member of joined) {
      for (const side of sides) {
        const isSame = (one: Square) => (other: Square) => one.x === other.x && one.y === other.y;
        const next = round.find(isSame(step(member, side)));
        const isSlope = next && !level.hasCliff(member, side);
        if (isSlope && !joined.some(isSame(next))) joined.push(next);
      }
    }
    const [liquids, built] = [joined.filter(isLiquid), joined.filter((each) => this.#isBuilt(each))];
    const deciding = [built, liquids, joined].find((each) => each.length > 0) ?? joined;
    return deciding.reduce((sum, each) => sum + own(each), 0) / deciding.length;
  }
}

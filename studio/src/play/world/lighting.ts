import { DataTexture, DataUtils, HalfFloatType, LinearFilter, RGBAFormat } from "three";
import {
  clamp,
  indexOf,
  minus,
  plus,
  sides,
  squaresBetween,
  step,
  steps,
  type Side,
  type Size,
  type Square,
} from "../../core/geometry";
import { has, type Room } from "../../core/scene";
import { squareAt, type Box } from "../../map/view";
import type { Level } from "../game/level";
import { castRay } from "../game/sight";
import { paint, type Paint, type Triple } from "./model";
import { squareSize, type Relief } from "./relief";
import type { Theme } from "./themes";

interface Lamp {
  at: Triple;
  colour: Paint;
  strength: number;
  /** In metres. */
  reach: number;
}

/** By a room's `light`. A dark room has 0.025 against the usual 0.3, and the eye makes less of that still. */
const ambients = [0.012, 0.2, 0.3, 0.42];
const torchSpacings = [0, 6, 3, 2];
export const torchHeight = 2.35;
export const lanternHeight = 3.5;

/** What gets a light of its own, so that the player notices it. */
const notable = ["held", "lever", "password", "loot", "puzzle", "toggle", "descends", "drop", "lift"] as const;

/** What shines by itself: a colour, a strength and a height. */
const shining: Record<string, [colour: string | undefined, strength: number, height: number] | undefined> = {
  magma: ["#ff6a24", 1.5, 1],
  acid: ["#9fe030", 0.45, 1],
  torch: [undefined, 4.2, 2],
  rest_station: ["#ffa658", 3.2, 1.3],
  goal: ["#ffd98a", 3.4, 2.4],
  fountain: ["#6fc8ff", 1.2, 2],
  stairs_up: ["#bcd4ff", 1.6, 3.2],
};

/** The wall of a square that has a torch on it, or in a cavern a crystal. */
export function torchSide(level: Level, square: Square): Side | undefined {
  const [room, sprite] = [level.roomAt(square), level.spriteAt(square)];
  const spacing = room ? (torchSpacings[room.light] ?? 0) : 4;
  if (
    spacing === 0 ||
    sprite?.is_door ||
    (has(sprite, "trap") && sprite?.facing) ||
    level.terrainAt(square)?.symbol === "torch"
  )
    return;
  const [left = 0, top = 0, width = 1, height = 1] = room?.bounds ?? [];
  // Spaced out from the middle of each wall, so that a room is lit evenly.
  const isDue = (along: number, length: number) => {
    if (!room) return along % spacing === 2;
    const fromMiddle = Math.floor(Math.abs(along - (length - 1) / 2));
    return length < 4 ? along === Math.floor(length / 2) : fromMiddle % spacing === (spacing > 3 ? 0 : 1);
  };
  return sides.find((side) => {
    const isLengthwise = side === "north" || side === "south";
    const fits = isLengthwise ? isDue(square.x - left, width) : isDue(square.y - top, height);
    return fits && !level.isOpen(step(square, side));
  });
}

/** The middle of a large room is too far from its walls to be lit by them. */
export function hasLantern(level: Level, square: Square): boolean {
  const room = level.roomAt(square);
  if (!room || room.light < 2 || level.isCavern || level.terrainAt(square)) return false;
  const [left, top, width, height] = room.bounds;
  const isDue = (along: number, length: number) =>
    along > 1 && along < length - 1 && (along - Math.floor(length / 2)) % 4 === 0;
  return (
    isDue(square.x - left, width) &&
    isDue(square.y - top, height) &&
    !has(level.spriteAt(square), "stairs", "lift", "goal")
  );
}

export function torchPlace(relief: Relief, square: Square, side: Side): Triple {
  const [[x, y, z], out] = [relief.centreOf(square), relief.level.isCavern ? 1.1 : 1.16];
  return [x + steps[side].x * out, y + (relief.level.isCavern ? 0.9 : torchHeight), z + steps[side].y * out];
}

/** Halfway to white, or a whole cavern would be of one colour. */
function paled([red, green, blue]: Paint): Paint {
  return [0.45 + red / 2, 0.42 + green / 2, 0.4 + blue / 2, 0];
}

function lampsOn(relief: Relief, theme: Theme, square: Square): Lamp[] {
  const { level } = relief;
  const side = torchSide(level, square);
  const lamps: Lamp[] = [];
  if (side) {
    const [x, y, z] = torchPlace(relief, square, side);
    const at: Triple = [x - steps[side].x * 0.45, y + (level.isCavern ? 0.7 : 0.2), z - steps[side].y * 0.45];
    lamps.push({
      at,
      colour: level.isCavern ? paled(paint(theme.accent)) : paint(theme.flame),
      strength: 3,
      reach: level.isCavern ? 12 : 9,
    });
  }
  // A doorway is a recess that no torch reaches, and its lock has to be read.
  for (const way of level.spriteAt(square)?.is_door ? sides : []) {
    const [[x, y, z], next] = [relief.centreOf(square), step(square, way)];
    if (!level.isOpen(next) || level.roomAt(next)?.light === 0) continue;
    lamps.push({
      at: [x + steps[way].x * 1.7, y + 2.2, z + steps[way].y * 1.7],
      colour: paint(theme.flame),
      strength: 1.1,
      reach: 4.5,
    });
  }
  const isNotable = has(level.spriteAt(square), ...notable);
  if (hasLantern(level, square) || (isNotable && level.roomAt(square)?.light !== 0)) {
    const [[x, y, z], isLantern] = [relief.centreOf(square), hasLantern(level, square)];
    lamps.push({
      at: [x, y + lanternHeight - 0.4, z],
      colour: paint(theme.flame),
      strength: isLantern ? 4 : 1.8,
      reach: isLantern ? 9 : 4,
    });
  }
  const source = shining[(level.terrainAt(square) ?? level.spriteAt(square))?.symbol ?? ""];
  if (source) {
    const [[colour = theme.flame, strength, height], [x, y, z]] = [source, relief.centreOf(square)];
    const isDark = level.roomAt(square)?.light === 0;
    lamps.push({
      at: [x, y + height, z],
      colour: paint(colour),
      strength: isDark ? strength / 4 : strength,
      reach: isDark ? 3 : strength > 2 ? 10 : 6,
    });
  }
  return lamps;
}

function textureOf(values: Float32Array, { width, height }: Size): DataTexture {
  const halves = new Uint16Array(values.length);
  for (let index = 0; index < values.length; index++) halves[index] = DataUtils.toHalfFloat(values[index] ?? 0);
  const texture = new DataTexture(halves, width, height, RGBAFormat, HalfFloatType);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

/** In squares. A larger floor is lit only round the party. */
const widestMap = 64;
/** Texels along the side of a square. */
const detail = 4;

/** The part of a floor to light, for a party on this square. */
export function windowRound(floor: Size, { x, y }: Square): Box {
  const [width, height] = [Math.min(floor.width, widestMap), Math.min(floor.height, widestMap)];
  const start = (middle: number, length: number, whole: number) => clamp(middle - widestMap / 2, 0, whole - length);
  return { x: start(x, width, floor.width), y: start(y, height, floor.height), width, height };
}

/** The two maps that shaders.ts reads. */
export class LightMaps {
  readonly #level: Level;
  readonly #corner: Square;
  readonly #size: Size;
  /** The lamps' colour, and the ambient light. */
  readonly #light: Float32Array;
  /** The way to the lamps, weighted by their strength, and that weight. */
  readonly #places: Float32Array;

  constructor(relief: Relief, theme: Theme, { x, y, width, height }: Box) {
    const level = (this.#level = relief.level);
    this.#corner = { x: x * detail, y: y * detail };
    this.#size = { width: width * detail, height: height * detail };
    this.#light = new Float32Array(4 * this.#size.width * this.#size.height);
    this.#places = new Float32Array(this.#light.length);
    const open = squaresBetween({ x, y }, { x: x + width - 1, y: y + height - 1 }).filter((each) => level.isOpen(each));
    for (const square of open) {
      for (const texel of this.#texelsOf(square)) {
        this.#add(this.#light, texel, [0, 0, 0, ambients[this.#roomAt(texel)?.light ?? 2] ?? 0]);
      }
      for (const lamp of lampsOn(relief, theme, square)) this.#shine(lamp, square);
    }
    if (level.isCavern) for (const square of open) this.#spreadIntoRock(square);
  }

  get light(): DataTexture {
    return textureOf(this.#light, this.#size);
  }

  get places(): DataTexture {
    return textureOf(this.#places, this.#size);
  }

  #texelsOf({ x, y }: Square): Square[] {
    return squaresBetween({ x: x * detail, y: y * detail }, { x: (x + 1) * detail - 1, y: (y + 1) * detail - 1 });
  }

  /** In squares. */
  #middleOf({ x, y }: Square): Square {
    return { x: (x + 0.5) / detail, y: (y + 0.5) / detail };
  }

  /** Each half of a doorway goes with the room on its side. */
  #roomAt(texel: Square): Room | undefined {
    const { x, y } = this.#middleOf(texel);
    const square = squareAt({ x, y });
    if (!this.#level.spriteAt(square)?.is_door) return this.#level.roomAt(square);
    return (
      this.#level.roomAt({ x: Math.round(x) * 2 - square.x - 1, y: square.y }) ??
      this.#level.roomAt({ x: square.x, y: Math.round(y) * 2 - square.y - 1 })
    );
  }

  /** Below 0 outside the maps. */
  #startOf(texel: Square): number {
    return 4 * indexOf(this.#size, minus(texel, this.#corner));
  }

  #add(map: Float32Array, texel: Square, values: number[]) {
    const start = this.#startOf(texel);
    if (start >= 0) values.forEach((value, part) => (map[start + part] = (map[start + part] ?? 0) + value));
  }

  #shine({ at: [x, y, z], colour: [red, green, blue], strength, reach }: Lamp, home: Square) {
    const level = this.#level;
    const [from, span] = [{ x: x / squareSize, y: z / squareSize }, Math.ceil(reach / squareSize)];
    const near = squaresBetween({ x: home.x - span, y: home.y - span }, { x: home.x + span, y: home.y + span });
    for (const texel of near.filter((square) => level.isOpen(square)).flatMap((square) => this.#texelsOf(square))) {
      const toward = minus(this.#middleOf(texel), from);
      const metres = Math.hypot(toward.x, toward.y) * squareSize;
      const room = metres < reach ? this.#roomAt(texel) : undefined;
      if (metres >= reach || (room?.light === 0 && room !== level.roomAt(home))) continue;
      let share = (strength * (1 - (metres / reach) ** 2) ** 2) / (1 + metres ** 2 / 3.2);
      castRay(from, toward, metres / squareSize, (_, previous, side) => {
        if (level.hasWall(previous, side) || level.edgeAt(previous, side) || level.spriteAt(previous)?.is_door)
          share = 0;
        return share > 0;
      });
      this.#add(this.#light, texel, [red * share, green * share, blue * share]);
      this.#add(this.#places, texel, [
        -toward.x * squareSize * share,
        y * share,
        -toward.y * squareSize * share,
        share,
      ]);
    }
  }

  /** A cavern's walls wander into the rock, so that takes the light of the ground beside it. */
  #spreadIntoRock(square: Square) {
    const reach = Math.ceil(detail / 2);
    const ways = squaresBetween({ x: -1, y: -1 }, { x: 1, y: 1 });
    for (const way of ways.filter((each) => !this.#level.isOpen(plus(square, each)))) {
      for (const texel of this.#texelsOf(square)) {
        const beyond = { x: texel.x + way.x * reach, y: texel.y + way.y * reach };
        const [from, to] = [this.#startOf(texel), this.#startOf(beyond)];
        if (to < 0 || this.#level.isOpen(squareAt(this.#middleOf(beyond)))) continue;
        for (const map of [this.#light, this.#places]) map.copyWithin(to, from, from + 4);
      }
    }
  }
}

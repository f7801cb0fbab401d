import { DataTexture, DataUtils, HalfFloatType, LinearFilter, RGBAFormat } from "three";
import { clamp, indexOf, sides, squaresBetween, step, steps, type Side, type Square } from "../../core/geometry";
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
  const spacing = room ? (torchSpacings[room.light] ?? 0) : 5;
  if (spacing === 0 || sprite?.is_door || sprite?.symbol === "bolt_gun" || level.terrainAt(square)?.symbol === "torch")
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

export function torchPlace(relief: Relief, square: Square, side: Side): Triple {
  const [[x, y, z], out] = [relief.centreOf(square), relief.level.isCavern ? 1.1 : 1.16];
  return [x + steps[side].x * out, y + (relief.level.isCavern ? 0.9 : torchHeight), z + steps[side].y * out];
}

function lampsOn(relief: Relief, theme: Theme, square: Square): Lamp[] {
  const { level } = relief;
  const side = torchSide(level, square);
  const lamps: Lamp[] = [];
  if (side) {
    const [x, y, z] = torchPlace(relief, square, side);
    const at: Triple = [x - steps[side].x * 0.45, y + (level.isCavern ? 0.7 : 0.2), z - steps[side].y * 0.45];
    lamps.push({ at, colour: paint(level.isCavern ? theme.accent : theme.flame), strength: 3, reach: 9 });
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

function textureOf(values: Float32Array, width: number, height: number): DataTexture {
  const halves = Uint16Array.from(values, (value) => DataUtils.toHalfFloat(value));
  const texture = new DataTexture(halves, width, height, RGBAFormat, HalfFloatType);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

/** The two maps that shaders.ts reads. */
export function bakeLight(relief: Relief, theme: Theme): { light: DataTexture; places: DataTexture } {
  const { level } = relief;
  const { floor } = level;
  const detail = clamp(Math.floor(640 / Math.max(floor.width, floor.height)), 1, 4);
  const size = { width: floor.width * detail, height: floor.height * detail };
  const light = new Float32Array(4 * size.width * size.height);
  const places = new Float32Array(light.length);
  const add = (map: Float32Array, texel: Square, values: number[]) => {
    const start = 4 * indexOf(size, texel);
    values.forEach((value, part) => (map[start + part] = (map[start + part] ?? 0) + value));
  };
  const texelsOf = ({ x, y }: Square) =>
    squaresBetween({ x: x * detail, y: y * detail }, { x: (x + 1) * detail - 1, y: (y + 1) * detail - 1 });

  const shine = ({ at: [x, y, z], colour: [red, green, blue], strength, reach }: Lamp) => {
    const [from, span] = [{ x: x / squareSize, y: z / squareSize }, Math.ceil(reach / squareSize)];
    const home = { x: Math.floor(from.x), y: Math.floor(from.y) };
    const near = squaresBetween({ x: home.x - span, y: home.y - span }, { x: home.x + span, y: home.y + span });
    const isLit = (square: Square) =>
      level.isOpen(square) && (level.roomAt(square)?.light !== 0 || level.roomAt(square) === level.roomAt(home));
    for (const texel of near.filter(isLit).flatMap(texelsOf)) {
      const toward = { x: (texel.x + 0.5) / detail - from.x, y: (texel.y + 0.5) / detail - from.y };
      const metres = Math.hypot(toward.x, toward.y) * squareSize;
      if (metres >= reach) continue;
      let share = (strength * (1 - (metres / reach) ** 2) ** 2) / (1 + metres ** 2 / 5);
      castRay(from, toward, metres / squareSize, (_, previous, side) => {
        const isBlocked =
          level.hasWall(previous, side) || level.edgeAt(previous, side) || level.spriteAt(previous)?.is_door;
        if (isBlocked) share = 0;
        return !isBlocked;
      });
      add(light, texel, [red * share, green * share, blue * share]);
      add(places, texel, [-toward.x * squareSize * share, y * share, -toward.y * squareSize * share, share]);
    }
  };

  for (const square of squaresBetween({ x: 0, y: 0 }, { x: floor.width - 1, y: floor.height - 1 })) {
    const isOpen = level.isOpen(square);
    // A cavern's walls wander into the rock, so that takes the light of the ground beside it.
    const lit = isOpen
      ? square
      : level.isCavern && sides.map((side) => step(square, side)).find((each) => level.isOpen(each));
    if (!lit) continue;
    const ambient = ambients[level.roomAt(lit)?.light ?? 2] ?? 0;
    for (const texel of texelsOf(square)) add(light, texel, [0, 0, 0, ambient]);
    if (isOpen) lampsOn(relief, theme, square).forEach(shine);
  }
  if (level.isCavern)
    spreadIntoRock(light, places, size, (texel) =>
      level.isOpen({ x: Math.floor(texel.x / detail), y: Math.floor(texel.y / detail) }),
    );
  return { light: textureOf(light, size.width, size.height), places: textureOf(places, size.width, size.height) };
}

function spreadIntoRock(
  light: Float32Array,
  places: Float32Array,
  size: { width: number; height: number },
  isOpen: (texel: Square) => boolean,
) {
  for (const texel of squaresBetween({ x: 0, y: 0 }, { x: size.width - 1, y: size.height - 1 })) {
    const to = 4 * indexOf(size, texel);
    if (isOpen(texel) || light[to + 3] === 0) continue;
    const source = [1, 2].flatMap((length) => sides.map((side) => step(texel, side, length))).find(isOpen);
    if (!source) continue;
    const from = 4 * indexOf(size, source);
    for (const map of [light, places]) map.copyWithin(to, from, from + 4);
  }
}

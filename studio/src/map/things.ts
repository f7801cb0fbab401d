/** The things on a floor, and the names of its rooms. */
import { indexOf, sides, step, type Side, type Square } from "../core/geometry";
import { known } from "../core/knowledge";
import { has, isOpen, roomAt, terrainAt, type Room, type SceneFloor, type Sprite } from "../core/scene";
import { detailScale } from "./ground";
import { colours, type Pen } from "./pen";
import { centreOf, type Point } from "./view";

/** In pixels to a square. Below it, symbols are hard to tell apart and badges are left out. */
export const legibleScale = 12;

const mostBadges = 4;

export function positionOf(thing: Square & { side?: Side }): Point {
  return thing.side ? step(centreOf(thing), thing.side, 0.5) : centreOf(thing);
}

function facingOf(floor: SceneFloor, sprite: Sprite): Side {
  if (has(sprite, "stairs", "drop")) return "north";
  if (!sprite.is_door) return sprite.facing ?? sprite.side ?? "north";
  if (sprite.facing && sprite.symbol === "door_one_way") return sprite.facing;
  const ways = (...both: Side[]) => both.filter((side) => isOpen(floor, step(sprite, side))).length;
  return sprite.side ?? (ways("east", "west") > ways("north", "south") ? "east" : "north");
}

function figureOf({ symbol, is_door, hidden, locked }: Sprite): string {
  if (is_door && hidden) return "door_secret";
  if (known.figures.has(symbol)) return symbol;
  return is_door ? (locked ? "door_locked" : "door") : "unknown";
}

function paintSprite(pen: Pen, floor: SceneFloor, sprite: Sprite) {
  const [at, figure] = [positionOf(sprite), figureOf(sprite)];
  pen.figure(figure, at, sprite.badges[0]?.colour ?? colours.faint, sides.indexOf(facingOf(floor, sprite)));
  if (figure === "unknown") pen.text(sprite.glyph, at, 0.44, colours.ink);
}

/** A door's go on the wall beside it, and a thing's on its shoulder. */
function paintBadges(pen: Pen, floor: SceneFloor, sprite: Sprite) {
  const size = pen.atLeast(11, 0.44);
  const along = sprite.is_door && ["east", "west"].includes(facingOf(floor, sprite)) ? "north" : "east";
  let at = sprite.is_door
    ? step(positionOf(sprite), along, 0.55 + size * 0.6)
    : { x: sprite.x + 1.05, y: sprite.y + 0.05 };
  const { length } = sprite.badges;
  const shown =
    length > mostBadges
      ? [...sprite.badges.slice(0, mostBadges - 1), { label: `+${length - mostBadges + 1}`, colour: colours.faint }]
      : sprite.badges;
  for (const { label, colour } of shown) {
    pen.tag(label, at, size, colour, 0.22);
    at = step(at, along, size * (along === "east" ? 1.42 : 1.12));
  }
}

/** The longest bare stretch of one row, and of those the nearest to the top. */
function placeForName(floor: SceneFloor, room: Room, taken: Set<number>): { at: Point; length: number } {
  const [left, top, width, height] = room.bounds;
  let best = { at: { x: left, y: top }, length: 0 };
  for (let y = top; y < top + height; y++) {
    for (let x = left, length = 0; x < left + width; x++) {
      const isBare =
        roomAt(floor, { x, y }) === room && !terrainAt(floor, { x, y }) && !taken.has(indexOf(floor, { x, y }));
      length = isBare ? length + 1 : 0;
      if (length > best.length) best = { at: { x: x + 1 - length / 2, y: y + 0.5 }, length };
    }
  }
  return best;
}

const names = new WeakMap<SceneFloor, { name: string; at: Point; length: number }[]>();

function namesOn(floor: SceneFloor) {
  let placed = names.get(floor);
  if (!placed) {
    const taken = new Set(floor.sprites.map((sprite) => indexOf(floor, sprite)));
    placed = floor.rooms
      .filter(({ name }) => name)
      .map((room) => ({ name: room.name, ...placeForName(floor, room, taken) }));
    names.set(floor, placed);
  }
  return placed;
}

export function paintThings(pen: Pen, floor: SceneFloor): void {
  if (pen.scale < detailScale) return;
  const sprites = floor.sprites.filter((sprite) => pen.sees(sprite));
  for (const { name, at, length } of namesOn(floor)) {
    if (pen.sees(at)) pen.name(name, at, length - 0.3);
  }
  for (const sprite of sprites) {
    pen.context.globalAlpha = sprite.isFaded ? 0.22 : 1;
    paintSprite(pen, floor, sprite);
  }
  pen.context.globalAlpha = 1;
  if (pen.scale >= legibleScale) for (const sprite of sprites) paintBadges(pen, floor, sprite);
}

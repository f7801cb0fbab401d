import type { Fields, Thing } from "../../core/draft";
import { indexOf, opposite, step, type Side, type Square } from "../../core/geometry";
import {
  has,
  heightAt,
  isOpen,
  roomAt,
  terrainAt,
  type Look,
  type Room,
  type SceneFloor,
  type Sprite,
} from "../../core/scene";
import type { Stage } from "../../core/service";
import { isHidden, type Door, type GameState } from "./state";

/** Changes whenever a floor has to be built again. */
export function shapeOf(state: GameState): string {
  const solved = state.puzzles?.filter((puzzle) => puzzle.solved).length;
  return [
    state.position?.floor,
    state.dug.length,
    state.cleared.length,
    state.doors.filter(isHidden).length,
    solved,
    state.absent.join(" "),
  ].join();
}

/** A floor as it now looks: with what has been dug, cleared, thawed and found, and what has sunk away. It decides nothing. */
export class Level {
  readonly floor: SceneFloor;
  readonly isCavern: boolean;
  readonly #things: Thing[];
  readonly #open: Uint8Array;
  readonly #heights: Uint8Array;
  readonly #bare = new Set<number>();
  readonly #thawed = new Set<number>();
  readonly #hidden: Set<number>;
  readonly #cliffs: Set<string>;
  readonly #sprites = new Map<number, Sprite>();
  readonly #edges = new Map<string, Sprite>();

  constructor({ scene, draft }: Stage, state: GameState) {
    const index = (state.position?.floor ?? 1) - 1;
    const floor = scene.floors[index];
    if (!floor) throw new Error("The party is on a floor that the dungeon does not have.");
    this.floor = floor;
    this.#things = draft.floors[index]?.things ?? [];
    this.isCavern = Boolean(draft.floors[index]?.heights);
    this.#open = Uint8Array.from(floor.heights, (each) => (each === "#" ? 0 : 1));
    this.#heights = Uint8Array.from(floor.heights, (each) => Number(each) || 0);
    this.#hidden = new Set(state.doors.filter(isHidden).map((door) => door.thing));
    this.#cliffs = new Set(floor.cliffs.map(([x, y, side]) => `${indexOf(floor, { x, y })} ${side}`));
    for (const [, x, y] of [...state.cleared, ...state.absent]) this.#bare.add(indexOf(floor, { x, y }));
    for (const puzzle of state.puzzles ?? []) if (puzzle.solved) this.#thawed.add(puzzle.room);
    for (const sprite of floor.sprites) this.#place(sprite);
    for (const [, x, y] of state.dug) this.#dig({ x, y });
  }

  #place(sprite: Sprite) {
    const index = indexOf(this.floor, sprite);
    if (sprite.side) {
      this.#edges.set(`${index} ${sprite.side}`, sprite);
      this.#edges.set(`${indexOf(this.floor, step(sprite, sprite.side))} ${opposite[sprite.side]}`, sprite);
    } else if (this.isSecret(sprite)) {
      this.#open[index] = 0;
    } else if (!has(sprite, "ambient")) {
      this.#sprites.set(index, sprite);
    }
  }

  /** The state does not say how high a tunnel is, so it is shown level with the nearest of the old ground. */
  #dig(square: Square) {
    const index = indexOf(this.floor, square);
    this.#open[index] = 1;
    for (let reach = 1; reach < 16; reach++) {
      const sides = Object.values(opposite).map((side) => step(square, side, reach));
      const ground = sides.find((each) => isOpen(this.floor, each));
      if (!ground) continue;
      this.#heights[index] = heightAt(this.floor, ground);
      return;
    }
  }

  fieldsOf({ thing }: { thing: number }): Fields {
    return this.#things[thing]?.fields ?? {};
  }

  /** A secret door that still passes for rock. */
  isSecret(sprite: Sprite): boolean {
    return sprite.is_door && this.#hidden.has(sprite.thing);
  }

  squareAt(index: number): Square {
    return { x: index % this.floor.width, y: Math.floor(index / this.floor.width) };
  }

  isOpen(square: Square): boolean {
    return this.#open[indexOf(this.floor, square)] === 1;
  }

  heightAt(square: Square): number {
    return this.#heights[indexOf(this.floor, square)] ?? 0;
  }

  hasCliff(square: Square, side: Side): boolean {
    return this.#cliffs.has(`${indexOf(this.floor, square)} ${side}`);
  }

  roomAt(square: Square): Room | undefined {
    return roomAt(this.floor, square);
  }

  terrainAt(square: Square): Look | undefined {
    const terrain = terrainAt(this.floor, square);
    if (!terrain || this.#bare.has(indexOf(this.floor, square))) return undefined;
    return has(terrain, "slippery") && this.#thawed.has(this.roomAt(square)?.number ?? 0) ? undefined : terrain;
  }

  spriteAt(square: Square): Sprite | undefined {
    return this.#sprites.get(indexOf(this.floor, square));
  }

  /** A thin wall or a door. */
  edgeAt(square: Square, side: Side): Sprite | undefined {
    return this.#edges.size > 0 ? this.#edges.get(`${indexOf(this.floor, square)} ${side}`) : undefined;
  }

  /** Rock, a thin wall, or a door that looks like either. */
  hasWall(square: Square, side: Side): boolean {
    const edge = this.edgeAt(square, side);
    return !this.isOpen(step(square, side)) || (edge !== undefined && (!edge.is_door || this.isSecret(edge)));
  }

  /** The door that a step that way would meet: a shut one before an open one. */
  doorToward(square: Square, side: Side, state: GameState): { door: Door; sprite: Sprite } | undefined {
    if (this.hasWall(square, side)) return undefined;
    const doors = [this.edgeAt(square, side), this.spriteAt(step(square, side))].flatMap((sprite) => {
      const door = sprite?.is_door && state.doors.find(({ thing }) => thing === sprite.thing);
      return door ? [{ door, sprite }] : [];
    });
    return doors.find(({ door }) => !door.open) ?? doors[0];
  }
}

/** One floor's meshes. Only what is in view is built, moved and drawn, so a floor of any size costs the same. */
import { Group, Mesh, type Object3D } from "three";
import { clamp, contains, indexOf, minus, sides, squaresBetween, step, type Square } from "../../core/geometry";
import { has, type Room, type Sprite } from "../../core/scene";
import type { Box } from "../../map/view";
import type { Level } from "../game/level";
import { farthestSight, squaresInView } from "../game/sight";
import type { Monster } from "../game/state";
import { buildDoor } from "./doors";
import { hasLantern, lanternHeight, LightMaps, torchPlace, torchSide, windowRound } from "./lighting";
import { buildChunk, chunkSize } from "./masonry";
import type { Materials } from "./materials";
import { buildCrates, buildTarget, mechanismBuilders } from "./mechanisms";
import { paint, shaded } from "./model";
import { buildMonster } from "./monsters";
import { hash } from "./noise";
import { Prop, type Animation, type Builder, type Moment } from "./prop";
import { Relief, squareSize } from "./relief";
import { buildBlocks, puzzleBuilders } from "./puzzles";
import { wayBuilders } from "./ways";
import { buildUnknown, thingBuilders } from "./things";
import { airs, billow, boxOf, trapBuilders } from "./traps";

const builders: Record<string, Builder | undefined> = {
  ...thingBuilders,
  ...puzzleBuilders,
  ...mechanismBuilders,
  ...trapBuilders,
  ...wayBuilders,
};
const mostChunks = 160;
const seal = paint("#ff3820");

/** What rises from a terrain, by its symbol. */
const bubbling: Partial<
  Record<string, { colour: string; life: number; rise: number; size: number; endSize?: number }>
> = {
  magma: { colour: "#ff8a30", life: 2, rise: 2.4, size: 0.04 },
  acid: { colour: "#6a9a20", life: 1.5, rise: 0.5, size: 0.03, endSize: 0.08 },
};

interface Actor {
  group: Object3D;
  animate?: Animation;
  /** By the clock. */
  lastShown: number;
}

function release(object: Object3D) {
  object.removeFromParent();
  object.traverse((part) => {
    if (part instanceof Mesh) (part as Mesh).geometry.dispose();
  });
}

export class Scenery {
  readonly group = new Group();
  relief: Relief;
  /** The part of the floor whose light is baked. */
  #lit: Box | undefined;
  readonly #chunks = new Map<number, Object3D>();
  readonly #actors = new Map<string, Actor>();
  readonly #sprites = new Map<number, Sprite[]>();
  /** Any one of the floor's crates, from which all are shown. */
  readonly #crate: Sprite | undefined;

  constructor(
    level: Level,
    readonly materials: Materials,
    readonly millimetresEach: number,
  ) {
    this.relief = new Relief(level);
    this.#crate = level.floor.sprites.find((sprite) => has(sprite, "crate"));
    for (const sprite of level.floor.sprites) {
      // These reach across their room, and are shown whenever any of it is.
      const room =
        (has(sprite, "trap") && has(sprite, "fills_room")) || has(sprite, "puzzle") ? level.roomAt(sprite) : undefined;
      const key = room ? -room.number : indexOf(level.floor, sprite);
      this.#sprites.set(key, [...(this.#sprites.get(key) ?? []), sprite]);
    }
  }

  /** Builds the rock and its light again. What stands on it is kept, so that it moves on smoothly. */
  reshape(level: Level): void {
    this.relief = new Relief(level);
    this.#lit = undefined;
    this.#dropChunks();
  }

  show(moment: Moment): void {
    const { level } = this.relief;
    const from = { x: moment.eye.x / squareSize, y: moment.eye.z / squareSize };
    const home = { x: Math.floor(from.x), y: Math.floor(from.y) };
    this.#light(home);
    const inView = squaresInView(level, from);
    // From inside the rock, every wall is seen from behind and hides nothing.
    const nearby = level.isOpen(home)
      ? []
      : squaresBetween({ x: home.x - 5, y: home.y - 5 }, { x: home.x + 5, y: home.y + 5 });
    for (const square of nearby) inView.add(indexOf(level.floor, square));
    if (this.#chunks.size > mostChunks) this.#dropChunks();
    for (const child of this.group.children) child.visible = false;
    const rooms = new Set<Room>();
    for (const index of inView) {
      const square = level.squareAt(index);
      const room = level.roomAt(square);
      if (room) rooms.add(room);
      if (index >= 0 && level.isOpen(square)) this.#showSquare(square, moment);
    }
    for (const room of rooms) this.#showRoom(room, moment);
    if (this.#crate) this.#act("crates", this.#crate, buildCrates, moment);
    for (const monster of moment.state.monsters ?? []) {
      if (inView.has(indexOf(level.floor, monster))) this.#showMonster(monster, moment);
    }
  }

  dispose(): void {
    release(this.group);
  }

  #light(home: Square) {
    const [{ floor }, lit] = [this.relief.level, this.#lit];
    const isLit = (reach: number) => {
      const square = { x: clamp(home.x + reach, 0, floor.width - 1), y: clamp(home.y + reach, 0, floor.height - 1) };
      return lit !== undefined && contains(lit, minus(square, lit));
    };
    if (isLit(-farthestSight) && isLit(farthestSight)) return;
    const window = windowRound(floor, home);
    const { lampLight, lampPlaces, mapCorner, perMetre } = this.materials.shared;
    this.#lit = window;
    lampLight.value?.dispose();
    lampPlaces.value?.dispose();
    ({ light: lampLight.value, places: lampPlaces.value } = new LightMaps(this.relief, this.materials.theme, window));
    mapCorner.value.set(window.x * squareSize, window.y * squareSize);
    perMetre.value.set(1 / (window.width * squareSize), 1 / (window.height * squareSize));
  }

  #dropChunks() {
    this.#chunks.forEach(release);
    this.#chunks.clear();
  }

  #showSquare(square: Square, moment: Moment) {
    const { relief, materials } = this;
    const first = { x: square.x - (square.x % chunkSize), y: square.y - (square.y % chunkSize) };
    const key = indexOf(relief.level.floor, first);
    const chunk = this.#chunks.get(key) ?? buildChunk(relief, materials, first);
    if (!chunk.parent) this.group.add(chunk);
    this.#chunks.set(key, chunk);
    chunk.visible = true;
    for (const sprite of this.#sprites.get(indexOf(relief.level.floor, square)) ?? []) this.#showSprite(sprite, moment);
    this.#kindle(square, moment);
    if (moment.state.sealed_in) this.#showSeal(square, moment);
  }

  /** A curtain of sparks over each way out of the party's room. */
  #showSeal(square: Square, { effects, state, clock }: Moment) {
    const { level } = this.relief;
    const isInside = (each: Square) => level.roomAt(each)?.number === state.room?.number;
    for (const side of isInside(square) ? sides : []) {
      if (level.hasWall(square, side) || isInside(step(square, side))) continue;
      const [x, y, z] = this.relief.centreOf(square);
      const { x: outX, y: outZ } = step({ x: 0, y: 0 }, side, squareSize * 0.48);
      for (let bar = -4; bar <= 4; bar++) {
        const along = bar / 4.5;
        const glow = shaded(seal, 0.6 + 0.3 * Math.sin(clock * 5 + bar));
        effects.spark([x + outX + outZ * along, y + 1.5, z + outZ + outX * along], 0.07, glow, 24);
      }
    }
  }

  #kindle(square: Square, { effects }: Moment) {
    const { relief } = this;
    const { flame, accent } = this.materials.theme;
    const [side, symbol] = [torchSide(relief.level, square), relief.level.terrainAt(square)?.symbol];
    if (side && relief.level.isCavern) effects.glow(torchPlace(relief, square, side), 1.3, paint(accent), 0.1);
    else if (side) effects.flame(torchPlace(relief, square, side), 0.12, paint(flame));
    const [x, y, z] = relief.centreOf(square);
    if (hasLantern(relief.level, square)) effects.glow([x, y + lanternHeight, z], 0.9, paint(flame), 0.16);
    if (symbol === "torch") effects.flame([x, y + 1.35, z], 0.32, paint(flame));
    const spray = bubbling[symbol ?? ""];
    if (spray)
      effects.spray([x, y, z], paint(spray.colour), { ...spray, count: 3, life: spray.life + hash(x, z), spread: 1.5 });
  }

  #showRoom(room: Room, moment: Moment) {
    for (const sprite of this.#sprites.get(-room.number) ?? []) this.#showSprite(sprite, moment);
    const air = airs[room.air];
    if (!air) return;
    billow(moment, room, shaded(air.colour, room.light === 0 ? 0.2 : 3.5), 1);
    const here =
      moment.state.room?.number === room.number && moment.state.hazards.find(({ name }) => name.includes(room.air));
    moment.effects.cloud(
      boxOf(room, 40),
      shaded(air.colour, room.light === 0 ? 0.1 : 1),
      air.density * (here ? 0.35 + here.percent / 130 : 0.8),
    );
  }

  #showSprite(sprite: Sprite, moment: Moment) {
    if (this.relief.level.isSecret(sprite) || (sprite.side && !sprite.is_door)) return;
    const build = sprite.is_door ? buildDoor : (builders[sprite.symbol] ?? buildUnknown);
    this.#act(`thing ${sprite.thing}`, sprite, build, moment);
    if (this.relief.level.fieldsOf(sprite).ranged) this.#act(`target ${sprite.thing}`, sprite, buildTarget, moment);
    if (has(sprite, "puzzle")) this.#act(`blocks ${sprite.thing}`, sprite, buildBlocks, moment);
  }

  #showMonster(monster: Monster, moment: Moment) {
    const sprite = this.relief.level.floor.sprites.find(({ thing }) => thing === monster.thing);
    if (sprite) this.#act(monster.id, sprite, (prop) => buildMonster(prop, monster, this.millimetresEach), moment);
  }

  #act(key: string, sprite: Sprite, build: Builder, moment: Moment) {
    let actor = this.#actors.get(key);
    if (!actor) {
      const prop = new Prop(sprite, this.materials, this.relief);
      actor = { animate: build(prop), group: prop.group, lastShown: -1e6 };
      this.#actors.set(key, actor);
      this.group.add(prop.group);
    }
    actor.group.visible = true;
    actor.animate?.({ ...moment, seconds: moment.clock - actor.lastShown });
    actor.lastShown = moment.clock;
  }
}

import { Group, type Mesh, type Object3D, type Vector3 } from "three";
import type { Fields } from "../../core/draft";
import type { Badge, Sprite } from "../../core/scene";
import type { GameState } from "../game/state";
import type { Timeline } from "../game/timeline";
import type { Effects } from "./effects";
import type { Materials, Surface } from "./materials";
import type { Model, Triple } from "./model";
import type { Relief } from "./relief";

/** One frame, as a prop is shown it. */
export interface Moment {
  state: GameState;
  timeline: Timeline;
  relief: Relief;
  effects: Effects;
  eye: Vector3;
  /** In seconds. It runs while the game's clock waits for the player. */
  clock: number;
  /** Since this prop was last in view. At first it is endless, so that nothing is seen to move into place. */
  seconds: number;
  /** The seconds since an event of that name was last about a door's number, a monster's id, or a square as "x,y". */
  since: (name: string, subject: string | number) => number;
}

export type Animation = (moment: Moment) => void;

/** What a sprite is built on: a group at the centre of its square, on the ground. */
export class Prop {
  readonly group = new Group();
  readonly subject: string;

  constructor(
    readonly sprite: Sprite,
    readonly materials: Materials,
    readonly relief: Relief,
  ) {
    this.group.position.set(...relief.centreOf(sprite));
    this.subject = `${sprite.x},${sprite.y}`;
  }

  /** As its author wrote them. */
  get fields(): Fields {
    return this.relief.level.fieldsOf(this.sprite);
  }

  get theme() {
    return this.materials.theme;
  }

  add(build: (model: Model) => unknown, surface?: Surface, parent: Object3D = this.group): Mesh {
    const mesh = this.materials.mesh(build, surface);
    parent.add(mesh);
    return mesh;
  }

  /** A row of them, facing the front. */
  addBadges(badges: Badge[], size: number, at: Triple, parent: Object3D = this.group): Group {
    const row = new Group();
    badges.forEach((badge, index) =>
      row.add(this.materials.badge(badge, size).translateX((index - (badges.length - 1) / 2) * size * 1.1)),
    );
    row.position.set(...at);
    parent.add(row);
    return row;
  }

  /** From the prop's own frame to the floor's. */
  place([x, y, z]: Triple): Triple {
    const [{ position, rotation }] = [this.group];
    const [sine, cosine] = [Math.sin(rotation.y), Math.cos(rotation.y)];
    return [position.x + x * cosine + z * sine, position.y + y, position.z + z * cosine - x * sine];
  }

  /** Turns a part of the prop to the eye. */
  face(part: Object3D, { eye }: Moment): void {
    const { position, rotation } = this.group;
    part.rotation.y = Math.atan2(eye.x - position.x, eye.z - position.z) - rotation.y;
  }

  isDone({ state }: Moment): boolean {
    return state.things.some(({ thing, done }) => done && thing === this.sprite.thing);
  }
}

export type Builder = (prop: Prop) => Animation | undefined;

import { PerspectiveCamera, Vector2 } from "three";
import { clamp, sameSquare, sides, step, steps, type Side, type Square } from "../../core/geometry";
import { has } from "../../core/scene";
import type { Session } from "../game/session";
import { vectorOf } from "../game/sight";
import { cratesIn } from "../game/state";
import { approach, mix } from "./noise";
import { squareSize, type Relief } from "./relief";

const eyeHeight = 1.62;
const leapHeight = 0.9;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The camera. The party is a point that can touch a wall, so the eye stands a little off from it. */
export class Eye {
  readonly camera = new PerspectiveCamera(60, 1, 0.08, 48);
  /** In metres, for the sound of steps. */
  walked = 0;
  /** From 0 to 1. It dies away. */
  jolt = 0;
  readonly #place = new Vector2();
  readonly #offset = new Vector2();
  #floor = 0;
  #warps = 0;
  #ground = 0;
  #pace = 0;

  follow(session: Session, relief: Relief, seconds: number, clock: number): void {
    const { position, heading, pitch, level, timeline } = session;
    const target = new Vector2(position.x, position.y);
    const gap = target.distanceTo(this.#place);
    const hasJumped = gap > 4.5 || this.#floor !== level.floor.number || this.#warps !== timeline.warps;
    const eased = (rate: number) => (hasJumped ? 1 : 1 - Math.exp(-seconds * rate));
    // A slide or a blink moves the party by whole squares at once.
    const moved = hasJumped ? gap : Math.min(gap, seconds * Math.max(3.1, gap * 3.5));
    if (gap > 0) this.#place.lerp(target, moved / gap);
    [this.#floor, this.#warps] = [level.floor.number, timeline.warps];

    const ahead = vectorOf(heading);
    // From the very centre of a square, what stands on it would be underfoot.
    const offset = session.isStepping
      ? new Vector2(-ahead.x, -ahead.y).multiplyScalar(level.isCavern ? 0.3 : 0.37)
      : this.#clearance(session);
    this.#offset.lerp(offset, eased(session.isStepping ? 40 : 16));
    const { x, y } = this.#place.clone().add(this.#offset);
    const standing = level.isOpen({ x: Math.floor(position.x), y: Math.floor(position.y) })
      ? relief.footing(position)
      : this.#ground;
    this.#ground = mix(this.#ground, standing, eased(12));

    const speed = hasJumped || seconds === 0 ? 0 : (moved * squareSize) / seconds;
    this.walked += speed * seconds;
    this.#pace = mix(this.#pace, Math.min(speed, 8), eased(8));
    this.jolt = approach(this.jolt, 0, seconds * 2.5);
    const sway = calm.matches ? 0 : 1;
    const shake = sway * this.jolt ** 2 * 0.04;
    const bob = sway * this.#pace * 0.005 * Math.sin((this.walked * Math.PI) / 1.05);
    const arc = timeline.command === "leap" ? sway * leapHeight * Math.sin(timeline.progress * Math.PI) : 0;
    const { camera } = this;
    camera.position.set(x * squareSize, this.#ground + eyeHeight + bob + arc, y * squareSize);
    camera.rotation.set(
      pitch - (session.isStepping ? 0.1 : 0.03) + shake * Math.sin(clock * 47),
      -heading,
      shake * Math.sin(clock * 31),
      "YXZ",
    );
    // A phone held upright still has to show a doorway from side to side.
    const widening = sway * Math.max(0, this.#pace - 5.5) * 1.6;
    camera.fov = clamp((360 / Math.PI) * Math.atan(0.62 / camera.aspect), 62, 96) + widening;
    camera.updateProjectionMatrix();
  }

  /** In squares. It grows gently near a wall, so that walking away is felt at once. */
  #clearance({ level, timeline: { state } }: Session): Vector2 {
    const here = { x: Math.floor(this.#place.x), y: Math.floor(this.#place.y) };
    const reach = level.isCavern ? 0.5 : 0.44;
    const blocks = state.puzzles?.flatMap((puzzle) => (puzzle.solved ? [] : puzzle.blocks)) ?? [];
    const isSolid = (square: Square) =>
      !level.isOpen(square) ||
      has(level.terrainAt(square), "cleared") ||
      [...blocks, ...cratesIn(state)].some((block) => sameSquare(block, square));
    const isShut = (side: Side) => {
      const ahead = level.doorToward(here, side, state);
      return level.hasWall(here, side) || isSolid(step(here, side)) || Boolean(ahead?.sprite.side && !ahead.door.open);
    };
    const offset = new Vector2();
    const push = (toward: Square) => {
      const gapAlong = (axis: "x" | "y") =>
        Math.abs(toward[axis]) * (0.5 - toward[axis] * (this.#place[axis] - here[axis] - 0.5)) + 1e-4;
      const gap = new Vector2(toward.x * gapAlong("x"), toward.y * gapAlong("y"));
      offset.sub(gap.setLength(Math.max(0, reach - gap.length()) ** 2 / (2 * reach)));
    };
    if (!level.isOpen(here)) return offset;
    sides.forEach((side, index) => {
      const next = sides[(index + 1) % 4] ?? side;
      if (isShut(side)) push(steps[side]);
      else if (!isShut(next) && isSolid(step(step(here, side), next))) push(step(steps[side], next));
    });
    return offset;
  }
}

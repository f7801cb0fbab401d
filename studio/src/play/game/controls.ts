/** Keys, mouse and thumbs, turned into what the party is asked to do. */
import { signal } from "@preact/signals";
import { clamp, type Square } from "../../core/geometry";
import type { Session } from "./session";
import { settings } from "./settings";
import { headingToward, sideOf, vectorOf } from "./sight";

const quarter = Math.PI / 2;
const turnPerSecond = 2.6;

/** In quarter turns from straight ahead. They go by place, so they suit any keyboard layout. */
const moveKeys: Record<string, number> = { KeyW: 0, ArrowUp: 0, KeyD: 1, KeyS: 2, ArrowDown: 2, KeyA: 3 };
const turnKeys: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** In pixels. Past its rim the party runs. */
export const stickRadius = 52;

export interface Stick {
  centre: Square;
  /** From the centre, in radii. */
  push: Square;
}

export function isRun({ push }: Stick): boolean {
  return Math.hypot(push.x, push.y) > 1.15;
}

export class Controls {
  readonly stick = signal<Stick | undefined>(undefined);
  /** For those with no Shift key. */
  readonly runsAlways = signal(false);
  readonly #held = new Set<string>();
  #isShifted = false;

  constructor(readonly session: Session) {}

  /** False if the key is not for moving. */
  press({ code, repeat, shiftKey }: KeyboardEvent): boolean {
    this.#isShifted = shiftKey;
    const [move, turn] = [moveKeys[code], turnKeys[code]];
    if (move === undefined && turn === undefined) return false;
    this.#held.add(code);
    if (settings.peek().pace === "live") return true;
    if (turn !== undefined && !repeat) this.turn(turn);
    if (move !== undefined && !(repeat && (this.session.hasOrders || this.session.timeline.lead > 100)))
      this.step(move);
    return true;
  }

  release({ code, shiftKey }: KeyboardEvent): void {
    this.#isShifted = shiftKey;
    this.#held.delete(code);
  }

  letGo(): void {
    this.#held.clear();
    this.#isShifted = false;
    this.stick.value = undefined;
  }

  step(quarters: number): void {
    const { session } = this;
    session.isRunning = this.#isShifted || this.runsAlways.peek();
    session.stepToward(sideOf((session.turningTo ?? session.heading) + quarters * quarter));
  }

  /** To the next point of the compass, or with 0 to the nearest. */
  turn(quarters: number): void {
    const { session } = this;
    session.turningTo = headingToward(sideOf((session.turningTo ?? session.heading) + quarters * quarter));
  }

  /** In radians. */
  look(right: number, down: number): void {
    const { session } = this;
    session.turningTo = undefined;
    session.heading += right;
    session.pitch = clamp(session.pitch - down, -1.2, 1.2);
  }

  /** Passes on what is being held. */
  update(seconds: number): void {
    const { session } = this;
    const stick = this.stick.peek();
    const push = stick && Math.hypot(stick.push.x, stick.push.y) > 0.25 ? { ...stick.push } : { x: 0, y: 0 };
    for (const code of session.isStepping ? [] : this.#held) {
      const [move, turn] = [moveKeys[code], turnKeys[code]];
      if (turn !== undefined) this.look(turn * turnPerSecond * seconds, 0);
      if (move === undefined) continue;
      push.x += Math.round(vectorOf(move * quarter).x);
      push.y += Math.round(vectorOf(move * quarter).y);
    }
    const isMoving = push.x !== 0 || push.y !== 0;
    session.toward = isMoving ? vectorOf(session.heading + Math.atan2(push.x, -push.y)) : { x: 0, y: 0 };
    session.isRunning = this.#isShifted || (stick ? isRun(stick) : session.isStepping && this.runsAlways.peek());
    // Only a mouse is steady enough to keep its own level.
    if (!document.pointerLockElement && (isMoving || session.timeline.command === "move_party")) {
      session.pitch *= Math.exp(-seconds * 1.5);
    }
  }
}

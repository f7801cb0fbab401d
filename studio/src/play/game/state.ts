/** What the runtime answers. */
import type { Square } from "../../core/geometry";
import type { Door, GameEvent, GameState } from "../../core/wire";

export type * from "../../core/wire";

type Name<Code> = Code extends `${string}.${infer Rest}` ? Rest : never;

export type EventName = Name<GameEvent["code"]>;

/** "door.opened" for "exploration.door.opened". */
export function nameOf(event: GameEvent): EventName {
  return event.code.slice(event.code.indexOf(".") + 1) as EventName;
}

export function squareOf({ location }: GameState): Square {
  const [x, y] = location.position ?? [0, 0];
  return { x, y };
}

export function isAfoot({ mode }: GameState): boolean {
  return mode === "exploring" || mode === "encounter" || mode === "battle";
}

export function cratesIn({ crates }: GameState): Square[] {
  return crates.map(([, x, y]) => ({ x, y }));
}

export function isHidden(door: Door): boolean {
  return door.secret && !door.discovered;
}

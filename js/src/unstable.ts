/** The studio's way into the core: the calls of src/capi/unstable.cpp. Any of them may change in any release. */
import { inner } from "./bridge.js";
import type { Dungeon, Game, Lintel } from "./index.js";

export function call(
  lintel: Lintel,
  name: string,
  parameters: object = {},
  { dungeon, game }: { dungeon?: Dungeon; game?: Game } = {},
): unknown {
  const [dungeonPointer = 0, gamePointer = 0] = [dungeon?.[inner].pointer, game?.[inner].pointer];
  const { json } = lintel[inner].call((core, lend) =>
    core._lintel_unstable_call(lend(name), lend(JSON.stringify(parameters)), dungeonPointer, gamePointer),
  );
  return JSON.parse(json);
}

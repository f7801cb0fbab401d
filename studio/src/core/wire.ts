/** What the studio and a game say to each other. `npm run types` makes src/schemas from the published schemas. */
import type { CommandResult } from "lintel";
import type { ACommandToLintelSRuntime as Command } from "../schemas/command.schema";
import type { AnEventOfLintelSRuntime as AnyEvent } from "../schemas/event.schema";
import type { Hint, TheStateOfAGameOfLintel as State } from "../schemas/state.schema";

export type * from "../schemas/state.schema";
export type { Command };

/** One to `speak` lacks its word, which the player must give. */
export interface Offer extends Omit<NonNullable<State["offers"]>[number], "command"> {
  command: Command;
}

export interface GameState extends Omit<State, "offers"> {
  offers?: Offer[];
}

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type FieldOf<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;

/** Any event, with the fields of all kinds as optional ones. The studio adds two kinds of its own, for its log. */
export type GameEvent = { [Key in Exclude<KeysOf<AnyEvent>, "code">]?: FieldOf<AnyEvent, Key> } & Pick<
  AnyEvent,
  "visibility" | "time_ms"
> & { code: AnyEvent["code"] | "studio.hint" | "studio.refusal" };

export interface Result extends Omit<CommandResult, "events" | "state" | "hint"> {
  events: GameEvent[];
  state?: GameState;
  hint?: Hint;
}

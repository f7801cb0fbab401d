/** All that the game says to Lintel. Lintel keeps the doors, keys and switches, and knows whether they can be won. */
import { load, type Game, type Progress, type Result, type Side } from "lintel";

export type { Progress, Side };

/** How the level stands, for the game to draw and to collide with. */
export interface View {
  /** The hero's square. */
  x: number;
  y: number;
  /** The ids of the doors that are open, and of the things that are taken or beaten. */
  gone: Set<string>;
  isBlue: boolean;
  /** What the hero holds, in words. */
  pack: string[];
  isWon: boolean;
}

const lintel = await load();

export class Logic {
  readonly #dungeon;
  readonly #say;
  #game: Game;

  /** `map` is the very file that the engine draws. `say` shows a line to the player. */
  constructor(map: string, say: (text: string) => void) {
    this.#dungeon = lintel.read(map);
    this.#say = say;
    this.#game = this.#dungeon.play({ logic_only: true });
  }

  /** Starts again: from a save's progress, or else from the beginning. A progress that does not fit is thrown. */
  restart(progress?: Progress): void {
    const game = this.#dungeon.play({ logic_only: true, progress });
    this.#game.free();
    this.#game = game;
  }

  view(): View {
    const { location, doors, things, gains, values, mode } = this.#game.state();
    const [x, y] = location.position ?? [0, 0];
    const gone = [...doors.filter((door) => door.passable), ...things.filter((thing) => thing.done)];
    return {
      x,
      y,
      gone: new Set(gone.flatMap(({ id }) => id ?? [])),
      isBlue: values.crystal === "blue",
      pack: gains.filter(({ kind, id }) => kind === "keys" || id === "moon_key").map(({ label }) => label),
      isWon: mode === "victory",
    };
  }

  /** The hero has come onto a square, and picks up or touches what is there. False if the rules forbid the step. */
  enter(x: number, y: number): boolean {
    const { accepted } = this.#tell(this.#game.moveTo(x, y));
    if (accepted) this.#tell(this.#game.use());
    return accepted;
  }

  /** The hero has walked into a shut door. */
  push(side: Side): void {
    const { text } = this.#tell(this.#game.openDoor(side));
    if (text) this.#say(text);
  }

  /** The game's own fight has ended. The hero gets what the monster carried. */
  beat(id: string): void {
    this.#tell(this.#game.complete(id));
  }

  /** Gates take time to open. */
  pass(milliseconds: number): void {
    this.#tell(this.#game.advance(milliseconds));
  }

  progress(): Progress {
    return this.#game.progress();
  }

  /** It needs no running game, so it can judge any save. */
  canBeWon(progress: Progress): boolean {
    return this.#dungeon.check({ progress }).walkthrough.length > 0;
  }

  /** The next step, with the id of the thing that it is about. */
  hint(): { text: string; id?: string } {
    const [next] = this.#dungeon.check({ progress: this.progress() }).walkthrough;
    return next ?? { text: "The moonstone is out of reach for good. Load your save, or start a new game." };
  }

  #tell(result: Result): Result {
    const lines = result.events.flatMap((event) => (event.visibility === "player" && event.text) || []);
    if (lines.length > 0) this.#say(lines.join(" "));
    return result;
  }
}

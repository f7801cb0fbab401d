/** Keeps a game in the library as it is played. No game is ever written over by another. */
import { collect } from "../../cards/collection";
import { core as sharedCore, type Core } from "../../core/client";
import type { Command } from "../../core/wire";
import { fingerprint, newEntry, type Entry, type GameContent } from "../../library/entry";
import { untitled } from "../../library/hand";
import { add, addOnce, revise } from "../../library/store";
import { attempt } from "../../shell/messages";
import type { Session } from "./session";
import type { GameEvent, GameState } from "./state";

export type Game = Entry<"game">;

/** After so many commands a new save takes their place, so that each write stays small. */
const mostCommands = 400;
/** In milliseconds. Strides come with every frame, so they are written in batches. */
const strideDelay = 250;

/** A game is known by its dungeon and its dice, which every save of it holds. */
function identityOf(save: string): Pick<GameContent, "game" | "sheet"> {
  const { dungeon, seed } = JSON.parse(save) as { dungeon: string; seed: string };
  const sheet = fingerprint(dungeon);
  return { game: `${sheet}-${seed}`, sheet };
}

/** The entry for a save from outside the library. Throws if the core refuses it. */
export async function newSave(save: string, status: GameContent["status"]): Promise<Game> {
  const { title, playedMs } = await sharedCore.replay(save, []);
  const progress = { checkpoint: fingerprint(save), commands: [], status, playedMs, explored: [] };
  return newEntry("game", title || untitled, { ...identityOf(save), dungeon: "", ...progress });
}

function exploredIn({ seen, level }: Session): GameContent["explored"] {
  const runs: GameContent["explored"] = [];
  for (const index of [...seen].sort((left, right) => left - right)) {
    const [{ x, y }, last] = [level.squareAt(index), runs.at(-1)];
    if (last?.[1] === y && last[0] + last[2] === x) last[2]++;
    else runs.push([x, y, 1]);
  }
  return runs;
}

/** Standing still is not play, so a tab that is left open never gets ahead of the one in use. */
function isIdle(command: Command, events: GameEvent[]): boolean {
  const isStill = command.command_type === "stride" && command.toward.every((part) => part === 0);
  return isStill && !events.some(({ text }) => text);
}

export class Recorder {
  readonly #identity;
  /** Nothing until the player has done something. */
  #entry: Game | undefined;
  #save: { text: string; checkpoint: string };
  #commands: Command[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isSaving = false;

  /** `save` is the game as it stands, and `entry` is the one that it goes on with, if any. */
  constructor(
    readonly core: Core,
    readonly session: Session,
    readonly dungeon: { id: string; name: string },
    save: string,
    entry?: Game,
  ) {
    this.#identity = { ...identityOf(save), dungeon: dungeon.id };
    this.#save = { text: save, checkpoint: fingerprint(save) };
    this.#entry = entry;
    session.onCommand = (command, events) => this.#log(command, events);
    if (session.timeline.latest.mode === "victory") this.#win(session.timeline.latest);
  }

  /** Adds a saved game to the library, which stays as it is whatever is played next. */
  async keepSave(): Promise<void> {
    await this.#checkpoint();
    addOnce(newEntry("game", this.dungeon.name, this.#content("saved")), { save: this.#save.text });
  }

  #log(command: Command, events: GameEvent[]) {
    if (command.command_type === "get_hint") return;
    const state = this.session.timeline.latest;
    const isBot = this.session.botSpeed.peek() !== undefined;
    if (isBot) {
      // The player's game stays where the bot took it up.
      if (this.#timer) this.#write();
      this.#entry = undefined;
    }
    this.#commands.push(command);
    if (state.mode === "victory") {
      this.#write();
      this.#win(state);
    } else if (!isBot && !isIdle(command, events)) {
      if (command.command_type === "stride") this.#timer ??= setTimeout(() => this.#write(), strideDelay);
      else this.#write();
    }
    // Once it is halted, the core holds another game.
    if (this.#commands.length >= mostCommands && !this.#isSaving && !this.session.isHalted)
      attempt("The game could not be saved.", () => this.#checkpoint());
  }

  /** The core answers in order, so the save holds exactly the commands that have been logged when it comes. */
  async #checkpoint() {
    this.#isSaving = true;
    const text = await this.core.saveGame().finally(() => (this.#isSaving = false));
    this.#save = { text, checkpoint: fingerprint(text) };
    this.#commands = [];
  }

  /** The game counts as won only together with its cards. Until then, taking it up again claims them. */
  #win({ tally }: GameState) {
    attempt("Your cards could not be added to the collection.", async () => {
      const rewards = tally?.cards ?? [];
      const won = await this.core.winningsOf(this.#identity.game, rewards, this.session.stage.sheet);
      const unknown = rewards.filter((reward) => !won.holding.some(({ card }) => card === reward));
      this.session.prize.value = { won, unknown, isNew: won.holding.length > 0 && collect(won) };
      if (this.#entry?.content.status !== "won") this.#write("won");
    });
  }

  #content(status: GameContent["status"]): GameContent {
    const { session } = this;
    const [playedMs, explored] = [session.timeline.latest.time_ms, exploredIn(session)];
    const log = { checkpoint: this.#save.checkpoint, commands: [...this.#commands] };
    return { ...this.#identity, ...log, status, playedMs, explored };
  }

  #write(status: GameContent["status"] = "playing") {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [content, save] = [this.#content(status), this.#save.text];
    this.#entry = this.#entry
      ? revise(this.#entry, { content }, save)
      : add(newEntry("game", this.dungeon.name, content), { save });
  }
}

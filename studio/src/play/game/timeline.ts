import type { Square } from "../../core/geometry";
import { nameOf, type GameEvent, type GameState, type Monster } from "./state";

interface Turn {
  command: string;
  after: GameState;
  /** Those that have not been shown yet. */
  events: GameEvent[];
  /** The party vanishes from one place and appears in another. */
  isWarp: boolean;
}

/** A camp, or the road to town, is hurried through in this much real time. */
const longestWait = 2000;

/**
 * The core answers a command at once, however long it takes in the game. This shows each answer at the pace of the
 * game's clock.
 */
export class Timeline {
  /** In game milliseconds. */
  now: number;
  /** As far as it has been shown. */
  state: GameState;
  /** How many times the party has been shown to appear by teleporter, or by respawning. */
  warps = 0;
  #before: GameState;
  readonly #turns: Turn[] = [];

  constructor(state: GameState) {
    this.state = this.#before = state;
    this.now = state.time_ms;
  }

  /** Where the core has got to. */
  get latest(): GameState {
    return this.#turns.at(-1)?.after ?? this.#before;
  }

  /** The game time that is still to be shown. */
  get lead(): number {
    return this.latest.time_ms - this.now;
  }

  /** The type of the command that is being shown. */
  get command(): string | undefined {
    return this.#turns[0]?.command;
  }

  /** Through that command, from 0 to 1. */
  get progress(): number {
    const span = this.#span;
    return span > 0 ? (this.now - this.#before.time_ms) / span : 0;
  }

  /** The party is going somewhere by a way that is not shown: to another floor, or through a teleporter. */
  get isInTransit(): boolean {
    return this.#after.position?.floor !== this.#before.position?.floor || this.#turns[0]?.isWarp === true;
  }

  get #after(): GameState {
    return this.#turns[0]?.after ?? this.#before;
  }

  get #span(): number {
    return this.#after.time_ms - this.#before.time_ms;
  }

  add(command: string, after: GameState, events: GameEvent[]): void {
    const isWarp = events.map(nameOf).some((name) => name === "party.teleported" || name === "party.respawned");
    this.#turns.push({ command, after, events, isWarp });
  }

  /** Gives the events that fall due. */
  advance(milliseconds: number): GameEvent[] {
    const due: GameEvent[] = [];
    for (let left = milliseconds, turn = this.#turns[0]; turn; turn = this.#turns[0]) {
      const haste = Math.max(1, this.#span / longestWait);
      const needed = (turn.after.time_ms - this.now) / haste;
      this.now = needed > left ? this.now + left * haste : turn.after.time_ms;
      while (turn.events[0] && turn.events[0].time_ms <= this.now) due.push(...turn.events.splice(0, 1));
      if (needed > left) break;
      left -= needed;
      this.#before = turn.after;
      this.warps += Number(turn.isWarp);
      this.#turns.shift();
    }
    this.state = this.#blend();
    return due;
  }

  /** In millimetres. */
  partyPosition(): Square | undefined {
    const from = this.#before.position;
    return from ? this.#between(from, (this.isInTransit ? from : this.#after.position) ?? from) : undefined;
  }

  positionOf(monster: Monster): Square {
    const find = (state: GameState) => state.monsters?.find(({ id, x_mm }) => id === monster.id && x_mm !== undefined);
    const from = find(this.#before) ?? monster;
    return this.#between(from, find(this.#after) ?? from);
  }

  #between(from: { x_mm?: number; y_mm?: number }, to: { x_mm?: number; y_mm?: number }): Square {
    const mix = (start = 0, end = 0) => start + (end - start) * this.progress;
    return { x: mix(from.x_mm, to.x_mm), y: mix(from.y_mm, to.y_mm) };
  }

  /** The state after this turn, but for whatever is waiting on an event, which is as it was before. */
  #blend(): GameState {
    const [before, after, waiting] = [this.#before, this.#after, this.#turns[0]?.events ?? []];
    const isOver = after.mode === "victory" || after.mode === "game_over";
    if (this.isInTransit) return before;
    if (waiting.length === 0) return isOver && this.#turns.length > 0 ? { ...after, mode: before.mode } : after;
    const held = <Each>(old: Each[] = [], fresh: Each[] = [], waitsOn: (each: Each, event: GameEvent) => boolean) =>
      fresh.map((each, index) => (waiting.some((event) => waitsOn(each, event)) ? (old[index] ?? each) : each));
    const { values, absent } = waiting.some((event) => nameOf(event) === "state.changed") ? before : after;
    return {
      ...after,
      mode: before.mode,
      values,
      absent,
      doors: held(before.doors, after.doors, ({ door }, event) => event.door === door && !event.seconds_left),
      traps: held(before.traps, after.traps, ({ x, y }, event) => event.x === x && event.y === y),
      party: held(before.party, after.party, ({ id }, event) => event.character_id === id),
      monsters: held(before.monsters, after.monsters, ({ id }, event) => event.monster_id === id && !!event.amount),
    };
  }
}

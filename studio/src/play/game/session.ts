import { batch, signal } from "@preact/signals";
import type { Core } from "../../core/client";
import { indexOf, sides, step, steps, type Side, type Square } from "../../core/geometry";
import type { Stage } from "../../core/service";
import type { Winnings } from "../../library/entry";
import { reasonOf } from "../../shell/messages";
import { Level, shapeOf } from "./level";
import { loreOf, type Lore } from "./lore";
import { settings } from "./settings";
import { headingOf, headingToward, sideOf, survey, turnBetween } from "./sight";
import { isAfoot, nameOf, squareOf, type Command, type GameEvent, type GameState, type Hint } from "./state";
import { Timeline } from "./timeline";

export interface Line {
  number: number;
  text: string;
  /** How often it has come in a row. */
  times: number;
  /** The name of its event. */
  about: string;
}

/** What a win has paid. */
export interface Prize {
  won: Winnings;
  /** The rewards that name no card. */
  unknown: string[];
  /** False if this game has paid before. */
  isNew: boolean;
}

/** Commands to try in turn until the core accepts one. It is asked for them when their time comes. */
export type Order = (state: GameState) => Command[];

/** Strides last a whole number of these milliseconds, so that a save's log repeats itself and stays short. */
const beat = 32;
/** In milliseconds: time for the worker to answer, however short the frames are. */
const leastLead = 20;
const mostOrders = 4;
const mostLines = 300;
const getState: Command = { command_type: "get_state", scope: "floor", offers: true };

/** One game: it gives the core the player's commands, or the bot's, and paces the answers. */
export class Session {
  readonly timeline: Timeline;
  readonly lore: Lore;
  readonly state;
  readonly log = signal<Line[]>([]);
  readonly hint = signal<Hint | undefined>(undefined);
  /** While the bot plays: how many times faster than life. */
  readonly botSpeed = signal<number | undefined>(undefined);
  /** Something has been asked for that has not been shown to its end. */
  readonly isBusy = signal(false);
  /** The point of the compass that the view is on, or is turning to. */
  readonly facing = signal<Side>("north");
  /** Why the game cannot go on. */
  readonly fault = signal("");
  readonly prize = signal<Prize | undefined>(undefined);
  /** The squares on which the party knows any trap, each as "floor x,y". */
  readonly sprung: Set<string>;

  level: Level;
  /** Where the player looks, and where the view is turning to by itself. */
  heading: number;
  turningTo: number | undefined;
  pitch = 0;
  /** The way that the player is pressing, on the map. */
  toward: Square = { x: 0, y: 0 };
  isRunning = false;
  /** The player has got past the title. */
  readonly hasBegun = signal(false);
  /** It gives the core no more commands. */
  isHalted = false;
  /** Hears each command that the core accepts, at once, and so before it is shown. */
  onCommand: ((command: Command, events: GameEvent[]) => void) | undefined;

  /** Changes whenever `level` does. */
  shape: string;

  readonly #core: Core;
  readonly #listeners = new Set<(event: GameEvent) => void>();
  readonly #seen = new Map<number, Set<number>>();
  #visited: [number, number, number][];
  #orders: Order[] = [];
  #plan: Command[] = [];
  #isAsking = false;
  #surveyed = "";

  private constructor(
    core: Core,
    readonly stage: Stage,
    state: GameState,
  ) {
    this.#core = core;
    this.timeline = new Timeline(state);
    this.state = signal(state);
    this.lore = loreOf(stage.draft);
    this.level = new Level(stage, state);
    this.shape = shapeOf(state);
    this.#visited = state.visited ?? [];
    // A trap springs when it is stood on, so a save that has the way walked has the traps found.
    this.sprung = new Set(this.#visited.map(([floor, x, y]) => `${floor} ${x},${y}`));
    this.heading = state.time_ms > 0 ? headingToward(state.location.facing ?? "north") : this.#longestView(state);
    this.#survey(state);
  }

  /** Takes up the game that the core has just started or resumed. */
  static async of(core: Core, stage: Stage): Promise<Session> {
    const [whole, floor] = await core.send([{ command_type: "get_state", visited: true }, getState]);
    return new Session(core, stage, { ...floor?.state, visited: whole?.state?.visited } as GameState);
  }

  /** The squares of this floor that are on the automap. */
  get seen(): Set<number> {
    const seen = this.#seen.get(this.level.floor.number) ?? new Set();
    this.#seen.set(this.level.floor.number, seen);
    return seen;
  }

  /** In squares, with fractions. */
  get position(): Square {
    const { x, y } = this.timeline.partyPosition() ?? { x: 0, y: 0 };
    return { x: x / this.stage.scene.square_mm, y: y / this.stage.scene.square_mm };
  }

  /** Whether the party moves by whole squares. */
  get isStepping(): boolean {
    return settings.peek().pace === "steps" || this.botSpeed.peek() !== undefined;
  }

  get hasOrders(): boolean {
    return this.#orders.length > 0 || (this.isStepping && this.#isAsking);
  }

  /** Hears each event as it is shown, until what it returns is called. */
  listen(listener: (event: GameEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  order(order: Order | Command): void {
    if (this.botSpeed.peek() !== undefined || this.#orders.length >= (this.isStepping ? mostOrders : 1)) return;
    this.#orders.push(typeof order === "function" ? order : () => [order]);
    this.isBusy.value = true;
  }

  /** A plain door in the way is opened. Any other might cost a key, so that is left to the player. */
  stepToward(direction: Side): void {
    const move: Command = { command_type: "move_party", direction, gait: this.isRunning ? "run" : "walk" };
    this.order((state) => [this.#opensPlainDoor(state, direction) ?? move]);
  }

  /** The bot plans once every command so far has been answered. */
  watchBot(): void {
    this.#orders = [];
    this.#plan = [];
    batch(() => {
      this.botSpeed.value = 1;
      this.hint.value = undefined;
    });
  }

  takeOver(): void {
    this.botSpeed.value = undefined;
  }

  save(): Promise<string> {
    return this.#core.saveGame();
  }

  say(text: string, about: string): void {
    const lines = this.log.peek();
    const last = lines.at(-1);
    const isRepeat = last?.text === text;
    const line = { number: (last?.number ?? 0) + 1, text, about, times: isRepeat ? last.times + 1 : 1 };
    this.log.value = [...lines.slice(-mostLines, isRepeat ? -1 : undefined), line];
  }

  /** Moves the game on by some real time. */
  tick(milliseconds: number): void {
    const span = milliseconds * (this.botSpeed.peek() ?? 1);
    const events = this.timeline.advance(span);
    const { state, command } = this.timeline;
    if (shapeOf(state) !== this.shape) [this.level, this.shape] = [new Level(this.stage, state), shapeOf(state)];
    this.#survey(state);
    this.#turn(span);
    batch(() => {
      this.state.value = state;
      this.facing.value = sideOf(this.turningTo ?? this.heading);
      for (const event of events) this.#show(event);
      this.isBusy.value = this.hasOrders || (command !== undefined && (this.isStepping || command !== "stride"));
    });
    if (this.#isAsking || this.fault.peek()) return;
    this.#isAsking = true;
    this.#askAhead(Math.max(span, leastLead))
      .catch((error: unknown) => (this.fault.value = reasonOf(error)))
      .finally(() => (this.#isAsking = false));
  }

  #turn(milliseconds: number) {
    if (this.turningTo === undefined) return;
    const left = turnBetween(this.heading, this.turningTo);
    const share = Math.abs(left) < 0.004 ? 1 : 1 - Math.exp(-milliseconds / (this.botSpeed.peek() ? 140 : 70));
    this.heading += left * share;
    if (share === 1) this.turningTo = undefined;
  }

  #show(event: GameEvent) {
    const name = nameOf(event);
    if (event.text && event.visibility === "player") this.say(event.text, name);
    if (name === "trap.sprung") this.sprung.add(`${this.level.floor.number} ${event.x ?? 0},${event.y ?? 0}`);
    if (this.#outdatesHint(event)) this.hint.value = undefined;
    for (const listener of this.#listeners) listener(event);
  }

  /** A hint has served once something happens at its square. One with no square lasts until the party moves on. */
  #outdatesHint(event: GameEvent): boolean {
    const { x, y, floor } = this.hint.peek() ?? {};
    const [name, here] = [nameOf(event), squareOf(this.timeline.state)];
    if (x === undefined || y === undefined) return name === "party.moved";
    const isNear = Math.abs(here.x - x) + Math.abs(here.y - y) <= 1;
    const isDeed = Boolean(event.text) && !/^(hint|refusal|location)/.test(name);
    return floor !== this.level.floor.number || name === "party.revived" || (isNear && isDeed);
  }

  /** Keeps the core one frame ahead of the picture. */
  async #askAhead(span: number) {
    while (!this.isHalted && this.timeline.lead <= span) {
      const commands = await this.#nextCommands(span);
      if (commands.length === 0) return;
      await this.#send(commands);
      if (commands[0]?.command_type === "stride" && !this.botSpeed.peek()) return;
    }
  }

  async #nextCommands(span: number): Promise<Command[]> {
    const state = this.timeline.latest;
    if (this.botSpeed.peek() !== undefined) return this.#botsCommand(state);
    const order = this.#orders.shift();
    if (order) return order(state);
    if (this.isStepping || !isAfoot(state)) return [];
    const toward: [number, number] = [Math.round(this.toward.x * 50), Math.round(this.toward.y * 50)];
    const ms = beat * Math.max(1, Math.ceil((span - this.timeline.lead) / beat));
    const pressed = sides.find((side) => this.#isPressing(state, side));
    const opening = pressed && this.#opensPlainDoor(state, pressed);
    const stride: Command = { command_type: "stride", toward, gait: this.isRunning ? "run" : "walk", ms };
    return opening ? [opening, stride] : [stride];
  }

  async #botsCommand(state: GameState): Promise<Command[]> {
    if (this.#plan.length === 0 && state.mode !== "victory") {
      const { won, failure, commands } = await this.#core.planGame();
      this.#plan = won ? commands : [];
      if (this.#plan.length === 0) this.say(failure || "The bot has nothing left to do.", "refusal");
    }
    if (this.#plan.length === 0 && state.mode !== "victory") this.takeOver();
    return this.botSpeed.peek() === undefined ? [] : this.#plan.splice(0, 1);
  }

  async #send(commands: Command[]) {
    let refusal = "";
    for (const command of commands) {
      if (this.isHalted) return;
      const [result, report] = await this.#core.send([command, getState]);
      if (!result?.accepted) {
        refusal = result?.rejections[0]?.text ?? result?.error?.message ?? "";
        continue;
      }
      const state = report?.state as GameState;
      if (result.hint) this.#showHint(result.hint);
      this.#face(command, state);
      this.timeline.add(command.command_type, state, result.events);
      this.onCommand?.(command, result.events);
      return;
    }
    this.#plan = [];
    this.#show({ code: "studio.refusal", visibility: "player", time_ms: this.timeline.now, text: refusal });
  }

  #showHint(hint: Hint) {
    this.hint.value = hint;
    this.#show({ code: "studio.hint", visibility: "player", time_ms: this.timeline.now, text: `Hint: ${hint.text}` });
  }

  /** Turns the view to a monster that is struck or spoken to, and wherever the bot goes. */
  #face(command: Command, state: GameState) {
    const { command_type } = command;
    const monster_id = "monster_id" in command ? command.monster_id : undefined;
    const monsters = ["attack", "pay", "steal"].includes(command_type) ? (this.timeline.latest.monsters ?? []) : [];
    const monster = monsters.find((each) => (monster_id ? each.id === monster_id : each.in_reach));
    const from = this.isStepping ? squareOf(state) : { x: this.position.x - 0.5, y: this.position.y - 0.5 };
    if (monster && Math.hypot(monster.x - from.x, monster.y - from.y) > 0.6) {
      const heading = headingOf({ x: monster.x - from.x, y: monster.y - from.y });
      if (Math.abs(turnBetween(this.heading, heading)) > 0.5) this.turningTo = heading;
    } else if (this.botSpeed.peek() !== undefined && "direction" in command && command.direction) {
      this.turningTo = headingToward(command.direction);
    }
  }

  #isPressing(state: GameState, side: Side): boolean {
    const [here, way, size, { position }] = [squareOf(state), steps[side], this.stage.scene.square_mm, state];
    const along = ({ x, y }: Square) => x * way.x + y * way.y;
    const offset = { x: (position?.x_mm ?? 0) / size - here.x - 0.5, y: (position?.y_mm ?? 0) / size - here.y - 0.5 };
    return along(this.toward) > 0.7 && along(offset) > 0.3;
  }

  #opensPlainDoor(state: GameState, direction: Side): Command | undefined {
    const ahead = this.level.doorToward(squareOf(state), direction, state);
    return ahead && !ahead.sprite.locked && !ahead.door.open ? { command_type: "open_door", direction } : undefined;
  }

  #survey(state: GameState) {
    const [here, floor] = [squareOf(state), this.level.floor];
    const key = [this.shape, indexOf(floor, here), state.doors.filter((door) => door.open).length, !state.light].join();
    if (key === this.#surveyed || !state.position) return;
    this.#surveyed = key;
    for (const [number, x, y] of this.#visited)
      if (number === floor.number) survey(this.level, state, { x, y }, this.seen);
    this.#visited = this.#visited.filter(([number]) => number !== floor.number);
    survey(this.level, state, here, this.seen);
  }

  /** A game opens facing the most open way, and not a wall. */
  #longestView(state: GameState): number {
    const lengthOf = (side: Side) => {
      let length = 0;
      while (!this.level.hasWall(step(squareOf(state), side, length), side)) length++;
      return length;
    };
    return headingToward(sides.reduce((best, side) => (lengthOf(side) > lengthOf(best) ? side : best)));
  }
}

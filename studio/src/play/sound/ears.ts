import { squaresBetween, type Square } from "../../core/geometry";
import { has } from "../../core/scene";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import { headingOf } from "../game/sight";
import { cratesIn, squareOf, type GameEvent } from "../game/state";
import { drones, footstep, plateClick, soundOf, type Drone } from "./sounds";
import { Synthesizer } from "./synthesizer";

/** In squares. */
const earshot = 4;
/** In metres. */
const strideLength = 2.1;

let audio: { context: AudioContext; synthesizer: Synthesizer } | undefined;

/** A browser lets sound start only from a click, a tap or a key. */
export function wakeSound(): void {
  if (!settings.peek().sound) return;
  const context = audio?.context ?? new AudioContext();
  audio ??= { context, synthesizer: new Synthesizer(context) };
  if (context.state !== "running") void context.resume();
}

function synthesizer(): Synthesizer | undefined {
  return settings.peek().sound && audio?.context.state === "running" ? audio.synthesizer : undefined;
}

/** What the party hears, from where it stands. */
export class Ears {
  #steps = 0;
  #heard = "";
  #platesDown: number | undefined;

  constructor(readonly session: Session) {}

  /** A far mechanism is faint but never silent, since its sound is news. */
  hear(event: GameEvent): void {
    const { position, heading } = this.session;
    const { x = position.x - 0.5, y = position.y - 0.5 } = event;
    const toward = { x: x + 0.5 - position.x, y: y + 0.5 - position.y };
    const distance = Math.hypot(toward.x, toward.y);
    const pan = distance > 0.8 ? 0.8 * Math.sin(headingOf(toward) - heading) : 0;
    if (event.visibility === "player") synthesizer()?.play(soundOf(event), Math.max(0.4, 1 / (1 + distance / 8)), pan);
  }

  /** `walked` is in metres. */
  listen(walked: number, isPaused: boolean): void {
    const { level, timeline } = this.session;
    const here = squareOf(timeline.state);
    const ground = level.terrainAt(here);
    const steps = Math.floor(walked / strideLength);
    const isAfloat = has(ground, "slippery") || timeline.command === "leap";
    if (steps !== this.#steps && !isAfloat) synthesizer()?.play(footstep(steps, has(ground, "liquid")));
    this.#steps = steps;
    const weights = [here, ...cratesIn(timeline.state)];
    const platesDown = weights.filter((square) => level.spriteAt(square)?.symbol === "pressure_plate").length;
    if (platesDown !== (this.#platesDown ?? platesDown)) synthesizer()?.play(plateClick);
    this.#platesDown = platesDown;
    const isSilent = isPaused || !synthesizer();
    const key = [isSilent, level.floor.number, here.x, here.y, timeline.state.traps.map(({ phase }) => phase)].join();
    if (key !== this.#heard) this.#setDrones(isSilent ? {} : this.#dronesAt(here));
    this.#heard = key;
  }

  hush(): void {
    this.#setDrones({});
    this.#heard = "";
  }

  #setDrones(levels: Partial<Record<string, number>>) {
    for (const name of Object.keys(drones) as Drone[]) audio?.synthesizer.drone(name, levels[name] ?? 0);
  }

  #dronesAt(here: Square): Partial<Record<string, number>> {
    const { level, timeline } = this.session;
    const levels: Partial<Record<string, number>> = { dungeon: 1 };
    const hissing = new Set(timeline.state.traps.filter(({ phase }) => phase === "armed").map(({ thing }) => thing));
    for (const square of squaresBetween(
      { x: here.x - earshot, y: here.y - earshot },
      { x: here.x + earshot, y: here.y + earshot },
    )) {
      const sprite = level.spriteAt(square);
      const isGas = sprite && has(sprite, "fills_room") && hissing.has(sprite.thing);
      const nearness = Math.max(0, 1 - Math.hypot(square.x - here.x, square.y - here.y) / (earshot + 1));
      for (const name of [isGas && "gas", level.terrainAt(square)?.symbol, level.roomAt(square)?.air]) {
        if (name) levels[name] = Math.max(levels[name] ?? 0, nearness);
      }
    }
    return levels;
  }
}

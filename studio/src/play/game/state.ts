/** What the runtime answers, as docs/runtime.md describes it. */
import type { Command } from "lintel";
import type { Side, Square } from "../../core/geometry";

interface Placed extends Square {
  thing: number;
}

export type Lamp = "off" | "amber" | "green";

export interface Door extends Placed {
  door: number;
  side: Side | null;
  open: boolean;
  wedged: boolean;
  secret: boolean;
  discovered: boolean;
  unlocked: boolean;
  opened_by_party: boolean;
  held: boolean;
  shuts_at_ms: number | null;
  lamps: Lamp[];
}

export interface Trap extends Placed {
  phase: "armed" | "sprung" | "rising" | "full" | "falling" | "arming" | "spent";
  percent: number;
}

/** The dead have only the fields that are not optional, and `to_pick_up`. */
export interface Monster extends Placed {
  id: string;
  name: string;
  stance: "idle" | "alert" | "returning" | "asleep" | "dead";
  carries: string[];
  to_pick_up?: boolean;
  x_mm?: number;
  y_mm?: number;
  facing?: Side;
  hostile?: boolean;
  hit_points?: number;
  max_hit_points?: number;
  beatable?: boolean;
  in_reach?: boolean;
  price?: number | null;
  boss?: boolean;
  movement?: "walks" | "swims" | "flies";
  shape?: string;
  colour?: string;
}

export interface Puzzle extends Placed {
  room: number;
  kind: string;
  awake: boolean;
  solved: boolean;
  blocks: Square[];
  switches: (Square & { lit: boolean })[];
}

export interface Member {
  id: string;
  name: string;
  hit_points: number;
  max_hit_points: number;
  items: Record<string, number>;
}

export interface Gain {
  kind: "part" | "power" | "keys";
  id: string;
  label: string;
  count: number;
}

export interface Item {
  id: string;
  name: string;
  description: string;
  kind: string;
  effect: string;
  count: number;
  range: number;
  charges?: number;
  ready_at_ms?: number;
}

export interface Quest {
  name: string;
  status: "inactive" | "active" | "completed";
  objectives: { id: string; name: string; hidden: boolean; done: boolean }[];
}

export interface Tally {
  won_at_ms: number;
  deaths: number;
  par_ms: number;
  beat_par: boolean;
  cards: string[];
}

export type Spot = [floor: number, x: number, y: number];

export interface GameState {
  mode: "town" | "exploring" | "encounter" | "battle" | "game_over" | "victory";
  time_ms: number;
  location: { position?: [x: number, y: number]; facing?: Side };
  position: { floor: number; x_mm: number; y_mm: number } | null;
  flags: Record<string, unknown>;
  room: { number: number; name: string | null; light: number } | null;
  light: { radius_mm: number; fades_at_ms: number } | null;
  party: Member[];
  coins_gp: number;
  deaths: number;
  gains: Gain[];
  offer: { verb: string; text: string; command: Command } | null;
  lift_stops: (Square & { level_number: number })[];
  things: (Placed & { verb: string; done: boolean })[];
  doors: Door[];
  traps: Trap[];
  hazards: { name: string; percent: number; blocks_sight: boolean; safe: boolean }[];
  cleared: Spot[];
  dug: Spot[];
  visited?: Spot[];
  puzzles?: Puzzle[];
  monsters?: Monster[];
  items?: Item[];
  effects?: { name: string; ends_at_ms: number }[];
  allies?: { name: string; leaves_at_ms: number }[];
  god?: { name: string; favour: number } | null;
  quests?: Quest[];
  par_ms?: number | null;
  tally?: Tally | null;
}

export interface GameEvent extends Partial<Square> {
  code: string;
  visibility: string;
  time_ms: number;
  text?: string;
  door?: number;
  monster_id?: string;
  character_id?: string;
  kind?: string;
  amount?: number;
  damage_type?: string;
  done?: number;
  total?: number;
  seconds_left?: number;
  on_plate?: boolean;
}

export interface Hint extends Partial<Square> {
  status: "won" | "winnable" | "lost" | "undecided";
  text: string;
  floor?: number;
  path?: [x: number, y: number][];
}

/** "door.opened" for "exploration.door.opened". */
export function nameOf(event: GameEvent): string {
  return event.code.slice(event.code.indexOf(".") + 1);
}

export function squareOf({ location }: GameState): Square {
  const [x, y] = location.position ?? [0, 0];
  return { x, y };
}

export function isAfoot({ mode }: GameState): boolean {
  return mode === "exploring" || mode === "encounter" || mode === "battle";
}

export function isHidden(door: Door): boolean {
  return door.secret && !door.discovered;
}

export function puzzleHere({ puzzles, room }: GameState): Puzzle | undefined {
  return puzzles?.find((puzzle) => puzzle.room === room?.number);
}

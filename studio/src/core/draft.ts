/** The dungeon as its author wrote it, from src/backend/draft.cpp. An edit makes a new one. */
import type { Json } from "lintel";
import type { Side, Size, Square } from "./geometry";

export type Fields = Record<string, Json>;

export function isTable(value: Json | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export interface Thing extends Square {
  piece: string;
  side?: Side;
  fields: Fields;
  props?: Fields;
  glyph?: string;
}

export interface RoomContent {
  at?: [x: number, y: number];
  rects?: [x: number, y: number, width: number, height: number][];
  [field: string]: Json | undefined;
}

export interface DraftFloor extends Size {
  name: string;
  /** For each square in reading order: `#` rock, `.` floor or `,` corridor. */
  shapes: string;
  /** A digit for each square, or empty on a level floor. */
  heights: string;
  /** For each square: 0, or a number in `terrains`, from 1. */
  terrain: number[];
  terrains: Thing[];
  things: Thing[];
  rooms: RoomContent[];
  /** Where its first square lies on the drawing board. It moves as the floor grows north or west. */
  origin?: Square;
}

export interface Draft {
  header: Fields;
  definitions: Thing[];
  floors: DraftFloor[];
}

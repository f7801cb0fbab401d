/** What a dungeon looks like, from src/backend/scenery.cpp. It holds no rules. */
import type { Trait } from "./catalog";
import { indexOf, type Place, type Side, type Size, type Square } from "./geometry";

export interface Badge {
  label: string;
  colour: string;
}

export interface Look {
  symbol: string;
  glyph: string;
  legend: string;
  note: string;
  tell: string;
  hidden: boolean;
  locked: boolean;
  stands_open: boolean;
  traits: Trait[];
  badges: Badge[];
  /** A door's line of passage, or the side that it opens from; a gun's line of fire. */
  facing?: Side;
  leads_to?: Place;
}

export interface Sprite extends Look, Square {
  side?: Side;
  is_door: boolean;
  /** An index into its floor's things. */
  thing: number;
  /** At a step of a route: it has been used, or stands open. */
  isFaded?: boolean;
}

export interface Room {
  number: number;
  name: string;
  description: string;
  light: number;
  air: string;
  bounds: [x: number, y: number, width: number, height: number];
}

export interface SceneFloor extends Size {
  number: number;
  name: string;
  /** For each square in reading order: a digit, or `#` for rock. */
  heights: string;
  /** The edges that are too steep to walk over, each from both of its squares. */
  cliffs: [x: number, y: number, side: Side][];
  /** For each square: 0, or a number in `terrains`, from 1. */
  terrain: number[];
  /** For each square: 0, or a number in `rooms`, from 1. */
  room: number[];
  terrains: Look[];
  sprites: Sprite[];
  rooms: Room[];
  /** That of the draft's floor that it was made from. */
  origin?: Square;
}

export interface Palette {
  rock?: string;
  floor?: string;
  liquid?: string;
  accent?: string;
}

export interface Scene {
  name: string;
  description: string;
  theme: string;
  palette: Palette;
  square_mm: number;
  start: Place;
  floors: SceneFloor[];
}

/** One stroke of a map symbol, which is 100 wide and centred on the origin. */
export interface FigureShape {
  path: string;
  fill: string;
  stroke: string;
  width: number;
}

/** Asks a piece of the catalog, a sprite or a terrain. */
export function has(subject: { traits: Trait[] } | undefined, ...anyOf: Trait[]): boolean {
  return anyOf.some((trait) => subject?.traits.includes(trait));
}

export function isOpen(floor: SceneFloor, square: Square): boolean {
  return (floor.heights[indexOf(floor, square)] ?? "#") !== "#";
}

export function heightAt(floor: SceneFloor, square: Square): number {
  return Number(floor.heights[indexOf(floor, square)]) || 0;
}

export function terrainAt(floor: SceneFloor, square: Square): Look | undefined {
  return floor.terrains[(floor.terrain[indexOf(floor, square)] ?? 0) - 1];
}

export function roomAt(floor: SceneFloor, square: Square): Room | undefined {
  return floor.rooms[(floor.room[indexOf(floor, square)] ?? 0) - 1];
}

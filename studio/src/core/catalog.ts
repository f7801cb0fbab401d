/** The pieces and the generator's settings, as the core declares them. */
import type { Json } from "lintel";
import type { Trait } from "../schemas/trait";

export interface Field {
  name: string;
  type:
    | "boolean"
    | "integer"
    | "text"
    | "choice"
    | "name"
    | "names"
    | "id"
    | "part"
    | "parts"
    | "place"
    | "item"
    | "data"
    | "label"
    | "places"
    | "condition"
    | "effects"
    | "cost"
    | "range"
    | "widths"
    | "things";
  summary: string;
  required?: boolean;
  default?: Json;
  least?: number;
  most?: number;
  choices?: string[];
}

/** What a piece declares about itself. src/base/trait.hpp says what each means. */
export type { Trait };

export interface Piece {
  name: string;
  summary: string;
  layer: "square" | "terrain" | "mark" | "edge" | "square_or_edge" | "dungeon";
  traits: Trait[];
  fields: Field[];
}

export interface Setting {
  name: string;
  summary: string;
  is_rate: boolean;
  least: number;
  most: number;
  /** Its type is the setting's. */
  default: number | string | boolean;
}

/** As a deck's `[settings]` has them. */
export type Settings = Record<string, number | string | boolean | string[]>;

export interface Catalog {
  pieces: Piece[];
  settings: Setting[];
}

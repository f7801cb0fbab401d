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
  default: number;
}

export interface Catalog {
  pieces: Piece[];
  settings: Setting[];
}

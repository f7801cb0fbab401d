import { Color } from "three";
import type { Scene } from "../../core/scene";
import { paint, type Paint } from "./model";
import { patterns, type Pattern } from "./textures";

interface Style {
  wall: Pattern;
  paving: Pattern;
  /** For a theme that has no palette. */
  colours: { rock: string; floor: string; liquid: string; accent: string };
  flame: string;
  ambient: string;
  /** What grows in the joints. It glows if its paint does. */
  growth: Paint;
  overgrown: number;
  gloss: number;
  /** What drifts in the air, and how fast it rises in metres a second. */
  motes: { paint: Paint; rise: number; size: number };
}

const styles = {
  crypt: {
    wall: patterns.ashlar,
    paving: patterns.flags,
    colours: { rock: "#6b655f", floor: "#b9b1a3", liquid: "#35607c", accent: "#c9a24a" },
    flame: "#ffc888",
    ambient: "#8fb0cc",
    growth: paint("#3d4030"),
    overgrown: 0.3,
    gloss: 0.12,
    motes: { paint: paint("#a08c6c", 0.5), rise: -0.04, size: 0.014 },
  },
  fire: {
    wall: patterns.basalt,
    paving: patterns.cobbles,
    colours: { rock: "#4a3732", floor: "#9c7a66", liquid: "#35505c", accent: "#ffb43c" },
    flame: "#ffb878",
    ambient: "#94a0c4",
    growth: paint("#ff4a0c", 1),
    overgrown: 0.24,
    gloss: 0.2,
    motes: { paint: paint("#ff8a30", 2), rise: 0.5, size: 0.02 },
  },
  ice: {
    wall: patterns.slabs,
    paving: patterns.tiles,
    colours: { rock: "#6f95b8", floor: "#d8e8f0", liquid: "#4f9cc8", accent: "#9fe3ff" },
    flame: "#cdeaff",
    ambient: "#8fa4d8",
    growth: paint("#b4cbdd"),
    overgrown: 0.42,
    gloss: 0.7,
    motes: { paint: paint("#dcefff", 0.9), rise: -0.45, size: 0.022 },
  },
  water: {
    wall: patterns.brick,
    paving: patterns.tiles,
    colours: { rock: "#4d6d6a", floor: "#9db8ad", liquid: "#2b7fa3", accent: "#6fe0cf" },
    flame: "#ffd9a0",
    ambient: "#7cc4d4",
    growth: paint("#1f4a3c"),
    overgrown: 0.55,
    gloss: 0.6,
    motes: { paint: paint("#9fdcec", 0.7), rise: -3.5, size: 0.013 },
  },
  grove: {
    wall: patterns.rubble,
    paving: patterns.flags,
    colours: { rock: "#666456", floor: "#a9b084", liquid: "#35655c", accent: "#e6d873" },
    flame: "#ffd9a4",
    ambient: "#a4cdb4",
    growth: paint("#40582a"),
    overgrown: 0.6,
    gloss: 0.1,
    motes: { paint: paint("#d8ff70", 1.6), rise: 0.08, size: 0.022 },
  },
} satisfies Record<string, Style>;

export interface Theme extends Style {
  name: keyof typeof styles;
  rock: Paint;
  ground: Paint;
  /** For frames, kerbs and carving. */
  trim: Paint;
  water: Paint;
  accent: string;
}

/** A palette is chosen for maps, where rock is nearly black. Only its hues are kept. */
function toned(colour: string, luminance: number, saturation: number): Paint {
  const { r, g, b } = new Color(colour);
  const own = Math.max(0.2126 * r + 0.7152 * g + 0.0722 * b, 0.001);
  const channel = (value: number) => luminance * (1 + (Math.min(value / own, 3) - 1) * saturation);
  return [channel(r), channel(g), channel(b), 0];
}

/** A theme of the user's own has the crypt's masonry, in its own colours. */
export function themeOf({ theme, palette }: Scene): Theme {
  const name = Object.hasOwn(styles, theme) ? (theme as Theme["name"]) : "crypt";
  const style = styles[name];
  const { rock, floor, liquid, accent } = { ...style.colours, ...palette };
  const brightness = name === "fire" ? 0.55 : name === "ice" ? 1.15 : 1;
  return {
    ...style,
    name,
    rock: toned(rock, 0.22 * brightness, 0.7),
    ground: toned(floor, 0.19 * brightness, 0.7),
    trim: toned(floor, 0.25 * brightness, 0.6),
    // In these two the palette's liquid is magma or acid.
    water: toned(name === "fire" || name === "grove" ? style.colours.liquid : liquid, 0.07, 1),
    accent,
  };
}

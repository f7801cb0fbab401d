/** The palette's pieces. A piece of the catalog that is not named here is offered under "More". */
import type { Field } from "../core/catalog";
import type { Draft, Fields, Thing } from "../core/draft";
import { known, pieceNamed } from "../core/knowledge";
import { sides } from "../core/geometry";
import { has } from "../core/scene";
import { inWords } from "../ui/words";
import { allParts, everyThing, freshLetter, freshName, needsOf, takenNames } from "./names";
import { is } from "./things";

/** A piece, with the fields that it starts with. */
export interface Stamp {
  label: string;
  piece: string;
  figure: string;
  fields: Fields;
  /** It goes on the nearest edge. */
  onEdge?: boolean;
  /** Wiring starts as soon as it is placed. */
  wantsWire?: boolean;
  /** The variables that its fields name. They are declared if the dungeon lacks them. */
  state?: Fields;
  /** Of its figure: quarters, clockwise. */
  turns?: number;
}

function stamp(piece: string, fields: Fields = {}, more: Partial<Stamp> = {}): Stamp {
  return { label: inWords(piece), piece, figure: piece, fields, ...more };
}

const door = (label: string, figure: string, fields: Fields, more: Partial<Stamp> = {}) =>
  stamp("door", fields, { label, figure, ...more });
const fixture = (shape: string) => stamp("fixture", { shape }, { label: inWords(shape), figure: shape });

const crystal = { state: { crystal: false } };

const groups: Record<string, Stamp[]> = {
  Ways: [
    stamp("start"),
    stamp("goal"),
    stamp("stairs_down"),
    stamp("stairs_up"),
    stamp("chute", {}, { wantsWire: true }),
    stamp("lift", { line: "lift" }),
    stamp("teleporter", {}, { wantsWire: true }),
  ],
  Doors: [
    stamp("door"),
    door("Locked door", "door_locked", { needs: "" }),
    door("Small-key door", "door_small", { spends: "small" }),
    door("Timed door", "door_timed", { closes_after: 10 }, { wantsWire: true }),
    door("Needs-all door", "door_all", { needs_all: [] }, { wantsWire: true }),
    door("One-way door", "door_one_way", { opens_from: "east" }),
    door("Toll door", "door_toll", { costs: { bombs: 1 } }, { state: { bombs: { start: 1, most: 10 } } }),
    door("Secret door", "door_secret", { secret: true }),
    door("Thin door", "door", {}, { onEdge: true }),
  ],
  "Keys and finds": [
    stamp("key"),
    stamp("small_key"),
    stamp("lever"),
    stamp("word", { text: "Open" }),
    stamp("tool", { grants: "shovel" }),
    stamp("fountain", { grants: "swim" }),
    stamp("chest", { gold: 10 }),
    stamp("rest_station"),
  ],
  Mechanisms: [
    stamp("control"),
    stamp("trigger"),
    stamp("pressure_plate"),
    stamp("crate"),
    stamp("control", { name: "crystal switch", does: "cycle crystal" }, { label: "Crystal switch", ...crystal }),
    stamp(
      "fixture",
      { shape: "pillar", present_while: "crystal" },
      { label: "Rising block", figure: "pillar", ...crystal },
    ),
    stamp(
      "fixture",
      { shape: "pillar", present_while: "not crystal" },
      { label: "Sinking block", figure: "pillar", ...crystal },
    ),
    stamp("lever", { name: "eye switch", verb: "Shoot", ranged: { squares: 8 } }, { label: "Eye switch" }),
  ],
  Dangers: [
    stamp("monster", { kind: "goblin" }),
    stamp("spikes"),
    stamp("bolt_gun"),
    stamp("gas_trap"),
    stamp("vent", { gas: "smoke" }),
    stamp("dark"),
  ],
  Ground: [
    stamp("water"),
    stamp("acid"),
    stamp("magma"),
    stamp("rubble"),
    stamp("ground", { name: "bramble", crossed_with: ["sickle"] }, { label: "Obstacle" }),
    stamp("ground", { name: "pit" }, { label: "Pit", figure: "pit" }),
    stamp("ice"),
    ...sides.map((toward, turns) => stamp("one_way", { toward }, { label: `One way ${toward}`, turns })),
    stamp("wall", {}, { label: "Thin wall", onEdge: true }),
  ],
  Puzzles: [stamp("puzzle", { kind: "blocks" }), stamp("block"), stamp("plate"), stamp("switch")],
  Furniture: ["pillar", "statue", "torch", "altar"].map(fixture),
};

/** An area of a graph holds only what needs no square. */
export function stampGroups(isGraph: boolean): [title: string, stamps: Stamp[]][] {
  const named = new Set(
    Object.values(groups)
      .flat()
      .map(({ piece }) => piece),
  );
  const others = known.catalog.pieces.filter(
    (piece) => piece.layer !== "dungeon" && !named.has(piece.name) && !has(piece, "imported"),
  );
  const more = others.map(({ name, layer }) => stamp(name, {}, { onEdge: layer === "edge" }));
  const fits = (each: Stamp) => !isGraph || (is(each, "squareless") && !each.fields.ranged);
  return Object.entries({ ...groups, More: more })
    .map(([title, stamps]): [string, Stamp[]] => [title, stamps.filter(fits)])
    .filter(([, stamps]) => stamps.length > 0);
}

/** The thing is what the stamp makes, though its fields may have been changed since. */
export function isMadeBy(thing: Thing, { piece, fields }: Stamp): boolean {
  if (thing.piece !== piece) return false;
  if (!is(thing, "lock")) return !fields.name || "name" in thing.fields;
  const names = Object.keys(fields);
  if (names.length > 0) return names.every((name) => name in thing.fields);
  // A plain door may have an id, a name and a description.
  const isPlain = ({ name, type }: Field) => type === "text" || type === "label" || !(name in thing.fields);
  return pieceNamed(piece)?.fields.every(isPlain) ?? false;
}

/** Adds the names that must differ each time. A key and a locked door each take up one that lacks the other. */
export function fieldsFor({ piece, fields }: Pick<Stamp, "piece" | "fields">, draft: Draft): Fields {
  const things = everyThing(draft);
  const [parts, needed] = [allParts(draft), things.flatMap(needsOf)];
  const taken = [...takenNames(draft), ...needed];
  if (fields.needs === "") {
    const spare = things.find((thing) => is(thing, "key") && !needed.some((part) => part === thing.fields.id));
    return { needs: spare?.fields.id ?? freshLetter(taken) };
  }
  if (!pieceNamed(piece)?.fields.some(({ type, required }) => (type === "id" || type === "label") && required))
    return fields;
  if (!is({ piece }, "key")) return { id: freshName(piece, taken), ...fields };
  return { id: needed.find((part) => part.length === 1 && !parts.includes(part)) ?? freshLetter(taken), ...fields };
}

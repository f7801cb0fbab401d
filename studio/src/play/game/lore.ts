/** What the panels need from the sheet itself. */
import type { Piece } from "../../core/catalog";
import { isTable, type Draft, type Fields, type Thing } from "../../core/draft";
import { known, pieceNamed } from "../../core/knowledge";
import { namesUsedIn } from "../../core/language";
import { has } from "../../core/scene";

export interface Lore {
  /** The text of each inscription, by its id. */
  words: Map<string, string>;
  /** The piece that each part is, by its id. */
  pieces: Map<string, Piece | undefined>;
  /** The story flags that something waits for. */
  flags: Set<string>;
  /** An adventure's dungeons: the name of each, by its id. */
  dungeons: Map<string, string>;
  canRespawn: boolean;
}

export function loreOf(draft: Draft): Lore {
  const canRespawn = isTable(draft.header.settings) && "respawn" in draft.header.settings;
  const lore: Lore = { words: new Map(), pieces: new Map(), flags: new Set(), dungeons: new Map(), canRespawn };
  const key = known.catalog.pieces.find((piece) => has(piece, "key"));
  const note = (piece: Piece | undefined, fields: Fields) => {
    const { id, text, dungeon_id, dungeon_name, carries, needs, needs_any, needs_all } = fields;
    if (typeof id === "string") lore.pieces.set(id, piece);
    if (has(piece, "password") && typeof id === "string" && typeof text === "string") lore.words.set(id, text);
    if (piece?.layer === "dungeon" && typeof dungeon_id === "string") {
      lore.dungeons.set(dungeon_id, typeof dungeon_name === "string" && dungeon_name ? dungeon_name : dungeon_id);
    }
    const conditions = (piece?.fields ?? []).filter(({ type }) => type === "condition");
    for (const part of [
      needs,
      needs_any,
      needs_all,
      ...conditions.map(({ name }) => namesUsedIn(fields[name])),
    ].flat()) {
      if (typeof part === "string" && part.startsWith("flag:")) lore.flags.add(part.slice("flag:".length));
    }
    for (const item of [carries].flat()) {
      if (typeof item === "string") lore.pieces.set(item, key);
      else if (isTable(item) && typeof item.piece === "string") note(pieceNamed(item.piece), item);
    }
  };
  const things: Thing[] = [
    ...draft.definitions,
    ...draft.floors.flatMap((floor) => [...floor.things, ...floor.terrains]),
  ];
  for (const { piece, fields } of things) note(pieceNamed(piece), fields);
  return lore;
}

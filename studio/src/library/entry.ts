/** What the library holds. These types are also the format of the store and of a backup. */
import type { Settings } from "../core/catalog";
import type { Command } from "../core/wire";

export interface DeckContent {
  /** Built-in cards, by their references. */
  references: string[];
  /** The text of every other card, by its path. */
  files: Record<string, string>;
  settings: Settings;
}

/** A game is a save, which is stored apart because it is large, and the commands that have followed it. */
export interface GameContent {
  /** It is the same in every save of one game, so that the game pays its cards once. */
  game: string;
  /** The id of its dungeon, and the fingerprint of the sheet that it began with. */
  dungeon: string;
  sheet: string;
  /** The fingerprint of the save. */
  checkpoint: string;
  commands: Command[];
  /** A saved game never changes: playing on from it starts another entry. */
  status: "playing" | "saved" | "won";
  /** In game time. */
  playedMs: number;
  /** The squares seen on the party's floor, for its picture. */
  explored: [x: number, y: number, length: number][];
}

/** The cards that some games won, with the fields of a collection's file. */
export interface Winnings {
  games: string[];
  holding: { card: string; count: number; text?: string }[];
}

export interface Contents {
  dungeon: { text: string };
  deck: DeckContent;
  card: { text: string };
  game: GameContent;
  collection: { wins: Winnings[] };
}

export type Kind = keyof Contents;

interface Labels {
  id: string;
  name: string;
  /** Every change gets a new one, at random, so two tabs never make the same. */
  revision: string;
  /** When its content last changed, as `Date.now()` gave it. */
  changed: number;
  isDeleted?: boolean;
  /** The name in a dungeon's sheet. When that changes, the entry is renamed. */
  title?: string;
  /** Where it came from, such as "Seed Mossy". */
  origin?: string;
}

export type Entry<Of extends Kind = Kind> = { [Each in Of]: Labels & { kind: Each; content: Contents[Each] } }[Of];

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36).padStart(7, "0")).join("");
}

/** FNV-1a, to tell one text from another. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}

export function newEntry<Of extends Kind>(
  kind: Of,
  name: string,
  content: Contents[Of],
  labels: Partial<Labels> = {},
): Entry<Of> {
  return { id: randomId(), kind, name, revision: randomId(), changed: Date.now(), content, ...labels };
}

export function haveSameContent(one: Entry, other: Entry): boolean {
  return one.content === other.content || JSON.stringify(one.content) === JSON.stringify(other.content);
}

/**
 * Joins two revisions that were each made from `base`. If both changed the content, `mine` becomes an entry of its
 * own, with a new id. An edit outweighs a deletion.
 */
export function reconcile(base: Entry | undefined, mine: Entry, theirs: Entry): Entry {
  if (base?.revision === theirs.revision) return mine;
  const isEdited = (entry: Entry) => !base || !haveSameContent(base, entry);
  if (isEdited(mine) && isEdited(theirs) && !haveSameContent(mine, theirs)) {
    const name = mine.name === theirs.name ? `${mine.name} (conflicted copy)` : mine.name;
    return { ...mine, id: randomId(), name };
  }
  const newer = <Key extends keyof Labels>(key: Key) => (base && mine[key] !== base[key] ? mine : theirs)[key];
  const edited = isEdited(mine) ? mine : theirs;
  return {
    ...edited,
    name: newer("name"),
    title: newer("title"),
    isDeleted: [mine, theirs].some(isEdited) ? edited.isDeleted : newer("isDeleted"),
    revision: randomId(),
  };
}

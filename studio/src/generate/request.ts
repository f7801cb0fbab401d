/** What is asked of the generator, and how that is put to the core. */
import type { Diagnostic, GenerateOptions } from "lintel";
import type { Settings } from "../core/catalog";
import { core } from "../core/client";
import type { Draft } from "../core/draft";
import type { Review } from "../core/service";
import { listed } from "../library/store";
import { builtInFiles, decks, filesOf } from "./decks";

export interface Request {
  /** The id of one of the user's decks, or empty for the built-in one. */
  deck: string;
  seed: string;
  floors: number;
  size: string;
  layout: string;
  theme: string;
  set: Settings;
  /** The id of a graph in the library, which is laid out in place of a mission from the deck. */
  graph?: string;
  /** The mission cards that are left out, by their references. */
  unwanted?: string[];
  /** The rooms that were then dealt again, in order. */
  rerolls?: Reroll[];
}

export interface Reroll {
  /** As `--reroll` takes it. */
  room: string;
  seed: string;
}

export interface Deal extends Review {
  draft?: Draft;
  /** A graph sheet, whose areas have the ids of the rooms. */
  mission?: Draft;
  warnings: Diagnostic[];
}

/** Whether it is a graph sheet or a DOT file. */
export const isGraph = (text: string) =>
  /^\s*(\[\[\s*area\s*]]|area\s*=\s*\[|(strict\s+)?(di)?graph\b[^=\n]*\{)/m.test(text);

export const graphs = () => listed("dungeon").filter(({ content }) => isGraph(content.text));

export const graphOf = (request: Request) => graphs().find(({ id }) => id === request.graph);
export const deckOf = (request: Request) => decks.value.find(({ id }) => id === request.deck);

async function cardsFor(request: Request): Promise<GenerateOptions> {
  const [deck, unwanted] = [deckOf(request), request.unwanted ?? []];
  if (deck) return filesOf(deck, unwanted);
  return unwanted.length > 0 ? builtInFiles(unwanted) : {};
}

/** The sheet records the settings. */
export async function rerolled(request: Request, sheet: string, { room, seed }: Reroll) {
  return core.generate({ ...(await cardsFor(request)), seed, base: sheet, reroll: room });
}

export async function dealFor(request: Request): Promise<Deal> {
  const { seed, floors, size, layout, theme, rerolls = [] } = request;
  const base = graphOf(request)?.content.text;
  const set = Object.fromEntries(Object.entries(request.set).map(([name, value]) => [name, String(value)]));
  const options = { ...(await cardsFor(request)), seed, theme, set, ...(base ? { base } : { floors, size, layout }) };
  const first = await core.generate(options);
  let last = first;
  for (const reroll of rerolls) last = await rerolled(request, last.text, reroll);
  const mission = await core.readDraft((await core.generate({ ...options, mission: true })).text);
  // A reroll reads the deck again, and so repeats its warnings.
  const warnings = new Map([...first.warnings, ...last.warnings].map((each) => [`${each.file} ${each.message}`, each]));
  return {
    ...(await core.review(last.text)),
    draft: await core.readDraft(last.text),
    mission,
    warnings: [...warnings.values()],
  };
}

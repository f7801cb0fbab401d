/** All that the page asks of the core. This runs in the worker. */
import {
  LintelError,
  type Diagnostic,
  type DraftOptions,
  type Dungeon,
  type ExportOptions,
  type Fix,
  type Format,
  type Game,
  type GameOptions,
  type GenerateOptions,
  type Json,
  type Lintel,
  type Report,
} from "lintel";
import { call } from "lintel/unstable";
import type { Winnings } from "../library/entry";
import type { Card, DeckSummary } from "./cards";
import type { Catalog } from "./catalog";
import type { Draft, Fields } from "./draft";
import type { RouteStep, Situation } from "./route";
import type { FigureShape, Scene } from "./scene";
import type { Command, Result } from "./wire";

export interface Proof extends Omit<Report, "text"> {
  walkthrough: RouteStep[];
  counterexample: RouteStep[];
  /** How the dungeon stands before the first step, unless it breaks a rule. */
  opening?: Situation;
  /** What the verdict counts on, as a sentence. Empty if that is nothing. */
  counts_on?: string;
  needs_fight?: boolean;
}

/** A fix, with its dungeon as the map would show it. */
export interface Preview extends Fix {
  scene: Scene;
  draft: Draft;
}

/** What the core makes of a sheet. Only one that cannot be read, or a mission graph, has no scene. */
export interface Review {
  text: string;
  proof: Proof;
  scene?: Scene;
}

/** A sheet's text, changed in place to hold a draft. */
export interface Writing {
  text: string;
  /** The draft, if the core had to change it to keep its rooms' notes and its stairs as they were. */
  mended?: Draft;
  notes: string[];
}

/** A game's dungeon. The `thing` of its events and its state counts in this scene and this draft. */
export interface Stage {
  sheet: string;
  scene: Scene;
  draft: Draft;
}

interface Reading {
  format: string;
  text: string;
  has_squares: boolean;
  whole: boolean;
  diagnostics: Diagnostic[];
}

function unreadable(error: LintelError): Proof {
  const fault: Diagnostic = { code: "file.unreadable", severity: "error", message: error.message };
  const diagnostics = error.diagnostics.length > 0 ? error.diagnostics : [fault];
  return { verdict: "invalid", diagnostics, walkthrough: [], counterexample: [], assumes: [], stats: { states: 0 } };
}

function using<Result>(dungeon: Dungeon, use: (dungeon: Dungeon) => Result): Result {
  try {
    return use(dungeon);
  } finally {
    dungeon.free();
  }
}

export function createService(lintel: Lintel) {
  let game: Game | undefined;

  const ask = (name: string, dungeon: Dungeon, parameters = {}) => call(lintel, name, parameters, { dungeon });

  /** The last sheet that was read. The next question is most often about the same one. */
  let held: { text: string; dungeon: Dungeon } | undefined;

  function askAbout(text: string, name: string, parameters = {}) {
    if (held?.text !== text) {
      const dungeon = lintel.read(text);
      held?.dungeon.free();
      held = { text, dungeon };
    }
    return ask(name, held.dungeon, parameters);
  }

  function prove(text: string, budget?: number): Proof {
    try {
      return askAbout(text, "examine", { budget }) as Proof;
    } catch (error) {
      if (error instanceof LintelError) return unreadable(error);
      throw error;
    }
  }

  /** Nothing for a mission graph, or a text that cannot be read. */
  function unlessRefused<Result>(answer: () => Result): Result | undefined {
    try {
      return answer();
    } catch (error) {
      if (error instanceof LintelError) return undefined;
      throw error;
    }
  }

  const draw = (text: string) => unlessRefused(() => askAbout(text, "scene") as Scene);

  const review = (text: string): Review => ({ text, proof: prove(text), scene: draw(text) });

  const previewOf = (fix: Fix): Preview =>
    using(lintel.read(fix.sheet), (dungeon) => ({
      ...fix,
      scene: ask("scene", dungeon) as Scene,
      draft: ask("draft", dungeon) as Draft,
    }));

  function adopt(next: Game): Stage {
    game?.free();
    game = next;
    const sheet = call(lintel, "sheet_of_game", {}, { game }) as string;
    return using(lintel.read(sheet), (dungeon) => ({
      sheet,
      scene: ask("scene", dungeon) as Scene,
      draft: ask("draft", dungeon) as Draft,
    }));
  }

  function playing(): Game {
    if (!game) throw new LintelError("No game is under way.");
    return game;
  }

  function sceneOf(text: string): Scene | undefined {
    try {
      return using(lintel.read(text), (dungeon) => ask("scene", dungeon) as Scene);
    } catch (error) {
      if (error instanceof LintelError) return undefined;
      throw error;
    }
  }

  function resume(save: string, commands: Command[]): Game {
    const resumed = lintel.resume(save);
    for (const command of commands) resumed.send({ ...command });
    return resumed;
  }

  const parseFile = (text: string) => call(lintel, "parse_file", { text }) as Fields;

  /** From the core's own writing of a collection, in which every field is spelt out. */
  function winningsFrom(collection: unknown): Winnings {
    const { games = [], holding = [] } = parseFile((collection as { text: string }).text) as Partial<Winnings>;
    return { games, holding };
  }

  return {
    catalog: () => call(lintel, "catalog") as Catalog,
    figures: (names: string[]) => call(lintel, "figures", { names }) as Record<string, FigureShape[] | null>,
    parseValue: (text: string) => call(lintel, "parse_value", { text }) as Json,
    printValue: (value: Json) => call(lintel, "print_value", { value }) as string,
    parseFile,
    printFile: (table: Record<string, Json>) => call(lintel, "print_file", { table }) as string,

    prove,
    draw,
    fix: (text: string) =>
      unlessRefused(() => using(lintel.read(text), (dungeon) => dungeon.fix()).map(previewOf)) ?? [],
    review,
    /** Nothing if a draft would lose part of the text. */
    readDraft: (text: string) =>
      unlessRefused(() =>
        (askAbout(text, "reading") as Reading).whole ? (askAbout(text, "draft") as Draft) : undefined,
      ),
    writeDraft: (base: string, draft: Draft) => askAbout(base, "write_draft", { draft }) as Writing,
    /** The same dungeon without its author's comments, for players. */
    freshSheet: (text: string) => askAbout(text, "fresh_sheet") as string,

    titleOf: (text: string) => sceneOf(text)?.name ?? "",
    floorOf: (text: string, number: number) => {
      const floors = sceneOf(text)?.floors;
      return floors?.[number - 1] ?? floors?.[0];
    },
    isGraph: (text: string) => using(lintel.read(text), (dungeon) => !(ask("reading", dungeon) as Reading).has_squares),

    /** A file of any format as text to edit: a sheet or a mission graph as it is, and all else as a sheet. */
    open: (content: string | Uint8Array) =>
      using(lintel.read(content), (dungeon) => {
        const { format, text, has_squares, diagnostics } = ask("reading", dungeon) as Reading;
        const asItIs = format === "sheet" || !has_squares;
        return asItIs ? { text, notes: [] } : { text: dungeon.export("sheet").text, notes: diagnostics };
      }),
    /** An editor's project as a sheet, or what is wrong with its mapping. */
    import(project: DraftOptions, mapping: string): { text: string; notes: Diagnostic[] } | { faults: Diagnostic[] } {
      try {
        return call(lintel, "import", { project, mapping }) as { text: string; notes: Diagnostic[] };
      } catch (error) {
        const faults =
          error instanceof LintelError ? error.diagnostics.filter(({ severity }) => severity === "error") : [];
        if (faults.some(({ code, file }) => file !== undefined || /^mapping\.|^import\.(side|relay)/.test(code)))
          return { faults };
        throw error;
      }
    },
    draftMapping: (project: DraftOptions) => lintel.draftMapping(project).text,
    export: (text: string, format: Format, options: ExportOptions) =>
      using(lintel.read(text), (dungeon) => dungeon.export(format, options)),

    generate: (options: GenerateOptions) =>
      using(lintel.generate(options), (dungeon) => ({
        text: (ask("reading", dungeon) as Reading).text,
        warnings: dungeon.warnings,
      })),
    builtInCards: () => call(lintel, "cards") as { cards: Card[]; starter: string[] },
    summarizeDeck: (deck: string, files: Record<string, string>) =>
      call(lintel, "deck", { deck, files }) as DeckSummary,
    /** `uses` lists those of the `files` that it names. */
    readCard: (text: string, path = "", files: Record<string, string> = {}) =>
      call(lintel, "card", { text, path, files }) as Card & { uses: string[] },
    winningsIn: (text: string) => winningsFrom(call(lintel, "collection", { text })),
    /** The cards among a game's rewards. */
    winningsOf: (game: string, rewards: string[], sheet: string) =>
      using(lintel.read(sheet), (dungeon) => winningsFrom(ask("collection", dungeon, { game, rewards }))),
    printCollection: (winnings: Winnings) => {
      const text = call(lintel, "print_file", { table: winnings });
      return (call(lintel, "collection", { text }) as { text: string }).text;
    },

    startGame: (text: string, options: GameOptions) =>
      adopt(using(lintel.read(text), (dungeon) => dungeon.play(options))),
    resumeGame: (save: string, commands: Command[]) => adopt(resume(save, commands)),
    /** Where some commands take a save. The game in hand does not move. */
    replay: (save: string, commands: Command[]) => {
      const copy = resume(save, commands);
      try {
        const title = sceneOf(call(lintel, "sheet_of_game", {}, { game: copy }) as string)?.name ?? "";
        const playedMs = Number(copy.send({ command_type: "get_state" }).state?.time_ms);
        return { save: copy.save(), title, playedMs };
      } finally {
        copy.free();
      }
    },
    send: (commands: Command[]): Result[] => commands.map((command) => playing().send({ ...command }) as Result),
    saveGame: () => playing().save(),
    /** What the bot would do from here. The game itself does not move. */
    planGame: () => {
      const copy = lintel.resume(playing().save());
      try {
        return call(lintel, "solve", {}, { game: copy }) as { won: boolean; failure: string; commands: Command[] };
      } finally {
        copy.free();
      }
    },
  };
}

export type Service = ReturnType<typeof createService>;

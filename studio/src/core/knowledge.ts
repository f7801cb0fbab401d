/** What the core declares, fetched once before anything is drawn. */
import type { Card } from "./cards";
import type { Catalog, Piece } from "./catalog";
import { core } from "./client";
import type { FigureShape } from "./scene";

const symbols =
  `door door_locked door_small door_all door_word door_lever door_timed door_one_way door_shutting door_secret
  door_state door_toll treasure pillar statue altar torch unknown scorch trigger boss npc pit smoke frost arrow`.split(
    /\s+/,
  );

/** A printed map shows these by shading and by lines, but an editor needs something to point at. */
const ownFigures: [string, FigureShape[]][] = [
  ["dark", [{ path: "M8 -30A30 30 0 1 0 29 12A24 24 0 0 1 8 -30Z", fill: "#2b2850", stroke: "#f3ecdc", width: 3 }]],
  ["marker", [{ path: "M-16 34V-32L28 -16L-16 0", fill: "#5fb0c8", stroke: "#26211c", width: 6 }]],
  ["wall", [{ path: "M-50 0H50", fill: "none", stroke: "#26211c", width: 14 }]],
];

export const known = {
  catalog: { pieces: [], settings: [] } as Catalog,
  figures: new Map(ownFigures),
  cards: [] as Card[],
  starter: [] as string[],
};

export async function learn(): Promise<void> {
  const [catalog, { cards, starter }] = await Promise.all([core.catalog(), core.builtInCards()]);
  Object.assign(known, { catalog, cards, starter });
  const figures = await core.figures([...symbols, ...catalog.pieces.map((piece) => piece.name)]);
  for (const [name, shapes] of Object.entries(figures)) if (shapes) known.figures.set(name, shapes);
}

export function pieceNamed(name: string): Piece | undefined {
  return known.catalog.pieces.find((piece) => piece.name === name);
}

import { signal } from "@preact/signals";
import type { Card, Collection } from "../core/cards";
import { core } from "../core/client";
import { attempt } from "../shell/messages";
import { Shelf } from "../shell/storage";

const shelf = new Shelf<string>("collection", "Your collection");

export const collection = signal<Collection>({ text: "", holdings: [] });

export function recallCollection(): void {
  attempt("Your collection could not be read.", async () => {
    collection.value = await core.readCollection((await shelf.recall()) ?? "");
  });
}

/** Adds what a game won, once however often `game` is claimed, and gives those cards. */
export async function claimRewards(game: string, references: string[], sheet: string): Promise<Card[]> {
  // Another tab may have won cards since this one looked.
  const before = (await shelf.recall()) ?? collection.value.text;
  const { text, holdings } = (collection.value = await core.claim(before, game, references, sheet));
  shelf.keep(text);
  return references.flatMap((reference) => holdings.find((each) => each.reference === reference)?.card ?? []);
}

/** What the user can do to an entry of any kind. */
import { downloadCollection, total } from "../cards/collection";
import { downloadDeck, showDecks } from "../generate/decks";
import { downloadGame, loadGame } from "../play/game/games";
import { downloadSheet } from "../shell/exports";
import { download, fileNameFor } from "../shell/files";
import { offer, tell } from "../shell/messages";
import { screen } from "../shell/screen";
import { randomId, type Entry } from "./entry";
import { inHand, take, takeAnother } from "./hand";
import { add, latestOf, readWhole, revise } from "./store";

export async function openEntry(entry: Entry): Promise<void> {
  if (entry.kind === "game") return loadGame(entry);
  if (entry.kind !== "dungeon") {
    showDecks(entry.kind === "deck" ? entry : undefined);
    return;
  }
  await take(entry);
  screen.value = "design";
}

export async function downloadEntry(entry: Entry): Promise<void> {
  switch (entry.kind) {
    case "dungeon":
      return downloadSheet(entry.name, entry.content.text);
    case "game":
      return downloadGame(entry);
    case "deck":
      return downloadDeck(entry);
    case "collection":
      return downloadCollection(total(entry.content.wins));
    case "card":
      download(`${fileNameFor(entry.name)}.toml`, entry.content.text);
  }
}

export async function copyEntry({ id }: Entry): Promise<void> {
  const { entry, ...parts } = await readWhole(id);
  const copy = add({ ...entry, id: randomId(), name: `${entry.name} (copy)`, changed: Date.now() }, parts);
  tell(`The copy is called “${copy.name}”.`);
}

export function undelete(entry: Entry): void {
  const latest = latestOf(entry);
  if (latest) revise(latest, { isDeleted: undefined });
}

/** It stays under Deleted until it is deleted for good. */
export async function deleteEntry(entry: Entry): Promise<void> {
  const deleted = revise(entry, { isDeleted: true });
  offer(`“${entry.name}” is deleted.`, { label: "Undo", run: () => undelete(deleted) });
  if (entry.id === inHand.peek().id) await takeAnother();
}

import { ArchiveRestore, Download, Trash2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { chooseFiles } from "../shell/files";
import { attempt } from "../shell/messages";
import { openFiles } from "../shell/opening";
import { Button, Tabs } from "../ui/controls";
import { counted } from "../ui/words";
import { openEntry } from "./actions";
import { backUp } from "./backup";
import type { Entry } from "./entry";
import { EntryDialog, EraseDialog } from "./EntryDialog";
import { Shelf, summaryOf } from "./Shelf";
import { entries } from "./store";

const filters = [
  { value: "all", label: "All" },
  { value: "dungeon", label: "Dungeons" },
  { value: "game", label: "Games" },
  { value: "deck", label: "Decks" },
  { value: "card", label: "Cards" },
  { value: "deleted", label: "Deleted" },
] as const;

type Filter = (typeof filters)[number]["value"];

function isUnder(filter: Filter, { kind, isDeleted }: Entry): boolean {
  if (isDeleted) return filter === "deleted";
  return filter === "all" || filter === (kind === "collection" ? "card" : kind);
}

function Safety() {
  const [isPersistent, setPersistent] = useState(false);
  useEffect(() => {
    if (isSecureContext) navigator.storage.persisted().then(setPersistent, () => undefined);
  }, []);
  return (
    <small>
      {isPersistent
        ? "All this is kept in this browser, until you clear the site's data."
        : "All this is kept in this browser, which may clear it when the disk is nearly full."}{" "}
      A backup keeps it safe, and moves it to another browser.
    </small>
  );
}

export function LibraryScreen() {
  const [filter, setFilter] = useState<Filter>("all");
  const [sought, setSought] = useState("");
  const [chosen, choose] = useState<string>();
  const [isEmptying, setEmptying] = useState(false);
  const matches = (entry: Entry) =>
    `${entry.name} ${summaryOf(entry)}`.toLowerCase().includes(sought.trim().toLowerCase());
  const shown = [...entries.value.values()]
    .filter((entry) => isUnder(filter, entry) && matches(entry))
    .sort((left, right) => right.changed - left.changed);
  const entry = entries.value.get(chosen ?? "");
  const open = (each: Entry) =>
    each.isDeleted ? choose(each.id) : attempt("That could not be opened.", () => openEntry(each));
  const restore = () => attempt("That could not be restored.", async () => openFiles(await chooseFiles()));
  const emptiness =
    filter === "all" ? "Whatever you draw, open, deal or play is kept here, as you go." : "There is nothing here.";
  return (
    <div class="library stack">
      <div class="library-tools">
        <Tabs label="Kinds" tabs={filters} chosen={filter} onChoose={setFilter} />
        <div class="row">
          <input
            type="search"
            aria-label="Search"
            placeholder="Search"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
          <Button label="Back up" icon={Download} onClick={() => attempt("No backup could be made.", backUp)} />
          <Button label="Restore" icon={ArchiveRestore} onClick={restore} />
        </div>
      </div>
      {filter === "deleted" && shown.length > 0 && (
        <div class="row">
          <p class="grow muted">These stay here until you delete them for good.</p>
          <Button label="Empty" icon={Trash2} onClick={() => setEmptying(true)} />
        </div>
      )}
      <Shelf entries={shown} onOpen={open} onMore={({ id }) => choose(id)} />
      {shown.length === 0 && <p class="nothing muted">{sought ? "Nothing matches." : emptiness}</p>}
      <Safety />
      {entry && <EntryDialog entry={entry} onClose={() => choose(undefined)} />}
      {isEmptying && (
        <EraseDialog what={counted(shown.length, "item")} entries={shown} onClose={() => setEmptying(false)} />
      )}
    </div>
  );
}

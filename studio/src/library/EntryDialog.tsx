import { Copy, Download, FolderOpen, History, Trash2, Undo2 } from "lucide";
import { useState } from "preact/hooks";
import { Button, Dialog, Labelled } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { copyEntry, deleteEntry, downloadEntry, openEntry, undelete } from "./actions";
import type { Entry } from "./entry";
import { dateOf, summaryOf } from "./Shelf";
import { erase, revise } from "./store";
import { VersionsDialog } from "./VersionsDialog";

/** It is stored with each keystroke. A name that is left empty stays as it was. */
export function NameField({ entry, label }: { entry: Entry; label: string }) {
  const [typed, setTyped] = useState<string>();
  const type = (name: string) => {
    setTyped(name);
    if (name.trim()) revise(entry, { name: name.trim() });
  };
  return (
    <Labelled label={label}>
      <input
        value={typed ?? entry.name}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </Labelled>
  );
}

/** The only way to lose anything, so it asks first. */
export function EraseDialog({ what, entries, onClose }: { what: string; entries: Entry[]; onClose: () => void }) {
  const [failure, run] = useTask();
  return (
    <Dialog title="Delete for good?" onClose={onClose}>
      <Failure reason={failure} />
      <p>{what} will be gone. This cannot be undone.</p>
      <div class="row wrap">
        <Button label="Delete for good" icon={Trash2} onClick={() => run(() => erase(entries).then(onClose))} />
        <Button label="Keep" look="primary" onClick={onClose} />
      </div>
    </Dialog>
  );
}

export function EntryDialog({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const [failure, run] = useTask();
  const [next, setNext] = useState<"versions" | "erase">();
  const finish = (work: (entry: Entry) => Promise<void>) => () => run(() => work(entry).then(onClose));
  const bringBack = () => {
    undelete(entry);
    onClose();
  };
  if (next === "versions" && entry.kind === "dungeon") return <VersionsDialog dungeon={entry} onClose={onClose} />;
  if (next === "erase") return <EraseDialog what={`“${entry.name}”`} entries={[entry]} onClose={onClose} />;
  return (
    <Dialog title={entry.isDeleted ? "Deleted" : "Options"} onClose={onClose}>
      <Failure reason={failure} />
      <NameField entry={entry} label="Name" />
      <small>
        {summaryOf(entry)} · {dateOf(entry.changed)}
      </small>
      <div class="columns">
        {entry.isDeleted ? (
          <>
            <Button label="Bring it back" icon={Undo2} look="primary" onClick={bringBack} />
            <Button label="Delete for good" icon={Trash2} onClick={() => setNext("erase")} />
          </>
        ) : (
          <>
            <Button label="Open" icon={FolderOpen} look="primary" onClick={finish(openEntry)} />
            <Button label="Download" icon={Download} onClick={() => run(() => downloadEntry(entry))} />
            {entry.kind === "dungeon" && <Button label="Versions" icon={History} onClick={() => setNext("versions")} />}
            {entry.kind !== "collection" && <Button label="Copy" icon={Copy} onClick={finish(copyEntry)} />}
            <Button label="Delete" icon={Trash2} onClick={finish(deleteEntry)} />
          </>
        )}
      </div>
    </Dialog>
  );
}

import { ChevronLeft, ChevronRight, Copy, History } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { screen } from "../shell/screen";
import { editText } from "../shell/work";
import { Button, Dialog } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { openEntry } from "./actions";
import type { Whole } from "./database";
import { newDungeon, take, type Dungeon } from "./hand";
import { MapPicture } from "./pictures";
import { dateOf } from "./Shelf";
import { add, readWhole } from "./store";
import { milestones, textBefore } from "./versions";

/** The lines round a place in the text. */
function excerptAt(text: string, offset: number): string {
  const line = text.slice(0, offset).split("\n").length - 1;
  return text
    .split("\n")
    .slice(Math.max(0, line - 1), line + 3)
    .join("\n");
}

/** The floor that a place in the text belongs to, or else the first. */
function floorAt(text: string, offset: number): number {
  return Math.max(1, text.slice(0, offset).match(/^\s*\[\[floor]]/gm)?.length ?? 1);
}

function Versions({ dungeon, whole, onClose }: { dungeon: Dungeon; whole: Whole; onClose: () => void }) {
  const [failure, run] = useTask();
  const { history = [] } = whole;
  const latest = whole.entry as Dungeon;
  const stops = useMemo(() => [...milestones(history, latest.changed), history.length], [whole]);
  const last = stops.length - 1;
  const [chosen, choose] = useState(Math.max(0, last - 1));
  const index = stops[chosen] ?? 0;
  const text = useMemo(() => textBefore(history.slice(index), latest.content.text), [whole, index]);
  const changedAt = (history[index - 1] ?? history[index])?.start ?? 0;

  // As an edit, so that the present text becomes a version in its turn, and Undo brings it back.
  async function goBack() {
    await take(dungeon);
    editText(text);
    screen.value = "design";
  }

  async function openCopy() {
    await openEntry(add({ ...(await newDungeon(text)), name: `${dungeon.name} (version ${chosen + 1})` }));
  }

  return (
    <>
      <Failure reason={failure} />
      <div class="thumbnail large">
        <MapPicture text={text} floor={floorAt(text, changedAt)} />
      </div>
      <pre class="excerpt code">{excerptAt(text, changedAt)}</pre>
      <div class="row">
        <Button label="Earlier" icon={ChevronLeft} bare disabled={chosen === 0} onClick={() => choose(chosen - 1)} />
        <input
          type="range"
          class="grow"
          aria-label="Version"
          min={0}
          max={last}
          value={chosen}
          onInput={(event) => choose(event.currentTarget.valueAsNumber)}
        />
        <Button label="Later" icon={ChevronRight} bare disabled={chosen === last} onClick={() => choose(chosen + 1)} />
      </div>
      <p role="status">
        Version {chosen + 1} of {last + 1} <small>{dateOf(history[index]?.time ?? latest.changed, "medium")}</small>
      </p>
      <div class="columns">
        <Button
          label="Go back to it"
          icon={History}
          look="primary"
          disabled={chosen === last}
          onClick={() => run(() => goBack().then(onClose))}
        />
        <Button label="Open a copy" icon={Copy} onClick={() => run(() => openCopy().then(onClose))} />
      </div>
    </>
  );
}

export function VersionsDialog({ dungeon, onClose }: { dungeon: Dungeon; onClose: () => void }) {
  const [failure, run] = useTask();
  const [whole, setWhole] = useState<Whole>();
  useEffect(() => run(async () => setWhole(await readWhole(dungeon.id))), [dungeon.id]);
  return (
    <Dialog title="Versions" onClose={onClose}>
      <Failure reason={failure} />
      {whole && <Versions dungeon={dungeon} whole={whole} onClose={onClose} />}
    </Dialog>
  );
}

import { FilePlus, FolderOpen, History } from "lucide";
import { useState } from "preact/hooks";
import { Button, Dialog, Labelled } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { Tile } from "../ui/Tile";
import { blankSheet, examples } from "./examples";
import { chooseFiles } from "./files";
import { earlier, replace } from "./keeping";
import { openContent, openFiles, openPasted } from "./opening";
import { screen } from "./screen";

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const [failure, run] = useTask();
  const [pasted, setPasted] = useState("");
  const open = (work: () => Promise<void>) => run(() => work().then(onClose));

  // Work that was left with a fault in its text must still come back.
  async function bringBack(text: string) {
    await replace(text);
    screen.value = "design";
  }

  return (
    <Dialog title="New or open" onClose={onClose}>
      <Failure reason={failure} />
      <div class="tiles">
        <Tile
          title="New dungeon"
          about="A start and a goal"
          icon={FilePlus}
          onClick={() => open(() => openContent(blankSheet))}
        />
        <Tile
          title="Open a file"
          about="Sheet, Tiled, LDtk…"
          icon={FolderOpen}
          onClick={() => open(() => chooseFiles({ multiple: true }).then(openFiles))}
        />
      </div>
      <h3>Examples</h3>
      <div class="tiles">
        {examples.map(({ name, about, text }) => (
          <Tile title={name} about={about} onClick={() => open(() => openContent(text))} />
        ))}
      </div>
      {earlier.value.length > 0 && (
        <>
          <h3>Earlier work</h3>
          <div class="tiles">
            {earlier.value.map(({ name, text, time }) => (
              <Tile
                title={name}
                about={new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
                icon={History}
                onClick={() => open(() => bringBack(text))}
              />
            ))}
          </div>
        </>
      )}
      <Labelled label="Paste a link, a sheet or a grid">
        <textarea
          class="code"
          rows={2}
          wrap="off"
          value={pasted}
          onInput={(event) => setPasted(event.currentTarget.value)}
        />
      </Labelled>
      <Button label="Open the text" disabled={!pasted.trim()} onClick={() => open(() => openPasted(pasted))} />
      <small>Choose a Tiled or LDtk project together with its tilesets, levels and mapping file.</small>
    </Dialog>
  );
}

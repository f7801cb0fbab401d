import { FilePlus, FolderOpen, History } from "lucide";
import { useState } from "preact/hooks";
import { Button, Dialog, Labelled } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { Tile } from "../ui/Tile";
import { blankSheet, examples } from "./examples";
import { chooseFiles } from "./files";
import { openContent, openFile, openPasted } from "./opening";
import { screen } from "./screen";
import { earlier, replace } from "./work";

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const [failure, run] = useTask();
  const [pasted, setPasted] = useState("");
  const [mapping, setMapping] = useState<File>();
  const open = (work: () => Promise<void>) => run(() => work().then(onClose));

  async function openChosen() {
    const [file] = await chooseFiles();
    if (file) await openFile(file, await mapping?.text());
  }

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
        <Tile title="Open a file" about="Sheet, Tiled, LDtk…" icon={FolderOpen} onClick={() => open(openChosen)} />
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
            {earlier.value.map(({ name, text }) => (
              <Tile title={name} icon={History} onClick={() => open(() => bringBack(text))} />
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
      <div class="row wrap">
        <Button
          label="Open the text"
          disabled={!pasted.trim()}
          onClick={() => open(async () => openPasted(pasted, await mapping?.text()))}
        />
        <Button
          label={mapping ? `Mapping: ${mapping.name}` : "Choose a mapping file"}
          look="quiet"
          onClick={() => run(async () => setMapping((await chooseFiles())[0]))}
        />
      </div>
    </Dialog>
  );
}

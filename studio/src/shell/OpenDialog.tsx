import { FilePlus, FolderOpen, LibraryBig } from "lucide";
import { useState } from "preact/hooks";
import { Button, Dialog, Labelled } from "../ui/controls";
import { Tile } from "../ui/Tile";
import { blankSheet, examples } from "./examples";
import { chooseFiles } from "./files";
import { attempt } from "./messages";
import { openFiles, openPasted, openSheet } from "./opening";
import { screen } from "./screen";

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const [pasted, setPasted] = useState("");
  const open = (work: () => Promise<unknown>) => attempt("That could not be opened.", () => work().then(onClose));
  const design = (text: string) => open(() => openSheet(text).then(() => (screen.value = "design")));
  const browse = () => {
    screen.value = "library";
    onClose();
  };

  return (
    <Dialog title="New or open" onClose={onClose}>
      <div class="tiles">
        <Tile title="New dungeon" about="A start and a goal" icon={FilePlus} onClick={() => design(blankSheet)} />
        <Tile
          title="Open a file"
          about="Sheet, deck, save, Tiled…"
          icon={FolderOpen}
          onClick={() => open(() => chooseFiles({ multiple: true }).then(openFiles))}
        />
        <Tile title="Your library" about="All that you have made" icon={LibraryBig} onClick={browse} />
      </div>
      <h3>Examples</h3>
      <div class="tiles">
        {examples.map(({ name, about, text }) => (
          <Tile title={name} about={about} onClick={() => design(text)} />
        ))}
      </div>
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
      <small>
        Choose a Tiled or LDtk project together with its tilesets, levels and mapping file, and a deck together with its
        cards.
      </small>
    </Dialog>
  );
}

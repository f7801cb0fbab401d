import { Download } from "lucide";
import { useState } from "preact/hooks";
import { Button, Dialog, Labelled } from "../ui/controls";
import { download } from "./files";
import { attempt, offer } from "./messages";
import { importProject, unmapped, type Unmapped } from "./opening";

/** The mapping of a Tiled or LDtk project, for the user to finish. */
export function MappingDialog({ project, mapping, faults }: Unmapped) {
  const [text, setText] = useState(mapping);
  const [kept, setKept] = useState(mapping);
  const keep = () => {
    download("lintel.toml", text);
    setKept(text);
  };
  const open = () => attempt("That could not be opened.", () => importProject(project, text));
  const close = () => {
    unmapped.value = undefined;
    if (text === kept) return;
    const run = () => (unmapped.value = { project, mapping: text, faults });
    offer("Your mapping was not downloaded.", { label: "Go back to it", run });
  };

  return (
    <Dialog title="Map your project’s names" onClose={close} wide>
      <p>
        This says what the layers, tiles and entities mean. Compare each guess with your game, and put a meaning in
        place of each “?”. Download it to keep it: next time, choose it together with the project.
      </p>
      <Labelled label="Mapping">
        <textarea
          class="code"
          rows={16}
          wrap="off"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Labelled>
      {faults.length > 0 && (
        <ul role="alert">
          {faults.map(({ file, line, message, advice }) => (
            <li>
              {file !== undefined && line !== undefined && `Line ${line}: `}
              {message} {advice?.replace("In a --mapping file, under", "Under")}
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        <Button label="Open with this mapping" look="primary" onClick={open} />
        <Button label="Download lintel.toml" icon={Download} onClick={keep} />
      </div>
    </Dialog>
  );
}

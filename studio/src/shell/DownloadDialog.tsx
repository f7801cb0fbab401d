import type { ExportOptions, Format } from "lintel";
import { CircleCheck, FileText, Gamepad2 } from "lucide";
import { useState } from "preact/hooks";
import { inHand } from "../library/hand";
import { Check, Choice, Dialog, Icon } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { Tile } from "../ui/Tile";
import { downloadAs, downloadPage, downloadPng, downloadSheet } from "./exports";
import { scene, settledText } from "./work";

type Offer = [format: Format, title: string, about: string];

const views: Offer[] = [
  ["svg", "SVG", "A map to scale or print"],
  ["markdown", "Markdown", "The referee's notes"],
  ["text", "Text", "A map in characters"],
];

const exchanges: Offer[] = [
  ["json", "JSON", "For your own engine"],
  ["tiled", "Tiled", "A map and its tiles"],
  ["ldtk", "LDtk", "A project"],
  ["osrlib", "osrlib", "An adventure"],
  ["dot", "Graphviz", "The mission graph"],
];

export function DownloadDialog({ onClose }: { onClose: () => void }) {
  const [failure, run] = useTask();
  const [view, setView] = useState<ExportOptions>({});
  const [losses, setLosses] = useState<string[]>([]);
  const floors = scene.value?.floors ?? [];

  const start = (work: () => Promise<unknown>) => {
    setLosses([]);
    run(work);
  };
  const sheet = async () => downloadSheet(inHand.value.name, await settledText());

  const offer =
    (options: ExportOptions) =>
    ([format, title, about]: Offer) => (
      <Tile
        title={title}
        about={about}
        onClick={() => start(async () => setLosses((await downloadAs(format, options)).map((loss) => loss.message)))}
      />
    );

  return (
    <Dialog title="Download" onClose={onClose}>
      <Failure reason={failure} />
      {losses.length > 0 && (
        <div class="failure success" role="status">
          <Icon of={CircleCheck} />
          <p class="grow">
            <strong>Downloaded. This format cannot hold everything:</strong>
            {losses.map((loss) => `\n${loss}`)}
          </p>
        </div>
      )}
      <div class="tiles">
        <Tile title="Sheet" about="The dungeon itself" icon={FileText} onClick={() => start(sheet)} />
        <Tile title="Playable page" about="To send to a friend" icon={Gamepad2} onClick={() => start(downloadPage)} />
      </div>
      <h3>Maps and notes</h3>
      <div class="tiles">
        <Check
          label="For the players"
          checked={view.player ?? false}
          onChange={(player) => setView({ floor: view.floor, player })}
        />
        <Check
          label="With the solution"
          checked={view.solution ?? false}
          onChange={(solution) => setView({ floor: view.floor, solution })}
        />
      </div>
      {floors.length > 1 && (
        <Choice
          label="Floors"
          value={String(view.floor ?? "")}
          options={[["", "Every floor"], ...floors.map(({ number }) => [String(number), `Floor ${number}`] as const)]}
          onChoose={(floor) => setView({ ...view, floor: Number(floor) || undefined })}
        />
      )}
      <div class="tiles">
        <Tile title="PNG" about="A map as a picture" onClick={() => start(() => downloadPng(view))} />
        {views.map(offer(view))}
      </div>
      <h3>Engines and editors</h3>
      <div class="tiles">{exchanges.map(offer({}))}</div>
      <small>The lintel program also writes PDF, Universal VTT and Foundry files.</small>
    </Dialog>
  );
}

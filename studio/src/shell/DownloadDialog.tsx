import type { ExportOptions, Format } from "lintel";
import { CircleCheck, FileText, Gamepad2, Printer } from "lucide";
import { useState } from "preact/hooks";
import { inHand } from "../library/hand";
import { Check, Choice, Dialog, Icon } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { Tile } from "../ui/Tile";
import { downloadAs, downloadPage, downloadPng, downloadSheet, printBooklet } from "./exports";
import { chooseFiles, readFile, requireText } from "./files";
import { remembered } from "./remembered";
import { scene, settledText } from "./work";

type Offer = [format: Format, title: string, about: string];

const views: Offer[] = [
  ["booklet", "Booklet", "Maps and notes as a web page"],
  ["svg", "SVG", "A map to scale or print"],
  ["markdown", "Markdown", "The referee's notes"],
  ["text", "Text", "A map in characters"],
];

const exchanges: Offer[] = [
  ["json", "JSON", "For your own engine"],
  ["tiled", "Tiled", "A map and its tiles"],
  ["ldtk", "LDtk", "A project"],
  ["gltf", "glTF", "A 3D level with collisions"],
  ["osrlib", "osrlib", "An adventure"],
  ["dot", "Graphviz", "The mission graph"],
];

const systems = [
  { id: "bx", name: "B/X", levels: 14 },
  { id: "5e", name: "Fifth edition", levels: 20 },
];
const largestParty = 12;

/** A referee runs the same game from week to week. */
const game = remembered<Pick<ExportOptions, "rules" | "level" | "party">>("rules", {});

const upTo = (most: number, words: (count: number) => string) =>
  Array.from({ length: most }, (_, index) => [String(index + 1), words(index + 1)] as const);

function RulesChoice() {
  const { rules, level = 1, party = 4 } = game.value;
  const system = systems.find(({ id }) => id === rules);
  const choose = (chosen: string) => {
    const next = systems.find(({ id }) => id === chosen);
    game.value = next ? { rules: next.id, level: Math.min(level, next.levels), party } : {};
  };
  return (
    <div class="tiles">
      <Choice
        label="Rules"
        value={rules ?? ""}
        options={[["", "Lintel's own figures"], ...systems.map(({ id, name }) => [id, name] as const)]}
        onChoose={choose}
      />
      {system && (
        <>
          <Choice
            label="Level"
            value={String(level)}
            options={upTo(system.levels, (count) => `Level ${count}`)}
            onChoose={(chosen) => (game.value = { ...game.value, level: Number(chosen) })}
          />
          <Choice
            label="Party"
            value={String(party)}
            options={upTo(largestParty, (count) => `Party of ${count}`)}
            onChoose={(chosen) => (game.value = { ...game.value, party: Number(chosen) })}
          />
        </>
      )}
    </div>
  );
}

export function DownloadDialog({ onClose }: { onClose: () => void }) {
  const [failure, run] = useTask();
  const [view, setView] = useState<ExportOptions>({});
  const [losses, setLosses] = useState<string[]>([]);
  const floors = scene.value?.floors ?? [];

  const options = { ...view, ...game.value };

  const start = (work: () => Promise<unknown>) => {
    setLosses([]);
    run(work);
  };
  const sheet = async () => downloadSheet(inHand.value.name, await settledText());

  const save = async (format: Format, chosen: ExportOptions) =>
    setLosses((await downloadAs(format, chosen)).map((loss) => loss.message));
  const paint = async () => {
    const [file] = await chooseFiles();
    if (file) await save("tiled", { tileset: requireText(await readFile(file)), tileset_path: file.name });
  };

  const offer =
    (chosen: ExportOptions) =>
    ([format, title, about]: Offer) => (
      <Tile title={title} about={about} onClick={() => start(() => save(format, chosen))} />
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
      {view.player && (
        <div class="tiles">
          {(["goal", "mechanisms"] as const).map((what) => (
            <Check
              key={what}
              label={`Hide the ${what}`}
              checked={view.hide?.includes(what) ?? false}
              onChange={(hidden) => {
                const others = (view.hide ?? []).filter((each) => each !== what);
                setView({ ...view, hide: hidden ? [...others, what] : others });
              }}
            />
          ))}
        </div>
      )}
      <RulesChoice />
      {floors.length > 1 && (
        <Choice
          label="Floors"
          value={String(view.floor ?? "")}
          options={[["", "Every floor"], ...floors.map(({ number }) => [String(number), `Floor ${number}`] as const)]}
          onChoose={(floor) => setView({ ...view, floor: Number(floor) || undefined })}
        />
      )}
      <div class="tiles">
        <Tile
          title="Print"
          about="On paper, or to a PDF"
          icon={Printer}
          onClick={() => start(() => printBooklet(options))}
        />
        <Tile title="PNG" about="A map as a picture" onClick={() => start(() => downloadPng(options))} />
        {views.map(offer(options))}
      </div>
      <h3>Engines and editors</h3>
      <div class="tiles">
        {exchanges.map(offer({}))}
        <Tile title="Your tileset" about="Paint a Tiled map with it" onClick={() => start(paint)} />
      </div>
      <small>
        The lintel program also writes battle maps, one-page dungeons, Universal VTT files and Foundry modules.
      </small>
    </Dialog>
  );
}

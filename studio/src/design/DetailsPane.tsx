import { Cable, Trash2 } from "lucide";
import type { Json } from "lintel";
import type { Draft, RoomContent, Thing } from "../core/draft";
import { minus, sameSquare } from "../core/geometry";
import { known, pieceNamed } from "../core/knowledge";
import { roomAt, terrainAt } from "../core/scene";
import { draft, edit } from "../shell/work";
import { Button, Choice, Entry, Labelled } from "../ui/controls";
import { inWords } from "../ui/words";
import { changeFloor, cover, removeFloor, terrainOn } from "./floors";
import { Form, type FormField } from "./Form";
import { Chip } from "./Palette";
import { floor, goToFloor, isDrawerOpen, looseEnd, sceneFloor, selection, tool } from "./state";
import { allParts, namesIn, removeThing, renamePart, setFields, thingsAt, withFields, type Spot } from "./things";
import { canBeWired } from "./wiring";

const dungeonFields: FormField[] = [
  { name: "name", type: "text", summary: "" },
  { name: "description", type: "text", summary: "", lines: 3 },
  { name: "starts_with", type: "names", summary: "The parts and powers that the party brings." },
];

const roomFields: FormField[] = [
  { name: "name", type: "text", summary: "" },
  { name: "number", type: "integer", summary: "On maps and in notes.", least: 1, most: 9999 },
  { name: "description", type: "text", summary: "", lines: 2 },
  { name: "light", type: "integer", summary: "From 0, which is dark, to 3.", least: 0, most: 3, default: 2 },
  { name: "pinned", type: "boolean", summary: "Keeps the generator out." },
];

const idsOfCards = (...kinds: string[]) => known.cards.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id);

function suggestionsFor(piece: string, field: string): string[] | undefined {
  if (field === "grants") return ["swim", "flight", "shovel", "heat_immunity", "cold_resistance", "apnea"];
  if (field === "items") return idsOfCards("player");
  return piece === "monster" && field === "kind" ? idsOfCards("monster", "boss") : undefined;
}

function ThingForm({ thing }: { thing: Thing }) {
  const fields = pieceNamed(thing.piece)?.fields ?? [];
  const change = (name: string, value: Json | undefined) =>
    edit((before) => {
      const after = setFields(before, thing, { [name]: value });
      const [[from], [to]] = [namesIn(thing.fields[name]), namesIn(value)];
      const isRenamed =
        fields.find((field) => field.name === name)?.type === "id" && from && to && !allParts(after).includes(from);
      return isRenamed ? renamePart(after, from, to) : after;
    });
  return (
    <Form
      fields={fields.map((field) => ({ ...field, suggestions: suggestionsFor(thing.piece, field.name) }))}
      values={thing.fields}
      onChange={change}
    />
  );
}

function ThingSection({ thing, spot, isTerrain }: { thing: Thing; spot: Spot; isTerrain?: boolean }) {
  const shown = sceneFloor.value;
  const square = minus(spot, shown?.origin);
  const sprites = shown?.sprites.filter((each) => sameSquare(each, thing) && each.side === thing.side);
  const look = isTerrain
    ? shown && terrainAt(shown, square)
    : sprites?.find((each) => (each.symbol === "dark") === (thing.piece === "dark"));
  const startWire = () => ([tool.value, looseEnd.value, isDrawerOpen.value] = ["wire", spot, false]);
  return (
    <section class="stack">
      <div class="row">
        <Chip figure={look?.symbol ?? thing.piece} />
        <h2 class="grow">{look?.legend ?? inWords(thing.piece)}</h2>
        {!isTerrain && canBeWired(thing) && <Button label="Wire it" icon={Cable} bare onClick={startWire} />}
        <Button
          label="Remove"
          icon={Trash2}
          bare
          onClick={() => edit((before) => (isTerrain ? cover(before, spot.floor, [spot]) : removeThing(before, thing)))}
        />
      </div>
      <p class="muted">{look?.note || pieceNamed(thing.piece)?.summary.replaceAll("`", "")}</p>
      <ThingForm thing={thing} />
    </section>
  );
}

function RoomSection({ spot, contents }: { spot: Spot; contents: RoomContent[] }) {
  const shown = sceneFloor.value;
  const { x, y } = minus(spot, shown?.origin);
  const room = shown && roomAt(shown, { x, y });
  if (!room) return null;
  const index = contents.findIndex(({ at, rects }) =>
    at
      ? roomAt(shown, { x: at[0], y: at[1] }) === room
      : rects?.some(([left, top, width, height]) => x >= left && y >= top && x < left + width && y < top + height),
  );
  const content = contents[index] ?? { at: [x, y] };
  const change = (name: string, value: Json | undefined) => {
    const rooms = contents.toSpliced(index < 0 ? contents.length : index, 1, withFields(content, { [name]: value }));
    edit((before) => changeFloor(before, spot.floor, (drawn) => ({ ...drawn, rooms })));
  };
  return (
    <section class="stack" aria-label="Room">
      <h2>Room {room.number}</h2>
      <Form fields={roomFields} values={content} onChange={change} />
    </section>
  );
}

/** A theme card's look, or none. */
function withTheme(before: Draft, id: string): Draft {
  const card = known.cards.find((each) => each.kind === "theme" && each.id === id);
  const theme = card
    ? [{ piece: "theme", x: 0, y: 0, fields: withFields({ id, name: card.name }, { palette: card.written.palette }) }]
    : [];
  return { ...before, definitions: [...theme, ...before.definitions.filter(({ piece }) => piece !== "theme")] };
}

function Definitions({ definitions }: Draft) {
  const offered = known.catalog.pieces.filter(
    ({ name, layer }) => layer === "dungeon" && name !== "theme" && !name.startsWith("osrlib_"),
  );
  const add = (piece: string) =>
    edit((before) => ({ ...before, definitions: [...before.definitions, { piece, x: 0, y: 0, fields: {} }] }));
  return (
    <section class="stack">
      <h2>Definitions</h2>
      {definitions.map((thing) => (
        <details>
          <summary>
            {inWords(thing.piece)} <small>{namesIn(thing.fields.id)}</small>
          </summary>
          <div class="stack">
            <ThingForm thing={thing} />
            <Button label="Remove" icon={Trash2} onClick={() => edit((before) => removeThing(before, thing))} />
          </div>
        </details>
      ))}
      <Choice
        key={definitions.length}
        label="Add a definition"
        value=""
        options={[["", "Add…"], ...offered.map(({ name }) => [name, inWords(name)] as const)]}
        onChoose={add}
      />
    </section>
  );
}

function DungeonSections({ shown }: { shown: Draft }) {
  const [theme = ""] = namesIn(shown.definitions.find(({ piece }) => piece === "theme")?.fields.id);
  const themes = [...new Set(["", ...idsOfCards("theme"), theme])];
  const number = floor.value;
  const remove = () => {
    edit((before) => removeFloor(before, number));
    goToFloor(number - 1);
  };
  return (
    <>
      <section class="stack" aria-label="Dungeon">
        <h2>Dungeon</h2>
        <Form
          fields={dungeonFields}
          values={shown.header}
          onChange={(name, value) =>
            edit((before) => ({ ...before, header: withFields(before.header, { [name]: value }) }))
          }
        />
        <Labelled label="Theme">
          <Choice
            value={theme}
            options={themes.map((id) => [id, inWords(id || "none")])}
            onChoose={(id) => edit((before) => withTheme(before, id))}
          />
        </Labelled>
      </section>
      <section class="stack">
        <div class="row">
          <h2 class="grow">Floor {number}</h2>
          <Button label="Remove this floor" icon={Trash2} bare disabled={shown.floors.length < 2} onClick={remove} />
        </div>
        <Labelled label="Floor's name">
          <Entry
            value={shown.floors[number - 1]?.name ?? ""}
            onCommit={(name) => edit((before) => changeFloor(before, number, (drawn) => ({ ...drawn, name })))}
          />
        </Labelled>
      </section>
      <Definitions {...shown} />
    </>
  );
}

export function DetailsPane() {
  const [shown, spot] = [draft.value, selection.value];
  if (!shown) return <p class="muted">This one can be edited only as text, under Sheet.</p>;
  const drawn = spot && shown.floors[spot.floor - 1];
  if (!drawn)
    return (
      <div class="sections">
        <DungeonSections shown={shown} />
      </div>
    );
  const terrain = spot.side ? undefined : terrainOn(drawn, spot);
  return (
    <div class="sections" key={JSON.stringify(spot)}>
      {thingsAt(shown, spot).map((thing) => (
        <ThingSection thing={thing} spot={spot} />
      ))}
      {terrain && <ThingSection thing={terrain} spot={spot} isTerrain />}
      <RoomSection spot={spot} contents={drawn.rooms} />
      <section class="stack">
        <Button label="The whole dungeon's details" onClick={() => (selection.value = undefined)} />
      </section>
    </div>
  );
}

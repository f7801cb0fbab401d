import { Cable, Trash2 } from "lucide";
import type { Json } from "lintel";
import { useState } from "preact/hooks";
import { isTable, type Draft, type DraftFloor, type RoomContent, type Thing } from "../core/draft";
import { minus, plus, sameSquare } from "../core/geometry";
import { known, pieceNamed } from "../core/knowledge";
import { has, roomAt, terrainAt } from "../core/scene";
import { tell } from "../shell/messages";
import { draft, edit, type Change } from "../shell/work";
import { Button, Check, Choice, Labelled } from "../ui/controls";
import { inWords } from "../ui/words";
import { changeFloor, cover, removeFloor, terrainOn } from "./floors";
import { Form, type FormField } from "./Form";
import { removeDefinition } from "./graph/editing";
import { isControl } from "./linkage";
import { builtInPowers, destinations, namesIn, setField } from "./names";
import { Chip } from "./Palette";
import {
  floor,
  goToFloor,
  graph,
  isDrawerOpen,
  looseEnd,
  sceneFloor,
  selectedDefinition,
  selection,
  tool,
} from "./state";
import { StateSection } from "./StateSection";
import { isTheme, themeOf, withTheme } from "./themes";
import { is, isPassage, removeThing, setFields, thingsAt, withFields, type Spot } from "./things";
import { canBeWired } from "./wiring";

const dungeonFields: FormField[] = [
  { name: "name", type: "text", summary: "" },
  { name: "description", type: "text", summary: "", lines: 3 },
  { name: "starts_with", type: "names", summary: "The parts and powers that the party brings." },
];

const settingsFields: FormField[] = [
  {
    name: "respawn",
    type: "choice",
    summary: "Where the party may go back to at any time.",
    choices: ["start", "rest_station"],
    default: "never",
  },
];

const floorFields: FormField[] = [{ name: "name", label: "Floor's name", type: "text", summary: "" }];

const roomFields: FormField[] = [
  { name: "name", type: "text", summary: "" },
  { name: "id", label: "Room's id", type: "name", summary: "What an expect, and your own game, call it." },
  { name: "number", type: "integer", summary: "On maps and in notes.", least: 1, most: 9999 },
  { name: "description", type: "text", summary: "", lines: 2 },
  { name: "light", type: "integer", summary: "From 0, which is dark, to 3.", least: 0, most: 3, default: 2 },
  { name: "seals_until", type: "condition", summary: "The party can step in, but out only while this holds." },
  { name: "resets", type: "boolean", summary: "Its crates go back whenever the party is outside it." },
  { name: "pinned", type: "boolean", summary: "Keeps the generator out." },
];

const idsOfCards = (...kinds: string[]) => known.cards.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id);

function suggestionsFor(thing: Thing, field: string): string[] | undefined {
  if (field === "grants") return builtInPowers;
  if (field === "from" || field === "to") return graph.value?.areas.flatMap((area) => namesIn(area.thing.fields.id));
  if (field === "reach") return draft.value && destinations(draft.value);
  if (field === "items") return idsOfCards("player");
  return is(thing, "creature") && field === "kind" ? idsOfCards("monster", "boss") : undefined;
}

type ChangeOf = (name: string, value: Json | undefined) => Change;

function ThingForm({ thing, changeOf }: { thing: Thing; changeOf: ChangeOf }) {
  const declared = pieceNamed(thing.piece)?.fields ?? [];
  const isShown = ({ type }: FormField) =>
    type === "things" || (type === "effects" && isControl(thing)) || isPassage(thing);
  const fields = declared.map((field) => ({
    ...field,
    suggestions: suggestionsFor(thing, field.name),
    isShown: isShown(field),
  }));
  return <Form key={thing.piece} fields={fields} values={thing.fields} changeOf={changeOf} />;
}

/** The draft may be another by the time that a change is made, so the thing is looked for then. */
function changeOfThing(find: (draft: Draft) => Thing | undefined, spot?: Spot): ChangeOf {
  const shown = sceneFloor.value;
  return (name, value) => (before) => {
    const [thing, drawn] = [find(before), spot && before.floors[spot.floor - 1]];
    const roomOf = (each: Thing) => shown && roomAt(shown, minus(plus(each, drawn?.origin), shown.origin));
    if (!thing) return before;
    return setField(before, thing, name, value, drawn?.things.filter((each) => roomOf(each) === roomOf(thing)) ?? []);
  };
}

/** A floor's squares share their terrains, so a change to one square gives it a terrain of its own. */
function TerrainForm({ terrain, spot, drawn }: { terrain: Thing; spot: Spot; drawn: DraftFloor }) {
  const [changesAll, setChangesAll] = useState(false);
  const number = drawn.terrains.indexOf(terrain) + 1;
  const count = drawn.terrain.filter((each) => each === number).length;
  const changeOf: ChangeOf = (name, value) => (before) => {
    const floorBefore = before.floors[spot.floor - 1];
    const old = floorBefore && terrainOn(floorBefore, spot);
    if (!old) return before;
    if (changesAll) return setFields(before, old, { [name]: value });
    return cover(before, spot.floor, [spot], { ...old, fields: withFields(old.fields, { [name]: value }) });
  };
  return (
    <>
      {count > 1 && !!pieceNamed(terrain.piece)?.fields.length && (
        <Check label={`Change all ${count} like it on this floor`} checked={changesAll} onChange={setChangesAll} />
      )}
      <ThingForm thing={terrain} changeOf={changeOf} />
    </>
  );
}

function ThingSection({ thing, spot, drawn }: { thing: Thing; spot: Spot; drawn: DraftFloor }) {
  const isTerrain = drawn.terrains.includes(thing);
  const find = (before: Draft) => thingsAt(before, spot).find(({ piece }) => piece === thing.piece);
  const shown = sceneFloor.value;
  const square = minus(spot, shown?.origin);
  const sprites = shown?.sprites.filter((each) => sameSquare(each, thing) && each.side === thing.side);
  const look = isTerrain
    ? shown && terrainAt(shown, square)
    : sprites?.find((each) => has(each, "ambient") === is(thing, "ambient"));
  const startWire = () => ([tool.value, looseEnd.value, isDrawerOpen.value] = ["wire", spot, false]);
  return (
    <section class="stack">
      <div class="row">
        <Chip figure={look?.symbol ?? thing.piece} />
        <h2 class="grow">{look?.legend ?? inWords(thing.piece)}</h2>
        {look?.badges.map(({ label, colour }) => (
          <span class="badge" title="Its tag on the map" style={{ background: colour }}>
            {label}
          </span>
        ))}
        {canBeWired(thing) && <Button label="Wire it" icon={Cable} bare onClick={startWire} />}
        <Button
          label="Remove"
          icon={Trash2}
          bare
          onClick={() =>
            edit((before) => (isTerrain ? cover(before, spot.floor, [spot]) : removeThing(before, find(before))))
          }
        />
      </div>
      <p class="muted">{look?.note || pieceNamed(thing.piece)?.summary.replaceAll("`", "")}</p>
      {isTerrain ? (
        <TerrainForm terrain={thing} spot={spot} drawn={drawn} />
      ) : (
        <ThingForm thing={thing} changeOf={changeOfThing(find, spot)} />
      )}
    </section>
  );
}

function RoomSection({ spot, contents }: { spot: Spot; contents: RoomContent[] }) {
  const shown = sceneFloor.value;
  const { x, y } = minus(spot, shown?.origin);
  const room = shown && roomAt(shown, { x, y });
  if (!room) return null;
  const isItsOwn = ({ at, rects }: RoomContent) =>
    at
      ? roomAt(shown, { x: at[0], y: at[1] }) === room
      : rects?.some(([left, top, width, height]) => x >= left && y >= top && x < left + width && y < top + height);
  const changeOf: ChangeOf = (name, value) => (before) =>
    changeFloor(before, spot.floor, (drawn) => {
      const old = drawn.rooms.find(isItsOwn);
      const changed = withFields(old ?? { at: [x, y] }, { [name]: value });
      const rooms = old ? drawn.rooms.map((each) => (each === old ? changed : each)) : [...drawn.rooms, changed];
      return { ...drawn, rooms };
    });
  return (
    <section class="stack" aria-label="Room">
      <h2>Room {room.number}</h2>
      <Form
        fields={roomFields.map((field) => ({ ...field, isShown: true }))}
        values={contents.find(isItsOwn) ?? {}}
        changeOf={changeOf}
      />
    </section>
  );
}

/** A graph's areas and passages are chosen on its drawing. */
const isOfGraph = (thing: Pick<Thing, "piece">) => is(thing, "area") || isPassage(thing);

function Definitions({ definitions }: Draft) {
  const drawn = new Set(
    [...(graph.value?.areas ?? []), ...(graph.value?.passages ?? [])].map(({ definition }) => definition),
  );
  const offered = known.catalog.pieces.filter(
    (piece) =>
      piece.layer === "dungeon" &&
      !isTheme({ piece: piece.name }) &&
      !has(piece, "imported") &&
      !isOfGraph({ piece: piece.name }),
  );
  const add = (piece: string) =>
    edit((before) => ({ ...before, definitions: [...before.definitions, { piece, x: 0, y: 0, fields: {} }] }));
  return (
    <section class="stack">
      <h2>Definitions</h2>
      {definitions.map(
        (thing, index) =>
          !drawn.has(index) && (
            <details>
              <summary>
                {inWords(thing.piece)} <small>{namesIn(thing.fields.id ?? thing.fields.reach)}</small>
              </summary>
              <div class="stack">
                <ThingForm thing={thing} changeOf={changeOfThing((before) => before.definitions[index])} />
                <Button
                  label="Remove"
                  icon={Trash2}
                  onClick={() => edit((before) => removeThing(before, before.definitions[index]))}
                />
              </div>
            </details>
          ),
      )}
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
  const [theme = ""] = namesIn(themeOf(shown)?.fields.id);
  const themes = [...new Set(["", ...idsOfCards("theme"), theme])];
  const settingsOf = ({ header }: Draft) => (isTable(header.settings) ? header.settings : {});
  const changeOfSetting: ChangeOf = (name, value) => (before) => ({
    ...before,
    header: { ...before.header, settings: withFields(settingsOf(before), { [name]: value }) },
  });
  const number = floor.value;
  const remove = () => {
    edit((before) =>
      removeFloor(before, number, () => tell("A chute or a teleporter led to that floor. See where it leads now.")),
    );
    goToFloor(number - 1);
  };
  return (
    <>
      <section class="stack" aria-label="Dungeon">
        <h2>Dungeon</h2>
        <Form
          fields={dungeonFields}
          values={shown.header}
          changeOf={(name, value) => (before) => ({ ...before, header: withFields(before.header, { [name]: value }) })}
        />
        <Labelled label="Theme">
          <Choice
            value={theme}
            options={themes.map((id) => [id, inWords(id || "none")])}
            onChoose={(id) => edit((before) => withTheme(before, id))}
          />
        </Labelled>
        <Form fields={settingsFields} values={settingsOf(shown)} changeOf={changeOfSetting} />
      </section>
      <StateSection shown={shown} />
      {shown.floors.length > 0 && (
        <section class="stack">
          <div class="row">
            <h2 class="grow">Floor {number}</h2>
            <Button label="Remove this floor" icon={Trash2} bare disabled={shown.floors.length < 2} onClick={remove} />
          </div>
          <Form
            key={number}
            fields={floorFields}
            values={{ name: shown.floors[number - 1]?.name }}
            changeOf={(_, value) => (before) =>
              changeFloor(before, number, (drawn) => ({ ...drawn, name: namesIn(value).join() }))
            }
          />
        </section>
      )}
      <Definitions {...shown} />
    </>
  );
}

function GraphSection({ thing, index }: { thing: Thing; index: number }) {
  return (
    <div class="sections">
      <section class="stack">
        <div class="row">
          <h2 class="grow">{inWords(thing.piece)}</h2>
          <Button label="Remove" icon={Trash2} bare onClick={() => removeDefinition(index)} />
        </div>
        <ThingForm thing={thing} changeOf={changeOfThing((before) => before.definitions[index])} />
      </section>
      <section class="stack">
        <Button label="The whole dungeon's details" onClick={() => (selectedDefinition.value = undefined)} />
      </section>
    </div>
  );
}

export function DetailsPane() {
  const [shown, spot] = [draft.value, selection.value];
  if (!shown) return <p class="muted">This one can be edited only as text, under Sheet.</p>;
  const [index = -1, drawn] = [selectedDefinition.value, spot && shown.floors[spot.floor - 1]];
  const definition = shown.definitions[index];
  if (definition) return <GraphSection key={index} thing={definition} index={index} />;
  if (!spot || !drawn)
    return (
      <div class="sections">
        <DungeonSections shown={shown} />
      </div>
    );
  const terrain = spot.side ? undefined : terrainOn(drawn, spot);
  return (
    <div class="sections" key={JSON.stringify(spot)}>
      {thingsAt(shown, spot).map((thing) => (
        <ThingSection thing={thing} spot={spot} drawn={drawn} />
      ))}
      {terrain && <ThingSection thing={terrain} spot={spot} drawn={drawn} />}
      <RoomSection spot={spot} contents={drawn.rooms} />
      <section class="stack">
        <Button label="The whole dungeon's details" onClick={() => (selection.value = undefined)} />
      </section>
    </div>
  );
}

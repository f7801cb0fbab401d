import { ChevronDown, Plus, Redo2, Undo2 } from "lucide";
import { useEffect } from "preact/hooks";
import type { Draft } from "../core/draft";
import { minus, sameSquare } from "../core/geometry";
import { roomAt, terrainAt } from "../core/scene";
import { Floors, MapView } from "../map/MapView";
import { attempt } from "../shell/messages";
import { canRedo, canUndo, draft, edit, scene, settledText } from "../shell/work";
import { Button, Tabs } from "../ui/controls";
import { Cursor } from "./Cursor";
import { DetailsPane } from "./DetailsPane";
import { previewed } from "./fixes";
import { addFloor } from "./floors";
import { graphOf } from "./graph/layout";
import { paintGraph } from "./graph/painting";
import { redo, undo } from "./history";
import { listenToKeys } from "./keys";
import { paintDesign, paintPreview } from "./overlays";
import { Palette, Toolbar } from "./Palette";
import { ProofPane } from "./ProofPane";
import { SheetPane } from "./SheetPane";
import * as state from "./state";
import { sameSpot } from "./things";
import { dragFrom, hintNow, spotAt, tapAt } from "./tools";
import { Verdict } from "./Verdict";
import type { Pen } from "../map/pen";
import type { Point } from "../map/view";
import "./design.css";
import "./panes.css";

const panes = { pieces: Palette, proof: ProofPane, details: DetailsPane, sheet: SheetPane };

const tabs = [
  { value: "proof", label: "Proof" },
  { value: "details", label: "Details" },
  { value: "sheet", label: "Sheet" },
] as const;

/** What is new or changed stands out. */
function paintMendedGraph(pen: Pen, mended: Draft) {
  const spelt = ({ definitions }: Draft) => definitions.map(({ piece, fields }) => JSON.stringify([piece, fields]));
  const [graph, olds, news] = [graphOf(mended), draft.value ? spelt(draft.value) : [], spelt(mended)];
  if (graph) paintGraph(pen, graph, (definition) => !olds.includes(news[definition] ?? ""), "#45c474");
}

function paint(pen: Pen) {
  if (previewed.value && state.graph.value) paintMendedGraph(pen, previewed.value.draft);
  else if (previewed.value) paintPreview(pen, previewed.value);
  else if (state.graph.value) paintGraph(pen, state.graph.value);
  else paintDesign(pen);
}

function hover(point: Point | undefined) {
  const [before, after] = [state.cursor.value, point && spotAt(point)];
  if (!before || !after || !sameSpot(before, after)) state.cursor.value = after;
}

function addAndShowFloor() {
  edit(addFloor);
  attempt("The floor could not be added.", () => settledText().then(() => state.goToFloor(state.floorCount.value)));
}

/** What the cursor is on, while selecting. */
function pointedAt(): string | undefined {
  const [floor, pointed] = [state.sceneFloor.value, state.cursor.value];
  if (!floor || !pointed || state.tool.value !== "select") return undefined;
  const square = minus(pointed, floor.origin);
  const look = floor.sprites.find((sprite) => sameSquare(sprite, square)) ?? terrainAt(floor, square);
  const words = look?.note || look?.legend || roomAt(floor, square)?.name;
  return words ? `(${square.x}, ${square.y}) ${words}` : undefined;
}

function Hint() {
  if (previewed.value)
    return (
      <p class="island hint waiting" aria-live="polite">
        This is a preview. Apply makes the change.
      </p>
    );
  const unmapped = scene.value
    ? "Mend the sheet's text to draw again."
    : "It has no map to draw. Its text is under Sheet.";
  return (
    <p class={`island hint ${state.looseEnd.value || !draft.value ? "waiting" : ""}`} aria-live="polite">
      {draft.value ? (pointedAt() ?? hintNow()) : unmapped}
    </p>
  );
}

/** Apart from the screen, so that an edit does not render the palette again. */
function Islands() {
  return (
    <>
      {!state.graph.value && (
        <Floors count={state.floorCount.value} chosen={state.floor.value} onChoose={state.goToFloor}>
          <Button label="Add a floor" icon={Plus} bare look="quiet" disabled={!draft.value} onClick={addAndShowFloor} />
        </Floors>
      )}
      <div class="island history">
        <Button
          label="Undo"
          shortcut="Ctrl+Z"
          icon={Undo2}
          bare
          look="quiet"
          disabled={!canUndo.value}
          onClick={undo}
        />
        <Button
          label="Redo"
          shortcut="Ctrl+Y"
          icon={Redo2}
          bare
          look="quiet"
          disabled={!canRedo.value}
          onClick={redo}
        />
      </div>
    </>
  );
}

function Panel() {
  const shown = state.shownPane.value;
  const Pane = shown && panes[shown];
  return (
    <aside class="panel" data-pane={shown}>
      <Verdict />
      {shown && shown !== "pieces" && (
        <div class="row">
          <div class="grow">
            <Tabs<state.Pane> label="Panes" tabs={tabs} chosen={shown} onChoose={state.showPane} />
          </div>
          {state.isNarrow.value && (
            <Button
              label="Close the drawer"
              icon={ChevronDown}
              bare
              look="quiet"
              onClick={() => (state.isDrawerOpen.value = false)}
            />
          )}
        </div>
      )}
      {Pane && (
        <div class="pane" key={shown}>
          <Pane />
        </div>
      )}
    </aside>
  );
}

export function DesignScreen() {
  useEffect(listenToKeys, []);
  return (
    <div class="design">
      <div class="kit">
        <Toolbar />
        {!state.isNarrow.value && <Palette />}
      </div>
      <MapView camera={state.camera} paint={paint} onFit={state.fitFloor} tap={tapAt} drag={dragFrom} hover={hover}>
        <Cursor />
        <Islands />
        <Hint />
      </MapView>
      <Panel />
    </div>
  );
}

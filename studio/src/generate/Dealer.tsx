import { Dices, PencilRuler, Play, ShieldCheck, SlidersHorizontal, Undo2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { known } from "../core/knowledge";
import { paintGround } from "../map/ground";
import { Floors, MapView } from "../map/MapView";
import type { Pen } from "../map/pen";
import { paintThings } from "../map/things";
import { attempt } from "../shell/messages";
import { openSheet } from "../shell/opening";
import { screen, type Screen } from "../shell/screen";
import { Button, Choice, Dialog, Entry, Icon, Labelled } from "../ui/controls";
import { Failure } from "../ui/task";
import { counted } from "../ui/words";
import {
  camera,
  deal,
  dealPrevious,
  dealt,
  earlierRequests,
  freshSeed,
  isDealing,
  refusal,
  request,
  showFloor,
  shownFloor,
} from "./dealing";
import { cardsOf, decks } from "./decks";
import { Settings } from "./Settings";

const sizes = ["24x24", "32x32", "48x48", "64x40", "64x64", "96x96"];
const floorCounts = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];

function paint(pen: Pen) {
  const floor = dealt.value?.scene?.floors[shownFloor.value - 1];
  if (!floor) return;
  paintGround(pen, floor);
  paintThings(pen, floor);
}

function takeTo(next: Screen) {
  attempt("The dungeon could not be opened.", async () => {
    if (dealt.value) await openSheet(dealt.value.text, { origin: `Seed ${request.value.seed}` });
    screen.value = next;
  });
}

function Options() {
  const [showsMore, setShowsMore] = useState(false);
  const { seed, floors, size, layout, theme, set } = request.value;
  const deck = decks.value.find(({ id }) => id === request.value.deck);
  const cards = deck ? cardsOf(deck) : known.cards;
  // The user's card takes the place of a built-in one with the same id.
  const choicesOf = (kind: string) => [
    ["", "Any"] as const,
    ...new Map(cards.filter((card) => card.kind === kind).map(({ id, name }) => [id, name])),
  ];
  return (
    <div class="options">
      <Labelled label="Deck">
        <Choice
          value={deck?.id ?? ""}
          options={[["", "Built in"], ...decks.value.map(({ id, name }) => [id, name] as const)]}
          onChoose={(id) => deal({ deck: id, layout: "", theme: "" })}
        />
      </Labelled>
      <Labelled label="Seed">
        <Entry value={seed} onCommit={(typed) => deal({ seed: typed.trim() || freshSeed() })} />
      </Labelled>
      <Labelled label="Size">
        <Choice
          value={size}
          options={sizes.map((each) => [each, each.replace("x", " × ")])}
          onChoose={(chosen) => deal({ size: chosen })}
        />
      </Labelled>
      <Labelled label="Floors">
        <Choice
          value={String(floors)}
          options={floorCounts.map((each) => [String(each), String(each)])}
          onChoose={(chosen) => deal({ floors: Number(chosen) })}
        />
      </Labelled>
      <Labelled label="Layout">
        <Choice value={layout} options={choicesOf("layout")} onChoose={(chosen) => deal({ layout: chosen })} />
      </Labelled>
      <Labelled label="Theme">
        <Choice value={theme} options={choicesOf("theme")} onChoose={(chosen) => deal({ theme: chosen })} />
      </Labelled>
      <div class="row">
        <Button label="Deal another" icon={Dices} onClick={() => deal({ seed: freshSeed() })} />
        <Button
          label="Previous deal"
          icon={Undo2}
          bare
          disabled={earlierRequests.value.length === 0}
          onClick={dealPrevious}
        />
        <Button
          label="Settings"
          icon={SlidersHorizontal}
          pressed={Object.keys(set).length > 0 || undefined}
          onClick={() => setShowsMore(true)}
        />
      </div>
      {showsMore && (
        <Dialog title="Settings" wide onClose={() => setShowsMore(false)}>
          <Settings values={set} base={deck?.content.settings} onChange={(values) => deal({ set: values })} />
        </Dialog>
      )}
    </div>
  );
}

function Outcome() {
  const { scene, proof } = dealt.value ?? {};
  const rooms = scene?.floors.reduce((sum, floor) => sum + floor.rooms.length, 0) ?? 0;
  const isIdle = !!scene && !isDealing.value;
  return (
    <div class="outcome" role="status" aria-label="Dealt" aria-busy={isDealing.value}>
      <div class="grow">
        <h2>{scene?.name ?? (refusal.value ? "Not dealt" : "Dealing…")}</h2>
        {proof?.verdict === "proven" && (
          <small>
            <Icon of={ShieldCheck} /> Proven · {counted(rooms, "room")}
          </small>
        )}
      </div>
      <Button label="Edit" icon={PencilRuler} disabled={!isIdle} onClick={() => takeTo("design")} />
      <Button label="Play" icon={Play} look="primary" disabled={!isIdle} onClick={() => takeTo("play")} />
    </div>
  );
}

export function Dealer() {
  useEffect(() => deal(), []);
  const count = dealt.value?.scene?.floors.length ?? 0;
  return (
    <>
      <Options />
      <MapView camera={camera} paint={paint} onFit={() => showFloor(shownFloor.value)}>
        {count > 1 && <Floors count={count} chosen={shownFloor.value} onChoose={showFloor} />}
        <Failure reason={refusal.value} />
      </MapView>
      <Outcome />
    </>
  );
}

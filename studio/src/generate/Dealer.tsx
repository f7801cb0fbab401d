import { Dices, PencilRuler, Play, ShieldCheck, SlidersHorizontal, TriangleAlert, Undo2, Workflow } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { attempt } from "../shell/messages";
import { openSheet } from "../shell/opening";
import { screen, type Screen } from "../shell/screen";
import { Button, Choice, Dialog, Entry, Icon, Labelled } from "../ui/controls";
import { counted } from "../ui/words";
import { deal, dealAgain, dealPrevious, earlierRequests, freshSeed, isDealing, refusal, request } from "./dealing";
import { cardsOf, decks } from "./decks";
import { deckOf, graphOf } from "./request";
import { dealt } from "./rooms";
import { Settings } from "./Settings";
import { Shaping } from "./Shaping";
import { Stage } from "./Stage";

const sizes = ["24x24", "32x32", "48x48", "64x40", "64x64", "96x96"];
const floorCounts = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];

function takeTo(next: Screen) {
  attempt("The dungeon could not be opened.", async () => {
    if (dealt.value) await openSheet(dealt.value.text, { origin: `Seed ${request.value.seed}` });
    screen.value = next;
  });
}

function Options() {
  const [dialog, setDialog] = useState<"settings" | "shaping">();
  const { seed, floors, size, layout, theme, set } = request.value;
  const deck = deckOf(request.value);
  const cards = cardsOf(deck);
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
      {!graphOf(request.value) && (
        <>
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
        </>
      )}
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
          bare
          pressed={Object.keys(set).length > 0 || undefined}
          onClick={() => setDialog("settings")}
        />
        <span class="narrow-only">
          <Button label="Mission and rooms" icon={Workflow} bare onClick={() => setDialog("shaping")} />
        </span>
      </div>
      {dialog === "shaping" ? (
        <Dialog title="Mission and rooms" onClose={() => setDialog(undefined)}>
          <Shaping />
        </Dialog>
      ) : (
        <Shaping />
      )}
      {dialog === "settings" && (
        <Dialog title="Settings" wide onClose={() => setDialog(undefined)}>
          <Settings values={set} base={deck?.content.settings} onChange={(values) => deal({ set: values })} />
        </Dialog>
      )}
    </div>
  );
}

/** Of the cards that could not be used. */
function Warnings() {
  const warnings = dealt.value?.warnings ?? [];
  return warnings.length > 0 ? (
    <ul class="warnings" aria-label="Warnings">
      {warnings.map(({ file, message, advice }) => (
        <li>
          <Icon of={TriangleAlert} />
          <span class="grow">{[file && `${file}:`, message, advice].filter(Boolean).join(" ")}</span>
        </li>
      ))}
    </ul>
  ) : null;
}

function Outcome() {
  const { scene, proof } = dealt.value ?? {};
  const rooms = scene?.floors.reduce((sum, floor) => sum + floor.rooms.length, 0) ?? 0;
  const isIdle = !!scene && !isDealing.value;
  return (
    <div class="outcome" role="status" aria-label="Dealt" aria-busy={isDealing.value}>
      <Warnings />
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
  useEffect(dealAgain, []);
  return (
    <>
      <Options />
      <Stage />
      <Outcome />
    </>
  );
}

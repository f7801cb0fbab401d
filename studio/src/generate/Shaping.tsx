/** The options that shape the mission and the rooms. */
import { FileUp, Layers } from "lucide";
import { useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { core } from "../core/client";
import { newDungeon } from "../library/hand";
import { addOnce } from "../library/store";
import { chooseFiles, readFile, requireText } from "../shell/files";
import { attempt } from "../shell/messages";
import { Button, Choice, Dialog, Labelled } from "../ui/controls";
import { deal, request } from "./dealing";
import { cardsOf } from "./decks";
import { deckOf, graphOf, graphs, isGraph } from "./request";
import { Settings } from "./Settings";

/** The graph joins the library, where it can be edited. */
function layOutFile() {
  attempt("That graph could not be opened.", async () => {
    for (const file of await Promise.all((await chooseFiles()).map(readFile))) {
      const { text } = await core.open(requireText(file));
      if (!isGraph(text)) throw new Error(`${file.name} is neither a graph sheet nor a DOT file.`);
      deal({ graph: addOnce(await newDungeon(text, file.name.replace(/\.\w+$/, ""))).id });
    }
  });
}

function MissionCards() {
  const [isOpen, setIsOpen] = useState(false);
  const { unwanted = [] } = request.value;
  const cards = cardsOf(deckOf(request.value)).filter(({ kind }) => kind === "mission");
  const wanted = cards.filter(({ reference }) => !unwanted.includes(reference));
  const toggle = (reference: string) =>
    deal({
      unwanted: unwanted.includes(reference) ? unwanted.filter((each) => each !== reference) : [...unwanted, reference],
    });
  return (
    <>
      <Button
        label={`Mission cards: ${wanted.length} of ${cards.length}`}
        icon={Layers}
        onClick={() => setIsOpen(true)}
      />
      {isOpen && (
        <Dialog title="Mission cards" wide onClose={() => setIsOpen(false)}>
          <p class="muted">
            The mission is built from these patterns. Tap one to leave it out. Add your own to a deck, under Decks.
          </p>
          <div class="cards">
            {cards.map((card) => (
              <div class="offer" key={card.reference}>
                <Card card={card} />
                <input
                  type="checkbox"
                  aria-label={card.name}
                  checked={wanted.includes(card)}
                  onChange={() => toggle(card.reference)}
                />
              </div>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Shaping() {
  const graph = graphOf(request.value);
  const settings = {
    values: request.value.set,
    base: deckOf(request.value)?.content.settings,
    onChange: (set: typeof request.value.set) => deal({ set }),
  };
  return (
    <div class="shaping stack">
      <h3>Mission</h3>
      <div class="row">
        <Labelled label="Comes from">
          <Choice
            value={graph?.id ?? ""}
            options={[["", "The deck's cards"], ...graphs().map(({ id, name }) => [id, name] as const)]}
            onChoose={(id) => deal({ graph: id })}
          />
        </Labelled>
        <Button label="Lay out a graph" icon={FileUp} bare onClick={layOutFile} />
      </div>
      {!graph && <Settings only={["beats"]} {...settings} />}
      {!graph && <MissionCards />}
      <h3>Rooms</h3>
      <Settings only={["cell", "door_width", "cards_only"]} {...settings} />
    </div>
  );
}

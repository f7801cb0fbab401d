import * as icons from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { cardsIn, collection, downloadCollection } from "../cards/collection";
import { faceOf } from "../cards/faces";
import { cardKinds, type Card as CardData, type CardKind, type DeckSummary } from "../core/cards";
import { known } from "../core/knowledge";
import { deleteEntry } from "../library/actions";
import { NameField } from "../library/EntryDialog";
import { listed } from "../library/store";
import { chooseFiles, readFile } from "../shell/files";
import { attempt } from "../shell/messages";
import { Button, Check, Choice, Dialog, Icon, Tabs } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { counted, inWords } from "../ui/words";
import {
  addCards,
  cardsOf,
  changeDeck,
  chosenDeck,
  decks,
  downloadDeck,
  holds,
  isBuiltIn,
  newDeck,
  summarize,
  toggle,
  type Deck,
} from "./decks";
import { Settings } from "./Settings";

function Minimums({ minimums }: DeckSummary) {
  return (
    <ul class="minimums" aria-label="Minimums">
      {minimums
        .filter(({ needed }) => needed > 0)
        .map(({ noun, count, needed }) => (
          <li class={count < needed ? "short" : undefined}>
            <Icon of={count < needed ? icons.CircleAlert : icons.Check} />
            <span class="grow">{inWords(noun)}s</span> <b>{count}</b> <small>of {needed}</small>
          </li>
        ))}
    </ul>
  );
}

async function addOwnCards(deck: Deck) {
  await addCards(deck, await Promise.all((await chooseFiles({ multiple: true })).map(readFile)));
}

function DeckOptions({ deck, onClose }: { deck: Deck; onClose: () => void }) {
  const [failure, run] = useTask();
  const remove = () => {
    onClose();
    attempt("The deck could not be deleted.", () => deleteEntry(deck));
  };
  return (
    <Dialog title="This deck" wide onClose={onClose}>
      <Failure reason={failure} />
      <NameField entry={deck} label="Deck's name" />
      <div class="row wrap">
        <Button label="Add your own cards" icon={icons.FilePlus} onClick={() => run(() => addOwnCards(deck))} />
        <Button label="Download" icon={icons.Download} onClick={() => run(() => downloadDeck(deck))} />
        <Button label="Delete" icon={icons.Trash2} onClick={remove} />
      </div>
      <h3>Settings</h3>
      <Settings values={deck.content.settings} onChange={(settings) => changeDeck(deck, { settings })} />
    </Dialog>
  );
}

/** Two of the user's cards may share a name, and so a reference. */
const keyOf = (card: CardData) => (isBuiltIn(card) ? card.reference : card.text);

/** The starter cards, those that were won and the user's own, with whatever else the deck holds. */
function cardsOnOffer(showsAll: boolean, seen: Set<string>, deck: Deck | undefined): CardData[] {
  const builtIn = known.cards.filter(({ reference }) => showsAll || seen.has(reference));
  const won = cardsIn(collection.value).map(({ card }) => card);
  const own = listed("card").flatMap(({ content }) => faceOf(content.text) ?? []);
  const all = [...builtIn, ...won, ...own, ...(deck ? cardsOf(deck) : [])];
  return [...new Map(all.map((card) => [keyOf(card), card])).values()].sort((left, right) =>
    left.name.localeCompare(right.name, "en"),
  );
}

function Offers({ cards, deck }: { cards: CardData[]; deck: Deck | undefined }) {
  const [kind, setKind] = useState<CardKind>();
  const wins = new Map(cardsIn(collection.value).map(({ card, count }) => [keyOf(card), count]));
  const kinds = cardKinds.filter((each) => cards.some((card) => card.kind === each));
  const shown = kinds
    .filter((each) => !kind || each === kind)
    .flatMap((each) => cards.filter((card) => card.kind === each));
  const tabs = [{ value: undefined, label: "All" }, ...kinds.map((each) => ({ value: each, label: inWords(each) }))];
  return (
    <>
      <Tabs label="Kinds of card" tabs={tabs} chosen={kind} onChoose={setKind} />
      <div class="cards">
        {shown.map((card) => (
          <div class="offer" key={keyOf(card)}>
            <Card card={card} count={wins.get(keyOf(card))} />
            {deck && (
              <input
                type="checkbox"
                aria-label={card.name}
                checked={holds(deck, card)}
                onChange={() =>
                  attempt("The deck could not be changed.", () => toggle(deck, card, wins.has(keyOf(card))))
                }
              />
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function DeckBuilder({ onDeal }: { onDeal: (deck: Deck) => void }) {
  const [showsAll, setShowsAll] = useState(false);
  const [showsOptions, setShowsOptions] = useState(false);
  const [summary, setSummary] = useState<DeckSummary>();
  // A card that is taken out of the deck stays on the table, so that it can be put back.
  const [seen] = useState(() => new Set(known.starter));
  const [failure, run] = useTask();
  const deck = decks.value.find(({ id }) => id === chosenDeck.value) ?? decks.value[0];
  for (const reference of deck?.content.references ?? []) seen.add(reference);

  useEffect(() => run(async () => setSummary(deck && (await summarize(deck)))), [deck?.content]);

  const faults =
    summary?.diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message) ?? [];
  const isLegal = !failure && faults.length === 0 && !!summary?.minimums.every(({ count, needed }) => count >= needed);
  const won = cardsIn(collection.value).reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <div class="deck stack">
        {deck ? (
          <div class="row">
            <Choice
              label="Deck"
              value={deck.id}
              options={decks.value.map(({ id, name }) => [id, name])}
              onChoose={(id) => (chosenDeck.value = id)}
            />
            <Button label="Deck's options" icon={icons.SlidersHorizontal} bare onClick={() => setShowsOptions(true)} />
            <Button label="New deck" icon={icons.Plus} bare onClick={newDeck} />
          </div>
        ) : (
          <>
            <p class="muted">
              A dungeon is dealt from a deck. Build your own from the starter cards, and from those that you win by
              playing.
            </p>
            <Button label="New deck" icon={icons.Plus} look="primary" onClick={newDeck} />
          </>
        )}
        <Failure reason={failure ?? faults.join("\n")} />
        {deck && summary && <Minimums {...summary} />}
      </div>
      <div class="table stack">
        <div class="row">
          <div class="grow">
            <h2>Your collection</h2>
            <small>The starter cards, and {won} won</small>
          </div>
          <Check label="Every card" checked={showsAll} onChange={setShowsAll} />
          {won > 0 && (
            <Button
              label="Download the collection"
              icon={icons.Download}
              bare
              onClick={() => run(() => downloadCollection(collection.value))}
            />
          )}
        </div>
        <Offers cards={cardsOnOffer(showsAll, seen, deck)} deck={deck} />
      </div>
      {deck && (
        <div class="outcome" role="status" aria-label="Deck's standing">
          <div class="grow">
            <h2>{counted(summary?.cards.length ?? 0, "card")}</h2>
            <small>{isLegal ? "Ready to deal" : "Not ready to deal"}</small>
          </div>
          <Button
            label="Deal from it"
            icon={icons.Dices}
            look="primary"
            disabled={!isLegal}
            onClick={() => onDeal(deck)}
          />
        </div>
      )}
      {deck && showsOptions && <DeckOptions deck={deck} onClose={() => setShowsOptions(false)} />}
    </>
  );
}

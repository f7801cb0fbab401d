import * as icons from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { collection } from "../cards/collection";
import { cardKinds, type Card as CardData, type CardKind, type DeckSummary } from "../core/cards";
import { known } from "../core/knowledge";
import { chooseFiles, download } from "../shell/files";
import { Button, Check, Choice, Dialog, Entry, Icon, Tabs } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { counted, inWords } from "../ui/words";
import {
  changeDeck,
  decks,
  downloadDeck,
  holds,
  newDeck,
  readCard,
  removeDeck,
  summarize,
  toggled,
  type Deck,
} from "./decks";
import { Settings } from "./Settings";

function Minimums({ minimums }: DeckSummary) {
  return (
    <ul class="minimums" aria-label="Minimums">
      {minimums.map(({ noun, count, needed }) => (
        <li class={count < needed ? "short" : undefined}>
          <Icon of={count < needed ? icons.CircleAlert : icons.Check} />
          <span class="grow">{inWords(noun)}s</span> <b>{count}</b> <small>of {needed}</small>
        </li>
      ))}
    </ul>
  );
}

async function addOwnCards(deck: Deck) {
  const cards = await Promise.all((await chooseFiles({ multiple: true })).map(readCard));
  changeDeck(cards.reduce((so, card) => (holds(so, card) ? so : toggled(so, card)), deck));
}

function DeckOptions({ deck, onClose }: { deck: Deck; onClose: () => void }) {
  const [failure, run] = useTask();
  const [isRemoving, setRemoving] = useState(false);
  const remove = () => {
    onClose();
    removeDeck(deck);
  };
  return (
    <Dialog title="This deck" wide onClose={onClose}>
      <Failure reason={failure} />
      <Entry
        label="Deck's name"
        value={deck.name}
        onCommit={(name) => changeDeck({ ...deck, name: name || deck.name })}
      />
      <div class="row wrap">
        <Button label="Add your own cards" icon={icons.FilePlus} onClick={() => run(() => addOwnCards(deck))} />
        <Button label="Download" icon={icons.Download} onClick={() => run(() => downloadDeck(deck))} />
        <Button
          label={isRemoving ? "Remove it for good" : "Remove"}
          icon={icons.Trash2}
          onClick={isRemoving ? remove : () => setRemoving(true)}
        />
      </div>
      <h3>Settings</h3>
      <Settings values={deck.settings} onChange={(settings) => changeDeck({ ...deck, settings })} />
    </Dialog>
  );
}

/** The starter cards and those that were won, with whatever else the deck holds. */
function cardsOnOffer(showsAll: boolean, seen: CardData[]): CardData[] {
  const won = collection.value.holdings.flatMap(({ card }) => card ?? []);
  const builtIn = known.cards.filter(({ reference }) => showsAll || known.starter.includes(reference));
  const distinct = new Map([...builtIn, ...won, ...seen].map((card) => [card.reference, card]));
  return [...distinct.values()].sort((left, right) => left.name.localeCompare(right.name, "en"));
}

function Offers({ cards, deck }: { cards: CardData[]; deck: Deck | undefined }) {
  const [kind, setKind] = useState<CardKind>();
  const wins = new Map(collection.value.holdings.map(({ reference, count }) => [reference, count]));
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
          <div class="offer" key={card.reference}>
            <Card card={card} count={wins.get(card.reference)} />
            {deck && (
              <input
                type="checkbox"
                aria-label={card.name}
                checked={holds(deck, card)}
                onChange={() => changeDeck(toggled(deck, card))}
              />
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function DeckBuilder({ onDeal }: { onDeal: (deck: Deck) => void }) {
  const [chosen, choose] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const [showsOptions, setShowsOptions] = useState(false);
  const [summary, setSummary] = useState<DeckSummary>();
  // A card that is taken out of the deck stays on the table, so that it can be put back.
  const [seen, setSeen] = useState<CardData[]>([]);
  const [failure, run] = useTask();
  const deck = decks.value.find(({ id }) => id === chosen) ?? decks.value[0];

  useEffect(() => {
    run(async () => {
      const next = deck && (await summarize(deck));
      setSummary(next);
      setSeen((before) => [
        ...new Map([...before, ...(next?.cards ?? [])].map((card) => [card.reference, card])).values(),
      ]);
    });
  }, [deck]);

  const faults =
    summary?.diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message) ?? [];
  const isLegal = !failure && faults.length === 0 && !!summary?.minimums.every(({ count, needed }) => count >= needed);
  const won = collection.value.holdings.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <div class="deck stack">
        {deck ? (
          <div class="row">
            <Choice
              label="Deck"
              value={deck.id}
              options={decks.value.map(({ id, name }) => [id, name])}
              onChoose={choose}
            />
            <Button label="Deck's options" icon={icons.SlidersHorizontal} bare onClick={() => setShowsOptions(true)} />
            <Button label="New deck" icon={icons.Plus} bare onClick={() => choose(newDeck().id)} />
          </div>
        ) : (
          <>
            <p class="muted">
              A dungeon is dealt from a deck. Build your own from the starter cards, and from those that you win by
              playing.
            </p>
            <Button label="New deck" icon={icons.Plus} look="primary" onClick={() => choose(newDeck().id)} />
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
              onClick={() => download("collection.toml", collection.value.text)}
            />
          )}
        </div>
        <Offers cards={cardsOnOffer(showsAll, seen)} deck={deck} />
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

/** The cards that have been won: those of every collection in the library, with each game counted once. */
import { computed } from "@preact/signals";
import type { Card } from "../core/cards";
import { core } from "../core/client";
import { known } from "../core/knowledge";
import { newEntry, type Winnings } from "../library/entry";
import { add, listed, revise } from "../library/store";
import { download } from "../shell/files";
import { faceOf } from "./faces";

type Holding = Winnings["holding"][number];

const keyOf = ({ card, text = "" }: Holding) => `${card}\n${text}`;

/** A collection's file does not say which game won which card, so it counts for what it has over those it overlaps. */
function newIn({ games, holding }: Winnings, counted: Winnings[]): Winnings {
  const named = new Set(games);
  const overlapping = counted.filter((each) => each.games.some((game) => named.has(game)));
  const had = new Set(overlapping.flatMap((each) => each.games));
  if (games.length > 0 && games.every((game) => had.has(game))) return { games: [], holding: [] };
  const paid = new Map(sum(overlapping).holding.map((each) => [keyOf(each), each.count]));
  const rest = holding.map((each) => ({ ...each, count: each.count - (paid.get(keyOf(each)) ?? 0) }));
  return { games: games.filter((game) => !had.has(game)), holding: rest.filter(({ count }) => count > 0) };
}

function sum(wins: Winnings[]): Winnings {
  const holdings = new Map<string, Holding>();
  for (const each of wins.flatMap(({ holding }) => holding))
    holdings.set(keyOf(each), { ...each, count: each.count + (holdings.get(keyOf(each))?.count ?? 0) });
  return { games: wins.flatMap(({ games }) => games), holding: [...holdings.values()] };
}

export function total(wins: Winnings[]): Winnings {
  const distinct = [...new Map(wins.map((each) => [JSON.stringify(each), each])).values()];
  const counted: Winnings[] = [];
  for (const each of distinct.sort((left, right) => left.games.length - right.games.length))
    counted.push(newIn(each, counted));
  return sum(counted);
}

export const collection = computed(() => total(listed("collection").flatMap(({ content }) => content.wins)));

/** Leaves out a card that this version cannot read. The collection keeps it all the same. */
export function cardsIn({ holding }: Winnings): { card: Card; count: number }[] {
  return holding.flatMap(({ card: reference, count, text }) => {
    const card = text ? faceOf(text) : known.cards.find((each) => each.reference === reference);
    return card ? [{ card, count }] : [];
  });
}

/** Adds a win, or a collection's file. False if the collection has had all of those games. */
export function collect(winnings: Winnings): boolean {
  const [entry] = listed("collection");
  if (winnings.games.length > 0 && winnings.games.every((game) => collection.value.games.includes(game))) return false;
  if (entry) revise(entry, { content: { wins: [...entry.content.wins, winnings] } });
  else add(newEntry("collection", "Collection", { wins: [winnings] }));
  return true;
}

export async function downloadCollection(winnings: Winnings): Promise<void> {
  download("collection.toml", await core.printCollection(winnings));
}

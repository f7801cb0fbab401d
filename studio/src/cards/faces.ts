/** Cards that are not built in are kept as text. The core says what each one looks like. */
import { signal, type Signal } from "@preact/signals";
import type { Card } from "../core/cards";
import { core } from "../core/client";
import { newEntry, type Entry } from "../library/entry";

const faces = new Map<string, Signal<Card | undefined>>();

/** Nothing until the core has answered, or if it cannot read the card. */
export function faceOf(text: string): Card | undefined {
  let face = faces.get(text);
  if (!face) {
    const awaited = (face = signal<Card | undefined>(undefined));
    faces.set(text, awaited);
    core.readCard(text).then(
      (card) => (awaited.value = card),
      () => undefined,
    );
  }
  return face.value;
}

export function entryOfCard({ name, text }: Card): Entry<"card"> {
  return newEntry("card", name, { text });
}

/** Throws the faults of a text that is no sound card. */
export async function newCard(text: string): Promise<Entry<"card">> {
  return entryOfCard(await core.readCard(text));
}

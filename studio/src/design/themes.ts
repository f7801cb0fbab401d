import type { Draft, Fields, Thing } from "../core/draft";
import { known } from "../core/knowledge";
import { tell } from "../shell/messages";
import { declares, removeThing, setFields, withFields } from "./things";

export const isTheme = (thing: Pick<Thing, "piece">) => declares(thing, "palette");

export const themeOf = (draft: Draft) => draft.definitions.findLast(isTheme);

function fieldsOfCard(id: unknown): Fields {
  const card = known.cards.find((each) => each.kind === "theme" && each.id === id);
  return card ? withFields({ name: card.name }, { palette: card.written.palette }) : {};
}

/** A theme card's look, or none. What the author typed into the old theme stays. */
export function withTheme(draft: Draft, id: string): Draft {
  const old = themeOf(draft);
  const usual = fieldsOfCard(old?.fields.id);
  const typed = Object.entries(old?.fields ?? {}).filter(
    ([name, value]) => name !== "id" && JSON.stringify(value) !== JSON.stringify(usual[name]),
  );
  const own = `The theme's own ${typed.map(([name]) => name).join(" and ")}`;
  if (!id) {
    if (typed.length > 0) tell(`${own} went with it. Undo brings the theme back.`);
    return removeThing(draft, old);
  }
  if (typed.length > 0) tell(`${own} stayed as you typed. To use the card's, clear yours under Definitions.`);
  const fields = { id, ...fieldsOfCard(id), ...Object.fromEntries(typed) };
  if (old) return setFields(draft, old, { name: undefined, palette: undefined, ...fields });
  const piece = known.catalog.pieces.find(({ name }) => isTheme({ piece: name }))?.name ?? "";
  return { ...draft, definitions: [...draft.definitions, { piece, x: 0, y: 0, fields }] };
}

import { Ellipsis } from "lucide";
import { total } from "../cards/collection";
import { faceOf } from "../cards/faces";
import { clockFace } from "../play/hud/words";
import { Button } from "../ui/controls";
import { counted, inWords } from "../ui/words";
import type { Entry } from "./entry";
import { inHand } from "./hand";
import { Picture } from "./pictures";
import "./library.css";

const statuses = { playing: "Game", saved: "Saved game", won: "Won game" };

export function summaryOf({ kind, content, origin }: Entry): string {
  switch (kind) {
    case "dungeon":
      return origin ? `Dungeon · ${origin}` : "Dungeon";
    case "game":
      return `${statuses[content.status]} · ${clockFace(content.playedMs)}`;
    case "card":
      return inWords(`${faceOf(content.text)?.kind ?? ""} card`.trim());
    case "deck":
      return `Deck · ${counted(content.references.length + Object.keys(content.files).length, "card")}`;
    case "collection": {
      const won = total(content.wins).holding.reduce((sum, { count }) => sum + count, 0);
      return `${counted(won, "card")} won`;
    }
  }
}

export function dateOf(time: number, timeStyle: "short" | "medium" = "short"): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}

interface ShelfProps<Shown> {
  entries: Shown[];
  onOpen: (entry: Shown) => void;
  onMore?: (entry: Shown) => void;
}

/** Entries with their pictures. */
export function Shelf<Shown extends Entry>({ entries, onOpen, onMore }: ShelfProps<Shown>) {
  return (
    <ul class="shelf" aria-label="Entries">
      {entries.map((entry) => (
        <li key={entry.id} aria-label={entry.name} aria-current={entry.id === inHand.value.id}>
          <button type="button" onClick={() => onOpen(entry)}>
            <span class="thumbnail" aria-hidden="true">
              <Picture entry={entry} />
            </span>
            <strong>{entry.name}</strong> <small>{summaryOf(entry)}</small> <small>{dateOf(entry.changed)}</small>
          </button>
          {onMore && <Button label="Options" icon={Ellipsis} bare onClick={() => onMore(entry)} />}
        </li>
      ))}
    </ul>
  );
}

import type { Card as CardData } from "../core/cards";
import { Icon } from "../ui/controls";
import { inWords } from "../ui/words";
import { CardArt, kindIcons } from "./art";
import "./card.css";

function figuresOf({ written, theme, picture, kind: suit }: CardData): string[] {
  const { hit_points, damage, movement, kind, quality, needs, required, limit } = written;
  return [
    typeof hit_points === "number" && `${hit_points} hp`,
    typeof damage === "number" && `${damage} damage`,
    typeof movement === "string" && movement,
    typeof kind === "string" && kind,
    typeof quality === "number" && "★".repeat(quality),
    picture && hit_points === undefined && `${picture[0]?.length ?? 0} × ${picture.length}`,
    theme && `${theme} ${suit === "layout" ? "theme" : "only"}`,
    typeof needs === "string" && `needs ${needs}`,
    Boolean(required) && (typeof required === "number" ? `required × ${required}` : "required"),
    typeof limit === "number" && `at most ${limit}`,
  ].filter((each): each is string => Boolean(each));
}

/** It fills the width that it is given. `.cards` lays out several. */
export function Card({ card, count = 1 }: { card: CardData; count?: number }) {
  return (
    <article class="card" data-kind={card.kind} aria-label={`${card.name}, ${card.kind} card`}>
      <div class="card-face">
        <div class="card-kind">
          <Icon of={kindIcons[card.kind]} />
          {inWords(card.kind)}
          {count > 1 && <span>× {count}</span>}
        </div>
        <div class="card-art" aria-hidden="true">
          <CardArt card={card} />
        </div>
        <div class="card-name">{card.name}</div>
        <p class="card-text">{card.description}</p>
        <div class="card-figures">{figuresOf(card).join(" · ")}</div>
      </div>
    </article>
  );
}

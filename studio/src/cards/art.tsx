/** The picture on a card, made from what the card says, so that a user's own has one too. */
import * as icons from "lucide";
import type { Card, CardKind } from "../core/cards";
import type { Palette } from "../core/scene";
import { Icon } from "../ui/controls";

export const kindIcons: Record<CardKind, icons.IconNode> = {
  layout: icons.LayoutDashboard,
  mission: icons.Workflow,
  theme: icons.Palette,
  room: icons.DoorOpen,
  puzzle: icons.Puzzle,
  monster: icons.Skull,
  boss: icons.Crown,
  tool: icons.Pickaxe,
  player: icons.Backpack,
  story: icons.BookOpen,
  lore: icons.Feather,
  seed: icons.Sprout,
};

/** By a card's id, a monster's shape, an item's kind or a layout's formula. */
const emblems: Record<string, icons.IconNode> = {
  bat: icons.Bird,
  beast: icons.PawPrint,
  blob: icons.Droplet,
  fish: icons.Fish,
  giant: icons.HandFist,
  humanoid: icons.Swords,
  insect: icons.Bug,
  serpent: icons.Worm,
  spirit: icons.Ghost,
  ally: icons.HeartHandshake,
  armour: icons.Shield,
  potion: icons.FlaskRound,
  scroll: icons.ScrollText,
  spell: icons.Sparkles,
  thrown: icons.Bomb,
  wand: icons.WandSparkles,
  weapon: icons.Sword,
  cavern: icons.Mountain,
  grapple: icons.Anchor,
  shovel: icons.Shovel,
  sickle: icons.Wheat,
};

const squareColours: Record<string, string> = {
  water: "#5b9fd0",
  role_liquid: "#5b9fd0",
  acid: "#9cc43c",
  magma: "#e8642c",
  ice: "#bfe4f2",
  ground: "#4a4238",
  role_maze: "#8d8474",
  rubble: "#8d8474",
  block: "#9a6a38",
};

const markColours: Record<string, string> = {
  role_monster: "#b3362b",
  monster: "#b3362b",
  role_boss: "#b3362b",
  spikes: "#b3362b",
  role_treasure: "#c98a12",
  chest: "#c98a12",
  torch: "#e07b1a",
  plate: "#2e7d4f",
  switch: "#1e6fb8",
  puzzle: "#7b3fa0",
};

function Squares({ rows }: { rows: string[][] }) {
  return (
    <svg class="plan" viewBox={`0 0 ${rows[0]?.length ?? 1} ${rows.length}`}>
      {rows.flatMap((row, y) =>
        row.map((name, x) => {
          if (name === "rock") return undefined;
          const colour = squareColours[name];
          const isMarked = !colour && name !== "floor";
          return (
            <>
              <rect x={x + 0.03} y={y + 0.03} width=".94" height=".94" fill={colour ?? "#e6dcc6"} />
              {isMarked && (
                <circle
                  cx={x + 0.5}
                  cy={y + 0.5}
                  r={name === "role_boss" ? 0.6 : 0.32}
                  fill={markColours[name] ?? "#4a4238"}
                />
              )}
            </>
          );
        }),
      )}
    </svg>
  );
}

function Cells({ rows }: { rows: string[] }) {
  return (
    <svg class="plan" viewBox={`0 0 ${rows[0]?.length ?? 1} ${rows.length}`} shape-rendering="crispEdges">
      {rows.flatMap((row, y) =>
        Array.from(row, (cell, x) => {
          if (cell === "#" || cell === " ") return undefined;
          const reach = (neighbour?: string) => (cell !== "." && neighbour === cell ? 1 : 0.84);
          const fill = cell === "B" ? "#d9694f" : cell === "@" ? "#74d094" : "#e6dcc6";
          return (
            <rect x={x + 0.08} y={y + 0.08} width={reach(row[x + 1])} height={reach(rows[y + 1]?.[x])} fill={fill} />
          );
        }),
      )}
    </svg>
  );
}

function Archway({ palette }: { palette: Palette }) {
  return (
    <svg class="view" viewBox="0 0 60 40" preserveAspectRatio="xMidYMid slice">
      <path d="M0 0h60v40H0z" fill={palette.rock} />
      <path d="M23 11h14v17H23z" fill="#000" opacity=".6" />
      <path d="M0 40l14-12h32l14 12z" fill={palette.floor} />
      <path d="M19 40l6-9h10l6 9z" fill={palette.liquid} />
      <path d="M17 6h26v4H17zM19 11h4v17h-4zM37 11h4v17h-4z" fill={palette.accent} />
    </svg>
  );
}

export function CardArt({ card }: { card: Card }) {
  const { palette, shape, kind, formula, colour } = card.written;
  if (card.picture) return <Squares rows={card.picture} />;
  if (card.plan?.length) return <Cells rows={card.plan} />;
  if (card.kind === "theme" && palette) return <Archway palette={palette as Palette} />;
  const key = [shape, kind, formula, card.id].find(
    (each): each is string => typeof each === "string" && Object.hasOwn(emblems, each),
  );
  return (
    <span
      class="emblem"
      style={typeof colour === "string" && /^#\w{6}$/.test(colour) ? { "--glow": colour } : undefined}
    >
      <Icon of={emblems[key ?? ""] ?? kindIcons[card.kind]} />
    </span>
  );
}

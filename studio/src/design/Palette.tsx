import { Shapes } from "lucide";
import type { ComponentChildren } from "preact";
import { pieceNamed } from "../core/knowledge";
import { washes } from "../map/ground";
import { Icon } from "../ui/controls";
import { Figure } from "../ui/figures";
import { stampGroups, type Stamp } from "./stamps";
import { chooseTool, graph, isDrawerOpen, isNarrow, showPane, shownPane, tool, type ToolName } from "./state";
import { is } from "./things";
import { toolsOnOffer } from "./tools";

interface SwatchProps {
  label: string;
  title?: string;
  pressed: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

function Swatch({ label, title, pressed, onClick, children }: SwatchProps) {
  return (
    <button type="button" class="swatch" title={title} aria-pressed={pressed} onClick={() => onClick()}>
      {children}
      <span>{label}</span>
    </button>
  );
}

/** A map symbol on a square of its ground. */
export function Chip({ figure, turns }: { figure: string; turns?: number }) {
  const [ground, line = "#1e6fb8"] = washes[figure] ?? [];
  return (
    <span class="chip" style={{ background: ground }}>
      <Figure name={figure} tint={line} turns={turns} />
    </span>
  );
}

function ToolSwatch({ name }: { name: ToolName }) {
  const offered = toolsOnOffer()[name];
  if (!offered) return null;
  const { label, icon, key, hint } = offered;
  return (
    <Swatch
      label={label}
      title={key ? `${hint} (${key})` : hint}
      pressed={tool.value === name}
      onClick={() => chooseTool(name)}
    >
      <Icon of={icon} />
    </Swatch>
  );
}

function StampSwatch({ stamp }: { stamp: Stamp }) {
  const isChosen = typeof tool.value !== "string" && tool.value.label === stamp.label;
  const summary = is(stamp, "lock") ? undefined : pieceNamed(stamp.piece)?.summary.replaceAll("`", "");
  return (
    <Swatch label={stamp.label} title={summary} pressed={isChosen} onClick={() => chooseTool(stamp)}>
      <Chip figure={stamp.figure} turns={stamp.turns} />
    </Swatch>
  );
}

const mainTools = ["select", "room", "dig", "erase", "wire"] as const;
const otherTools = ["rock", "corridor", "raise", "lower"] as const;

export function Toolbar() {
  const chosen = tool.value;
  const isOpen = shownPane.value === "pieces";
  return (
    <div class="toolbar" role="toolbar" aria-label="Tools">
      {mainTools.map((name) => (
        <ToolSwatch name={name} />
      ))}
      {isNarrow.value && (
        <Swatch
          label="Pieces"
          pressed={isOpen || !mainTools.some((name) => name === chosen)}
          onClick={() => (isOpen ? (isDrawerOpen.value = false) : showPane("pieces"))}
        >
          {typeof chosen === "string" ? <Icon of={Shapes} /> : <Chip figure={chosen.figure} turns={chosen.turns} />}
        </Swatch>
      )}
    </div>
  );
}

export function Palette() {
  return (
    <div class="palette" role="group" aria-label="Palette">
      {stampGroups(!!graph.value).map(([title, stamps]) => (
        <>
          <h3>{title}</h3>
          {stamps.map((stamp) => (
            <StampSwatch stamp={stamp} />
          ))}
        </>
      ))}
      {!graph.value && <h3>Shape</h3>}
      {otherTools.map((name) => (
        <ToolSwatch name={name} />
      ))}
    </div>
  );
}

import { Gamepad2, Layers, FileText } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { CardArt } from "../cards/art";
import { cardsIn, total } from "../cards/collection";
import { faceOf } from "../cards/faces";
import type { Card } from "../core/cards";
import { core } from "../core/client";
import { known } from "../core/knowledge";
import type { SceneFloor } from "../core/scene";
import { paintGround } from "../map/ground";
import { Pen } from "../map/pen";
import { paintThings } from "../map/things";
import { Icon } from "../ui/controls";
import type { Entry, GameContent } from "./entry";

/** In pixels, so that a tiny dungeon is not blown up. */
const largestSquare = 22;

function paintFloor(canvas: HTMLCanvasElement, floor: SceneFloor | undefined) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext("2d");
  if (!context || !floor) return;
  const scale = Math.min(width / (floor.width + 1), height / (floor.height + 1), largestSquare);
  context.scale(scale * devicePixelRatio, scale * devicePixelRatio);
  context.translate((width / scale - floor.width) / 2, (height / scale - floor.height) / 2);
  const pen = new Pen(context, scale, { x: 0, y: 0, width: floor.width, height: floor.height });
  paintGround(pen, floor);
  paintThings(pen, floor);
}

/** One floor of a sheet. It is read and drawn only when it comes into sight. */
export function MapPicture({ text, floor = 1 }: { text: string; floor?: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hasMap, setHasMap] = useState(true);
  useEffect(() => {
    let isWanted = true;
    const draw = (drawn?: SceneFloor) => {
      if (!isWanted || !canvas.current) return;
      paintFloor(canvas.current, drawn);
      setHasMap(drawn !== undefined);
    };
    const observer = new IntersectionObserver((sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      core.floorOf(text, floor).then(draw, () => draw());
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [text, floor]);
  return (
    <>
      <canvas ref={canvas} />
      {!hasMap && <Icon of={FileText} />}
    </>
  );
}

/** Only what the party has seen, so that it gives nothing away. */
function Explored({ explored }: GameContent) {
  if (explored.length === 0) return <Icon of={Gamepad2} />;
  const [left, top] = [Math.min(...explored.map(([x]) => x)), Math.min(...explored.map(([, y]) => y))];
  const width = Math.max(...explored.map(([x, , length]) => x + length)) - left;
  const height = Math.max(...explored.map(([, y]) => y + 1)) - top;
  return (
    <svg class="explored" viewBox={`${left - 3} ${top - 3} ${width + 6} ${height + 6}`} shape-rendering="crispEdges">
      <path d={explored.map(([x, y, length]) => `M${x} ${y}h${length}v1H${x}z`).join("")} />
    </svg>
  );
}

function Fan({ cards }: { cards: (Card | undefined)[] }) {
  // One of each kind shows more of a deck than its first three cards would.
  const shown = [...new Map(cards.flatMap((card) => (card ? [[card.kind, card] as const] : []))).values()].slice(0, 3);
  if (shown.length === 0) return <Icon of={Layers} />;
  return (
    <span class="fan">
      {shown.map((card) => (
        <span data-kind={card.kind}>
          <span class="card-art">
            <CardArt card={card} />
          </span>
        </span>
      ))}
    </span>
  );
}

export function Picture({ entry: { kind, content } }: { entry: Entry }) {
  switch (kind) {
    case "dungeon":
      return <MapPicture text={content.text} />;
    case "game":
      return <Explored {...content} />;
    case "card":
      return <Fan cards={[faceOf(content.text)]} />;
    case "collection":
      return <Fan cards={cardsIn(total(content.wins)).map(({ card }) => card)} />;
    case "deck": {
      const builtIn = known.cards.filter(({ reference }) => content.references.includes(reference));
      return <Fan cards={[...Object.values(content.files).map(faceOf), ...builtIn]} />;
    }
  }
}

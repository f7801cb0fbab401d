import { useSignalEffect } from "@preact/signals";
import { Maximize, ZoomIn, ZoomOut } from "lucide";
import { createContext, type ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button, Choice } from "../ui/controls";
import type { Camera } from "./camera";
import { Gestures, type MapHandlers } from "./gestures";
import { paintBoard } from "./ground";
import { colours, Pen } from "./pen";
import { windowOf } from "./view";
import "./map.css";

interface MapProps extends MapHandlers {
  label?: string;
  camera: Camera;
  /** It is called again when a signal that it reads changes. */
  paint: (pen: Pen) => void;
  onFit: () => void;
  children?: ComponentChildren;
}

const cameraOfMap = createContext<Camera | undefined>(undefined);

function paintCanvas(canvas: HTMLCanvasElement, camera: Camera, paint: (pen: Pen) => void) {
  const [view, screen, context] = [camera.view.value, camera.screen.value, canvas.getContext("2d", { alpha: false })];
  if (!context) return;
  const [width, height] = [Math.round(screen.width * devicePixelRatio), Math.round(screen.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.resetTransform();
  context.fillStyle = colours.board;
  context.fillRect(0, 0, width, height);
  const scale = view.scale * devicePixelRatio;
  context.setTransform(scale, 0, 0, scale, width / 2 - view.x * scale, height / 2 - view.y * scale);
  const pen = new Pen(context, view.scale, windowOf(view, screen));
  paintBoard(pen);
  paint(pen);
  // Tests find the squares by this.
  canvas.dataset.view = JSON.stringify(view);
}

/** A drawing board to pan and pinch. Its children float over it. */
export function MapView({ label = "Map", camera, paint, onFit, children, ...handlers }: MapProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const gestures = useMemo(() => new Gestures(camera.view, camera.screen), [camera]);
  gestures.handlers = handlers;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) camera.resize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, [camera]);

  useSignalEffect(() => {
    if (canvas.current) paintCanvas(canvas.current, camera, paint);
  });

  return (
    <div class="map">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label={label}
        onPointerDown={gestures.down}
        onPointerMove={gestures.move}
        onPointerUp={gestures.up}
        onPointerCancel={gestures.up}
        onPointerLeave={gestures.leave}
        onWheel={gestures.wheel}
        // Or the click that follows a tap would land on whatever the tap has just opened.
        onTouchEnd={(event) => event.cancelable && event.preventDefault()}
        onContextMenu={(event) => event.preventDefault()}
      />
      <cameraOfMap.Provider value={camera}>{children}</cameraOfMap.Provider>
      <div class="island map-zoom">
        <Button label="Zoom out" shortcut="−" icon={ZoomOut} bare look="quiet" onClick={() => camera.zoom(1 / 1.4)} />
        <Button label="Zoom in" shortcut="+" icon={ZoomIn} bare look="quiet" onClick={() => camera.zoom(1.4)} />
        <Button label="Fit the floor" shortcut="F" icon={Maximize} bare look="quiet" onClick={onFit} />
      </div>
    </div>
  );
}

interface FloorsProps {
  count: number;
  chosen: number;
  onChoose: (floor: number) => void;
  children?: ComponentChildren;
}

/** In pixels: a floor's button, and all else that shares the top of the map with those. */
const [buttonWidth, otherWidth] = [40, 210];

/** A button for each floor, or a menu if they would not all fit. */
export function Floors({ count, chosen, onChoose, children }: FloorsProps) {
  const floors = Array.from({ length: count }, (_, index) => index + 1);
  const room = (useContext(cameraOfMap)?.screen.value.width || Infinity) - otherWidth;
  return (
    <div class="island map-floors" role="group" aria-label="Floors">
      <small>Floor</small>
      {count * buttonWidth > room ? (
        <Choice
          label="Floor"
          value={String(chosen)}
          options={floors.map((floor) => [String(floor), `${floor} of ${count}`])}
          onChoose={(floor) => onChoose(Number(floor))}
        />
      ) : (
        floors.map((floor) => (
          <button
            type="button"
            class="button bare quiet"
            aria-label={`Floor ${floor}`}
            aria-pressed={floor === chosen}
            onClick={() => onChoose(floor)}
          >
            {floor}
          </button>
        ))
      )}
      {children}
    </div>
  );
}

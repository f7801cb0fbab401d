/** What steers the party from the screen: a stick, a drag to look, and a pad for whole steps. */
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Hourglass, Rabbit, Redo2, Undo2 } from "lucide";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Square } from "../../core/geometry";
import type { Command } from "../../core/wire";
import { Button } from "../../ui/controls";
import { isRun, stickRadius, type Controls } from "../game/controls";
import { settings } from "../game/settings";

/** In radians for each pixel. */
const mouseRate = 0.0024;
const dragRate = 0.0072;

export const wait: Command = { command_type: "advance_time", n: 1, unit: "second" };

/** Where the browser refuses, dragging still looks about. */
export function captureMouse(): void {
  Promise.resolve()
    .then(() => document.querySelector(".steering")?.requestPointerLock())
    .catch(() => undefined);
}

function pointOf(event: PointerEvent): Square {
  const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** It lies over the picture and takes every press that no button does. A thumb on the left half is the stick. */
export function Steering({ controls, onUse }: { controls: Controls; onUse: () => void }) {
  const pointers = useRef(new Map<number, Square | "stick">()).current;
  const isLive = settings.value.pace === "live" && controls.session.botSpeed.value === undefined;
  const stick = controls.stick.value;
  const isCaptured = useSignal(false);
  useEffect(() => {
    const note = () => (isCaptured.value = document.pointerLockElement !== null);
    note();
    document.addEventListener("pointerlockchange", note);
    return () => document.removeEventListener("pointerlockchange", note);
  }, []);

  function down(event: PointerEvent) {
    const [surface, point] = [event.currentTarget as HTMLElement, pointOf(event)];
    if (event.button !== 0) return;
    if (document.pointerLockElement) {
      onUse();
      return;
    }
    const isStick =
      isLive && event.pointerType !== "mouse" && point.x < surface.clientWidth / 2 && !controls.stick.peek();
    pointers.set(event.pointerId, isStick ? "stick" : point);
    if (isStick) controls.stick.value = { centre: point, push: { x: 0, y: 0 } };
    surface.setPointerCapture(event.pointerId);
    if (isLive && event.pointerType === "mouse") captureMouse();
  }

  function move(event: PointerEvent) {
    if (document.pointerLockElement) {
      controls.look(event.movementX * mouseRate, event.movementY * mouseRate);
      return;
    }
    const [before, point, centre] = [pointers.get(event.pointerId), pointOf(event), controls.stick.peek()?.centre];
    if (before === "stick" && centre) {
      controls.stick.value = {
        centre,
        push: { x: (point.x - centre.x) / stickRadius, y: (point.y - centre.y) / stickRadius },
      };
    } else if (before && before !== "stick" && event.buttons !== 0) {
      controls.look((point.x - before.x) * dragRate, (point.y - before.y) * dragRate * 0.6);
      pointers.set(event.pointerId, point);
    }
  }

  function up(event: PointerEvent) {
    const pointer = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (pointer === "stick") controls.stick.value = undefined;
    else if (pointer && !isLive) controls.turn(0);
  }

  const reach = stick ? stickRadius * Math.min(1, 1.3 / Math.hypot(stick.push.x, stick.push.y)) : 0;
  return (
    <div
      class="steering"
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={up}
      onContextMenu={(event) => event.preventDefault()}
    >
      {isLive && (
        <div
          class="stick"
          data-held={Boolean(stick)}
          data-running={stick && isRun(stick)}
          style={stick && { left: `${stick.centre.x}px`, top: `${stick.centre.y}px` }}
        >
          <span style={stick && { translate: `${stick.push.x * reach}px ${stick.push.y * reach}px` }}>
            {stick && isRun(stick) ? "Run" : "Walk"}
          </span>
        </div>
      )}
      {isLive &&
        (isCaptured.value ? <i class="crosshair" /> : <p class="mouse-tip glass">Click to look with the mouse</p>)}
    </div>
  );
}

export function StepPad({ controls }: { controls: Controls }) {
  const { runsAlways, session } = controls;
  return (
    <div class="step-pad" role="group" aria-label="Steps">
      <Button label="Turn left" shortcut="←" icon={Undo2} bare onClick={() => controls.turn(-1)} />
      <Button label="Step forward" shortcut="W" icon={ArrowUp} bare onClick={() => controls.step(0)} />
      <Button label="Turn right" shortcut="→" icon={Redo2} bare onClick={() => controls.turn(1)} />
      <Button label="Step left" shortcut="A" icon={ArrowLeft} bare onClick={() => controls.step(3)} />
      <Button label="Step back" shortcut="S" icon={ArrowDown} bare onClick={() => controls.step(2)} />
      <Button label="Step right" shortcut="D" icon={ArrowRight} bare onClick={() => controls.step(1)} />
      <Button
        label="Run"
        shortcut="Shift"
        icon={Rabbit}
        pressed={runsAlways.value}
        onClick={() => (runsAlways.value = !runsAlways.value)}
      />
      <Button label="Wait" shortcut="Z" icon={Hourglass} onClick={() => session.order(wait)} />
    </div>
  );
}

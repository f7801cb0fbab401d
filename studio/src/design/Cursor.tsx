import { toScreen } from "../map/view";
import { previewed } from "./fixes";
import { boxOf } from "./overlays";
import * as state from "./state";

/** It floats over the canvas, so that the map is not painted again each time that it moves. */
export function Cursor() {
  const pointed = state.cursor.value;
  if (!pointed || state.marquee.value || state.graph.value || previewed.value || !state.sceneFloor.value) return null;
  const [view, screen, box] = [state.camera.view.value, state.camera.screen.value, boxOf(pointed)];
  const corner = toScreen(view, screen, box);
  const place = { left: corner.x, top: corner.y, width: box.width * view.scale, height: box.height * view.scale };
  const style = Object.fromEntries(Object.entries(place).map(([name, pixels]) => [name, `${pixels}px`]));
  return <div class="cursor" style={style} />;
}

/** The dealt map, and its mission beside it. A room that is chosen on one is marked on both. */
import { Dices, Map, Workflow } from "lucide";
import { useState } from "preact/hooks";
import { roomAt } from "../core/scene";
import { drawGraph } from "../design/graph/drawing";
import { boxOf, holds } from "../design/graph/layout";
import { detailScale, paintGround } from "../map/ground";
import { Floors, MapView } from "../map/MapView";
import { boxRound, colours, type Pen } from "../map/pen";
import { paintThings } from "../map/things";
import { squareAt, type Point } from "../map/view";
import { Button, Choice } from "../ui/controls";
import { Failure } from "../ui/task";
import { isDealing, refusal, reroll } from "./dealing";
import {
  chooseRoom,
  chosenRoom,
  dealt,
  fitMission,
  mapCamera,
  mission,
  missionCamera,
  originOf,
  rooms,
  showFloor,
  shownFloor,
} from "./rooms";

const floorShown = () => dealt.value?.scene?.floors[shownFloor.value - 1];
const roomsShown = () => rooms.value.filter(({ floor }) => floor === shownFloor.value);

function paintMap(pen: Pen) {
  const floor = floorShown();
  if (!floor) return;
  paintGround(pen, floor);
  paintThings(pen, floor);
  if (!chosenRoom.value) return;
  const [x, y, width, height] = chosenRoom.value.bounds;
  pen.stroke(boxRound({ x, y, width, height }, 0.3), colours.amber, pen.atLeast(3));
}

/** Each area has its room's name and number. Those of other floors are dimmed. */
function paintMission(pen: Pen) {
  if (!mission.value) return;
  drawGraph(pen, mission.value, {
    marked: (definition) => definition === chosenRoom.value?.area?.definition,
    titleOf: (area) => rooms.value.find((room) => room.area === area && room.name)?.name,
  });
  for (const { area, floor, number } of rooms.value) {
    if (!area || !pen.sees(area.centre)) continue;
    if (floor !== shownFloor.value) pen.fill(boxRound(boxOf(area)), `${colours.board}99`);
    else if (pen.scale >= detailScale / 2) pen.tag(String(number), boxOf(area), pen.atLeast(14, 0.8), colours.faint);
  }
}

function tapMap(point: Point) {
  const floor = floorShown();
  const tapped = floor && roomAt(floor, squareAt(point));
  chooseRoom(roomsShown().find(({ number }) => number === tapped?.number));
}

const tapMission = (point: Point) => chooseRoom(rooms.value.find(({ area }) => area && holds(area, point)));

function RoomBar() {
  const room = chosenRoom.value;
  return (
    <div class="room-bar" role="group" aria-label="Chosen room">
      <Choice
        label="Room"
        value={room?.address ?? ""}
        options={[
          ["", "Choose a room"],
          ...roomsShown().map(({ address, number, name }) => [address, `${number}. ${name || "Room"}`] as const),
        ]}
        onChoose={(chosen) => chooseRoom(rooms.value.find(({ address }) => address === chosen))}
      />
      <small class="grow">{room ? originOf(room) : "Or tap one"}</small>
      <Button
        label="Reroll room"
        icon={Dices}
        disabled={!room || isDealing.value}
        onClick={() => room && reroll(room.address)}
      />
    </div>
  );
}

export function Stage() {
  // A narrow screen has space for only one of them.
  const [front, setFront] = useState<"map" | "mission">("map");
  const count = dealt.value?.scene?.floors.length ?? 0;
  const floors = count > 1 && <Floors count={count} chosen={shownFloor.value} onChoose={showFloor} />;
  return (
    <div class="stage" data-front={mission.value ? front : "map"}>
      <MapView camera={mapCamera} paint={paintMap} tap={tapMap} onFit={() => showFloor(shownFloor.value)}>
        {floors}
        <Failure reason={refusal.value} />
      </MapView>
      {mission.value && (
        <>
          <MapView label="Mission" camera={missionCamera} paint={paintMission} tap={tapMission} onFit={fitMission}>
            <h3 class="island caption">Mission</h3>
            {floors}
          </MapView>
          <div class="island flip">
            <Button
              label={front === "map" ? "Mission" : "Map"}
              icon={front === "map" ? Workflow : Map}
              look="quiet"
              onClick={() => setFront(front === "map" ? "mission" : "map")}
            />
          </div>
        </>
      )}
      {count > 0 && <RoomBar />}
    </div>
  );
}

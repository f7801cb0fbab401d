/** The rooms of the last deal, each with its place in the mission, and the one that is chosen. */
import { batch, computed, signal } from "@preact/signals";
import { isTable, type RoomContent } from "../core/draft";
import { contains, minus } from "../core/geometry";
import { roomAt, type Room, type SceneFloor } from "../core/scene";
import { boxOf, graphOf, type Area } from "../design/graph/layout";
import { namesIn } from "../design/names";
import { Camera } from "../map/camera";
import type { Box } from "../map/view";
import { inWords } from "../ui/words";
import type { Deal } from "./request";

export interface DealtRoom extends Room {
  floor: number;
  /** As `--reroll` takes it. */
  address: string;
  content?: RoomContent;
  area?: Area;
}

export const dealt = signal<Deal | undefined>(undefined);
export const shownFloor = signal(1);
const chosenAddress = signal("");
export const mapCamera = new Camera();
export const missionCamera = new Camera();

export const mission = computed(() => dealt.value?.mission && graphOf(dealt.value.mission));

function speaksOf({ at, rects = [] }: RoomContent, floor: SceneFloor, room: Room): boolean {
  const [x, y, width, height] = room.bounds;
  if (at) return roomAt(floor, { x: at[0], y: at[1] }) === room;
  const squares = Array.from({ length: width * height }, (_, at) => ({
    x: x + (at % width),
    y: y + Math.floor(at / width),
  }));
  const first = squares.find((square) => roomAt(floor, square) === room) ?? { x, y };
  return rects.some(([left, top, across, down]) =>
    contains({ width: across, height: down }, minus(first, { x: left, y: top })),
  );
}

export const rooms = computed((): DealtRoom[] => {
  const areas = new Map(mission.value?.areas.map((area) => [namesIn(area.thing.fields.id)[0], area]));
  return (dealt.value?.scene?.floors ?? []).flatMap((floor) =>
    floor.rooms.map((room) => {
      const content = dealt.value?.draft?.floors[floor.number - 1]?.rooms.find((each) => speaksOf(each, floor, room));
      const area = areas.get(namesIn(content?.id)[0]);
      return { ...room, floor: floor.number, address: `${floor.number}:${room.number}`, content, area };
    }),
  );
});

export const chosenRoom = computed(() => rooms.value.find(({ address }) => address === chosenAddress.value));

/** "Cistern card, mirrored and turned 90°" */
export function originOf({ content }: DealtRoom): string {
  if (!isTable(content?.card)) return "No card";
  const { id, rotation, mirrored } = content.card;
  const ways = [mirrored === true && "mirrored", typeof rotation === "number" && rotation > 0 && `turned ${rotation}°`];
  const name = inWords(namesIn(id).join().replace(/.*:/, ""));
  return [`${name} card`, ways.filter(Boolean).join(" and ")].filter(Boolean).join(", ");
}

function boxRoundAll(areas: Area[]): Box {
  const boxes = areas.map(boxOf);
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** A whole mission is too tall to read, so it is shown from the floor's own areas. */
export function fitMission(): void {
  const areas = rooms.value.flatMap(({ floor, area }) => (floor === shownFloor.value && area ? [area] : []));
  const box = areas.length > 0 ? boxRoundAll(areas) : mission.value?.bounds;
  if (box) missionCamera.fitBox(box);
}

export function showFloor(number: number): void {
  batch(() => {
    shownFloor.value = number;
    if (chosenRoom.value?.floor !== number) chosenAddress.value = "";
    mapCamera.fit(dealt.value?.scene?.floors[number - 1]);
    fitMission();
  });
}

export function chooseRoom(room: DealtRoom | undefined): void {
  batch(() => {
    chosenAddress.value = room?.address ?? "";
    if (room && room.floor !== shownFloor.value) showFloor(room.floor);
    if (room?.area) missionCamera.reveal(room.area.centre);
  });
}

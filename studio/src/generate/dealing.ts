/** The request in hand, and dealing for it. Dealing leaves the work in hand alone. */
import { batch, signal } from "@preact/signals";
import { attempt, reasonOf } from "../shell/messages";
import { remembered } from "../shell/remembered";
import { dealFor, rerolled, type Request } from "./request";
import { chooseRoom, dealt, showFloor } from "./rooms";

const mostEarlier = 100;

export const request = remembered<Request>("deal", {
  deck: "",
  seed: "Rusty",
  floors: 3,
  size: "48x48",
  layout: "",
  theme: "",
  set: {},
});
/** What was asked for before, the latest last, so that a good seed is not lost to one press too many. */
export const earlierRequests = remembered<Request[]>("earlier deals", []);
export const refusal = signal<string | undefined>(undefined);
export const isDealing = signal(false);

/** The last deal, but for its rerolls. While that stays the same, so do the view and the chosen room. */
let shown = "";

/** One deal runs at a time, and the next takes whatever is asked by then. */
async function dealUntilCurrent() {
  isDealing.value = true;
  for (let asked: Request | undefined; asked !== request.value;) {
    asked = request.value;
    try {
      const deal = await dealFor(asked);
      const key = JSON.stringify([{ ...asked, rerolls: undefined }, deal.mission]);
      batch(() => {
        [dealt.value, refusal.value] = [deal, undefined];
        if (key === shown) return;
        chooseRoom(undefined);
        showFloor(1);
      });
      shown = key;
    } catch (error) {
      [dealt.value, refusal.value, shown] = [undefined, reasonOf(error), ""];
    }
  }
  isDealing.value = false;
}

function dealNow(asked: Request) {
  request.value = asked;
  if (!isDealing.value) void dealUntilCurrent();
}

/** The deck or the graph may have changed since the last deal. */
export const dealAgain = () => dealNow(request.value);

/** The rooms that were dealt again belong to the old dungeon, unless `changes` names them. */
export function deal(changes: Partial<Request>): void {
  const [before, after] = [request.value, { ...request.value, rerolls: undefined, ...changes }];
  if (JSON.stringify(before) !== JSON.stringify(after))
    earlierRequests.value = [...earlierRequests.value, before].slice(-mostEarlier);
  dealNow(after);
}

/** It is tried first, so that a refusal leaves the dungeon as it is. */
export function reroll(room: string): void {
  attempt("That room could not be dealt again.", async () => {
    const [asked, next] = [request.value, { room, seed: freshSeed() }];
    await rerolled(asked, dealt.value?.text ?? "", next);
    if (asked === request.value) deal({ rerolls: [...(asked.rerolls ?? []), next] });
  });
}

export function dealPrevious(): void {
  const previous = earlierRequests.value.at(-1);
  earlierRequests.value = earlierRequests.value.slice(0, -1);
  if (previous) dealNow(previous);
}

export function freshSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

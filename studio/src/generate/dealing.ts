/** What is asked of the generator, and what it last dealt. Dealing leaves the work in hand alone. */
import { batch, signal } from "@preact/signals";
import { core } from "../core/client";
import type { Review } from "../core/service";
import { Camera } from "../map/camera";
import { reasonOf } from "../shell/messages";
import { remembered } from "../shell/remembered";
import { decks, filesOf } from "./decks";

const mostEarlier = 100;

export interface Request {
  /** The id of one of the user's decks, or empty for the built-in one. */
  deck: string;
  seed: string;
  floors: number;
  size: string;
  layout: string;
  theme: string;
  set: Record<string, number>;
}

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
export const dealt = signal<Review | undefined>(undefined);
export const refusal = signal<string | undefined>(undefined);
export const isDealing = signal(false);
export const shownFloor = signal(1);
export const camera = new Camera();

export function showFloor(number: number): void {
  batch(() => {
    shownFloor.value = number;
    camera.fit(dealt.value?.scene?.floors[number - 1]);
  });
}

async function dealFor({ deck: id, seed, ...options }: Request): Promise<Review> {
  const deck = decks.value.find((each) => each.id === id);
  return core.generate({ ...options, seed, ...(deck && (await filesOf(deck))) });
}

/** One deal runs at a time, and the next takes whatever is asked by then. */
async function dealUntilCurrent() {
  isDealing.value = true;
  for (let asked: Request | undefined; asked !== request.value;) {
    asked = request.value;
    try {
      const review = await dealFor(asked);
      batch(() => {
        [dealt.value, refusal.value] = [review, undefined];
        showFloor(1);
      });
    } catch (error) {
      [dealt.value, refusal.value] = [undefined, reasonOf(error)];
    }
  }
  isDealing.value = false;
}

function dealNow(asked: Request) {
  request.value = asked;
  if (!isDealing.value) void dealUntilCurrent();
}

export function deal(changes: Partial<Request> = {}): void {
  const [before, after] = [request.value, { ...request.value, ...changes }];
  if (JSON.stringify(before) !== JSON.stringify(after))
    earlierRequests.value = [...earlierRequests.value, before].slice(-mostEarlier);
  dealNow(after);
}

export function dealPrevious(): void {
  const previous = earlierRequests.value.at(-1);
  earlierRequests.value = earlierRequests.value.slice(0, -1);
  if (previous) dealNow(previous);
}

export function freshSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

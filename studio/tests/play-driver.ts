/** Plays as a user does: by keys on a desktop, and by taps on a phone. */
import { expect, type Locator, type Page } from "@playwright/test";

const compass = ["north", "east", "south", "west"];
const steps = [
  { key: "w", button: "Step forward" },
  { key: "d", button: "Step right" },
  { key: "s", button: "Step back" },
  { key: "a", button: "Step left" },
];

/** With no graphics card, filling in triangles takes most of a test's time. The scene is still built and animated. */
function skipTriangles() {
  const calls = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"] as const;
  for (const call of calls) WebGL2RenderingContext.prototype[call] = () => undefined;
}

export class Party {
  readonly frame: Locator;
  readonly tally: Locator;

  constructor(
    readonly page: Page,
    readonly isTouch: boolean,
  ) {
    this.frame = page.locator(".play");
    this.tally = page.getByRole("region", { name: "Victory" });
  }

  /** From the title of the Play screen. Step by step, a slow frame costs no game time. */
  static async begin(page: Page, { pace = "Step by step", isSeen = false } = {}): Promise<Party> {
    if (!isSeen) await page.evaluate(skipTriangles);
    const party = new Party(page, await page.evaluate(() => matchMedia("(pointer: coarse)").matches));
    await party.press(page.getByRole("tab", { name: pace }));
    await party.press("Begin");
    await expect(page.getByRole("region", { name: "Party" })).toBeVisible();
    return party;
  }

  /** A button of the Play screen by its name, or anything else. */
  async press(target: string | RegExp | Locator): Promise<void> {
    const isName = typeof target === "string" || target instanceof RegExp;
    const locator = isName ? this.frame.getByRole("button", { name: target, exact: true }) : target;
    await (this.isTouch ? locator.tap() : locator.click());
  }

  /** Until all that has been asked for has been shown. */
  async settle(): Promise<void> {
    await this.page.waitForFunction(() => document.querySelector(".play")?.ariaBusy === "false");
  }

  /** A step for each of N, E, S and W. A step into a plain door opens it, and goes no further. */
  async walk(way: string): Promise<void> {
    const facing = await this.#facing();
    for (const steps of way.match(/.{1,3}/g) ?? []) {
      for (const letter of steps) await this.#step(("NESW".indexOf(letter) - facing + 4) % 4);
      await this.settle();
    }
  }

  async face(letter: string): Promise<void> {
    const wanted = "NESW".indexOf(letter);
    const turns = (wanted - (await this.#facing()) + 4) % 4;
    for (let turn = 0; turn < (turns === 3 ? 1 : turns); turn++) {
      if (this.isTouch) await this.press(turns === 3 ? "Turn left" : "Turn right");
      else await this.page.keyboard.press(turns === 3 ? "ArrowLeft" : "ArrowRight");
    }
    await expect(this.frame).toHaveAttribute("data-facing", compass[wanted] ?? "");
  }

  /** One of the actions on offer, by its verb. */
  async act(verb: string): Promise<void> {
    await this.press(this.page.getByRole("group", { name: "Actions" }).getByRole("button", { name: verb }).first());
    await this.settle();
  }

  async wait(seconds: number): Promise<void> {
    for (let second = 0; second < seconds; second++) {
      await this.press("Wait");
      if (second % 3 === 2) await this.settle();
    }
    await this.settle();
  }

  /** Among the last five messages. */
  async expectLog(text: string | RegExp): Promise<void> {
    await expect(this.page.getByRole("log", { name: "Messages", exact: true })).toContainText(text);
  }

  async expectAt(x: number, y: number, floor = 1): Promise<void> {
    await expect(this.frame).toHaveAttribute("data-at", `${floor},${x},${y}`);
  }

  async #facing(): Promise<number> {
    await expect(this.page.locator("dialog[open]")).toHaveCount(0); // it would take the keys
    await expect(this.frame).toHaveAttribute("data-facing");
    return compass.indexOf((await this.frame.getAttribute("data-facing")) ?? "");
  }

  async #step(quarters: number) {
    const { key = "", button = "" } = steps[quarters] ?? {};
    await (this.isTouch ? this.press(button) : this.page.keyboard.press(key));
  }
}

import { expect, type Locator, type Page } from "@playwright/test";

type Square = [x: number, y: number];

interface Pixel {
  x: number;
  y: number;
}

/** Works the Design screen as its user would: by touch on a phone, and by mouse on a desktop. */
export class Designer {
  readonly map: Locator;
  readonly verdict: Locator;

  constructor(
    readonly page: Page,
    readonly hasTouch: boolean,
  ) {
    this.map = page.getByRole("application", { name: "Map" });
    this.verdict = page.getByRole("status", { name: "Verdict" });
  }

  async view(): Promise<Pixel & { scale: number }> {
    // A change of layout reaches the map a frame later.
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    return JSON.parse((await this.map.getAttribute("data-view")) ?? "") as Pixel & { scale: number };
  }

  /** The middle of each square. Whole numbers name squares as the sheet did when it was opened. */
  async pixelsOf(...squares: Square[]): Promise<Pixel[]> {
    const [view, box] = [await this.view(), await this.map.boundingBox()];
    if (!box) throw new Error("The map is not shown.");
    return squares.map(([x, y]) => ({
      x: box.x + box.width / 2 + (x + 0.5 - view.x) * view.scale,
      y: box.y + box.height / 2 + (y + 0.5 - view.y) * view.scale,
    }));
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** A tool, or a piece of the palette. */
  async take(name: string): Promise<void> {
    const button = this.page.locator(".swatch").and(this.page.getByRole("button", { name, exact: true }));
    await this.verdict.waitFor();
    if (!(await button.isVisible())) await this.press("Pieces");
    await button.click();
  }

  async tap(...squares: Square[]): Promise<void> {
    for (const square of squares) {
      for (const { x, y } of await this.pixelsOf(square)) {
        await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      }
    }
  }

  async place(name: string, ...squares: Square[]): Promise<void> {
    await this.take(name);
    await this.tap(...squares);
  }

  /** Each frame has a place for every finger. */
  async touch(...frames: Pixel[][]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, touchPoints] of frames.entries()) {
      await session.send("Input.dispatchTouchEvent", { type: index === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await session.detach();
  }

  async drag(...squares: Square[]): Promise<void> {
    const pixels = await this.pixelsOf(...squares);
    if (this.hasTouch) return this.touch(...pixels.map((pixel) => [pixel]));
    for (const [index, { x, y }] of pixels.entries()) {
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async show(pane: "Proof" | "Details" | "Sheet"): Promise<void> {
    await this.verdict.waitFor();
    if (!(await this.page.getByRole("tablist", { name: "Panes" }).isVisible())) await this.verdict.click();
    await this.page.getByRole("tab", { name: pane }).click();
  }

  async closeDrawer(): Promise<void> {
    if (await this.page.getByRole("button", { name: "Close the drawer" }).isVisible())
      await this.press("Close the drawer");
  }

  async expectVerdict(verdict: string): Promise<void> {
    await expect(this.verdict).toHaveAttribute("aria-busy", "false");
    await expect(this.verdict).toHaveAttribute("data-verdict", verdict);
  }

  async sheet(): Promise<string> {
    await this.show("Sheet");
    await expect(this.verdict).toHaveAttribute("aria-busy", "false");
    const text = await this.page.getByRole("textbox", { name: "Sheet" }).inputValue();
    await this.closeDrawer();
    return text;
  }
}

/** What the browser keeps between visits. */
import { createStore, get, set, type UseStore } from "idb-keyval";
import { complain } from "./messages";

const format = 1;

let store: UseStore | undefined;

export class Shelf<Content> {
  #hasFailed = false;

  /** `what` is for messages: "Your work". */
  constructor(
    readonly key: string,
    readonly what: string,
  ) {}

  /** Throws for what a newer version wrote. */
  async read(): Promise<Content | undefined> {
    const kept = await get<{ format: number; content: Content }>(this.key, (store ??= createStore("lintel", "studio")));
    if (kept && kept.format > format)
      throw new Error("A newer version of Lintel has stored it, so it is left as it is.");
    return kept?.content;
  }

  /** Nothing, where the browser has no storage to give. Writing is what reports that. */
  recall(): Promise<Content | undefined> {
    return this.read().catch(() => undefined);
  }

  async write(content: Content): Promise<void> {
    await this.read();
    await set(this.key, { format, content }, store);
  }

  /** Says whether it was written, and reports the first of a run of failures. */
  async tryToKeep(content: Content): Promise<boolean> {
    try {
      await this.write(content);
      this.#hasFailed = false;
    } catch (error) {
      if (!this.#hasFailed)
        complain(`${this.what} cannot be kept in this browser. Download it before you leave.`)(error);
      this.#hasFailed = true;
    }
    return !this.#hasFailed;
  }

  /** The same, in the background. */
  keep(content: Content): void {
    void this.tryToKeep(content);
  }
}

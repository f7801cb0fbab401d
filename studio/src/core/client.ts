import { wrap } from "comlink";
import type { Service } from "./service";
import type { Dispatch } from "./worker";
import CoreWorker from "./worker?worker&inline";

export type Core = {
  [Name in keyof Service]: (...parameters: Parameters<Service[Name]>) => Promise<ReturnType<Service[Name]>>;
};

class Connection {
  broken = false;
  readonly #worker = new CoreWorker();
  readonly #dispatch = wrap<Dispatch>(this.#worker);
  readonly #waiting = new Set<(error: Error) => void>();

  constructor() {
    this.#worker.onerror = () => this.#break(new Error("The core could not be started in this browser."));
  }

  ask(name: keyof Service, parameters: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#dispatch(name, parameters)
        .then(resolve, (error: unknown) => {
          if (error instanceof Error && error.name === "LintelError") reject(error);
          else
            this.#break(new Error(`The core stopped: ${error instanceof Error ? error.message : "no reason given"}`));
        })
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** After a trap, such as running out of memory, the core cannot be trusted. */
  #break(error: Error) {
    this.broken = true;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(error);
  }
}

/** A core in a worker of its own, which starts at the first call, and again after a crash. */
export function createCore(): Core {
  let connection: Connection | undefined;
  return new Proxy({} as Core, {
    get:
      (_, name: keyof Service) =>
      (...parameters: unknown[]) => {
        if (!connection || connection.broken) connection = new Connection();
        return connection.ask(name, parameters);
      },
  });
}

/** For all but play, which has its own so that a long proof cannot stall a game. */
export const core = createCore();

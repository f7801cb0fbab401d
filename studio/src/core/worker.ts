import { expose } from "comlink";
import { LintelError, load } from "lintel";
import { createService, type Service } from "./service";

const service = load().then(createService);

export type Dispatch = (name: keyof Service, parameters: unknown[]) => Promise<unknown>;

/** The core's advice names the program's options. The page has other ways to do the same. */
function inPageTerms(advice: string): string {
  return advice.replaceAll("Leave out --solution", "Untick “With the solution”");
}

const dispatch: Dispatch = async (name, parameters) => {
  try {
    return ((await service)[name] as (...parameters: unknown[]) => unknown)(...parameters);
  } catch (error) {
    throw error instanceof LintelError ? new LintelError(inPageTerms(error.message)) : error;
  }
};

expose(dispatch);

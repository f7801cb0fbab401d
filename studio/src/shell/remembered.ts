/** Small choices that outlive a reload. They are not work, so a browser that cannot keep them is not complained of. */
import { signal, type Signal } from "@preact/signals";

type Scope = "browser" | "tab";

const storageOf = (scope: Scope) => (scope === "tab" ? sessionStorage : localStorage);

export function recall(name: string, scope: Scope = "browser"): unknown {
  try {
    return JSON.parse(storageOf(scope).getItem(`lintel ${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown, scope: Scope = "browser"): void {
  try {
    storageOf(scope).setItem(`lintel ${name}`, JSON.stringify(value));
  } catch {
    return;
  }
}

/** It starts with the value that it last had. */
export function remembered<Value>(name: string, initial: Value): Signal<Value> {
  const choice = signal((recall(name) as Value | undefined) ?? initial);
  choice.subscribe((value) => {
    if (value !== initial || recall(name) !== undefined) remember(name, value);
  });
  return choice;
}

import { signal } from "@preact/signals";

export interface Message {
  text: string;
  details: string[];
  isFault: boolean;
}

export const message = signal<Message | undefined>(undefined);

/** A fault, or a message with details, stays until it is dismissed. */
export function tell(text: string, details: string[] = []): void {
  const shown = (message.value = { text, details, isFault: false });
  if (details.length > 0) return;
  setTimeout(() => {
    if (message.value === shown) message.value = undefined;
  }, 4500);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Does some work, and if it fails says so: `failure` and then the reason. */
export function attempt(failure: string, work: () => Promise<unknown>): void {
  work().catch((error: unknown) => {
    message.value = { text: failure, details: [reasonOf(error)], isFault: true };
  });
}

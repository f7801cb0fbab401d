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

/** A handler for an error, which shows `failure` and then the reason. */
export function complain(failure: string): (error: unknown) => void {
  return (error) => (message.value = { text: failure, details: [reasonOf(error)], isFault: true });
}

/** Does some work in the background, and complains if it fails. */
export function attempt(failure: string, work: () => Promise<unknown>): void {
  work().catch(complain(failure));
}

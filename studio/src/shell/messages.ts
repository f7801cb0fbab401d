import { signal } from "@preact/signals";

export interface Action {
  label: string;
  run: () => void;
}

export interface Message {
  text: string;
  details: string[];
  isFault: boolean;
  action?: Action;
}

export const message = signal<Message | undefined>(undefined);

/** A message with details, as every fault has, stays until it is dismissed. */
function show(shown: Message, seconds: number) {
  message.value = shown;
  if (shown.details.length > 0) return;
  setTimeout(() => {
    if (message.value === shown) message.value = undefined;
  }, seconds * 1000);
}

export function tell(text: string, details: string[] = []): void {
  show({ text, details, isFault: false }, 4.5);
}

/** A message with a button. */
export function offer(text: string, action: Action): void {
  show({ text, details: [], isFault: false, action }, 10);
}

/** A failure about which the user can do something at once. */
export class Refusal extends Error {
  constructor(
    reason: string,
    readonly action: Action,
  ) {
    super(reason);
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A handler for an error, which shows `failure` and then the reason. */
export function complain(failure: string): (error: unknown) => void {
  return (error) => {
    const action = error instanceof Refusal ? error.action : undefined;
    message.value = { text: failure, details: [reasonOf(error)], isFault: true, action };
  };
}

/** Does some work in the background, and complains if it fails. Trying again clears that complaint. */
export function attempt(failure: string, work: () => Promise<unknown>): void {
  if (message.peek()?.text === failure) message.value = undefined;
  work().catch(complain(failure));
}

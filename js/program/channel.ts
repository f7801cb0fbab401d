/** What the program's thread shares with the main one, which alone hears signals and can wait for them. */

/** Places in the shared Int32Array. */
export const slot = { onStop: 0, wasStopped: 1, hasInput: 2 } as const;

/** What a request to stop does: the values of `slot.onStop`. */
export const onStop = { kills: 0, waits: 1, endsInput: 2, isKilling: 3 } as const;

export type Request =
  | { kind: "read" }
  | { kind: "show"; descriptor: number; bytes: Uint8Array }
  | { kind: "release" };

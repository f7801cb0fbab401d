#!/usr/bin/env node
/** The `lintel` command. The program never yields, so it runs in a worker while this thread listens for signals. */
import { Worker } from "node:worker_threads";
import { onStop, slot, type Request } from "./channel.js";

const shared = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * Object.keys(slot).length));
const worker = new Worker(new URL("worker.js", import.meta.url), {
  argv: process.argv.slice(2),
  workerData: shared,
  resourceLimits: { stackSizeMb: 16 },
  // Otherwise Node opens the real ones as streams, which makes a pipe non-blocking for all who share it.
  stdout: true,
  stderr: true,
});
let input: AsyncIterator<Uint8Array, undefined> | undefined;
let waitingSignal: NodeJS.Signals | undefined;

function giveInput(bytes: Uint8Array = new Uint8Array()): void {
  worker.postMessage(bytes);
  Atomics.store(shared, slot.hasInput, 1);
  Atomics.notify(shared, slot.hasInput);
}

function stop(signal: NodeJS.Signals): void {
  const action = Atomics.compareExchange(shared, slot.onStop, onStop.kills, onStop.isKilling);
  if (action === onStop.kills) {
    process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : signal);
  } else if (action === onStop.waits) {
    waitingSignal = signal;
  } else {
    Atomics.store(shared, slot.wasStopped, 1);
    giveInput();
  }
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, stop);

worker.on("message", (request: Request) => {
  if (request.kind === "read") {
    input ??= process.stdin[Symbol.asyncIterator]();
    input.next().then(
      ({ value }) => giveInput(value),
      () => giveInput(),
    );
  } else if (request.kind === "show") {
    (request.descriptor === 1 ? process.stdout : process.stderr).write(request.bytes);
  } else if (waitingSignal) {
    stop(waitingSignal);
  }
});

worker.on("error", (error) => {
  process.stderr.write(`lintel: error: Lintel itself is at fault: ${error.message} [internal]\n`);
  process.exitCode = 2;
});

worker.on("exit", (status) => {
  process.exitCode ??= status;
  if (input) process.stdin.destroy();
});

/** src/cli/platform/platform.hpp says what each of these does. They fail by throwing Node's errors. */
import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isatty } from "node:tty";
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { onStop, slot, type Request } from "./channel.js";

interface Call {
  first: string;
  second: string;
  /** A view of the program's memory. */
  bytes: Uint8Array;
}

export type Platform = Record<string, (call: Call) => unknown>;

const destination = { standardOutput: 0, device: 1, newFile: 2, oldFile: 3 };
/** A lock that is this old was left by a program that was killed. */
const staleMilliseconds = 30_000;
const shared = workerData as Int32Array;
let unread: Uint8Array = new Uint8Array();

function request(message: Request): void {
  parentPort?.postMessage(message);
}

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Tries again for as long as the work fails with this code. */
function despite<Result>(code: string, work: () => Result): Result {
  for (; ; pause(1)) {
    try {
      return work();
    } catch (error) {
      if (codeOf(error) !== code) throw error;
    }
  }
}

/** For what some systems cannot do, and what should not stop a write. */
function ifPossible(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += despite("EAGAIN", () => fs.writeSync(descriptor, bytes, done));
}

function withFile(path: string, flags: string, mode: number, use: (descriptor: number) => void): void {
  const descriptor = fs.openSync(path, flags, mode);
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function readDirectly(bytes: Uint8Array): number {
  try {
    return despite("EAGAIN", () => fs.readSync(0, bytes));
  } catch (error) {
    if (codeOf(error) === "EOF") return 0; // how a pipe ends on Windows
    throw error;
  }
}

/** A read of our own could not be broken off by a signal. */
function readThroughMainThread(bytes: Uint8Array): number {
  if (Atomics.load(shared, slot.wasStopped)) return 0;
  if (unread.length === 0 && parentPort) {
    request({ kind: "read" });
    Atomics.wait(shared, slot.hasInput, 0);
    Atomics.store(shared, slot.hasInput, 0);
    unread = receiveMessageOnPort(parentPort)?.message as Uint8Array;
  }
  const part = unread.subarray(0, bytes.length);
  bytes.set(part);
  unread = unread.subarray(part.length);
  return part.length;
}

/** Once the main thread has begun to end the process, this one must start nothing. */
function leaveKilling(action: number): void {
  if (Atomics.compareExchange(shared, slot.onStop, onStop.kills, action) === onStop.isKilling) pause(Infinity);
}

function inspect(path: string): number {
  const status = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!status) return destination.newFile;
  if (status.isDirectory()) throw Object.assign(new Error(path), { code: "EISDIR" });
  const output = fs.fstatSync(1, { bigint: true });
  if (status.ino !== 0n && status.ino === output.ino && status.dev === output.dev) return destination.standardOutput;
  fs.accessSync(path, fs.constants.W_OK);
  return status.isFile() ? destination.oldFile : destination.device;
}

function writeNewFile({ first: path, second: model, bytes }: Call): void {
  const old = fs.statSync(model, { throwIfNoEntry: false });
  withFile(path, "wx", old ? 0o600 : 0o666, (descriptor) => {
    if (old) {
      [old.uid, -1].some((owner) => ifPossible(() => fs.fchownSync(descriptor, owner, old.gid)));
      ifPossible(() => fs.fchmodSync(descriptor, old.mode & 0o777));
    }
    writeAll(descriptor, bytes);
    fs.fsyncSync(descriptor);
  });
}

/** Node.js has no file locks. To make a folder is one step on every system. */
function lockFolder(lock: string): void {
  despite("EEXIST", () => {
    const held = fs.statSync(lock, { throwIfNoEntry: false });
    if (held && Date.now() - held.mtimeMs > staleMilliseconds) fs.rmSync(lock, { recursive: true, force: true });
    fs.mkdirSync(lock);
  });
}

function openPage(page: string, browser: string): boolean {
  const openers: Partial<Record<NodeJS.Platform, string>> = { win32: "explorer", darwin: "open" };
  const program = browser === "" ? (openers[process.platform] ?? "xdg-open") : browser;
  const child = spawn(program, [resolve(page)], { detached: true, stdio: "ignore" });
  child.on("error", () => undefined).unref();
  return child.pid !== undefined;
}

function dataFolder(): string {
  return process.platform === "win32" ? (process.env.APPDATA ?? "") : join(homedir(), ".local/share");
}

export const platform: Platform = {
  isTerminal: ({ first }) => isatty(Number(first)),
  write({ first, bytes }) {
    const descriptor = Number(first);
    // Only Node's own stream gives a Windows console its text in the right encoding.
    if (isatty(descriptor)) request({ kind: "show", descriptor, bytes: bytes.slice() });
    else writeAll(descriptor, bytes);
  },
  readInput: ({ bytes }) =>
    Atomics.load(shared, slot.onStop) === onStop.endsInput ? readThroughMainThread(bytes) : readDirectly(bytes),

  endInputOnStop: () => leaveKilling(onStop.endsInput),
  wasStopped: () => Atomics.load(shared, slot.wasStopped),
  holdBackStops: () => leaveKilling(onStop.waits),
  releaseStops() {
    Atomics.compareExchange(shared, slot.onStop, onStop.waits, onStop.kills);
    request({ kind: "release" });
  },

  inspect: ({ first }) => inspect(first),
  checkFolder: ({ first }) => fs.accessSync(first, fs.constants.W_OK),
  writeToDevice: ({ first, second, bytes }) =>
    withFile(first, "w", 0o666, (device) => writeAll(device, isatty(device) ? Buffer.from(second) : bytes)),
  writeNewFile,
  replace: ({ first, second }) => fs.renameSync(second, first),
  lockFolder: ({ first }) => lockFolder(join(first, ".lintel-lock")),
  unlockFolder: ({ first }) => fs.rmdirSync(join(first, ".lintel-lock")),

  openPage: ({ first, second }) => openPage(first, second),
  /** Names and values, each ended by a zero. It gives their length, and writes as much of them as fits. */
  environment({ bytes }) {
    const block = Buffer.from(Object.entries(process.env).flat().join("\0") + "\0");
    block.copy(bytes);
    return block.length;
  },
  dataFolder: ({ bytes }) => new TextEncoder().encodeInto(dataFolder(), bytes).written,
  pause: ({ first }) => pause(Number(first)),
};

import { expose } from "comlink";
import { load } from "lintel";
import { lendDecoder } from "lintel/unstable";
import { decode } from "./decode";
import { createService, type Service } from "./service";

const service = load().then((lintel) => {
  lendDecoder(lintel, decode);
  return createService(lintel);
});

export type Dispatch = (name: keyof Service, parameters: unknown[]) => Promise<unknown>;

const dispatch: Dispatch = async (name, parameters) =>
  ((await service)[name] as (...parameters: unknown[]) => unknown)(...parameters);

expose(dispatch);

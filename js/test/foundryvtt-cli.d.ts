declare module "@foundryvtt/foundryvtt-cli" {
  /** Writes each document of a compendium pack to a JSON file. */
  export function extractPack(pack: string, folder: string): Promise<void>;
}

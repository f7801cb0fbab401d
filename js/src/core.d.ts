/** The C API of include/lintel/lintel.h, as Emscripten exports it. Every pointer is a number. */
export interface Core {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  _malloc: (size: number) => number;
  _free: (pointer: number) => void;

  _lintel_version: () => number;
  _lintel_result_status: (result: number) => number;
  _lintel_result_json: (result: number) => number;
  _lintel_result_file_count: (result: number) => number;
  _lintel_result_file_name: (result: number, index: number) => number;
  _lintel_result_file_data: (result: number, index: number) => number;
  _lintel_result_file_size: (result: number, index: number) => number;
  _lintel_result_free: (result: number) => void;

  _lintel_dungeon_read: (bytes: number, size: number, options: number, dungeon: number) => number;
  _lintel_dungeon_generate: (options: number, dungeon: number) => number;
  _lintel_dungeon_check: (dungeon: number, options: number) => number;
  _lintel_dungeon_fix: (dungeon: number, options: number) => number;
  _lintel_dungeon_export: (dungeon: number, format: number, options: number) => number;
  _lintel_dungeon_free: (dungeon: number) => void;

  _lintel_mapping_draft: (options: number) => number;

  _lintel_game_start: (dungeon: number, options: number, game: number) => number;
  _lintel_game_load: (save: number, size: number, game: number) => number;
  _lintel_game_send: (game: number, command: number) => number;
  _lintel_game_save: (game: number) => number;
  _lintel_game_free: (game: number) => void;

  _lintel_unstable_call: (name: number, json: number, dungeon: number, game: number) => number;
}

export default function createCore(): Promise<Core>;

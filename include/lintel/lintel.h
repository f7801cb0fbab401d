/* Lintel's C API: dungeons that cannot strand the player.
 *
 * Every call that can fail returns a result, which the caller frees. Text is UTF-8. `options` is a JSON object, or
 * NULL for the defaults; its fields are those of lintel/options.hpp, and an unknown one is refused. A `progress`
 * is an object such as {"at": [1, 5, 1], "done": ["first_key"], "values": {"bombs": 2}}.
 *
 * There is no global state. Threads may share a dungeon, which never changes. A game is for one thread at a time.
 */
#ifndef LINTEL_LINTEL_H
#define LINTEL_LINTEL_H

#include <stddef.h>

#if defined(_WIN32) && defined(LINTEL_BUILDING)
#define LINTEL_API __declspec(dllexport)
#elif defined(_WIN32)
#define LINTEL_API
#else
#define LINTEL_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lintel_result lintel_result;
typedef struct lintel_dungeon lintel_dungeon;
typedef struct lintel_game lintel_game;

typedef enum lintel_status {
    LINTEL_OK = 0,
    LINTEL_AT_FAULT = 1, /* the dungeon or the deck breaks a rule, so the call could not be done */
    LINTEL_REFUSED = 2,  /* the call is wrong, or the input cannot be read */
    LINTEL_FAILED = 3    /* memory ran out, or Lintel itself is at fault */
} lintel_status;

/* "1.1.0" */
LINTEL_API const char* lintel_version(void);

/* Results. NULL stands for one that there was no memory for, and all of these take it.
 * What they return lasts until the result is freed. */

LINTEL_API lintel_status lintel_result_status(const lintel_result* result);
/* The call's answer. Unless the status is LINTEL_OK, it is {"message": ..., "diagnostics": [...]}. */
LINTEL_API const char* lintel_result_json(const lintel_result* result);
LINTEL_API size_t lintel_result_file_count(const lintel_result* result);
/* These give NULL or 0 past the last file. A zero byte, which the size does not count, follows a file's data. */
LINTEL_API const char* lintel_result_file_name(const lintel_result* result, size_t index);
LINTEL_API const char* lintel_result_file_data(const lintel_result* result, size_t index);
LINTEL_API size_t lintel_result_file_size(const lintel_result* result, size_t index);
LINTEL_API void lintel_result_free(lintel_result* result);

/* Dungeons. The first three set `*dungeon`, to NULL if they fail. */

/* Reads any format, which is told from the content. A dungeon that breaks rules is read, and its check says so. */
LINTEL_API lintel_result* lintel_dungeon_read(const char* bytes, size_t size, const char* options,
                                              lintel_dungeon** dungeon);
/* The same from a file, with the tilesets and levels that it names. */
LINTEL_API lintel_result* lintel_dungeon_open(const char* path, const char* options, lintel_dungeon** dungeon);
/* Deals a proven dungeon. The answer is {"seed": ..., "warnings": [...]}, for cards that could not be used. */
LINTEL_API lintel_result* lintel_dungeon_generate(const char* options, lintel_dungeon** dungeon);
/* The status is LINTEL_OK whatever the verdict. The answer is that of `lintel check --json`, and its "text" is the
 * report for people. */
LINTEL_API lintel_result* lintel_dungeon_check(const lintel_dungeon* dungeon, const char* options);
/* The answer is {"fixes": [...]}, as with `lintel fix --json`: up to three, best first. */
LINTEL_API lintel_result* lintel_dungeon_fix(const lintel_dungeon* dungeon, const char* options);
/* The result has the files, the main one first. The answer is {"diagnostics": [...]}: what the format cannot hold. */
LINTEL_API lintel_result* lintel_dungeon_export(const lintel_dungeon* dungeon, const char* format, const char* options);
LINTEL_API void lintel_dungeon_free(lintel_dungeon* dungeon);

/* Drafts the mapping for a Tiled or LDtk project. The answer is {"text": ..., "guesses": N, "questions": N}. */
LINTEL_API lintel_result* lintel_mapping_draft(const char* options);

/* Games. The first two set `*game`, to NULL if they fail. A game does not need its dungeon to stay. */

LINTEL_API lintel_result* lintel_game_start(const lintel_dungeon* dungeon, const char* options, lintel_game** game);
LINTEL_API lintel_result* lintel_game_load(const char* save, size_t size, lintel_game** game);
/* The answer is the line that `lintel run` prints. The status is LINTEL_OK for a rejected command too. */
LINTEL_API lintel_result* lintel_game_send(lintel_game* game, const char* command);
/* The answer is the save. */
LINTEL_API lintel_result* lintel_game_save(const lintel_game* game);
LINTEL_API void lintel_game_free(lintel_game* game);

#ifdef __cplusplus
}
#endif

#endif

/* cc example.c -llintel */
#include <lintel/lintel.h>
#include <stdio.h>
#include <stdlib.h>

/* Prints a result's main file, or else its answer, and frees it. */
static void show(lintel_result* result) {
    if (lintel_result_status(result) != LINTEL_OK) {
        fprintf(stderr, "%s\n", lintel_result_json(result));
        exit(2);
    }
    puts(lintel_result_file_count(result) > 0 ? lintel_result_file_data(result, 0) : lintel_result_json(result));
    lintel_result_free(result);
}

int main(void) {
    lintel_dungeon* dungeon = NULL;
    lintel_game* game = NULL;

    show(lintel_dungeon_generate("{\"seed\": \"Rusty\"}", &dungeon));
    show(lintel_dungeon_check(dungeon, NULL));
    show(lintel_dungeon_export(dungeon, "text", NULL));

    show(lintel_game_start(dungeon, NULL, &game));
    show(lintel_game_send(game, "{\"command_type\": \"advance_time\", \"n\": 2, \"unit\": \"second\"}"));

    lintel_game_free(game);
    lintel_dungeon_free(dungeon);
    return 0;
}

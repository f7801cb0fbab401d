#include "cli/commands.hpp"

namespace lintel::cli {

Command program() {
    return {.name = "lintel",
            .summary = "Dungeons that cannot strand the player",
            .subcommands = {
                generate_command(),
                survey_command(),
                check_command(),
                fix_command(),
                mapping_command(),
                export_command(),
                rules_command(),
                run_command(),
                solve_command(),
                replay_command(),
                deck_command(),
                play_command(),
                studio_command(),
            }};
}

} // namespace lintel::cli

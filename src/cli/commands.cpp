#include "cli/commands.hpp"

namespace lintel::cli {

Command program() {
    return {.name = "lintel",
            .summary = "Dungeons that cannot strand the player",
            .subcommands = {
                check_command(),
                export_command(),
            }};
}

} // namespace lintel::cli

#pragma once

#include "cli/command.hpp"

namespace lintel::cli {

Command generate_command();
Command survey_command();
Command check_command();
Command fix_command();
Command mapping_command();
Command export_command();
Command rules_command();
Command run_command();
Command solve_command();
Command replay_command();
Command deck_command();
Command play_command();
Command studio_command();

} // namespace lintel::cli

#pragma once

#include "cli/command.hpp"

namespace lintel::cli {

Command check_command();
Command export_command();

} // namespace lintel::cli

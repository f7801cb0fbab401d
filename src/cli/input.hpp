#pragma once

#include "base/limits.hpp"
#include "cli/command.hpp"
#include "kit/read.hpp"

#include <functional>
#include <string>

namespace lintel::cli {

Option mapping_option();
Option have_option();

/// The bytes of a file, or of standard input for "-".
std::string read_input(const std::string& path, std::size_t most_bytes = limits::file_bytes);

/// The bytes of the file that an option names, or nothing if the option was not given.
std::string read_option(const Arguments& arguments, std::string_view option);

/// The JSON in the file that `--progress` names, or null if the option was not given.
Value read_progress(const Arguments& arguments);

/// Reads the dungeon in FILE, under `--mapping`, and hands it over. A `Refusal` from either step is reported against
/// that file.
Status with_dungeon(const Arguments& arguments, const std::function<Status(const kit::Reading&)>& use);

} // namespace lintel::cli

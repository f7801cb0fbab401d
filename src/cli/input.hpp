#pragma once

#include "base/limits.hpp"
#include "cli/command.hpp"
#include "kit/config.hpp"
#include "kit/read.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace lintel::cli {

Option mapping_option();
Option have_option();
Option require_option();
Option jobs_option();

/// From `--have`, `--require` and `--budget`.
CheckOptions check_options_of(const Arguments& arguments);
/// With those of a `lintel.toml` added.
CheckOptions with_configured(CheckOptions options, const CheckOptions& configured);

/// Throws a `Refusal` if a name in `--have` is mistyped, since the answer would be about another party.
void refuse_mistyped_have(const Arguments& arguments, const kit::Reading& reading);

int jobs_of(const Arguments& arguments);

struct NamedMapping {
    std::string text;
    std::string path;
};

/// What `--mapping` names, if it was given.
std::optional<NamedMapping> mapping_named(const Arguments& arguments);

/// The `lintel.toml` for a file, with that in place of its own mapping.
kit::Config config_with(const std::optional<NamedMapping>& mapping, const std::string& file);

/// What has arrived on standard input, waiting only if nothing has. Empty at the end.
std::string_view read_block(std::span<char> block);

/// The bytes of a file, or of standard input for "-".
std::string read_input(const std::string& path, std::size_t most_bytes = limits::file_bytes);

/// The bytes of the file that an option names, or nothing if the option was not given.
std::string read_option(const Arguments& arguments, std::string_view option);

/// The JSON in the file that `--progress` names, or null if the option was not given.
Value read_progress(const Arguments& arguments);

/// Reads the dungeon in FILE, under `--mapping` or its `lintel.toml`, and hands it over. A `Refusal` from either step
/// is reported against that file.
Status with_dungeon(const Arguments& arguments, const std::function<Status(const kit::Reading&)>& use);

} // namespace lintel::cli

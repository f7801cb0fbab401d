#pragma once

#include "compile/ruleset.hpp"

#include <lintel/options.hpp>
#include <optional>
#include <string_view>
#include <vector>

/// Tabletop systems of rules: the built-in files, and reading a user's own.
namespace lintel::kit {

std::vector<std::string_view> system_names();
/// The file of a built-in system, named in any letter case.
std::optional<std::string_view> system_text(std::string_view name);

/// Throws a `Refusal` with every fault of the file.
Value read_system(std::string_view bytes);

/// The rules, level and party that the options ask for. Throws a `Refusal` if there are none such.
compile::Ruleset ruleset_of(const ExportOptions& options);

} // namespace lintel::kit

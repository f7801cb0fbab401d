#pragma once

#include "cli/command.hpp"
#include "cli/output.hpp"

#include <functional>
#include <string_view>

namespace lintel::cli {

Option force_option();

/// Throws a `Refusal` if the output would replace a file that may hold somebody's work. It may replace an empty file,
/// one with the same bytes, one that `is_disposable`, and under `--force` any. `disposable` names those for the
/// message: "a saved game".
void require_replaceable(const Arguments& arguments, const Output& output, std::string_view disposable,
                         const std::function<bool(std::string_view bytes)>& is_disposable);

inline constexpr std::string_view unedited_sheet = "a generated sheet with no work of yours in it";

} // namespace lintel::cli

#pragma once

#include <string>
#include <string_view>

namespace lintel::document {

/// The hunks of a unified diff between two decoded texts, with two lines of context and no file header.
std::string diff(std::string_view before, std::string_view after);

} // namespace lintel::document

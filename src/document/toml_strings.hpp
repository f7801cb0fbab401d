#pragma once

#include <string>
#include <string_view>

namespace lintel::document {

/// `written` is the TOML string, quotes and all, that holds `before`. Gives one that holds `after`, with the same
/// quotes where they can hold it, and the same escapes in the start and the end that the two texts share.
std::string rewrite_toml_string(std::string_view written, std::string_view before, std::string_view after);

} // namespace lintel::document

#include "base/paths.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr bool has_backslashes = std::filesystem::path::preferred_separator == '\\';

} // namespace

std::filesystem::path native_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string path_text(const std::filesystem::path& path) {
    const std::u8string letters = path.u8string();
    std::string text(letters.begin(), letters.end());
    if (has_backslashes) {
        std::ranges::replace(text, '\\', '/');
    }
    return text;
}

std::string normal_path_text(const std::filesystem::path& path) {
    const std::string text = path_text(path.lexically_normal());
    // MinGW's library takes the start of //server/share for a doubled slash.
    const bool lost_server = has_backslashes && path_text(path).starts_with("//") && !text.starts_with("//");
    return lost_server ? "/" + text : text;
}

} // namespace lintel

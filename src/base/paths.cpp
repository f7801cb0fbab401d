#include "base/paths.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr bool has_backslashes = std::filesystem::path::preferred_separator == '\\';

/// MinGW's library takes the start of //server/share for a doubled slash.
bool is_on_server(const std::filesystem::path& path) {
    return has_backslashes && path_text(path).starts_with("//");
}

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
    return is_on_server(path) && !text.starts_with("//") ? "/" + text : text;
}

bool is_absolute(const std::filesystem::path& path) {
    return path.is_absolute() || is_on_server(path);
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::error_code error;
    return is_on_server(path) ? path : std::filesystem::absolute(path, error);
}

} // namespace lintel

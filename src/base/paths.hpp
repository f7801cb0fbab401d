#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Paths are held as UTF-8. Go through these: on Windows the standard conversions use the host program's code page.
namespace lintel {

std::filesystem::path native_path(std::string_view text);

/// With `/` between folders, on every system.
std::string path_text(const std::filesystem::path& path);

/// The same, with `.` and `..` worked out.
std::string normal_path_text(const std::filesystem::path& path);

/// A path as its user typed it, but with `/` for Windows's `\`.
inline std::string with_slashes(std::string_view path) {
    return path_text(native_path(path));
}

/// These two also know a path on a server, such as //server/share. The second is empty if there is no current folder.
bool is_absolute(const std::filesystem::path& path);
std::filesystem::path absolute_path(const std::filesystem::path& path);

} // namespace lintel

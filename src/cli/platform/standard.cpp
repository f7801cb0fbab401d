// What the standard library does well everywhere but on Windows.
#include "cli/platform/platform.hpp"

namespace lintel::cli::platform {

Path followed(const Path& path) {
    Path end = path;
    std::error_code error;
    while (is_link(end)) {
        end = end.parent_path() / std::filesystem::read_symlink(end, error);
    }
    return end;
}

bool is_link(const Path& path) {
    std::error_code error;
    return std::filesystem::is_symlink(path, error);
}

std::int64_t time_of_change(const Path& path) {
    std::error_code error;
    const auto time = std::filesystem::last_write_time(path, error);
    return error ? 0 : static_cast<std::int64_t>(time.time_since_epoch().count());
}

} // namespace lintel::cli::platform

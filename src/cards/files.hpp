#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::cards {

/// Where a deck's files come from, since the core does no I/O. Paths are written with `/`.
struct Files {
    /// A file's bytes, or nothing if there is no such file. It may throw a `Refusal` for one that cannot be read.
    std::function<std::optional<std::string>(const std::string& path)> read;
    /// The names in a folder, in any order, those of folders ending in `/`. The folder ends in `/` too, or is empty.
    std::function<std::vector<std::string>(const std::string& folder)> list;
};

/// Files by their paths, as a browser or a test has them.
Files files_in_memory(std::map<std::string, std::string> files);

/// A path as seen from the folder that holds `file`, with `.` and `..` worked out.
std::string beside(std::string_view file, std::string_view path);

bool is_pattern(std::string_view path);

/// Whether a name matches a pattern, in which `*` stands for any run of characters and `?` for one.
bool matches(std::string_view pattern, std::string_view name);

/// The files that a pattern names, as seen from the folder that holds `file`, in order. `**` stands for any number of
/// folders, and no wildcard matches a leading dot. Throws a `Refusal` if it would have to search too far.
std::vector<std::string> expand(std::string_view file, std::string_view pattern, const Files& files);

} // namespace lintel::cards

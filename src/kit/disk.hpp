#pragma once

#include "base/limits.hpp"
#include "cards/files.hpp"

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace lintel::kit {

/// These throw a `Refusal` that names the cause. A file of more than `most_bytes` is refused unread, and a pipe as
/// soon as it has given that much.
std::string read_file(const std::string& path, std::size_t most_bytes = limits::file_bytes);
/// `read` fills the start of a block and gives that part, which is empty at the end.
using BlockReader = std::function<std::string_view(std::span<char> block)>;
std::string read_standard_input(const BlockReader& read, std::size_t most_bytes);

/// These four do not look at the disk, but for the name of the current folder, for which an empty `folder` stands.
std::string folder_of(const std::string& path);
std::string path_beside(const std::string& path, const std::string& name);
std::string whole_path(const std::string& path);
std::string way_between(const std::string& folder, const std::string& path);

/// A file that another one names, by its path from that one's folder. Nothing, unless it is a regular file that can
/// be read: a name in someone else's map must not make us wait on a pipe.
std::optional<std::string> read_beside(const std::string& path, const std::string& name);

/// The files with an ending in the folder of `path`, or else in the nearest one above it that has any. They are
/// sorted, and named as `read_beside` takes them.
std::vector<std::string> find_above(const std::string& path, std::string_view ending);

/// The files of decks, from the disk.
cards::Files files_on_disk();

} // namespace lintel::kit

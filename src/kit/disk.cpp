#include "kit/disk.hpp"

#include "base/diagnostic.hpp"
#include "base/paths.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fmt/format.h>
#include <memory>
#include <set>
#include <system_error>

namespace lintel::kit {
namespace {

[[noreturn]] void refuse_read(const std::string& path, const char* code, std::string message) {
    throw Refusal({{.code = code, .message = std::move(message), .file = path}});
}

[[noreturn]] void refuse_with_errno(const std::string& path) {
    refuse_read(path, "file.unreadable", fmt::format("Cannot read it: {}.", std::generic_category().message(errno)));
}

std::uintmax_t size_on_disk(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(native_path(path), error);
    return error ? 0 : size;
}

/// `size` is what the file system says beforehand, which for a pipe is nothing.
std::string read_stream(const BlockReader& read, const std::string& path, std::uintmax_t size, std::size_t most_bytes) {
    const auto hold_to_limit = [&](std::uintmax_t bytes) {
        if (bytes > most_bytes) {
            refuse_read(path, "limit.file", fmt::format("The file is over the limit of {} MiB.", most_bytes >> 20U));
        }
    };
    hold_to_limit(size);
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(size));
    std::array<char, 16384> block{};
    for (std::string_view part = read(block); !part.empty(); part = read(block)) {
        bytes += part;
        hold_to_limit(bytes.size());
    }
    return bytes;
}

std::FILE* open_to_read(const std::string& path) {
#ifdef _WIN32
    // Windows refuses a folder as it would a forbidden file.
    if (std::error_code error; std::filesystem::is_directory(native_path(path), error)) {
        errno = EISDIR;
        return nullptr;
    }
    return _wfopen(native_path(path).c_str(), L"rb");
#else
    return std::fopen(path.c_str(), "rb");
#endif
}

} // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const auto close = [](std::FILE* stream) { std::fclose(stream); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(open_to_read(path), close);
    if (!stream) {
        refuse_with_errno(path);
    }
    const auto read = [&](std::span<char> block) {
        const std::size_t count =
            std::feof(stream.get()) != 0 ? 0 : std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0) {
            refuse_with_errno(path);
        }
        return std::string_view(block.data(), count);
    };
    return read_stream(read, path, size_on_disk(path), most_bytes);
}

std::string read_standard_input(const BlockReader& read, std::size_t most_bytes) {
    return read_stream(read, "-", size_on_disk("/dev/stdin"), most_bytes);
}

std::string folder_of(const std::string& path) {
    return path_text(native_path(path).parent_path());
}

std::string path_beside(const std::string& path, const std::string& name) {
    return normal_path_text(native_path(path).parent_path() / native_path(name));
}

std::string whole_path(const std::string& path) {
    return normal_path_text(absolute_path(native_path(path.empty() ? "." : path)));
}

std::string way_between(const std::string& folder, const std::string& path) {
    return path_text(native_path(whole_path(path)).lexically_proximate(native_path(whole_path(folder))));
}

std::optional<std::string> read_beside(const std::string& path, const std::string& name) {
    const std::filesystem::path beside = native_path(path).parent_path() / native_path(name);
    std::error_code error;
    try {
        return std::filesystem::is_regular_file(beside, error) ? std::optional(read_file(path_text(beside)))
                                                               : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

std::vector<std::string> find_above(const std::string& path, std::string_view ending) {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::canonical(absolute_path(native_path(path)).parent_path(), error);
    for (std::string way_up;; way_up += "../", folder = folder.parent_path()) {
        std::set<std::string> found;
        for (const std::string& name : files_on_disk().list(path_text(folder) + "/")) {
            if (name.ends_with(ending)) {
                found.insert(way_up + name);
            }
        }
        if (!found.empty() || !folder.has_relative_path()) {
            return {found.begin(), found.end()};
        }
    }
}

cards::Files files_on_disk() {
    const auto read = [](const std::string& path) {
        std::error_code error;
        return std::filesystem::is_regular_file(native_path(path), error) ? std::optional(read_file(path))
                                                                          : std::nullopt;
    };
    const auto list = [](const std::string& folder) {
        std::vector<std::string> names;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(native_path(folder + "."), error); entry != end(entry);
             entry.increment(error)) {
            names.push_back(path_text(entry->path().filename()) + (entry->is_directory(error) ? "/" : ""));
        }
        return names;
    };
    return {read, list};
}

} // namespace lintel::kit

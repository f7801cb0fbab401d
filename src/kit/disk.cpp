#include "kit/disk.hpp"

#include "base/diagnostic.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fmt/core.h>
#include <memory>
#include <system_error>

namespace lintel::kit {
namespace {

[[noreturn]] void refuse_read(const std::string& path, const char* code, std::string message) {
    throw Refusal({{.code = code, .message = std::move(message), .file = path}});
}

[[noreturn]] void refuse_with_errno(const std::string& path) {
    refuse_read(path, "file.unreadable", fmt::format("Cannot read it: {}.", std::generic_category().message(errno)));
}

std::string read_stream(std::FILE* stream, const std::string& path, std::size_t most_bytes) {
    std::string bytes;
    std::array<char, 16384> block{};
    while (std::feof(stream) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream));
        if (std::ferror(stream) != 0) {
            refuse_with_errno(path);
        }
        if (bytes.size() > most_bytes) {
            refuse_read(path, "limit.file", fmt::format("The file is over the limit of {} MiB.", most_bytes >> 20U));
        }
    }
    return bytes;
}

} // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const auto close = [](std::FILE* stream) { std::fclose(stream); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(path.c_str(), "rb"), close);
    if (!stream) {
        refuse_with_errno(path);
    }
    return read_stream(stream.get(), path, most_bytes);
}

std::string read_standard_input(std::size_t most_bytes) {
    return read_stream(stdin, "-", most_bytes);
}

std::optional<std::string> read_beside(const std::string& path, const std::string& name) {
    const std::filesystem::path beside = std::filesystem::path(path).parent_path() / name;
    std::error_code error;
    try {
        return std::filesystem::is_regular_file(beside, error) ? std::optional(read_file(beside.string()))
                                                               : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

cards::Files files_on_disk() {
    const auto read = [](const std::string& path) {
        std::error_code error;
        return std::filesystem::is_regular_file(path, error) ? std::optional(read_file(path)) : std::nullopt;
    };
    const auto list = [](const std::string& folder) {
        std::vector<std::string> names;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder + ".", error); entry != end(entry);
             entry.increment(error)) {
            names.push_back(entry->path().filename().string() + (entry->is_directory(error) ? "/" : ""));
        }
        return names;
    };
    return {read, list};
}

} // namespace lintel::kit

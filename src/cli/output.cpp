#include "cli/output.hpp"

#include "base/diagnostic.hpp"
#include "base/paths.hpp"
#include "document/text.hpp"

#include <filesystem>
#include <fmt/format.h>
#include <list>
#include <random>
#include <vector>

namespace lintel::cli {
namespace {

namespace fs = std::filesystem;

void require_written(std::string_view path, std::error_code error) {
    if (error) {
        throw Refusal("file.unwritable", fmt::format("Cannot write {}: {}.", path, error.message()));
    }
}

/// A new file beside the one that it will replace. It is removed unless it is committed.
class Replacement {
public:
    explicit Replacement(std::string path) : path_(std::move(path)), target_(platform::followed(native_path(path_))) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        if (std::error_code ignored; !temporary_.empty()) {
            fs::remove(temporary_, ignored);
        }
    }

    void fill(std::string_view bytes) {
        std::error_code error = std::make_error_code(std::errc::file_exists);
        for (std::random_device random; error == std::errc::file_exists;) {
            temporary_ = target_.parent_path() / fmt::format(".lintel-{:08x}{:08x}.tmp", random(), random());
            error = platform::write_new_file(temporary_, bytes, target_);
        }
        require_written(path_, error);
    }

    void commit() {
        require_written(path_, platform::replace(target_, temporary_));
        temporary_.clear();
    }

private:
    std::string path_; ///< as the user gave it
    fs::path target_;
    fs::path temporary_;
};

} // namespace

Destination destination_of(const std::string& path) {
    if (path == "-") {
        return Destination::standard_output;
    }
    if (path.empty()) {
        throw Refusal("file.unwritable", "The name of the file to write is empty.");
    }
    std::error_code error;
    const Destination destination = platform::inspect(native_path(path), error);
    require_written(path, error);
    return destination;
}

void print(std::string_view bytes) {
    const std::error_code error = platform::write(platform::Stream::output, bytes);
    if (error == std::errc::broken_pipe) {
        throw ClosedPipe();
    }
    require_written("standard output", error);
}

void print_json_lines(std::string_view lines) {
    print(document::with_controls_escaped(lines));
}

void print_message(std::string_view text) {
    // NOLINTNEXTLINE(bugprone-unused-return-value): there is nowhere left to report a failure.
    platform::write(platform::Stream::messages, text);
}

void write_whole(std::span<const Output> outputs) {
    std::vector<const Output*> files;
    for (const Output& output : outputs) {
        // A terminal must not act on the controls in a name. Anything else gets the bytes as they are.
        const auto inert = [&] { return document::with_controls_escaped(output.bytes); };
        switch (destination_of(output.path)) {
        case Destination::standard_output:
            print(platform::is_terminal(platform::Stream::output) ? std::string_view(inert()) : output.bytes);
            break;
        case Destination::device:
            require_written(output.path, platform::write_to_device(native_path(output.path), output.bytes, inert()));
            break;
        case Destination::new_file:
        case Destination::old_file:
            files.push_back(&output);
        }
    }
    const platform::Hold undisturbed = platform::hold_back_stops();
    std::list<Replacement> replacements;
    for (const Output* const file : files) {
        replacements.emplace_back(file->path).fill(file->bytes);
    }
    for (Replacement& replacement : replacements) {
        replacement.commit();
    }
}

void write_whole(const std::string& path, std::string_view bytes) {
    const Output output{path, bytes};
    write_whole({&output, 1});
}

void require_writable(const std::string& path) {
    if (is_file(destination_of(path))) {
        require_written(path, platform::check_folder(platform::followed(native_path(path)).parent_path() / "."));
    }
}

void make_folder(const std::string& path) {
    std::error_code error;
    fs::create_directories(native_path(path), error);
    if (error) {
        throw Refusal("file.unwritable", fmt::format("Cannot make the folder {}: {}.", path, error.message()));
    }
}

bool is_folder(const std::string& path) {
    std::error_code error;
    return fs::is_directory(native_path(path), error);
}

bool is_same_file(const std::string& left, const std::string& right) {
    std::error_code error;
    const fs::path first = native_path(left);
    const fs::path second = native_path(right);
    if (fs::exists(first, error)) {
        return fs::is_regular_file(first, error) && fs::equivalent(first, second, error);
    }
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(platform::followed(absolute_path(path)), error);
    };
    return left != "-" && !error && !fs::exists(second, error) && !error && resolved(first) == resolved(second) &&
           !error;
}

} // namespace lintel::cli

#pragma once

#include "cli/platform/platform.hpp"

#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace lintel::cli {

/// The reader of standard output has gone, as `head` does. The program ends without a message.
class ClosedPipe : public std::exception {};

/// Writes to standard output at once. Throws `ClosedPipe`, or a `Refusal` that names the cause.
void print(std::string_view bytes);

/// The same for JSON, with an escape for each character that a terminal would act on.
void print_json_lines(std::string_view lines);

/// Writes to standard error, as far as it can.
void print_message(std::string_view text);

struct Output {
    std::string path; ///< "-" is standard output
    std::string_view bytes;
};

using platform::Destination;

/// What a write to the path would meet. Throws a `Refusal` for a folder, and for a file that may not be written.
Destination destination_of(const std::string& path);

inline bool is_file(Destination destination) {
    return destination == Destination::new_file || destination == Destination::old_file;
}

/// Replaces files whole: until all of them are on the disk, the old ones stay as they were. A symbolic link is
/// followed, and a file keeps its permissions. A device or a pipe is simply written to. Throws a `Refusal`.
void write_whole(std::span<const Output> outputs);
void write_whole(const std::string& path, std::string_view bytes);

/// Throws now if `write_whole` could not even begin, for a caller that is about to gather work worth keeping.
void require_writable(const std::string& path);

/// Makes a folder, and those above it, if they are not there.
void make_folder(const std::string& path);

bool is_folder(const std::string& path);
/// Whether two paths lead to one file, or to one place where there is none yet.
bool is_same_file(const std::string& left, const std::string& right);

} // namespace lintel::cli

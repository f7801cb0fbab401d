#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

/// What the program needs of a system beyond the standard library. There is one file for each: POSIX, Windows, and
/// Node.js. Errors are those of `std::errc` where one fits, so that they read the same everywhere.
namespace lintel::cli::platform {

using Path = std::filesystem::path;

/// Holds something until it is destroyed.
using Hold = std::shared_ptr<void>;

/// Call this first. Pipes then carry bytes unchanged, and a failed write is an error and not the end of the program.
void prepare_process();

// The standard streams.

enum class Stream { output = 1, messages = 2 };

bool is_terminal(Stream stream);
/// Whether it also acts on ANSI escapes.
bool takes_escapes(Stream stream);
std::error_code write(Stream stream, std::string_view bytes);
/// What has arrived on standard input, waiting only if nothing has. 0 at the end.
std::size_t read_input(std::span<char> block, std::error_code& error);

// Requests to stop, such as Ctrl-C.

/// From now on one ends standard input, and not the program.
void end_input_on_stop();
bool was_stopped();
/// Makes them wait, so that no temporary file is left behind.
Hold hold_back_stops();

// Files.

enum class Destination { standard_output, device, new_file, old_file };

/// What a write to the path would meet. A folder is an error, and so is a file that may not be written.
Destination inspect(const Path& path, std::error_code& error);
/// An error if it is known that no file can be made in the folder.
std::error_code check_folder(const Path& folder);
/// Where a chain of symbolic links ends. The caller has ruled out a loop.
Path followed(const Path& path);
bool is_link(const Path& path);
/// In the system's own unit. 0 if there is no such file.
std::int64_t time_of_change(const Path& path);

/// A terminal gets `for_terminal` in place of `bytes`.
std::error_code write_to_device(const Path& path, std::string_view bytes, std::string_view for_terminal);
/// Makes a file with the permissions of `model`, if that exists, and waits until it is on the disk. If the name is
/// taken, the error is `file_exists` and nothing is changed.
std::error_code write_new_file(const Path& path, std::string_view bytes, const Path& model);
/// Renames in one step, so that `target` is at every moment the old file or the new one.
std::error_code replace(const Path& target, const Path& replacement);
/// Waits until no other program holds the folder.
Hold lock_folder(const Path& folder, std::error_code& error);

// The rest.

/// Leaves `browser` running on the page, or the user's own browser if that is empty. False if it did not start.
bool open_page(const std::string& page, const std::string& browser);
/// Where programs keep a user's data, less `$XDG_DATA_HOME`. Empty if there is no such place.
std::string data_folder();
void pause(int milliseconds);

} // namespace lintel::cli::platform

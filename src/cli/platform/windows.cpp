// The program's manifest makes UTF-8 its code page, so arguments and the environment need no conversion.
#include "base/paths.hpp"
#include "cli/platform/platform.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <vector>
#include <windows.h>
// It needs the one above.
#include <shellapi.h>

#ifdef __MINGW32__
// The shells of Windows leave `*.toml` to the program. With MSVC, setargv.obj does this.
extern "C" {
int _dowildcard = -1;
}
#endif

namespace lintel::cli::platform {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD most_bytes_at_once = 1U << 24U;
constexpr int retry_milliseconds = 50;
constexpr int retries = 40;

std::atomic<bool> stop_ends_input = false;
std::atomic<bool> stop_was_asked = false;
std::atomic<bool> output_is_cut_off = false;
std::mutex writing_files;

std::error_code error_from(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
        return std::make_error_code(std::errc::permission_denied);
    case ERROR_FILE_EXISTS:
        return std::make_error_code(std::errc::file_exists);
    case ERROR_DISK_FULL:
        return std::make_error_code(std::errc::no_space_on_device);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return std::make_error_code(std::errc::broken_pipe);
    default:
        return {static_cast<int>(code), std::system_category()};
    }
}

std::error_code error_unless(BOOL worked) {
    return worked != FALSE ? std::error_code() : error_from(GetLastError());
}

/// Null if it cannot be opened.
Hold open_file(const Path& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags, std::error_code& error,
               SECURITY_ATTRIBUTES* security = nullptr) {
    const HANDLE file = CreateFileW(path.c_str(), access, sharing, security, creation, flags, nullptr);
    error = error_unless(file != INVALID_HANDLE_VALUE);
    return error ? nullptr : Hold(file, CloseHandle);
}

Hold open_to_ask(const Path& path, std::error_code& error) {
    return open_file(path, FILE_READ_ATTRIBUTES, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, error);
}

bool has_attribute(const Path& path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

HANDLE handle_of(Stream stream) {
    return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool is_console(HANDLE file) {
    DWORD mode = 0;
    return GetConsoleMode(file, &mode) != FALSE;
}

std::wstring wide(std::string_view text) {
    const int size = static_cast<int>(text.size());
    std::wstring letters(text.size(), L'\0');
    letters.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, letters.data(), size)));
    return letters;
}

/// A console has a code page of its own, so it is given UTF-16.
std::error_code write_all(HANDLE file, std::string_view bytes) {
    DWORD written = 0;
    if (is_console(file)) {
        const std::wstring letters = wide(bytes);
        return error_unless(WriteConsoleW(file, letters.data(), static_cast<DWORD>(letters.size()), &written, nullptr));
    }
    for (; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), most_bytes_at_once));
        if (WriteFile(file, bytes.data(), size, &written, nullptr) == FALSE) {
            return error_from(GetLastError());
        }
    }
    return {};
}

/// Runs on a thread of its own. When the window is closed, the program ends as soon as this returns.
BOOL WINAPI on_stop(DWORD /*event*/) {
    if (!stop_ends_input) {
        writing_files.lock(); // for good: no other file is begun
        return FALSE;
    }
    stop_was_asked = true;
    for (int round = 0;; round = std::min(round + 1, retries)) {
        CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), nullptr);
        // A reader that has stopped reading must not keep the game from being saved.
        if (round == retries) {
            output_is_cut_off = true;
            CancelIoEx(handle_of(Stream::output), nullptr);
        }
        pause(retry_milliseconds);
    }
}

/// Who may read and write a file. Empty if that is not known.
std::vector<char> permissions_of(const Path& path) {
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> permissions(size);
    if (size == 0 || GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size) == 0) {
        return {};
    }
    return permissions;
}

bool is_in_use(std::error_code error) {
    return error == error_from(ERROR_SHARING_VIOLATION) || error == error_from(ERROR_ACCESS_DENIED);
}

} // namespace

void prepare_process() {
    SetConsoleCtrlHandler(on_stop, TRUE);
}

bool is_terminal(Stream stream) {
    return is_console(handle_of(stream));
}

bool takes_escapes(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != FALSE &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

std::error_code write(Stream stream, std::string_view bytes) {
    const auto is_cut_off = [&] { return stream == Stream::output && output_is_cut_off; };
    const std::error_code error = is_cut_off() ? std::error_code() : write_all(handle_of(stream), bytes);
    return is_cut_off() ? std::error_code() : error;
}

std::size_t read_input(std::span<char> block, std::error_code& error) {
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    const auto size = static_cast<DWORD>(block.size());
    DWORD count = 0;
    if (stop_was_asked) {
        return 0;
    }
    if (is_console(input)) {
        std::wstring letters(size / 3, L'\0');
        ReadConsoleW(input, letters.data(), size / 3, &count, nullptr);
        constexpr wchar_t control_z = 0x1A;
        const int length = letters.front() == control_z ? 0 : static_cast<int>(count);
        return static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, letters.data(), length, block.data(),
                                                            static_cast<int>(size), nullptr, nullptr));
    }
    // A pipe also gives nothing for an empty write, but can then still be peeked at.
    while (ReadFile(input, block.data(), size, &count, nullptr) != FALSE) {
        if (count > 0 || PeekNamedPipe(input, nullptr, 0, nullptr, nullptr, nullptr) == FALSE) {
            return count;
        }
    }
    if (const std::error_code cause = error_from(GetLastError()); cause != std::errc::broken_pipe && !stop_was_asked) {
        error = cause;
    }
    return 0;
}

void end_input_on_stop() {
    stop_ends_input = true;
}

bool was_stopped() {
    return stop_was_asked;
}

Hold hold_back_stops() {
    return std::make_shared<std::scoped_lock<std::mutex>>(writing_files);
}

Destination inspect(const Path& path, std::error_code& error) {
    // NUL, CON and named pipes. To open a pipe would use up its reader's one connection.
    if (path_text(absolute_path(path)).starts_with("//./")) {
        return Destination::device;
    }
    const Hold file = open_to_ask(path, error);
    if (!file) {
        error = error == std::errc::no_such_file_or_directory ? std::error_code() : error;
        return Destination::new_file;
    }
    if (has_attribute(path, FILE_ATTRIBUTE_DIRECTORY)) {
        error = std::make_error_code(std::errc::is_a_directory);
    } else if (has_attribute(path, FILE_ATTRIBUTE_READONLY)) {
        error = std::make_error_code(std::errc::permission_denied);
    }
    return GetFileType(file.get()) == FILE_TYPE_DISK ? Destination::old_file : Destination::device;
}

std::error_code check_folder(const Path& folder) {
    std::error_code error;
    open_file(folder, FILE_ADD_FILE, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, error);
    const bool is_sure = error == std::errc::no_such_file_or_directory || error == std::errc::permission_denied;
    return is_sure ? error : std::error_code();
}

Path followed(const Path& path) {
    std::error_code error;
    const Hold file = is_link(path) ? open_to_ask(path, error) : nullptr;
    if (!file) {
        return path;
    }
    std::wstring name(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
    return name.empty() ? path : Path(name);
}

bool is_link(const Path& path) {
    // A folder that OneDrive keeps is a reparse point too, but stands for no other name.
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileW(path.c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(found.dwReserved0);
}

std::int64_t time_of_change(const Path& path) {
    // MinGW's `last_write_time` counts whole seconds.
    std::error_code error;
    FILETIME time{};
    if (const Hold file = open_to_ask(path, error)) {
        GetFileTime(file.get(), nullptr, nullptr, &time);
    }
    return static_cast<std::int64_t>(std::uint64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime);
}

std::error_code write_to_device(const Path& path, std::string_view bytes, std::string_view for_terminal) {
    std::error_code error;
    const Hold device = open_file(path, GENERIC_WRITE, share_all, OPEN_EXISTING, 0, error);
    // A console that is open only for writing does not say that it is one.
    return device ? write_all(device.get(), GetFileType(device.get()) == FILE_TYPE_CHAR ? for_terminal : bytes) : error;
}

std::error_code write_new_file(const Path& path, std::string_view bytes, const Path& model) {
    std::vector<char> permissions = permissions_of(model);
    SECURITY_ATTRIBUTES security{sizeof(SECURITY_ATTRIBUTES), permissions.empty() ? nullptr : permissions.data(),
                                 FALSE};
    std::error_code error;
    const Hold file = open_file(path, GENERIC_WRITE, 0, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, error, &security);
    error = error ? error : write_all(file.get(), bytes);
    return error ? error : error_unless(FlushFileBuffers(file.get()));
}

std::error_code replace(const Path& target, const Path& replacement) {
    // A virus scanner or an indexer may hold either file for a moment.
    for (int tries = 0;; ++tries, pause(retry_milliseconds)) {
        const std::error_code error = error_unless(
            MoveFileExW(replacement.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        if (!is_in_use(error) || tries == retries) {
            return error;
        }
    }
}

Hold lock_folder(const Path& folder, std::error_code& error) {
    // Windows locks only files. It deletes this one when the program ends, in whatever way.
    for (int denials = 0;; pause(retry_milliseconds)) {
        Hold lock = open_file(folder / ".lintel.lock", GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, error);
        denials += error == std::errc::permission_denied ? 1 : 0;
        if (!is_in_use(error) || denials == retries) {
            return lock;
        }
    }
}

bool open_page(const std::string& page, const std::string& browser) {
    const std::wstring file = native_path(page).make_preferred().native();
    const std::wstring program = browser.empty() ? file : wide(browser);
    const std::wstring arguments = browser.empty() ? L"" : L'"' + file + L'"';
    constexpr INT_PTR last_failure = 32;
    return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", program.c_str(), arguments.c_str(), nullptr,
                                                   SW_SHOWNORMAL)) > last_failure;
}

std::string data_folder() {
    const char* const folder = std::getenv("APPDATA");
    return folder != nullptr ? with_slashes(folder) : "";
}

void pause(int milliseconds) {
    Sleep(static_cast<DWORD>(milliseconds));
}

} // namespace lintel::cli::platform

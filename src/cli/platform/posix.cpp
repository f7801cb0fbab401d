#include "cli/platform/platform.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <thread>
#include <tuple>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): macOS's headers lack it

namespace lintel::cli::platform {
namespace {

using FileStatus = struct stat;

#ifdef __APPLE__
constexpr const char* page_opener = "open";
#else
constexpr const char* page_opener = "xdg-open";
#endif
constexpr unsigned seconds_for_last_answers = 2;

volatile std::sig_atomic_t stop_was_asked = 0;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code error_unless(bool worked) {
    return worked ? std::error_code() : last_error();
}

/// For a descriptor that another program has made non-blocking.
void wait_until_ready(int descriptor, short events) {
    pollfd ready{.fd = descriptor, .events = events};
    ::poll(&ready, 1, -1);
}

std::error_code write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            wait_until_ready(descriptor, POLLOUT);
        } else if (errno != EINTR) {
            return last_error();
        }
    }
    return {};
}

/// A read then finds the end, and a write goes through, whether it is under way or about to begin.
void cut_off(int descriptor) {
    const int saved_errno = errno;
    const int nothing = ::open("/dev/null", O_RDWR);
    ::dup2(nothing, descriptor);
    ::close(nothing);
    errno = saved_errno;
}

void on_stop(int /*signal*/) {
    stop_was_asked = 1;
    cut_off(STDIN_FILENO);
    // A reader that has stopped reading must not keep the game from being saved.
    ::alarm(seconds_for_last_answers);
}

void on_alarm(int /*signal*/) {
    cut_off(STDOUT_FILENO);
}

void handle(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    ::sigaction(signal, &action, nullptr);
}

} // namespace

void prepare_process() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_terminal(Stream stream) {
    return ::isatty(static_cast<int>(stream)) != 0;
}

bool takes_escapes(Stream stream) {
    return is_terminal(stream);
}

std::error_code write(Stream stream, std::string_view bytes) {
    return write_all(static_cast<int>(stream), bytes);
}

std::size_t read_input(std::span<char> block, std::error_code& error) {
    while (true) {
        const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
        if (count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno == EAGAIN) {
            wait_until_ready(STDIN_FILENO, POLLIN);
        } else if (errno != EINTR) {
            error = last_error();
            return 0;
        }
    }
}

void end_input_on_stop() {
    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_stop);
    handle(SIGTERM, on_stop);
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        handle(SIGHUP, on_stop);
    }
}

bool was_stopped() {
    return stop_was_asked != 0;
}

Hold hold_back_stops() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&held, signal);
    }
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return {nullptr, [before](void*) { pthread_sigmask(SIG_SETMASK, &before, nullptr); }};
}

Destination inspect(const Path& path, std::error_code& error) {
    FileStatus status{};
    FileStatus output{};
    if (::stat(path.c_str(), &status) != 0) {
        error = error_unless(errno == ENOENT);
        return Destination::new_file;
    }
    // /dev/stdout may lead to a log that is being added to.
    if (::fstat(STDOUT_FILENO, &output) == 0 && status.st_dev == output.st_dev && status.st_ino == output.st_ino) {
        return Destination::standard_output;
    }
    // A rename would pass over a file's own protection.
    error = S_ISDIR(status.st_mode) ? std::make_error_code(std::errc::is_a_directory)
                                    : error_unless(::access(path.c_str(), W_OK) == 0);
    return S_ISREG(status.st_mode) ? Destination::old_file : Destination::device;
}

std::error_code check_folder(const Path& folder) {
    return error_unless(::access(folder.c_str(), W_OK) == 0);
}

std::error_code write_to_device(const Path& path, std::string_view bytes, std::string_view for_terminal) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return last_error();
    }
    const std::error_code error = write_all(descriptor, ::isatty(descriptor) != 0 ? for_terminal : bytes);
    ::close(descriptor);
    return error;
}

std::error_code write_new_file(const Path& path, std::string_view bytes, const Path& model) {
    FileStatus old{};
    const bool has_model = ::stat(model.c_str(), &old) == 0;
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (descriptor < 0) {
        return last_error();
    }
    if (has_model) {
        // Only root may give a file away, and some file systems have no permissions. Neither should stop the write.
        std::ignore = ::fchown(descriptor, old.st_uid, old.st_gid) == 0 || ::fchown(descriptor, -1, old.st_gid) == 0;
        ::fchmod(descriptor, old.st_mode & 0777U);
    }
    std::error_code error = write_all(descriptor, bytes);
    error = error ? error : error_unless(::fsync(descriptor) == 0 || errno == EINVAL);
    const std::error_code closing = error_unless(::close(descriptor) == 0);
    return error ? error : closing;
}

std::error_code replace(const Path& target, const Path& replacement) {
    return error_unless(::rename(replacement.c_str(), target.c_str()) == 0);
}

Hold lock_folder(const Path& folder, std::error_code& error) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    while (!error && ::flock(descriptor, LOCK_EX) != 0) {
        error = error_unless(errno == EINTR);
    }
    return {nullptr, [descriptor](void*) { ::close(descriptor); }};
}

bool open_page(const std::string& page, const std::string& browser) {
    std::string program = browser.empty() ? page_opener : browser;
    std::string argument = page;
    const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
    pid_t child = 0;
    return ::posix_spawnp(&child, program.c_str(), nullptr, nullptr, words.data(), environ) == 0;
}

std::string data_folder() {
    const char* const home = std::getenv("HOME");
    return home != nullptr && *home != '\0' ? std::string(home) + "/.local/share" : "";
}

void pause(int milliseconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

} // namespace lintel::cli::platform

#include "cli/output.hpp"

#include "base/diagnostic.hpp"
#include "document/text.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>
#include <list>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lintel::cli {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

[[noreturn]] void refuse_write(std::string_view path, int error) {
    throw Refusal("file.unwritable", fmt::format("Cannot write {}: {}.", path, std::strerror(error)));
}

/// 0, or the error that stopped it.
int write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd ready{.fd = descriptor, .events = POLLOUT};
            ::poll(&ready, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

bool same_inode(const FileStatus& left, const FileStatus& right) {
    return left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

/// Where a chain of symbolic links ends, even if nothing is there yet. The caller has ruled out a loop.
fs::path followed(fs::path path) {
    std::error_code error;
    while (fs::is_symlink(path, error)) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

/// A terminal must not act on the controls in a name. Anything else gets the bytes as they are.
std::string fit_for(int descriptor, std::string_view bytes) {
    return ::isatty(descriptor) != 0 ? document::with_controls_escaped(bytes) : std::string(bytes);
}

void write_to_device(const Output& output) {
    const int descriptor = ::open(output.path.c_str(), O_WRONLY | O_CLOEXEC);
    const int error = descriptor < 0 ? errno : write_all(descriptor, fit_for(descriptor, output.bytes));
    ::close(descriptor);
    if (error != 0) {
        refuse_write(output.path, error);
    }
}

/// Holds back the signals that ask the program to stop, so that no temporary file is left behind.
class Undisturbed {
public:
    Undisturbed() {
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            sigaddset(&held, signal);
        }
        pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    Undisturbed(const Undisturbed&) = delete;
    Undisturbed& operator=(const Undisturbed&) = delete;
    ~Undisturbed() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

/// A new file beside the one that it will replace. It is removed unless it is committed.
class Replacement {
public:
    explicit Replacement(std::string path) : path_(std::move(path)), target_(followed(path_)) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        if (!temporary_.empty()) {
            ::unlink(temporary_.c_str());
        }
    }

    void fill(std::string_view bytes, std::size_t serial) {
        FileStatus old{};
        const bool replaces = ::stat(target_.c_str(), &old) == 0;
        const int descriptor = create(replaces ? 0600 : 0666, serial);
        if (replaces) {
            // Only root may give a file away, and some file systems have no permissions. Neither should stop the write.
            std::ignore =
                ::fchown(descriptor, old.st_uid, old.st_gid) == 0 || ::fchown(descriptor, -1, old.st_gid) == 0;
            ::fchmod(descriptor, old.st_mode & 0777U);
        }
        int error = write_all(descriptor, bytes);
        if (error == 0 && ::fsync(descriptor) != 0 && errno != EINVAL) {
            error = errno;
        }
        if (::close(descriptor) != 0 && error == 0) {
            error = errno;
        }
        if (error != 0) {
            refuse_write(path_, error);
        }
    }

    void commit() {
        if (::rename(temporary_.c_str(), target_.c_str()) != 0) {
            refuse_write(path_, errno);
        }
        temporary_.clear();
    }

private:
    int create(mode_t mode, std::size_t serial) {
        for (;; ++serial) {
            const fs::path name = target_.parent_path() / fmt::format(".lintel-{}-{}.tmp", ::getpid(), serial);
            const int descriptor = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
            if (descriptor >= 0) {
                temporary_ = name;
                return descriptor;
            }
            if (errno != EEXIST) {
                refuse_write(path_, errno);
            }
        }
    }

    std::string path_; ///< as the user gave it
    fs::path target_;
    fs::path temporary_;
};

} // namespace

Destination destination_of(const std::string& path) {
    FileStatus status{};
    FileStatus output{};
    if (path == "-") {
        return Destination::standard_output;
    }
    if (path.empty()) {
        throw Refusal("file.unwritable", "The name of the file to write is empty.");
    }
    if (::stat(path.c_str(), &status) != 0) {
        if (errno != ENOENT) {
            refuse_write(path, errno);
        }
        return Destination::new_file;
    }
    if (S_ISDIR(status.st_mode)) {
        refuse_write(path, EISDIR);
    }
    // /dev/stdout may lead to a log that is being added to.
    if (::fstat(STDOUT_FILENO, &output) == 0 && same_inode(status, output)) {
        return Destination::standard_output;
    }
    // A rename would pass over a file's own protection.
    if (::access(path.c_str(), W_OK) != 0) {
        refuse_write(path, errno);
    }
    return S_ISREG(status.st_mode) ? Destination::old_file : Destination::device;
}

void print(std::string_view bytes) {
    const int error = write_all(STDOUT_FILENO, bytes);
    if (error == EPIPE) {
        throw ClosedPipe();
    }
    if (error != 0) {
        refuse_write("standard output", error);
    }
}

void print_json_lines(std::string_view lines) {
    print(document::with_controls_escaped(lines));
}

void print_message(std::string_view text) {
    write_all(STDERR_FILENO, text);
}

void write_whole(std::span<const Output> outputs) {
    std::vector<const Output*> files;
    for (const Output& output : outputs) {
        switch (destination_of(output.path)) {
        case Destination::standard_output:
            print(fit_for(STDOUT_FILENO, output.bytes));
            break;
        case Destination::device:
            write_to_device(output);
            break;
        case Destination::new_file:
        case Destination::old_file:
            files.push_back(&output);
        }
    }
    const Undisturbed undisturbed;
    std::list<Replacement> replacements;
    for (const Output* const file : files) {
        replacements.emplace_back(file->path);
        replacements.back().fill(file->bytes, replacements.size());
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
    if (is_file(destination_of(path)) && ::access((followed(path).parent_path() / ".").c_str(), W_OK) != 0) {
        refuse_write(path, errno);
    }
}

void make_folder(const std::string& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) {
        throw Refusal("file.unwritable", fmt::format("Cannot make the folder {}: {}.", path, error.message()));
    }
}

bool is_folder(const std::string& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

bool is_same_file(const std::string& left, const std::string& right) {
    std::error_code error;
    if (fs::exists(left, error)) {
        return fs::is_regular_file(left, error) && fs::equivalent(left, right, error);
    }
    const auto resolved = [&](const std::string& path) {
        return fs::weakly_canonical(followed(fs::absolute(path, error)), error);
    };
    return left != "-" && !error && !fs::exists(right, error) && !error && resolved(left) == resolved(right) && !error;
}

} // namespace lintel::cli

#include "cli/serve.hpp"

#include "base/diagnostic.hpp"
#include "base/limits.hpp"
#include "cli/output.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>
#include <vector>

namespace lintel::cli {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} << 10U;
constexpr unsigned seconds_for_last_answers = 2;

volatile std::sig_atomic_t was_stopped = 0;

/// A read then finds the end, and a write goes through, whether it is under way or about to begin.
void cut_off(int descriptor) {
    const int saved_errno = errno;
    const int nothing = ::open("/dev/null", O_RDWR);
    ::dup2(nothing, descriptor);
    ::close(nothing);
    errno = saved_errno;
}

void on_stop(int /*signal*/) {
    was_stopped = 1;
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

/// What has arrived, waiting only if nothing has. Empty at the end.
std::string_view read_block(std::vector<char>& block) {
    while (true) {
        const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
        if (count >= 0) {
            return {block.data(), static_cast<std::size_t>(count)};
        }
        if (errno == EAGAIN) {
            pollfd ready{.fd = STDIN_FILENO, .events = POLLIN};
            ::poll(&ready, 1, -1);
        } else if (errno != EINTR) {
            throw Refusal("file.unreadable", fmt::format("Cannot read standard input: {}.", std::strerror(errno)));
        }
    }
}

std::string_view without_byte_order_mark(std::string_view line) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return line.starts_with(mark) ? line.substr(mark.size()) : line;
}

} // namespace

void end_input_on_signals() {
    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_stop);
    handle(SIGTERM, on_stop);
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        handle(SIGHUP, on_stop);
    }
}

void serve_lines(const std::function<std::string(std::string_view line)>& answer) {
    std::vector<char> block(block_bytes);
    std::string line;
    std::string answers;
    const auto answer_line = [&] {
        answers += answer(line.size() > limits::command_bytes ? line : without_byte_order_mark(line));
        answers += '\n';
        line.clear();
    };
    const auto flush = [&] {
        print_json_lines(answers);
        answers.clear();
    };

    for (std::string_view input = read_block(block); !input.empty(); input = read_block(block)) {
        while (!input.empty() && was_stopped == 0) {
            const std::size_t end = input.find('\n');
            line += input.substr(0, std::min(end, limits::command_bytes + 1 - line.size()));
            if (end == std::string_view::npos) {
                break;
            }
            input.remove_prefix(end + 1);
            answer_line();
            if (answers.size() >= block_bytes) {
                flush();
            }
        }
        flush();
    }
    if (!line.empty() && was_stopped == 0) {
        answer_line();
        flush();
    }
}

} // namespace lintel::cli

#include "cli/command.hpp"

#include <csignal>

int main(int count, char** words) {
    // A closed pipe or a file size limit then fails the write, and leaves the chance to save and to clean up.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(lintel::cli::dispatch(count, words));
}

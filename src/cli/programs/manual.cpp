#include "cli/manual.hpp"

#include "cli/output.hpp"

/// Run by the build: writes the man page and the shell completions into the current folder.
int main() {
    using namespace lintel::cli;
    try {
        const Command root = program();
        write_whole("lintel.1", man_page(root));
        write_whole("lintel.bash", bash_completions(root));
        write_whole("lintel.zsh", zsh_completions(root));
        write_whole("lintel.fish", fish_completions(root));
        return 0;
    } catch (const std::exception& error) {
        print_message(error.what());
        return 1;
    }
}

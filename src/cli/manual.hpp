#pragma once

#include "cli/command.hpp"

#include <string>

/// What the packages ship beside the program, written from the commands' own declarations.
namespace lintel::cli {

std::string man_page(const Command& root);
std::string bash_completions(const Command& root);
std::string zsh_completions(const Command& root);
std::string fish_completions(const Command& root);

} // namespace lintel::cli

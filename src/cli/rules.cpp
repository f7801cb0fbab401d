#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "document/text.hpp"
#include "kit/systems.hpp"

#include <fmt/format.h>

namespace lintel::cli {
namespace {

Status show_system(const Arguments& arguments) {
    const std::string name = arguments.text("SYSTEM").value();
    const std::optional<std::string_view> text = kit::system_text(name);
    if (!text) {
        refuse_call(fmt::format("There is no built-in system called {}.", document::quoted(name)), "Choose bx or 5e.");
    }
    print(*text);
    return Status::done;
}

} // namespace

Command rules_command() {
    return {"rules",
            "Print a built-in system of rules, to copy and change",
            {{.name = "SYSTEM", .help = "bx or 5e", .required = true, .suggestions = kit::system_names()}},
            show_system};
}

} // namespace lintel::cli

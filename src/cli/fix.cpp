#include "kit/fix.hpp"

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "document/json.hpp"

#include <fmt/format.h>

namespace lintel::cli {
namespace {

void apply_fix(const kit::Fix& fix, const std::string& path, const kit::Reading& reading) {
    if (fix.diff.empty()) {
        refuse_call("This fix cannot be made in the file itself. " + fix.text,
                    reading.format == "grid" ? "Export the grid with --to sheet, and fix that."
                                             : "Make the change in the editor that the file is from.");
    }
    if (path != "-" && destination_of(path) != Destination::old_file) {
        refuse_call("Only a regular file can be edited in place.", "Give it as -, and the mended text is printed.");
    }
    if (path != "-" && read_input(path) != reading.bytes) {
        throw Refusal("file.changed", "The file was saved again during the search, so it is left as it is.");
    }
    write_whole(path, fix.sheet);
}

void print_fixes(const std::vector<kit::Fix>& fixes, const kit::Checked& checked, const std::string& path) {
    const kit::Ink ink = output_ink();
    std::string text = fmt::format("{} {}. {} it proven:\n", ink(kit::Ink::Colour::bold, kit::printable(path) + ":"),
                                   ink(kit::Ink::Colour::red, checked.verdict()),
                                   fixes.size() == 1 ? "This fix makes" : "Each of these fixes makes");
    bool can_apply = false;
    for (int number = 1; const kit::Fix& fix : fixes) {
        text += "\n" + kit::describe(fix, number++, ink);
        can_apply = can_apply || !fix.diff.empty();
    }
    print(text + (can_apply ? "\nAdd --apply 1 to make the first in the file.\n" : ""));
}

Status fix_dungeon(const Arguments& arguments, const kit::Reading& reading) {
    const std::string path = arguments.text("FILE").value();
    const std::optional<std::int64_t> chosen = arguments.integer("--apply", 1, 3);
    const CheckOptions options = with_configured(check_options_of(arguments), kit::config_for(path).check);
    refuse_mistyped_have(arguments, reading);
    const bool is_piped = chosen && path == "-";
    if (is_piped && arguments.has("--json")) {
        refuse_call("With - and --apply the mended text is printed, so --json cannot be.", "Leave one of them out.");
    }
    const std::vector<kit::Fix> fixes = kit::fixes_for(reading, {options.have, options.budget, options.require});
    const kit::Checked checked = kit::check(reading, options, prove::Detail::verdict);
    const bool is_proven = checked.verdict() == "proven";
    if (chosen && !fixes.empty()) {
        if (*chosen > std::ssize(fixes)) {
            refuse_call(fmt::format("There is no fix {}.", *chosen),
                        fixes.size() == 1 ? "There is only one." : fmt::format("There are {}.", fixes.size()));
        }
        apply_fix(fixes[*chosen - 1], path, reading);
    } else if (is_piped && is_proven) {
        print(reading.bytes);
    }

    const auto say = is_piped ? print_message : print;
    const std::string name = kit::printable(path);
    if (arguments.has("--json")) {
        const Table answer{{"file", path},
                           {"verdict", checked.verdict()},
                           {"diagnostics", kit::to_value(checked.diagnostics)},
                           {"fixes", kit::to_value(fixes)}};
        print_json_lines(document::print_json(answer) + "\n");
    } else if (is_proven) {
        say(name + ": proven, so there is nothing to fix.\n");
    } else if (fixes.empty()) {
        say(kit::describe(checked, path, reading.text, is_piped ? kit::Ink() : output_ink()) +
            (checked.proof && checked.verdict() != "undecided" ? "No fix was found. A larger --budget may find one.\n"
                                                               : ""));
    } else if (chosen) {
        say(fmt::format("{}: now proven. {}\n", name, kit::printable(fixes[*chosen - 1].text)));
    } else {
        print_fixes(fixes, checked, path);
    }
    return is_proven || !fixes.empty()        ? Status::done
           : checked.verdict() == "undecided" ? Status::undecided
                                              : Status::at_fault;
}

Status fix_file(const Arguments& arguments) {
    return with_dungeon(arguments, [&](const kit::Reading& reading) { return fix_dungeon(arguments, reading); });
}

} // namespace

Command fix_command() {
    return {"fix",
            "Find small edits that make a broken dungeon proven",
            {{.name = "FILE", .help = "A dungeon in any format, or - for standard input", .required = true},
             {"--apply", "N", "Make the Nth fix in the file, and keep its comments"},
             {"--json", "", "Print the fixes as one line of JSON"},
             have_option(),
             require_option(),
             {"--budget", "STATES", "Stop searching after this much work"},
             mapping_option()},
            fix_file};
}

} // namespace lintel::cli

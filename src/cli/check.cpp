#include "kit/check.hpp"
#include "kit/progress.hpp"

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "document/json.hpp"

#include <algorithm>

namespace lintel::cli {
namespace {

constexpr std::int64_t most_budget = 2'000'000'000;

void print_json_report(const std::string& path, const kit::Checked& checked, std::string_view verdict) {
    Table line{{"file", path}};
    for (const Entry& entry : kit::to_table(checked)) {
        line.append(entry.key, entry.value);
    }
    line.set("verdict", verdict);
    line.find("stats")->edit_table().append("prove_us", checked.prove_us);
    print_json_lines(document::print_json(line) + "\n");
}

Status check_file(const std::string& path, const Arguments& arguments, const ReadOptions& reading_options,
                  const CheckOptions& options, const Value& progress) {
    std::string bytes;
    kit::Reading reading;
    kit::Checked checked;
    try {
        bytes = read_input(path);
        reading = kit::read(bytes, reading_options, path);
        checked = progress.is_null() ? kit::check(reading, options)
                                     : kit::ProgressChecker(reading, options.have).check(progress, options.budget);
        kit::locate(checked.diagnostics, reading);
    } catch (const Refusal& refusal) {
        if (!arguments.has("--json")) {
            return complain(refusal, path, kit::quotable(bytes));
        }
        const bool is_unreadable = refusal.blame() == Refusal::Blame::input;
        print_json_report(path, {.diagnostics = refusal.diagnostics()}, is_unreadable ? "unreadable" : "invalid");
        return is_unreadable ? Status::wrong_call : Status::at_fault;
    }

    if (arguments.has("--json")) {
        print_json_report(path, checked, checked.verdict());
    } else {
        print(kit::describe(checked, path, reading.text, output_ink()));
    }
    const bool warned = std::ranges::count(checked.diagnostics, Severity::warning, &Diagnostic::severity) > 0;
    if (checked.verdict() == "undecided") {
        return Status::undecided;
    }
    return checked.verdict() != "proven" || (warned && arguments.has("--strict")) ? Status::at_fault : Status::done;
}

Status check_files(const Arguments& arguments) {
    const ReadOptions reading_options{.mapping = read_option(arguments, "--mapping")};
    const CheckOptions options{.have = arguments.texts("--have"),
                               .budget = arguments.integer("--budget", 1, most_budget),
                               .require = arguments.texts("--require")};
    const Value progress = read_progress(arguments);
    Status status = Status::done;
    for (const std::string& path : arguments.texts("FILE")) {
        status = std::max(status, check_file(path, arguments, reading_options, options, progress));
    }
    return status;
}

} // namespace

Command check_command() {
    return {"check",
            "Check a dungeon's rules, and prove that it cannot strand the player",
            {{.name = "FILE",
              .help = "A dungeon in any format, or - for standard input",
              .required = true,
              .repeats = true},
             {"--json", "", "Print one line of JSON for each file"},
             {"--strict", "", "Fail on warnings too"},
             have_option(),
             {.name = "--require",
              .value = "ID",
              .help = "A thing that the party must never lose for good",
              .repeats = true},
             {"--progress", "FILE", "Ask whether the game can still be won from this progress, in JSON"},
             {"--budget", "STATES", "Give up, as undecided, after this many states"},
             mapping_option()},
            check_files};
}

} // namespace lintel::cli

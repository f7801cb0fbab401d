#include "kit/check.hpp"

#include "cli/commands.hpp"
#include "cli/in_order.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/reports.hpp"
#include "cli/terminal.hpp"
#include "kit/catalog.hpp"
#include "kit/disk.hpp"
#include "kit/progress.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <memory>

namespace lintel::cli {
namespace {

constexpr std::array<std::string_view, 4> report_formats{"text", "json", "sarif", "github"};

/// The files that a check has read or looked for, as they were just before.
using Stamps = std::map<std::string, Stamp>;

std::string report_format_of(const Arguments& arguments) {
    std::string format = arguments.text("--format").value_or(arguments.has("--json") ? "json" : "text");
    if (std::ranges::count(report_formats, format) == 0) {
        refuse_call(fmt::format("There is no report format {}.", document::quoted(format)),
                    "Choose text, json, sarif or github.");
    }
    if (arguments.has("--json") && format != "json") {
        refuse_call("Choose either --json or --format.");
    }
    return format;
}

/// Checks files side by side, and reports on them in order.
class Checker {
public:
    explicit Checker(const Arguments& arguments)
        : arguments_(arguments), format_(report_format_of(arguments)), jobs_(jobs_of(arguments)),
          options_(check_options_of(arguments)), progress_(read_progress(arguments)),
          mapping_(mapping_named(arguments)) {}

    Status run_once() {
        const std::vector<Found> files = finder_.find(arguments_.texts("FILE"));
        Status status = Status::done;
        check_all(files, [&](const FileReport& report, const Stamps& /*read*/) {
            status = std::max(status, report.status);
            tally_.add(report);
        });
        if (format_ == "sarif") {
            print_json_lines(std::move(sarif_).finish());
        }
        if (files.size() > 1 || !files.front().is_named || format_ == "github") {
            print_summary();
        }
        return status;
    }

    /// It looks at the files' times, which works on every system and file system, and for editors that save by
    /// renaming.
    [[noreturn]] void watch() {
        if (format_ == "sarif" || std::ranges::count(arguments_.texts("FILE"), "-") > 0 ||
            arguments_.text("--mapping") == "-") {
            refuse_call("--watch needs files, and a format that has no end: not standard input, and not sarif.");
        }
        check_again(finder_.find(arguments_.texts("FILE")));
        for (Stamps before;; platform::pause(200)) {
            try {
                const std::vector<Found> files = finder_.find(arguments_.texts("FILE"));
                // A file that is still being written waits for the next round.
                if (Stamps now = stamps_of(files); now != before) {
                    before = std::move(now);
                } else {
                    check_again(files);
                }
            } catch (const Refusal&) { // NOLINT(bugprone-empty-catch): a folder or the mapping is being replaced
            }
        }
    }

private:
    struct Watched {
        FileReport report;
        Stamps read;
    };

    Stamps stamps_of(const std::vector<Found>& files) const {
        Stamps stamps;
        for (const Found& file : files) {
            stamps[file.path] = Stamp::of(file.path);
            const std::string config = kit::find_config(file.path).value_or(file.path);
            stamps[config] = Stamp::of(config);
            const auto known = watched_.find(file.path);
            for (const auto& [path, stamp] : known != watched_.end() ? known->second.read : Stamps{}) {
                stamps[path] = Stamp::of(path);
            }
        }
        return stamps;
    }

    /// Those that are new, or of which anything has changed.
    void check_again(const std::vector<Found>& files) {
        std::vector<Found> stale;
        std::map<std::string, Watched> kept;
        for (const Found& file : files) {
            const auto known = watched_.find(file.path);
            if (known != watched_.end() && stamps_of({file}) == known->second.read) {
                kept.insert(*known);
            } else {
                stale.push_back({file.path});
            }
        }
        if (stale.empty() && kept.size() == watched_.size()) {
            return;
        }
        mapping_ = mapping_named(arguments_);
        check_all(stale, [&](const FileReport& report, const Stamps& read) {
            kept[report.file.path] = {{.checked = {report.checked.diagnostics}, .verdict = report.verdict}, read};
        });
        watched_ = std::move(kept);
        tally_ = {};
        std::ranges::for_each(watched_, [&](const auto& each) { tally_.add(each.second.report); });
        print_summary();
    }

    void check_all(const std::vector<Found>& files, const std::function<void(const FileReport&, const Stamps&)>& note) {
        run_in_order(files.size(), jobs_, [&](std::uint64_t index) -> Delivery {
            Stamps read;
            const auto report = std::make_shared<FileReport>(check_file(files[index], read));
            return [&, report, read = std::move(read)] {
                print_report(*report);
                note(*report, read);
            };
        });
    }

    FileReport check_file(const Found& file, Stamps& read) const {
        FileReport report{.file = file};
        std::string bytes;
        const auto note_read = [&](const std::string& path) { read.try_emplace(path, Stamp::of(path)); };
        try {
            note_read(file.path);
            note_read(kit::find_config(file.path).value_or(file.path));
            const kit::Config config = config_with(mapping_, file.path);
            note_read(config.mapping_path.empty() ? file.path : config.mapping_path);
            bytes = read_input(file.path);
            formats::ReadOptions reading_options = kit::on_disk({config.mapping}, file.path, config.mapping_path);
            reading_options.open = [&, open = reading_options.open](const std::string& name) {
                note_read(kit::path_beside(file.path, name));
                return open(name);
            };
            kit::Reading reading = formats::read(bytes, kit::catalog(), reading_options);
            refuse_mistyped_have(arguments_, reading);
            report.checked = check(reading, with_configured(options_, config.check));
            report.text = std::move(reading.text);
            report.verdict = report.checked.verdict();
            report.status = status_of(report.checked, config.strict || arguments_.has("--strict"));
        } catch (const Refusal& refusal) {
            const bool is_unreadable = refusal.blame() == Refusal::Blame::input;
            report = {file,
                      kit::quotable(bytes),
                      {.diagnostics = refusal.diagnostics()},
                      true,
                      is_unreadable ? "unreadable" : "invalid",
                      is_unreadable ? Status::wrong_call : Status::at_fault};
        }
        return report;
    }

    kit::Checked check(const kit::Reading& reading, const CheckOptions& options) const {
        if (progress_.is_null()) {
            return kit::check(reading, options);
        }
        kit::Checked checked = kit::ProgressChecker(reading, options.have).check(progress_, options.budget);
        kit::locate(checked.diagnostics, reading);
        checked.origins = reading.origins;
        return checked;
    }

    static Status status_of(const kit::Checked& checked, bool is_strict) {
        const bool warned = std::ranges::count(checked.diagnostics, Severity::warning, &Diagnostic::severity) > 0;
        if (checked.verdict() == "undecided") {
            return Status::undecided;
        }
        return checked.verdict() != "proven" || (warned && is_strict) ? Status::at_fault : Status::done;
    }

    void print_report(const FileReport& report) {
        if (format_ == "sarif") {
            sarif_.add(report);
        } else {
            (format_ == "json" ? print_as_json : format_ == "github" ? print_as_github : print_as_text)(report);
        }
    }

    /// Where standard output is for another program, it stays that program's.
    void print_summary() const { (format_ == "text" || format_ == "github" ? print : print_message)(tally_.summary()); }

    const Arguments& arguments_;
    std::string format_;
    int jobs_;
    CheckOptions options_;
    Value progress_;
    std::optional<NamedMapping> mapping_;
    Finder finder_{Finder::Sought::dungeons};
    Tally tally_;
    Sarif sarif_;
    std::map<std::string, Watched> watched_;
};

Status check_files(const Arguments& arguments) {
    Checker checker(arguments);
    if (arguments.has("--watch")) {
        checker.watch();
    }
    return checker.run_once();
}

} // namespace

Command check_command() {
    return {"check",
            "Check a dungeon's rules, and prove that it cannot strand the player",
            {{.name = "FILE",
              .help = "A dungeon in any format, a folder of them, or - for standard input",
              .required = true,
              .repeats = true},
             {.name = "--format",
              .value = "FORMAT",
              .help = "Of the report: text, json, sarif or github",
              .suggestions = {report_formats.begin(), report_formats.end()}},
             {"--json", "", "Print one line of JSON for each file, as --format json does"},
             {"--strict", "", "Fail on warnings too"},
             {"--watch", "", "Check again whenever a file is saved"},
             have_option(),
             require_option(),
             {"--progress", "FILE", "Ask whether the game can still be won from this progress, in JSON"},
             {"--budget", "STATES", "Give up, as undecided, after this many states"},
             mapping_option(),
             jobs_option()},
            check_files};
}

} // namespace lintel::cli

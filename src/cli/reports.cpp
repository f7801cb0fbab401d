#include "cli/reports.hpp"

#include "base/words.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "document/json.hpp"
#include "kit/disk.hpp"
#include "kit/version.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <span>

namespace lintel::cli {
namespace {

std::string percent_encoded(std::string_view text, bool (*is_special)(char)) {
    std::string encoded;
    for (const char each : text) {
        encoded += is_special(each) ? fmt::format("%{:02X}", static_cast<unsigned char>(each)) : std::string{each};
    }
    return encoded;
}

std::string where(const FileReport& report, Place place, SourcePosition source = {}) {
    const std::optional<formats::Origin> origin = report.checked.origins.at(place, source);
    return origin ? describe(*origin) : describe(place);
}

/// The cause, the place and the advice, for a format that has one text for them all.
std::string sentences_of(const Diagnostic& diagnostic, const FileReport& report) {
    return fmt::format(
        "{}{}{}{}", diagnostic.message,
        diagnostic.place ? fmt::format(" Where: {}.", where(report, *diagnostic.place, diagnostic.source)) : "",
        diagnostic.advice.empty() ? "" : " ", diagnostic.advice);
}

/// The play that shows the fault, if it is one of those.
std::span<const prove::Step> play_of(const Diagnostic& diagnostic, const FileReport& report) {
    const bool has_play =
        report.checked.proof && diagnostic.code.starts_with("proof.") && diagnostic.severity == Severity::error;
    return has_play ? report.checked.proof->counterexample : std::span<const prove::Step>();
}

/// From the current folder, which in CI is the top of the repository.
std::string path_of(const Diagnostic& diagnostic, const FileReport& report) {
    return kit::way_between({}, diagnostic.file.empty() ? report.file.path : diagnostic.file);
}

Table sarif_message(std::string_view text) {
    std::string escaped;
    for (const char each : text) {
        escaped.append(each == '{' || each == '}' ? 2 : 1, each); // a single one starts a placeholder
    }
    return {{"text", std::move(escaped)}};
}

Table sarif_artifact(std::string_view path) {
    return {{"uri", percent_encoded(path, [](char each) {
                 constexpr std::string_view plain =
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
                 return plain.find(each) == std::string_view::npos;
             })}};
}

/// Code scanning shows no result that lacks a line.
Table sarif_location(std::string_view path, SourcePosition source) {
    const Table region{{"startLine", std::max(source.line, 1)}, {"startColumn", std::max(source.column, 1)}};
    return {{"physicalLocation", Table{{"artifactLocation", sarif_artifact(path)}, {"region", region}}}};
}

List sarif_flows(std::span<const prove::Step> play, const FileReport& report) {
    const std::string path = path_of({}, report);
    List steps;
    for (const prove::Step& step : play) {
        Table location = sarif_location(path, report.checked.origins.at(step.at).value_or(formats::Origin{}).source);
        location.append("message", sarif_message(fmt::format("{} ({})", step.text,
                                                             step.room.empty() ? where(report, step.at) : step.room)));
        steps.emplace_back(Table{{"location", std::move(location)}});
    }
    return List(1, Table{{"threadFlows", List(1, Table{{"locations", std::move(steps)}})}});
}

} // namespace

void Tally::add(const FileReport& report) {
    ++verdicts_[report.verdict];
    warnings_ += std::ranges::count(report.checked.diagnostics, Severity::warning, &Diagnostic::severity);
}

std::string Tally::summary() const {
    int files = 0;
    std::string others;
    for (const auto& [verdict, number] : verdicts_) {
        files += number;
        others += verdict != "proven" ? fmt::format(", {} {}", number, verdict) : "";
    }
    return fmt::format("{}: {} proven{}{}.\n", counted(files, "file"),
                       verdicts_.contains("proven") ? verdicts_.at("proven") : 0, others,
                       warnings_ > 0 ? "; " + counted(warnings_, "warning") : "");
}

void print_as_text(const FileReport& report) {
    if (report.is_refused) {
        cli::report(report.checked.diagnostics, report.file.path, report.text);
    } else {
        print(kit::describe(report.checked, report.file.path, report.text, output_ink(), report.file.is_named));
    }
}

void print_as_json(const FileReport& report) {
    Table line{{"file", report.file.path}};
    for (const Entry& entry : kit::to_table(report.checked)) {
        line.append(entry.key, entry.value);
    }
    line.set("verdict", report.verdict);
    line.find("stats")->edit_table().append("prove_us", report.checked.prove_us);
    print_json_lines(document::print_json(line) + "\n");
}

void print_as_github(const FileReport& report) {
    const auto as_text = [](std::string_view text) {
        return percent_encoded(kit::printable(text), [](char each) { return each == '%'; });
    };
    std::string lines;
    for (const Diagnostic& diagnostic : report.checked.diagnostics) {
        const std::string file = percent_encoded(kit::printable(path_of(diagnostic, report)),
                                                 [](char each) { return each == '%' || each == ':' || each == ','; });
        const SourcePosition source = diagnostic.source;
        lines += fmt::format("::{} file={}{},title={}::{}",
                             diagnostic.severity == Severity::note ? "notice" : name_of(diagnostic.severity), file,
                             source ? fmt::format(",line={},col={}", source.line, std::max(source.column, 1)) : "",
                             diagnostic.code, as_text(sentences_of(diagnostic, report)));
        int number = 0;
        for (const prove::Step& step : play_of(diagnostic, report)) {
            lines += fmt::format("%0A{}. {}", ++number, as_text(step.text));
        }
        lines += '\n';
    }
    print(lines);
}

void Sarif::add(const FileReport& report) {
    const Table artifact{{"location", sarif_artifact(path_of({}, report))},
                         {"properties", Table{{"verdict", report.verdict}}}};
    if (std::ranges::count(artifacts_, Value(artifact)) == 0) {
        artifacts_.emplace_back(artifact);
    }
    for (const Diagnostic& diagnostic : report.checked.diagnostics) {
        const auto [rule, is_new] = rule_numbers_.try_emplace(diagnostic.code, rules_.size());
        if (is_new) {
            rules_.emplace_back(Table{{"id", diagnostic.code}});
        }
        Table location = sarif_location(path_of(diagnostic, report), diagnostic.source);
        if (diagnostic.place) {
            location.append("logicalLocations",
                            List(1, Table{{"name", where(report, *diagnostic.place, diagnostic.source)}}));
        }
        Table result{{"ruleId", diagnostic.code},
                     {"ruleIndex", rule->second},
                     {"level", name_of(diagnostic.severity)},
                     {"message", sarif_message(sentences_of(diagnostic, report))},
                     {"locations", List(1, std::move(location))}};
        if (const std::span<const prove::Step> play = play_of(diagnostic, report); !play.empty()) {
            result.append("codeFlows", sarif_flows(play, report));
        }
        results_.emplace_back(std::move(result));
    }
}

std::string Sarif::finish() && {
    const Table driver{{"name", "Lintel"}, {"version", kit::version()}, {"rules", std::move(rules_)}};
    Table run{{"tool", Table{{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}};
    run.append("artifacts", std::move(artifacts_));
    run.append("results", std::move(results_));
    Table log{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
              {"version", "2.1.0"}};
    log.append("runs", List(1, std::move(run)));
    return document::print_json(std::move(log), 1) + "\n";
}

} // namespace lintel::cli

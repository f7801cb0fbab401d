#include "kit/export.hpp"

#include "base/words.hpp"
#include "compile/compile.hpp"
#include "kit/catalog.hpp"
#include "kit/systems.hpp"
#include "scene/excerpts.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace lintel::kit {
namespace {

std::string formats_with(unsigned traits, std::string_view conjunction) {
    std::vector<std::string> names;
    for (const Format& format : export_formats()) {
        if ((format.traits & traits) == traits) {
            names.emplace_back(format.name);
        }
    }
    return listed(names, conjunction);
}

void refuse_if_left_out(std::string_view name) {
    for (const std::string_view needs_cairo : {"png", "pdf", "uvtt", "foundry", "foundry-module"}) {
        if (name == needs_cairo) {
            throw Refusal(
                {{.code = "export.unavailable",
                  .message = fmt::format("The {} format needs Cairo, and this build of Lintel has none.", name),
                  .advice = "Choose svg or booklet, which a browser shows and prints, or use a build with Cairo, "
                            "such as the Debian package."}});
        }
    }
}

void require_heeded(const Format& format, Format::Trait trait, std::string_view option, bool given) {
    if (given && !format.has(trait)) {
        const std::string others = formats_with(trait, "and");
        throw Refusal({{.code = "export.option",
                        .message = fmt::format("The {} format has no use for {}.", format.name, option),
                        .advice = others.empty() ? "" : fmt::format("It is for {}.", others)}});
    }
}

/// A writer names the losses that it knows of. Only a second proof shows whether the verdict was among them.
void warn_if_verdict_changes(const Reading& reading, Exported& exported) {
    const auto verdict_of = [](const Reading& read) {
        return std::string(check(read, {}, prove::Detail::verdict).verdict());
    };
    const std::string before = verdict_of(reading);
    std::string after = "unreadable";
    try {
        after = verdict_of(read(exported.files.front().bytes));
    } catch (const Refusal&) { // NOLINT(bugprone-empty-catch): it is past a limit, and so unreadable
    }
    if (after != before) {
        exported.diagnostics.push_back(
            {.code = "export.lost",
             .severity = Severity::warning,
             .message = fmt::format("The dungeon is {}, but this export reads back as {}.", before, after),
             .advice = "Trust the dungeon's own verdict. The sheet, json, tiled and ldtk formats always keep it."});
    }
}

void require_agreement(const ExportOptions& options) {
    const auto require = [](bool holds, const char* message) {
        if (!holds) {
            throw Refusal("export.option", message);
        }
    };
    require(!options.room || options.battle_map, "--room is for a battle map. Add --battle-map.");
    require(!options.room || !options.solution, "A battle map of one room cannot show the solution.");
    require(!options.one_page || !options.battle_map, "Choose either --one-page or --battle-map.");
    require(!options.one_page || !options.player, "--one-page has the referee's key, so it cannot be for the players.");
    require(options.hide.empty() || options.player, "--hide is for the players' map. Add --player.");
    require(options.tileset_path.empty() || !options.tileset.empty(),
            "tileset_path only says where the map finds the tileset. Give that file's text as tileset.");
    for (const std::string& hidden : options.hide) {
        if (hidden != "goal" && hidden != "mechanisms") {
            throw Refusal("export.option",
                          fmt::format("--hide takes goal or mechanisms, not {}.", document::quoted(hidden)));
        }
    }
}

void require_fit_for_graph(const Format& format, const ExportOptions& options) {
    if (!format.has(Format::graphs)) {
        throw Refusal(
            {{.code = "export.no_squares",
              .message = fmt::format("A graph sheet has areas but no squares, which the {} format needs.", format.name),
              .advice = fmt::format("Choose {}.", formats_with(Format::graphs, "or"))}});
    }
    if (options.player) {
        throw Refusal("export.option", "A graph sheet is the designer's plan, so it has no map for the players.");
    }
}

} // namespace

Exporting::Exporting(const Reading& source, const Format& format, const ExportOptions& chosen, std::string destination)
    : reading(source), options(chosen), folder(std::move(destination)), format_(format), inspected_(inspect(source)) {}

const rules::Rules& Exporting::rules() const {
    dungeon_of(reading);
    return inspected_.rules.value();
}

scene::Scene Exporting::scene(bool solves_puzzles) const {
    scene::Scene staged = compile::stage(completed(dungeon()), catalog(), ruleset_of(options),
                                         solves_puzzles && !options.player ? &rules() : nullptr);
    for (const std::string& hidden : options.hide) {
        (hidden == "goal" ? scene::hide_goals : scene::hide_mechanisms)(staged);
    }
    if (options.room) {
        scene::keep_one_room(staged, options.floor.value_or(1), *options.room);
    }
    return staged;
}

const Checked& Exporting::checked() {
    if (!checked_) {
        checked_ = check(reading, {}, prove::Detail::paths);
    }
    return *checked_;
}

pictures::View Exporting::view() {
    pictures::View view{.floor = options.room ? options.floor.value_or(1) : options.floor, .player = options.player};
    if (options.solution) {
        view.solution = solution();
        if (!view.solution) {
            Diagnostics reasons = checked().diagnostics;
            reasons.push_back(
                {.code = "export.no_solution",
                 .message = fmt::format("There is no solution to draw: the dungeon is {}.", checked().verdict()),
                 .advice = "Leave out --solution to draw it as it is."});
            throw Refusal(std::move(reasons), Refusal::Blame::content);
        }
    }
    return view;
}

Exported Exporting::file(std::string bytes, Diagnostics losses) const {
    Exported exported{.diagnostics = std::move(losses)};
    exported.files.push_back({fmt::format("{}.{}", options.name, format_.extension), std::move(bytes)});
    return exported;
}

std::vector<std::string_view> export_format_names() {
    std::vector<std::string_view> names;
    for (const Format& format : export_formats()) {
        names.push_back(format.name);
    }
    return names;
}

const Format& export_format(std::string_view name, const ExportOptions& options) {
    const std::span<const Format> formats = export_formats();
    const auto format = std::ranges::find(formats, lower_case(name), &Format::name);
    if (format == formats.end()) {
        refuse_if_left_out(lower_case(name));
        const std::string suggestion = did_you_mean(name, export_format_names());
        throw Refusal({{.code = "export.format",
                        .message = fmt::format("There is no format {} here.", document::quoted(name)),
                        .advice = suggestion.empty() ? fmt::format("Choose {}.", formats_with(0, "or")) : suggestion}});
    }
    require_heeded(*format, Format::floor, "--floor", options.floor.has_value());
    require_heeded(*format, Format::player, "--player", options.player);
    require_heeded(*format, Format::solution, "--solution", options.solution);
    require_heeded(*format, Format::battle_map, "--battle-map", options.battle_map);
    require_heeded(*format, Format::paper, "--paper", !options.paper.empty());
    require_heeded(*format, Format::battle_map, "--room", options.room.has_value());
    require_heeded(*format, Format::paper, "--one-page", options.one_page);
    require_heeded(*format, Format::player, "--hide", !options.hide.empty());
    require_heeded(*format, Format::rules, "--rules", !options.rules.empty());
    require_heeded(*format, Format::tileset, "--tileset", !options.tileset.empty());
    require_agreement(options);
    ruleset_of(options);
    return *format;
}

Exported export_as(const Reading& reading, const Format& format, const ExportOptions& options, std::string folder) {
    Exporting job(reading, format, options, std::move(folder));
    // A reader's error means that part of the file did not reach the dungeon, so no format would keep it.
    if (has_errors(format.has(Format::keeps_faults) ? reading.diagnostics : job.faults())) {
        throw Refusal(job.faults(), Refusal::Blame::content);
    }
    if (reading.dungeon && reading.dungeon->floors.empty()) {
        require_fit_for_graph(format, options);
    }
    Exported exported = format.write(job);
    if (format.has(Format::other_rules) && reading.dungeon) {
        warn_if_verdict_changes(reading, exported);
    }
    exported.diagnostics.insert(exported.diagnostics.begin(), job.faults().begin(), job.faults().end());
    locate(exported.diagnostics, reading);
    return exported;
}

} // namespace lintel::kit

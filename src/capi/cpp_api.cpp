#include "kit/export.hpp"
#include "kit/opened.hpp"
#include "kit/play.hpp"

#include <array>
#include <lintel/lintel.hpp>

namespace lintel {
namespace {

Location location_of(Place place) {
    return {place.floor, place.square.x, place.square.y};
}

std::vector<Finding> findings_of(const Diagnostics& diagnostics) {
    constexpr std::array severities{Finding::Severity::error, Finding::Severity::warning, Finding::Severity::note};
    std::vector<Finding> findings;
    for (const Diagnostic& each : diagnostics) {
        findings.push_back({.code = each.code,
                            .severity = severities.at(static_cast<std::size_t>(each.severity)),
                            .message = each.message,
                            .advice = each.advice,
                            .at = each.place ? std::optional(location_of(*each.place)) : std::nullopt,
                            .file = each.file,
                            .line = each.source.line,
                            .column = each.source.column});
    }
    return findings;
}

std::vector<Step> steps_of(const std::vector<prove::Step>& proven, bool has_squares) {
    std::vector<Step> steps;
    steps.reserve(proven.size());
    for (const prove::Step& each : proven) {
        steps.push_back({each.text, has_squares ? std::optional(location_of(each.at)) : std::nullopt, each.room});
    }
    return steps;
}

Verdict verdict_of(prove::Verdict verdict) {
    switch (verdict) {
    case prove::Verdict::proven:
        return Verdict::proven;
    case prove::Verdict::softlock:
        return Verdict::softlock;
    case prove::Verdict::unfinishable:
        return Verdict::unfinishable;
    case prove::Verdict::sequence_break:
        return Verdict::sequence_break;
    case prove::Verdict::undecided:
        break;
    }
    return Verdict::undecided;
}

/// Turns the core's exception into the public one.
template <typename Work>
auto throwing_errors(const Work& work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        throw Error(kit::summary_of(refusal.diagnostics()), findings_of(refusal.diagnostics()));
    }
}

} // namespace

Error::Error(const std::string& message, std::vector<Finding> diagnostics)
    : std::runtime_error(message), diagnostics_(std::move(diagnostics)) {}

struct Dungeon::Content : kit::Opened {};

Dungeon::Dungeon(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

Dungeon Dungeon::read(std::string_view bytes, const ReadOptions& options) {
    return Dungeon(
        std::make_shared<Content>(throwing_errors([&] { return Content{kit::Opened::from_bytes(bytes, options)}; })));
}

Dungeon Dungeon::open(const std::string& path, const ReadOptions& options) {
    return Dungeon(
        std::make_shared<Content>(throwing_errors([&] { return Content{kit::Opened::from_file(path, options)}; })));
}

Dungeon Dungeon::generate(const GenerateOptions& options) {
    return Dungeon(
        std::make_shared<Content>(throwing_errors([&] { return Content{kit::Opened::generated(options)}; })));
}

const std::string& Dungeon::seed() const {
    return content_->seed;
}

std::vector<Finding> Dungeon::warnings() const {
    return findings_of(content_->warnings);
}

Report Dungeon::check(const CheckOptions& options) const {
    const kit::Checked checked = throwing_errors([&] { return kit::check(content_->reading, options); });
    Report report{.diagnostics = findings_of(checked.diagnostics),
                  .text = kit::describe(checked, content_->name, content_->reading.text)};
    if (checked.proof) {
        report.verdict = verdict_of(checked.proof->verdict);
        report.walkthrough = steps_of(checked.proof->walkthrough, checked.rules.has_value());
        report.counterexample = steps_of(checked.proof->counterexample, checked.rules.has_value());
        report.assumes = checked.proof->assumes;
        report.states = checked.proof->states;
    }
    return report;
}

Export Dungeon::export_as(std::string_view format, const ExportOptions& options) const {
    kit::Exported exported = throwing_errors(
        [&] { return kit::export_as(content_->reading, kit::export_format(format, options), options); });
    Export result{.diagnostics = findings_of(exported.diagnostics)};
    for (kit::Exported::File& file : exported.files) {
        result.files.push_back({std::move(file.name), std::move(file.bytes)});
    }
    return result;
}

struct Game::Content {
    run::Game game;
};

Game::Game(const Dungeon& dungeon, const GameOptions& options)
    : content_(std::make_unique<Content>(
          throwing_errors([&] { return Content{kit::start_game(dungeon.content_->reading, options)}; }))) {}

Game::Game(std::unique_ptr<Content> content) : content_(std::move(content)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Game Game::load(std::string_view save) {
    return Game(std::make_unique<Content>(throwing_errors([&] { return Content{kit::load_game(save)}; })));
}

std::string Game::send(std::string_view command) {
    return throwing_errors([&] { return content_->game.send_line(command).to_json(); });
}

std::string Game::save() const {
    return throwing_errors([&] { return content_->game.save(); });
}

} // namespace lintel

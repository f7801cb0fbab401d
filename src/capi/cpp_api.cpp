#include "kit/export.hpp"
#include "kit/fix.hpp"
#include "kit/mapping.hpp"
#include "kit/opened.hpp"
#include "kit/play.hpp"
#include "rules/ids.hpp"
#include "rules/progress.hpp"
#include "run/world/world.hpp"

#include <algorithm>
#include <array>
#include <lintel/lintel.hpp>

namespace lintel {
namespace {

EditorLocation location_of(const formats::Origin& origin) {
    return {origin.level, origin.layer, origin.object, origin.square.x, origin.square.y};
}

Location location_of(Place place) {
    return {place.floor, place.square.x, place.square.y};
}

std::vector<Finding> findings_of(const Diagnostics& diagnostics, const formats::Origins& origins = {}) {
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
        if (const auto origin = each.place ? origins.at(*each.place, each.source) : std::nullopt) {
            findings.back().editor = location_of(*origin);
        }
    }
    return findings;
}

std::vector<Step> steps_of(const std::vector<prove::Step>& proven, const rules::Rules* rules) {
    const bool has_squares = rules != nullptr && !rules->is_graph();
    const auto ids = rules != nullptr ? std::optional(rules::Ids(*rules)) : std::nullopt;
    std::vector<Step> steps;
    steps.reserve(proven.size());
    for (const prove::Step& each : proven) {
        steps.push_back({each.text, has_squares ? std::optional(location_of(each.at)) : std::nullopt, each.room,
                         std::string(ids ? ids->of_step(each.action, each.gate, each.at) : "")});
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

Event event_of(const run::Event& told, int floor) {
    const Table& fields = told.fields;
    Event event{.code = std::string(told.code()), .time_ms = told.time, .text = told.text, .id = fields["id"].text()};
    if (fields.contains("x")) {
        event.at = {fields["level_number"].small_integer(floor), fields["x"].small_integer(),
                    fields["y"].small_integer()};
    }
    for (const Entry& field : fields) {
        if (field.value.is_boolean() || field.value.is_integer() || field.value.is_text()) {
            event.fields.emplace(field.key, kit::state_value_from(field.value));
        }
    }
    std::ranges::transform(fields["item_ids"].list(), std::back_inserter(event.items), &Value::text);
    return event;
}

Result result_of_command(run::Game& game, const Table& command) {
    int floor = game.world().state().at.floor;
    const run::Result sent = game.send(command);
    Result result{.accepted = sent.accepted()};
    if (sent.error) {
        std::tie(result.code, result.text) = std::tie(sent.error->code, sent.error->message);
    } else if (sent.rejection) {
        std::tie(result.code, result.text) = std::tie(sent.rejection->code, sent.rejection->text);
    }
    for (const run::Event& event : sent.events) {
        floor =
            event.code() == "exploration.location.entered" ? event.fields["level_number"].small_integer(floor) : floor;
        result.events.push_back(event_of(event, floor));
    }
    return result;
}

Value state_of_floor(run::Game& game) {
    return game.send(Table{{"command_type", "get_state"}, {"scope", "floor"}}).replies["state"];
}

Location square_named_in(const Value& table) {
    return {table["floor"].small_integer(), table["x"].small_integer(), table["y"].small_integer()};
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
    const kit::Checked checked = throwing_errors([&] { return content_->check(options); });
    Report report{.diagnostics = findings_of(checked.diagnostics, checked.origins),
                  .text = kit::describe(checked, content_->name, content_->reading.text)};
    if (checked.lowered() != nullptr && !checked.diagnostics.empty()) {
        const rules::Ids ids(*checked.lowered());
        for (Finding& finding : report.diagnostics) {
            finding.id = finding.at ? ids.at({finding.at->floor, {finding.at->x, finding.at->y}}) : "";
        }
    }
    if (checked.proof) {
        report.verdict = verdict_of(checked.proof->verdict);
        report.walkthrough = steps_of(checked.proof->walkthrough, checked.lowered());
        report.counterexample = steps_of(checked.proof->counterexample, checked.lowered());
        report.assumes = tags_of(checked.proof->assumes);
        report.states = checked.proof->states;
    }
    return report;
}

std::vector<Fix> Dungeon::fix(const FixOptions& options) const {
    constexpr std::array changes{Fix::Square::Change::add, Fix::Square::Change::remove, Fix::Square::Change::change};
    std::vector<Fix> fixes;
    for (kit::Fix& found : throwing_errors([&] { return kit::fixes_for(content_->reading, options); })) {
        Fix& each = fixes.emplace_back(Fix{std::move(found.text), std::move(found.sheet), std::move(found.diff), {}});
        for (const auto& [touch, origin] : found.changes) {
            each.squares.push_back({changes.at(static_cast<std::size_t>(touch.kind)), location_of(touch.at),
                                    origin ? std::optional(location_of(*origin)) : std::nullopt});
        }
    }
    return fixes;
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

MappingDraft draft_mapping(const DraftOptions& options) {
    kit::Draft draft = throwing_errors([&] { return kit::draft_mapping(options.paths, options.files); });
    return {std::move(draft.text), draft.guesses, draft.questions};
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

Result Game::move_to(int x, int y) {
    return result_of_command(content_->game, {{"command_type", "set_square"}, {"x", x}, {"y", y}});
}

Result Game::use() {
    return result_of_command(content_->game, {{"command_type", "use"}});
}

Result Game::open_door(Side side) {
    return result_of_command(content_->game,
                             {{"command_type", "open_door"}, {"direction", name_of(static_cast<Direction>(side))}});
}

Result Game::complete(std::string_view id) {
    return result_of_command(content_->game, {{"command_type", "complete"}, {"id", id}});
}

Result Game::advance(std::int64_t milliseconds) {
    return result_of_command(content_->game,
                             {{"command_type", "advance_time"}, {"n", milliseconds}, {"unit", "millisecond"}});
}

std::vector<Door> Game::doors() {
    const Value state = state_of_floor(content_->game);
    std::vector<Door> doors;
    for (const Value& door : state["doors"].list()) {
        const std::optional<Direction> side = direction_named(door["side"].text());
        doors.push_back({door["id"].text(), square_named_in(door),
                         side ? std::optional(static_cast<Side>(*side)) : std::nullopt, door["passable"].boolean()});
    }
    return doors;
}

Progress Game::progress() {
    return throwing_errors([&] { return kit::progress_from(state_of_floor(content_->game)); });
}

Hint Game::hint() {
    constexpr std::array<std::string_view, 4> statuses{"won", "winnable", "lost", "undecided"};
    const Value told = content_->game.send(Table{{"command_type", "get_hint"}}).replies["hint"];
    Hint hint{.status =
                  static_cast<Hint::Status>(std::ranges::find(statuses, told["status"].text()) - statuses.begin()),
              .text = told["text"].text(),
              .at = told.table().contains("x") ? std::optional(square_named_in(told)) : std::nullopt,
              .id = told["id"].text()};
    for (const Value& square : told["path"].list()) {
        hint.path.push_back(
            {told["floor"].small_integer(), square.list().at(0).small_integer(), square.list().at(1).small_integer()});
    }
    return hint;
}

std::string Game::send(std::string_view command) {
    return throwing_errors([&] { return content_->game.send_line(command).to_json(); });
}

std::string Game::save() const {
    return throwing_errors([&] { return content_->game.save(); });
}

} // namespace lintel

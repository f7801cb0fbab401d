#include "kit/dealer.hpp"

#include "base/paths.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/reroll/reroll.hpp"
#include "generate/stock/stock.hpp"
#include "kit/authorship.hpp"
#include "kit/catalog.hpp"
#include "kit/check.hpp"
#include "kit/decks.hpp"
#include "kit/disk.hpp"
#include "pieces/creatures/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <random>

namespace lintel::kit {
namespace {

Reading read_base(const GenerateOptions& options, const std::string& path, const std::string& mapping_path) {
    try {
        Reading reading = read(options.base, {options.mapping}, path, mapping_path);
        if (const Checked checked = inspect(reading, options.have); has_errors(checked.diagnostics)) {
            throw Refusal(checked.diagnostics, Refusal::Blame::content);
        }
        if (reading.mission) {
            std::ranges::copy(options.have, std::back_inserter(reading.mission->starts_with));
            reading.dungeon = formats::graph_sheet_of(*reading.mission);
        }
        return reading;
    } catch (const Refusal& refusal) {
        throw about_file(refusal, path);
    }
}

cards::Deck read_deck(const GenerateOptions& options, const Table& changes, Diagnostics& faults) {
    const cards::Files files = options.files.empty() ? files_on_disk() : cards::files_in_memory(options.files);
    cards::Deck deck = cards::read_deck(with_slashes(options.deck), files, faults);
    generate::Settings settings = settings_of(deck, faults);
    if (has_errors(faults)) {
        throw Refusal(std::move(faults), Refusal::Blame::content);
    }
    settings.set(changes);
    if (options.base.empty()) {
        std::ranges::move(generate::ruled_out(deck, settings), std::back_inserter(faults));
    }
    return deck;
}

/// A name that the party brings may be meant for any tool of the deck, whether or not this seed deals it.
Diagnostics check_names_brought(const generate::Request& request) {
    model::Dungeon known = request.from != nullptr ? *request.from : model::Dungeon{};
    known.starts_with = request.have;
    std::vector<model::Thing>& things = known.floors.emplace_back().things;
    for (const auto& card : request.cards().tools) {
        things.push_back(card->tool);
    }
    return pieces::check_names_brought(known);
}

Diagnostic as_flawed_as_its_graph(prove::Verdict verdict) {
    return {.code = "graph.not_proven",
            .severity = Severity::warning,
            .message = verdict == prove::Verdict::proven
                           ? "The graph has warnings, and the map has them too."
                           : fmt::format("The graph's verdict is {}, and so is the map's.", prove::name_of(verdict)),
            .advice = "`lintel check` says why."};
}

/// A graph keeps its own rooms and locks.
Diagnostics settings_idle_for_graph(const Table& settings) {
    Diagnostics warnings;
    constexpr std::array<std::string_view, 6> of_missions{"rooms",     "beats",          "loops",
                                                          "shortcuts", "rooms_per_lock", "far_keys"};
    for (const Entry& entry : settings) {
        if (const std::string& setting = entry.key;
            std::ranges::count(of_missions, setting) > 0 || generate::step_changes_mission(setting)) {
            warnings.push_back(
                {.code = "setting.unused",
                 .severity = Severity::warning,
                 .message = fmt::format(
                     "The setting \"{}\" does nothing here, since no room or lock is added to your graph.", setting)});
        }
    }
    return warnings;
}

/// The generator knows the lines of the sheet that it stocks, but not its name.
template <typename Deal>
auto blaming(const std::string& base_path, Deal deal) {
    try {
        return deal();
    } catch (const Refusal& refusal) {
        const bool has_line = std::ranges::any_of(
            refusal.diagnostics(), [](const Diagnostic& each) { return each.source && each.file.empty(); });
        throw refusal.blame() == Refusal::Blame::content || has_line ? about_file(refusal, base_path) : refusal;
    }
}

} // namespace

Dealer::Dealer(const GenerateOptions& options, std::string base_path, const std::string& mapping_path)
    : base_path_(std::move(base_path)), room_to_reroll_(options.reroll), request_{.seed = options.seed,
                                                                                  .floors = options.floors,
                                                                                  .layout = options.layout,
                                                                                  .theme = options.theme,
                                                                                  .without = options.without,
                                                                                  .have = options.have} {
    if (!options.size.empty()) {
        request_.size = generate::size_from(options.size);
    }
    for (const std::string& assignment : options.set) {
        request_.add_setting(assignment);
    }
    if (!options.deck.empty()) {
        request_.deck = &deck_.emplace(read_deck(options, request_.settings, warnings_));
    }
    if (!options.base.empty()) {
        base_ = read_base(options, base_path_, mapping_path);
        request_.from = &dungeon_of(base_);
    }
    if (base_.mission) {
        request_.dot_rules = &dot_rules_.emplace(formats::lower(*base_.mission));
    }
    if (!options.have.empty()) {
        std::ranges::move(check_names_brought(request_), std::back_inserter(warnings_));
    }
    if (request_.has_graph()) {
        std::ranges::move(settings_idle_for_graph(request_.settings), std::back_inserter(warnings_));
    }
    wants_mission_ = options.mission;
    if (wants_mission_ && request_.has_floors()) {
        throw Refusal("request.from", "Your own floors were dealt from no mission, so there is none to write.");
    }
}

std::string Dealer::choose_seed() const {
    if (!request_.seed.empty()) {
        return request_.seed;
    }
    Random random(std::random_device{}());
    const auto& cards = request_.cards().seeds;
    return cards.empty() || !room_to_reroll_.empty() ? std::to_string(random.between(1, 999'999'999))
                                                     : random.pick(cards)->seed;
}

Dealt Dealer::deal(const std::string& seed) const {
    return blaming(base_path_, [&] {
        generate::Generated made = room_to_reroll_.empty()
                                       ? generate::generate(request_for(seed), catalog())
                                       : generate::reroll(request_for(seed), room_to_reroll_, catalog());
        if (made.flawed_graph) {
            made.card_warnings.push_back(as_flawed_as_its_graph(*made.flawed_graph));
        }
        if (wants_mission_) {
            Table record = std::move(made.dungeon.generated);
            made.dungeon = generate::sheet_of(made.mission, made.dungeon);
            made.dungeon.generated = std::move(record);
        }
        return Dealt{request_.has_floors() ? sheet_of(made.dungeon, base_) : sheet_with_hash(std::move(made.dungeon)),
                     std::move(made.card_warnings)};
    });
}

bool Dealer::can_deal_again(std::string_view bytes) const {
    try {
        const Reading old = read(bytes);
        const std::string& seed = dungeon_of(old).generated["seed"].text();
        return !seed.empty() && quotable(deal(seed).sheet) == quotable(bytes);
    } catch (const Refusal&) {
        return false;
    }
}

generate::SurveyRow Dealer::survey(const std::string& seed) const {
    return blaming(base_path_, [&] { return generate::survey(request_for(seed), catalog()); });
}

generate::Request Dealer::request_for(const std::string& seed) const {
    generate::Request request = request_;
    request.seed = seed;
    return request;
}

} // namespace lintel::kit

#include "kit/decks.hpp"

#include "base/words.hpp"
#include "cards/read.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/generate.hpp"
#include "kit/catalog.hpp"
#include "kit/check.hpp"
#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::kit {
namespace {

/// Reads a lone card through a deck that exists only here, beside it.
cards::Deck deck_round(const std::string& card_path, const cards::Files& files, Diagnostics& diagnostics) {
    const std::string deck_path = card_path + " (as a deck)";
    const List listed{"builtin:all", card_path.substr(card_path.rfind('/') + 1)};
    const auto read = [&](const std::string& path) {
        return path == deck_path ? document::print_toml({{"cards", listed}}) : files.read(path);
    };
    cards::Deck deck = cards::read_deck(deck_path, {read, files.list}, diagnostics);
    deck.file = card_path;
    deck.source = {};
    return deck;
}

CheckedDeck read_deck_or_card(const std::string& path, const cards::Files& files) {
    CheckedDeck read;
    try {
        read.deck = cards::read_deck(path, files, read.diagnostics);
    } catch (const Refusal& refusal) {
        if (refusal.diagnostics().front().code != "deck.not_a_deck") {
            throw;
        }
        read.deck = deck_round(path, files, read.diagnostics);
        read.is_one_card = true;
    }
    return read;
}

/// Finds what only dealing shows, such as layouts that are all too large for the default floor, and the cards that
/// fit no room of several dungeons.
void try_dealing(generate::Request request, Diagnostics& diagnostics) {
    constexpr int most_seeds = 8;
    try {
        Diagnostics unfit = generate::generate(request, catalog()).card_warnings;
        for (int seed = 2; seed <= most_seeds && !unfit.empty(); ++seed) {
            request.seed = std::to_string(seed);
            const Diagnostics again = generate::generate(request, catalog()).card_warnings;
            std::erase_if(unfit, [&](const Diagnostic& warning) {
                return std::ranges::count(again, warning.file, &Diagnostic::file) == 0;
            });
        }
        diagnostics.insert(diagnostics.end(), unfit.begin(), unfit.end());
    } catch (const Refusal& refusal) {
        for (Diagnostic fault : refusal.diagnostics()) {
            fault.source = fault.file.empty() ? request.deck->source : fault.source;
            cards::add_from_file(diagnostics, {fault}, request.deck->file);
        }
    }
}

/// Asking for the state changes nothing, and is not logged.
Value tally_of(run::Game& game) {
    return game.send(Table{{"command_type", "get_state"}}).replies["state"]["tally"];
}

} // namespace

generate::Settings settings_of(const cards::Deck& deck, Diagnostics& diagnostics) {
    generate::Settings settings;
    for (const Entry& entry : deck.settings) {
        try {
            settings.set(entry.key, entry.value, entry.key_source);
        } catch (const Refusal& refusal) {
            cards::add_from_file(diagnostics, refusal.diagnostics(), deck.file);
        }
    }
    return settings;
}

CheckedDeck check_deck(const std::string& path, const cards::Files& files, const std::vector<std::string>& set) {
    CheckedDeck checked = read_deck_or_card(path, files);
    generate::Request request{.seed = "1", .deck = &checked.deck};
    for (const std::string& assignment : set) {
        request.add_setting(assignment);
    }
    generate::Settings settings = settings_of(checked.deck, checked.diagnostics);
    settings.set(request.settings);

    checked.minimums = cards::minimums(checked.deck, settings.puzzles);
    cards::add_from_file(checked.diagnostics, cards::shortfalls(checked.deck, settings.puzzles), checked.deck.file);
    cards::add_from_file(checked.diagnostics, generate::ruled_out(checked.deck, settings), checked.deck.file);
    if (!has_errors(checked.diagnostics)) {
        try_dealing(request, checked.diagnostics);
    }
    return checked;
}

Table to_table(const CheckedDeck& checked) {
    List minimums;
    for (const cards::Minimum& minimum : checked.minimums) {
        minimums.emplace_back(Table{{"of", minimum.noun}, {"count", minimum.count}, {"needed", minimum.needed}});
    }
    return {{"verdict", has_errors(checked.diagnostics) ? "invalid" : "valid"},
            {"name", checked.deck.name},
            {"cards", checked.deck.cards.size()},
            {"minimums", std::move(minimums)},
            {"diagnostics", to_value(checked.diagnostics)}};
}

Table to_table(const cards::Card& card) {
    const std::vector<std::string> bonds = bonds_of(card);
    return {{"card", card.reference()},
            {"kind", name_of(card.kind)},
            {"name", card.name},
            {"description", card.description},
            {"bound_to", List(bonds.begin(), bonds.end())},
            {"file", card.file},
            {"text", card.text}};
}

Table to_table(const cards::Collection::Holding& holding) {
    const std::shared_ptr<const cards::Card> card = holding.card();
    Table table = card != nullptr ? to_table(*card) : Table{{"card", holding.reference}};
    table.erase("file");
    table.set("count", holding.count);
    return table;
}

std::vector<std::string> bonds_of(const cards::Card& card) {
    std::vector<std::string> bonds;
    if (!card.theme.empty() && card.kind != cards::Kind::layout) {
        bonds.push_back("theme " + card.theme);
    }
    const cards::RoomCard* room = cards::as_room(card);
    if (room != nullptr && !room->exits.empty()) {
        std::vector<std::string> sides;
        sides.reserve(room->exits.size());
        for (const Direction side : room->exits) {
            sides.emplace_back(name_of(side));
        }
        bonds.push_back("exits " + listed(sides, "and"));
    }
    if (room != nullptr && !room->needs.empty()) {
        bonds.push_back("tool " + room->needs);
    }
    return bonds;
}

std::vector<std::string> rewards_of(run::Game& game) {
    const Value tally = tally_of(game);
    std::vector<std::string> rewards;
    for (const Value& card : tally["cards"].list()) {
        rewards.push_back(card.text());
    }
    return rewards;
}

bool claim_rewards(run::Game& game, cards::Collection& collection) {
    const std::vector<std::string> rewards = rewards_of(game);
    if (rewards.empty()) {
        return false;
    }
    // One win has one name, whatever is typed after it, and through any number of saves.
    const std::string name = fmt::format("{:016x}", stable_hash(game.sheet() + document::print_json(tally_of(game))));
    Diagnostics ignored;
    return collection.claim(name, rewards, sheet::read_sheet(game.sheet(), catalog(), ignored));
}

} // namespace lintel::kit

#include "kit/play.hpp"

#include "cards/party.hpp"
#include "creatures/creatures.hpp"
#include "guide/guide.hpp"
#include "kit/check.hpp"
#include "pieces/catalog.hpp"
#include "sheet/sheet.hpp"

namespace lintel::kit {
namespace {

rules::Rules playable_rules(const Reading& reading) {
    dungeon_of(reading);
    Checked checked = inspect(reading);
    if (!checked.rules) {
        throw Refusal(std::move(checked.diagnostics), Refusal::Blame::content);
    }
    return std::move(*checked.rules);
}

rules::Rules rules_of_sheet(const std::string& text) {
    Reading reading;
    reading.dungeon = sheet::read_sheet(text, pieces::catalog(), reading.diagnostics);
    return playable_rules(reading);
}

} // namespace

std::vector<run::Extension> extensions() {
    std::vector<run::Extension> all = creatures::extensions();
    all.push_back(guide::extension());
    return all;
}

run::Game start_game(const Reading& reading, const GameOptions& options, const std::string& party_path) {
    // Faults are reported against the user's file. The game itself is built from the sheet that its saves will hold,
    // so that loading one numbers everything as it was.
    playable_rules(reading);
    model::Dungeon dungeon = dungeon_of(reading);
    if (!options.party.empty()) {
        try {
            cards::bring_party(dungeon, options.party);
        } catch (const Refusal& refusal) {
            throw about_file(refusal, party_path);
        }
    }
    std::string text = sheet::write_sheet(completed(std::move(dungeon)), pieces::catalog());
    rules::Rules rules = rules_of_sheet(text);
    return run::Game({.rules = std::move(rules), .sheet = std::move(text), .seed = options.seed}, extensions());
}

run::Game load_game(std::string_view save) {
    return run::Game::load(save, rules_of_sheet, extensions());
}

void replay(const run::Game& game) {
    game.replay(rules_of_sheet);
}

} // namespace lintel::kit

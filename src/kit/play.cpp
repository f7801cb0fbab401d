#include "kit/play.hpp"

#include "cards/party.hpp"
#include "compile/compile.hpp"
#include "creatures/creatures.hpp"
#include "guide/guide.hpp"
#include "kit/catalog.hpp"
#include "kit/check.hpp"
#include "kit/progress.hpp"
#include "osrlib/osrlib.hpp"
#include "sheet/sheet.hpp"

namespace lintel::kit {
namespace {

void require_playable(const Reading& reading) {
    dungeon_of(reading);
    if (Checked checked = inspect(reading); !checked.rules) {
        throw Refusal(std::move(checked.diagnostics), Refusal::Blame::content);
    }
    if (dungeon_of(reading).floors.empty()) {
        throw Refusal("mission.no_squares", "A graph sheet has areas but no squares, so it cannot be played.");
    }
}

/// A game's sheet was completed when the game began. Completing it again, by a later release's cards and names, would
/// change a saved game.
rules::Rules rules_of_sheet(const std::string& text) {
    Diagnostics faults;
    compile::Compiled compiled = compile::compile(sheet::read_sheet(text, catalog(), faults), catalog());
    faults.insert(faults.end(), compiled.diagnostics.begin(), compiled.diagnostics.end());
    if (has_errors(faults)) {
        throw Refusal(std::move(faults), Refusal::Blame::content);
    }
    return std::move(compiled.rules.value());
}

} // namespace

std::vector<run::Extension> extensions() {
    std::vector<run::Extension> all = creatures::extensions();
    all.push_back(osrlib::extension());
    all.push_back(guide::extension());
    return all;
}

run::Game start_game(const Reading& reading, const GameOptions& options, const std::string& party_path,
                     const Value& progress) {
    // Faults are reported against the user's file. The game itself is built from the sheet that its saves will hold,
    // so that loading one numbers everything as it was.
    require_playable(reading);
    model::Dungeon dungeon = dungeon_of(reading);
    if (!options.party.empty()) {
        try {
            cards::bring_party(dungeon, options.party);
        } catch (const Refusal& refusal) {
            throw about_file(refusal, party_path);
        }
    }
    std::string text = sheet::write_sheet(completed(std::move(dungeon)), catalog());
    rules::Rules rules = rules_of_sheet(text);
    run::Beginning beginning{options.logic_only, progress.is_null() ? value_of(options.progress) : progress};
    return run::Game({std::move(rules), std::move(text), options.seed, std::move(beginning)}, extensions());
}

run::Game load_game(std::string_view save) {
    return run::Game::load(save, rules_of_sheet, extensions());
}

void replay(const run::Game& game) {
    game.replay(rules_of_sheet);
}

} // namespace lintel::kit

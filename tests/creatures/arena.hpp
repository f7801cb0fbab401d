#pragma once

#include "creatures/creatures.hpp"
#include "pieces/creatures/built_in.hpp"
#include "run/harness.hpp"

namespace lintel::creatures {

using run::floor_text;
using support::Play;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// With the built-in monsters and items that it names.
inline rules::Rules compile_with_cards(const std::string& sheet) {
    model::Dungeon dungeon = support::dungeon_from(sheet);
    pieces::add_built_in_definitions(dungeon);
    compile::Compiled compiled = compile::compile(dungeon, support::catalog());
    if (!compiled.rules) {
        throw Refusal(std::move(compiled.diagnostics));
    }
    return std::move(*compiled.rules);
}

inline std::vector<run::Extension> all_extensions() {
    std::vector<run::Extension> all = extensions();
    all.push_back(guide::extension());
    return all;
}

/// Kinds with round figures. An orc takes 1 s for a step, strikes every 2 s for 2 or 3, and outlasts one attack.
inline constexpr const char* test_kinds = R"(
monster_kind = [
  {id = "orc", hit_points = 14, damage = 3, gold = 5, price = 20},
  {id = "ogre", hit_points = 500, damage = 60},
  {id = "pike", movement = "swims"},
  {id = "crow", movement = "flies", hit_points = 4},
  {id = "post", speed_mm_per_s = 0, hit_points = 900, damage = 0, armour = 9},
  {id = "king", boss = true, hit_points = 60, drops = [{item = "great_sword"}, {item = "blink", percent = 0}]}]
)";

/// `party` holds the fields of the `[[party]]`, with semicolons between.
inline std::string arena_sheet(const std::string& rows, const std::string& legend, std::string party = {}) {
    std::ranges::replace(party, ';', '\n');
    return fmt::format("{}[[party]]\n{}\n{}", test_kinds, party, floor_text(rows, legend));
}

inline Play start(const std::string& sheet, const std::string& seed = "1") {
    return Play(run::Game({compile_with_cards(sheet), sheet, seed}, all_extensions()));
}

inline Play arena(const std::string& rows, const std::string& legend, const std::string& party = {},
                  const std::string& seed = "1") {
    return start(arena_sheet(rows, legend, party), seed);
}

/// A legend's line for the glyph M.
inline std::string monster(std::string_view kind, std::string_view more = {}, char glyph = 'M') {
    return fmt::format(R"({} = {{piece = "monster", kind = "{}"{}{}}};)", glyph, kind, more.empty() ? "" : ", ", more);
}

inline Value monster_state(Play& play, int index = 0) {
    return play.state()["monsters"].list().at(index);
}

inline Square square_of(const Value& described) {
    return {described["x"].small_integer(), described["y"].small_integer()};
}

inline std::string use_item(Play& play, std::string_view id, std::string_view more = {}) {
    return play.send("use_item", fmt::format(R"("item_id": "{}"{}{})", id, more.empty() ? "" : ", ", more));
}

inline bool has_key(Play& play, std::string_view id = "a") {
    const Value state = play.state();
    return std::ranges::any_of(state["gains"].list(), [&](const Value& gain) { return gain["id"].text() == id; });
}

/// Attacks until there is nothing left in reach.
inline void fight(Play& play) {
    while (play.send("attack") == "ok") {
    }
}

} // namespace lintel::creatures

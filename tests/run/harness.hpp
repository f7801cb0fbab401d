#pragma once

#include "guide/guide.hpp"
#include "support/play.hpp"
#include "support/sheets.hpp"
#include "support/sparring.hpp"

#include <gmock/gmock.h>

namespace lintel::run {

using support::Play;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

inline rules::Rules compile_sheet(const std::string& sheet) {
    return support::rules_from(sheet);
}

inline Play play_sheet(const std::string& sheet, const std::string& seed = "1") {
    return Play(Game({compile_sheet(sheet), sheet, seed}, {guide::extension(), support::sparring()}));
}

inline Game load_game(std::string_view save) {
    return Game::load(save, compile_sheet, {guide::extension(), support::sparring()});
}

/// One floor of a sheet. Spaces part the rows of the map, and semicolons the lines of the legend.
inline std::string floor_text(std::string rows, std::string legend = {}) {
    std::ranges::replace(rows, ' ', '\n');
    std::ranges::replace(legend, ';', '\n');
    return fmt::format("[[floor]]\nmap = '''\n{}\n'''\n[floor.legend]\n{}\n", rows, legend);
}

inline Play play_floor(const std::string& rows, const std::string& legend = {}) {
    return play_sheet(floor_text(rows, legend));
}

inline constexpr const char* timed_legend =
    R"(L = {piece = "lever", id = "l"}; T = {piece = "door", opened_by = "l", closes_after = 10})";

/// `set_door_state` on the east edge of a square of the first floor.
inline std::string set_door(Play& play, Square square, std::string_view fields) {
    return play.toward(
        "set_door_state", 'e',
        fmt::format(R"("dungeon_id": "dungeon", "level_number": 1, "x": {}, "y": {}, {})", square.x, square.y, fields));
}

inline std::string place_party(Play& play, Place place) {
    return play.send("place_party", fmt::format(R"("location": {{"kind": "dungeon", "dungeon_id": "dungeon", )"
                                                R"("level_number": {}, "position": [{}, {}], "facing": "east"}})",
                                                place.floor, place.square.x, place.square.y));
}

inline void grant(Play& play, std::string_view item) {
    EXPECT_EQ(play.send("grant_item", fmt::format(R"("character_id": "character-0001", "item_id": "{}")", item)), "ok");
}

} // namespace lintel::run

#include "generate/generate.hpp"
#include "kit/read.hpp"
#include "osrlib/adventures.hpp"
#include "support/trials.hpp"

#include <gmock/gmock.h>

namespace lintel::support {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

Value recorded(std::string_view name) {
    return document::parse_json(file_text(fmt::format("tests/cases/osrlib/{}.adventure.json", name)));
}

std::string refusal_of(const Value& document) {
    try {
        rules_of(imported(document));
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
    return "no refusal";
}

Value exported(const model::Dungeon& dungeon, Diagnostics& losses) {
    return osrlib::write(dungeon, rules_of(dungeon), compile::stage(dungeon, kit::catalog()), losses);
}

TEST(OsrlibReader, TakesSchemasThreeAndFourStampedOrBare) {
    Value document = recorded("tower");
    const std::string sheet = sheet::write_sheet(imported(document), kit::catalog());
    EXPECT_EQ(sheet::write_sheet(imported(document["payload"]), kit::catalog()), sheet);
    document.edit_table().set("schema_version", 4);
    EXPECT_EQ(sheet::write_sheet(imported(document), kit::catalog()), sheet);
    document.edit_table().set("schema_version", 5);
    EXPECT_THAT(refusal_of(document), HasSubstr("has schema 5"));
}

TEST(OsrlibReader, NamesWhatIsWrong) {
    EXPECT_THAT(refusal_of(Table{{"kind", "save"}, {"payload", Table{}}}), HasSubstr("only an adventure"));
    EXPECT_THAT(refusal_of(Gallery(2).cache(7, {}).document()), HasSubstr("[7, 0] lies outside"));
    EXPECT_THAT(refusal_of(Gallery(2).chute(0, 1, 0, 9).document()),
                HasSubstr("a level that the adventure does not have"));
    EXPECT_THAT(refusal_of(Gallery(2).door(1, {{"condition_type", "has_iten"}}).document()), HasSubstr("has_iten"));
    EXPECT_THAT(refusal_of(Gallery(2).trigger(entered(1), {set_flag("")}).document()), HasSubstr("may not be empty"));
    Gallery vast(2);
    vast.part(1, "width") = 5000;
    EXPECT_THAT(refusal_of(vast.document()), HasSubstr("024"));
}

TEST(OsrlibReader, WarnsOfWhatCanNeverHappen) {
    for (const Gallery& gallery :
         {Gallery(2).trigger(entered(5), {}), Gallery(2).trigger(entered(1), {set_door(1, true)})}) {
        const compile::Compiled compiled = compile::compile(imported(gallery.document()), kit::catalog());
        EXPECT_TRUE(compiled.rules);
        EXPECT_THAT(codes_of(compiled.diagnostics), Contains("osrlib.dangling"));
    }
}

TEST(OsrlibReader, NeverReadsAnEdgeByItsSouthOrEastName) {
    Gallery gallery(2);
    gallery.wall(1).part(1, "edges").edit_table().set("0,0:east", Table{{"kind", "open"}});
    EXPECT_EQ(verdict_of(gallery.quest({entered(1)})), "unfinishable");
}

TEST(OsrlibReader, SaysWhatIsNotPlayed) {
    Gallery gallery(2);
    gallery.area(1).set("trap", Table{{"kind", "room"}, {"effect", Table{{"transition", Table{{"kind", "chute"}}}}}});
    Diagnostics notes;
    osrlib::read(gallery.document(), notes);
    ASSERT_EQ(notes.size(), 1U);
    EXPECT_THAT(notes[0].message, HasSubstr("1 trap and 1 wandering monster table"));
    EXPECT_THAT(tags_of(proof_of(gallery).assumes), Contains("trap:1:1,0"));
}

TEST(OsrlibPieces, OtherPiecesHaveNoPlaceInAnAdventure) {
    model::Dungeon dungeon = imported(Gallery(2).document());
    dungeon.floor(1).things.push_back({.piece = "spikes", .at = {1, 0}});
    EXPECT_THAT(codes_of(compile::compile(dungeon, kit::catalog()).diagnostics), Contains("osrlib.foreign"));
}

TEST(OsrlibWriter, AnAdventureSurvivesASheetAndAnExport) {
    for (const char* name : {"doors", "levers", "tower"}) {
        Diagnostics losses;
        const model::Dungeon original = imported(recorded(name));
        const Value document = exported(original, losses);
        EXPECT_EQ(exported(*kit::read(sheet::write_sheet(original, kit::catalog())).dungeon, losses), document) << name;
        EXPECT_EQ(sheet::write_sheet(imported(document), kit::catalog()), sheet::write_sheet(original, kit::catalog()))
            << name;
        EXPECT_THAT(losses, IsEmpty());
    }
}

TEST(OsrlibWriter, ASheetKeepsItsVerdict) {
    for (const char* name : {"boss_needs_tool",
                             "boss_tool_out_of_reach",
                             "chute_before_key",
                             "chute_behind_door",
                             "cliff",
                             "closet_returns_key",
                             "frost_cave",
                             "key_behind_own_door",
                             "key_inside_by_chute",
                             "key_master",
                             "key_master_behind_own_lock",
                             "key_then_door",
                             "last_key_locked_away",
                             "magma_island",
                             "needs_all",
                             "needs_all_part_behind_door",
                             "needs_any",
                             "one_way_door_wrong_side",
                             "own_ground",
                             "pickup_shuts_way_back",
                             "pickup_with_second_way",
                             "rubble_and_water",
                             "secret_door",
                             "stairs_both_ways",
                             "thin_wall",
                             "timed_door_just_made",
                             "two_key_cycle",
                             "two_kinds_of_key",
                             "walled_in_lever",
                             "wasted_key",
                             "word_code"}) {
        const model::Dungeon dungeon = dungeon_from(file_text(fmt::format("tests/cases/proof/{}.toml", name)));
        Diagnostics losses;
        const Value document = document::parse_json(document::print_json(exported(dungeon, losses)));
        EXPECT_EQ(name_of(prove::prove(rules_of(imported(document))).verdict),
                  name_of(prove::prove(rules_of(dungeon)).verdict))
            << name;
    }
}

TEST(OsrlibWriter, AGeneratedFloorStaysProven) {
    for (int seed = 1; seed <= trials(30); ++seed) {
        Diagnostics losses;
        const generate::Generated made =
            generate::generate({.seed = std::to_string(seed), .floors = 1}, kit::catalog());
        const Value document = exported(made.dungeon, losses);
        EXPECT_EQ(name_of(prove::prove(rules_of(imported(document))).verdict), "proven") << seed;
    }
}

TEST(OsrlibWriter, ReportsWhatItCannotHold) {
    for (const auto& [name, loss] :
         {std::pair{"timed_door_just_made", "no timer"}, std::pair{"lift_beside_stairs", "lift is left out"},
          std::pair{"key_master", "only a note"}}) {
        Diagnostics losses;
        exported(dungeon_from(file_text(fmt::format("tests/cases/proof/{}.toml", name))), losses);
        EXPECT_THAT(losses, Contains(testing::Field(&Diagnostic::message, HasSubstr(loss))));
    }
}

} // namespace
} // namespace lintel::support

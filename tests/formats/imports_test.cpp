#include "formats/imported.hpp"

namespace lintel::formats {
namespace {

/// "a>b k S1" for each passage.
std::string passages_in(const std::string& graph) {
    const formats::Mission mission = *imported(graph).mission;
    std::string text;
    for (const formats::Mission::Passage& passage : mission.passages) {
        text +=
            mission.rooms[passage.from].name + ">" + mission.rooms[passage.to].name + (passage.spends_key ? " k" : "");
        std::ranges::for_each(passage.needs, [&](const std::string& tag) { text += " " + tag; });
        text += "; ";
    }
    return text;
}

TEST(Dot, ReadsTagsHoweverALabelIsSpelt) {
    const Reading reading = imported(R"(/* a */ strict DiGraph "name" { // b
# 1 "c"
        rankdir=LR; a [shape=box; label = "e,k
k\nS1" + "2 s"][color=red]
        "b \"c\"" [label=<<b>t</b><br/>K>]
    })");
    const std::vector<formats::Mission::Room>& rooms = reading.mission->rooms;
    ASSERT_EQ(rooms.size(), 2U);
    EXPECT_EQ(rooms[0].small_keys, 2);
    EXPECT_THAT(rooms[0].gives, testing::ElementsAre("S12"));
    EXPECT_EQ(rooms[1].name, "b \"c\"");
    EXPECT_TRUE(rooms[1].goal);
    EXPECT_EQ(rooms[1].source.line, 5);
    EXPECT_EQ(said(reading.diagnostics), "");
}

TEST(Dot, TakesANoBreakSpaceForASpace) {
    EXPECT_EQ(passages_in("digraph { a -> b [label=\"k,\u00A0K\"] }"), "a>b k K; ");
}

TEST(Dot, WorksOutChainsSubgraphsAndDefaults) {
    EXPECT_EQ(passages_in("digraph { a:n -> b->-1.5 [label=k] }"), "a>b k; b>-1.5 k; ");
    EXPECT_EQ(passages_in("digraph { a -> {b c b} -> d }"), "a>b; a>c; b>d; c>d; ");
    EXPECT_EQ(passages_in("digraph { subgraph x { edge [label=K] a -> b } b -> c }"), "a>b K; b>c; ");
    EXPECT_EQ(passages_in("digraph { edge [label=s] a -> b; b -> a [label=\"l,b\"] }"), "b>a; ");
    EXPECT_EQ(passages_in("strict digraph { a -> b; a -> b [label=I] }"), "a>b I; ");
    EXPECT_EQ(passages_in("graph { a -- b [label=k] }"), "a>b k; b>a k; ");
}

TEST(Dot, ReadsEveryLabelThatIsDrawnOnAnEdge) {
    EXPECT_EQ(passages_in("digraph { a -> b [xlabel=k, headlabel=K, taillabel=I, tooltip=S] }"), "a>b k I K; ");
    EXPECT_EQ(passages_in("digraph { edge [xlabel=K] a -> b [label=k]; b -> a [xlabel=\"\"] }"), "a>b k K; b>a; ");
}

TEST(Dot, ReadsALabelAsItIsDrawn) {
    for (const std::string label : {"<K&nbsp;S1>", "\"&#75;&#x20;S1\"", "<<b>K</b>&#44;S<sub>1</sub><!-- I -->>",
                                    "<<table><tr><td port='I'>K</td><td>S1</td></tr></table>>", R"("\K\lS1")"}) {
        EXPECT_EQ(passages_in("digraph { a -> b [label=" + label + "] }"), "a>b K S1; ") << label;
    }
    const formats::Mission mission = *imported(R"(digraph { starts_with = "k,S2"; { starts_with = S3 }
        a [label="{<I> s|{k|K}}"]; a [shape=Mrecord]; "b t" [xlabel="b t"]; c [xlabel=t] })")
                                          .mission;
    EXPECT_EQ(mission.rooms[0].small_keys, 2);
    EXPECT_THAT(mission.rooms[0].gives, testing::ElementsAre("K"));
    EXPECT_THAT(mission.starts_with, testing::ElementsAre("S2"));
    EXPECT_FALSE(mission.rooms[1].goal);
    EXPECT_TRUE(mission.rooms[2].goal);
}

TEST(Dot, TakesEdgesWithOneKeyForOneEdge) {
    EXPECT_EQ(passages_in("digraph { a -> b [key=x]; a -> b [key=x, label=K]; a -> b [key=y]; b -> a [key=x] }"),
              "a>b K; a>b; b>a; ");
    EXPECT_EQ(passages_in("graph { a -- b [key=1, label=K]; edge [label=I] b -- a [key=1] }"), "a>b K; b>a K; ");
}

TEST(Dot, GivesAReopenedSubgraphItsOwnDefaultsAndThoseNowRoundIt) {
    EXPECT_EQ(passages_in("digraph { subgraph x { a } edge [label=K] subgraph x { a -> b } }"), "a>b K; ");
    EXPECT_EQ(passages_in("digraph { subgraph x { edge [label=I] } edge [label=K] subgraph x { a -> b } }"), "a>b I; ");
    EXPECT_EQ(passages_in("digraph { subgraph x { edge [label=I] } subgraph y { subgraph x { a -> b } } }"), "a>b; ");
}

TEST(Dot, WarnsWhereThePictureMayMeanSomethingElse) {
    const auto warnings = [](const std::string& more) {
        return said(imported("graph { a [label=s] b [label=t] " + more + " }").diagnostics);
    };
    EXPECT_THAT(warnings(R"(a -- b [label="K+I"])"), HasSubstr("dot.tag_unclear: \"K+I\""));
    EXPECT_THAT(warnings("a -- b [label=<K&amp;I>]"), HasSubstr("dot.tag_unclear: \"K&I\""));
    EXPECT_THAT(warnings("a -- K -- b"), HasSubstr("dot.name_is_tag"));
    EXPECT_THAT(warnings("a -- b [dir=forward]"), HasSubstr("dot.dir_ignored"));
    EXPECT_THAT(warnings(R"(a -- b [label="k,k"])"), HasSubstr("dot.keys_ignored"));
    EXPECT_THAT(warnings("a -- b [style=invis]"), HasSubstr("dot.invisible"));
    EXPECT_EQ(passages_in("digraph { a -> b [style=invis] }"), "");
    EXPECT_EQ(warnings(R"(a -- b [label="the king's door, it isn't locked.", dir=both] a -- b [style=invis, label=s])"),
              "");
}

TEST(Dot, ReportsItsFaults) {
    EXPECT_THAT(verdict_of(imported("digraph { a [label=s]\n b [label=s] a -> b [dir=both] }")),
                AllOf(HasSubstr("2:2 start.duplicate"), HasSubstr("goal.missing"), HasSubstr("dot.dir_ignored")));
    EXPECT_THAT(import_refusal("digraph {\n a -> }"), StartsWith("2:7 file.syntax"));
    EXPECT_THAT(import_refusal("digraph { a [label=“s”] }"), HasSubstr("curly quote"));
    EXPECT_THAT(import_refusal("digraph { a [label=s,k] }"), HasSubstr("goes in quotes"));
    EXPECT_THAT(import_refusal("digraph { a [label=\"s] }"), HasSubstr("never closed"));
}

TEST(Dot, HoldsItsLimits) {
    EXPECT_EQ(import_refusal("digraph " + repeated("{", 64) + repeated("}", 64)), "accepted");
    EXPECT_THAT(import_refusal("digraph " + repeated("{", 65) + repeated("}", 65)), HasSubstr("limit of 64 deep"));
    const std::string crowd = repeated("a,", 1000) + "a";
    EXPECT_THAT(import_refusal("digraph {" + crowd + "->" + crowd + "}"), HasSubstr("limit of 1000000 edges"));
}

TEST(Detection, SaysWhatAnUnknownFileLookedLike) {
    EXPECT_THAT(import_refusal(" \n"), HasSubstr("empty"));
    EXPECT_THAT(import_refusal("Dear diary, I drew no dungeon today."),
                HasSubstr("plain text that starts \"Dear diary"));
    EXPECT_THAT(import_refusal(R"({"name": "x", "version": 1})"),
                HasSubstr("JSON whose keys include \"name\" and \"version\""));
    EXPECT_THAT(import_refusal("[1, 2]"), HasSubstr("JSON with no keys"));
    EXPECT_THAT(import_refusal("<!DOCTYPE html><html><br></html>"), HasSubstr("a web page"));
    EXPECT_THAT(import_refusal(R"({"tilewidth": 16, "layers": [)"),
                HasSubstr("a Tiled map that is damaged or cut short"));
    EXPECT_THAT(import_refusal("// mine\n{\"rects\": []}"), HasSubstr("cannot have a comment"));
    EXPECT_THAT(import_refusal("SU\tF\tF\nF\tdoor\tF\n"), AllOf(StartsWith("2:3 "), HasSubstr("none of its codes")));
    EXPECT_EQ(imported("<.@.!.>").format, "grid");
}

/// An entrance, a hall with a barred way to the side, a gate, and the last room.
std::string one_page(const std::string& notes) {
    return R"({"title": "Vault", "rects": [{"x": -1, "y": 1, "w": 3, "h": 3}, {"x": -1, "y": 5, "w": 3, "h": 3, "ending": true},
        {"x": 0, "y": 0, "w": 1, "h": 1}, {"x": 0, "y": 4, "w": 1, "h": 1}, {"x": -3, "y": 2, "w": 2, "h": 1}],
      "doors": [{"x": 0, "y": 0, "dir": {"x": 0, "y": 1}, "type": 3}, {"x": 0, "y": 4, "dir": {"x": 0, "y": 1}, "type": 5},
        {"x": -2, "y": 2, "dir": {"x": -1, "y": 0}, "type": 7}],
      "notes": [{"text": "A gate with two keyholes.", "pos": {"x": 0.5, "y": 3.5}}, {"text": "A monkey.", "pos": {"x": 1, "y": 1}},
        {"text": "A key.", "pos": {"x": -0.5, "y": 1.5}})" +
           notes + "]}";
}

TEST(Watabou, TurnsKeysAndKeyholesIntoALockAndSaysWhatItAssumed) {
    const Reading reading = imported(one_page(R"(, {"text": "Another KEY!", "pos": {"x": -1, "y": 1}})"));
    EXPECT_THAT(drawn(reading), AllOf(StartsWith("#######\n####@##\n###ab.#\n"), HasSubstr(R"(needs_all = ["a", "b"])"),
                                      HasSubstr(R"(opens_from = "west")")));
    EXPECT_THAT(said(reading.diagnostics),
                AllOf(HasSubstr("The goal is taken to be"), HasSubstr("only from the far side")));
    EXPECT_EQ(verdict_of(reading), "proven");
}

TEST(Watabou, IsNotProvenWithAKeyShort) {
    EXPECT_THAT(verdict_of(imported(one_page(""))), HasSubstr("The gate has 2 keyholes, but the notes hold 1 key."));
}

TEST(Watabou, LetsAMappingOpenShortcutsFromBothSides) {
    const std::string page = one_page(R"(, {"text": "A key.", "pos": {"x": -3, "y": 2}})");
    EXPECT_EQ(verdict_of(imported(page)), "unfinishable");
    EXPECT_EQ(verdict_of(imported(page, "shortcuts = 'two_way'")), "proven");
}

TEST(Watabou, NeverLosesALockInSilence) {
    EXPECT_THAT(import_refusal(one_page(R"(, {"text": null, "pos": {"x": 0, "y": 3}})")),
                HasSubstr("a note lacks its text"));
    EXPECT_THAT(import_refusal(R"({"title": "Vault", "rects": [{"x": 0, "y": 0, "w": 2, "h": 2}]})"),
                HasSubstr("no list of \"doors\""));
    std::string reworded = one_page("");
    reworded.replace(reworded.find("keyholes"), 8, "locks");
    EXPECT_THAT(said(imported(reworded).diagnostics), HasSubstr("No note speaks of a keyhole"));
}

TEST(Watabou, NeverCutsOffWhatLiesBeyondTheEndingNorMakesARoomOfADoorway) {
    for (const std::string height : {"1", "2", "3"}) {
        const Reading reading = imported(R"({"title": "T", "rects": [{"x": 0, "y": 0, "w": 1, "h": 1},
            {"x": 1, "y": 0, "w": 3, "h": )" +
                                         height + R"(, "ending": true}, {"x": 4, "y": 0, "w": 1, "h": 1},
            {"x": 5, "y": -1, "w": 3, "h": 3}], "notes": [{"text": "It creaks.", "pos": {"x": 4.5, "y": 0.5}}],
            "doors": [{"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3}, {"x": 4, "y": 0, "dir": {"x": 1, "y": 0}, "type": 1}]})");
        const compile::Compiled compiled = compile::compile(*reading.dungeon, catalog());
        const prove::Proof proof = prove::prove(compiled.rules.value());
        EXPECT_EQ(proof.verdict, prove::Verdict::proven);
        EXPECT_EQ(said(compiled.diagnostics) + said(proof.diagnostics), "") << height;
    }
}

TEST(Watabou, RefusesABrokenOrVastFile) {
    EXPECT_THAT(import_refusal(R"({"doors": [], "rects": [{"x": 0, "y": 0, "w": 2}]})"),
                HasSubstr("a One Page Dungeon, but a rectangle needs the field \"h\"."));
    EXPECT_THAT(import_refusal(R"({"doors": [], "rects": [{"x": 0, "y": 0, "w": 99999, "h": 99999}]})"),
                HasSubstr("limit.floor_size"));
}

TEST(Donjon, AddsTheBleedAndGoesFromStairsUpToStairsDown) {
    const Reading reading =
        imported(R"({"settings": {"bleed": 1, "name": "Pit"}, "cells": [[0], [16, 8388612, 1048580, 66, 66, 4194308]],
        "rooms": [null, {"id": "1", "contents": {"detail": {"monster": ["A rat,\n   asleep", "--"]}},
                         "doors": {"west": [{"row": 0, "col": 1, "desc": "Secret Locked Door"}]}}]})");
    const model::Floor& floor = reading.dungeon->floor(1);
    EXPECT_EQ(floor.things[0].fields,
              (Table{{"secret", true}, {"forced", true}, {"description", "Secret Locked Door."}}));
    EXPECT_EQ(floor.things[0].props, (Table{{"description", "Secret Locked Door"}, {"locked", true}}));
    EXPECT_EQ(floor.rooms.at(0).description, "A rat, asleep");
    EXPECT_THAT(said(reading.diagnostics), AllOf(HasSubstr("stairs up"), HasSubstr("has no keys")));
    EXPECT_EQ(verdict_of(reading), "proven");
}

/// Stairs up, room 2, an arch, a wide passage, a trapped door, room 1, a portcullis, and stairs down.
const std::string donjon_cave = R"({"cells": [
    [8388612, 130, 130, 65540, 4, 4, 524292, 66, 66, 2097156, 4194308], [0, 130, 130, 0, 4, 4, 0, 66, 66]],
  "rooms": [null,
    {"id": 1, "contents": {"summary": "A chapel", "detail": {"room_features": "Pews"}}, "doors": {
      "west": [{"row": 0, "col": 6, "desc": "Trapped and Unlocked Door", "trap": "A needle;\n  DC 20"}]}},
    {"id": 2, "contents": {"summary": "A kitchen"}, "doors": {"east": [{"row": 0, "col": 3, "desc": "Archway"}]}}],
  "details": {"history": "Dug by dwarves.", "walls": "Granite", "special": null},
  "corridor_features": {"a": {"detail": "A pit", "marks": [{"row": 1, "col": 4}]}},
  "wandering_monsters": {"1": "Two rats"}})";

TEST(Donjon, KeepsItsRoomsAndTheirNumbersThroughASheet) {
    const Reading sheet = imported(sheet::write_sheet(*imported(donjon_cave).dungeon, catalog()));
    const scene::Floor floor = compile::stage(*sheet.dungeon, catalog()).floors.at(0);
    ASSERT_EQ(floor.rooms.size(), 2U);
    EXPECT_EQ(floor.rooms[0].description, "A chapel\n\nPews");
    EXPECT_EQ(floor.rooms[1].description, "A kitchen\n\nEast: Archway.");
    EXPECT_EQ((floor.tiles[{1, 1}].room), 2);
    EXPECT_EQ(said(compile::compile(*sheet.dungeon, catalog()).diagnostics), "");
}

TEST(Donjon, TellsTheRefereeOfLocksTrapsFeaturesAndWanderers) {
    const scene::Scene scene = compile::stage(*imported(donjon_cave).dungeon, catalog());
    const std::vector<scene::Sprite>& sprites = scene.floors[0].sprites;
    EXPECT_EQ(scene::account_of(sprites[0].look), "Door. Trapped and Unlocked Door. Trap: A needle; DC 20.");
    EXPECT_FALSE(sprites[0].look.locked);
    EXPECT_EQ(scene::account_of(sprites[1].look), "Locked door. It must be picked or forced. Portcullis.");
    EXPECT_TRUE(sprites[1].look.locked);
    EXPECT_EQ(scene.description, "Dug by dwarves.\n\nWalls: Granite.\n\nCorridor feature at (4, 1): A pit.\n\n"
                                 "Wandering monsters, on a roll of 1: Two rats.");
}

TEST(Rooms, WithNoNumberTakeThoseThatAreLeftAndOneOutOfRangeIsReported) {
    const std::string sheet = "[[floor]]\nmap = ['@.+..+..+..', '..#..#..#.!']\n"
                              "room = [{ at = [0, 0], number = 9 }, { at = [6, 0], number = 1 }]";
    const scene::Floor floor = compile::stage(dungeon_from(sheet), catalog()).floors.at(0);
    std::vector<int> numbers;
    for (const int x : {0, 3, 6, 9}) {
        numbers.push_back(floor.tiles[{x, 0}].room);
    }
    EXPECT_THAT(numbers, testing::ElementsAre(2, 3, 1, 4));
    EXPECT_THAT(said(compile::compile(dungeon_from(sheet), catalog()).diagnostics),
                HasSubstr("room.number: This room cannot have the number 9, so it has 2."));
}

TEST(Donjon, ReadsTabSeparatedCodes) {
    EXPECT_THAT(drawn(imported("\t\t\r\nSUU\tSU\tF\tDSL\tF\r\n\t\tDT\r\n\t\tF\tF\r\n")),
                StartsWith("#####\n.@.?.\n##+##\n##.!#\n"));
}

} // namespace
} // namespace lintel::formats

#include "osrlib/adventures.hpp"

#include <gmock/gmock.h>

namespace lintel::support {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(OsrlibProof, AKeyMustLieBeforeItsDoor) {
    EXPECT_EQ(verdict_of(Gallery(4).cache(1, {"key"}).door(2, has_item("key")).quest({entered(3)})), "proven");
    EXPECT_EQ(verdict_of(Gallery(4).cache(2, {"key"}).door(2, has_item("key")).quest({entered(3)})), "unfinishable");
}

TEST(OsrlibProof, AnItemOfItsOwnThatLiesNowhereIsMissingButAnyOtherIsBought) {
    EXPECT_EQ(verdict_of(Gallery(3).door(1, has_item("key")).quest({entered(2)})), "unfinishable");
    const prove::Proof proof = proof_of(Gallery(3).door(1, has_item("rope")).quest({entered(2)}));
    EXPECT_EQ(proof.verdict, prove::Verdict::proven);
    EXPECT_THAT(tags_of(proof.assumes), ElementsAre("item:rope"));
}

TEST(OsrlibProof, AConsumingGateChargesEveryTime) {
    const auto there_and_back = [](List coins) {
        return Gallery(4)
            .cache(0, std::move(coins))
            .door(1, has_item("coin", true))
            .quest({entered(3), {{"pattern_type", "town_entered"}}},
                   {{"concludes_adventure", true}, {"activation", Table{{"pattern", entered(3)}}}});
    };
    EXPECT_EQ(verdict_of(there_and_back({"coin"})), "unfinishable");
    EXPECT_EQ(verdict_of(there_and_back({"coin", "coin"})), "softlock"); // it can turn back too soon
}

TEST(OsrlibProof, LocksAndStuckDoorsAreAssumed) {
    const prove::Proof proof =
        proof_of(Gallery(3).door(1, {}, {{"locked", true}}).door(2, {}, {{"stuck", true}}).quest({entered(2)}));
    EXPECT_EQ(proof.verdict, prove::Verdict::proven);
    EXPECT_THAT(tags_of(proof.assumes), testing::UnorderedElementsAre("lock:1:1,0", "stuck:1:2,0"));
}

TEST(OsrlibProof, AFlagThatTheAdventureWritesIsNeverAssumed) {
    const auto with = [](Value value) {
        return Gallery(4)
            .trigger(entered(1), {set_flag("bar", std::move(value))})
            .door(2, flag_equals("bar", 1))
            .quest({entered(3)});
    };
    EXPECT_EQ(verdict_of(with(1)), "proven");
    EXPECT_THAT(tags_of(proof_of(with(1)).assumes), IsEmpty());
    EXPECT_EQ(verdict_of(with(true)), "unfinishable");
    EXPECT_EQ(verdict_of(with("1")), "unfinishable");
}

TEST(OsrlibProof, AFlagThatOnlyTheRefereeWritesIsAssumed) {
    EXPECT_THAT(tags_of(proof_of(Gallery(3).door(1, flag_equals("bar")).quest({entered(2)})).assumes),
                ElementsAre("flag:bar"));
    const prove::Proof awaited = proof_of(
        Gallery(3).door(1, has_item("key")).trigger(flag_set("lever"), {set_door(1, true)}).quest({entered(2)}));
    EXPECT_EQ(awaited.verdict, prove::Verdict::proven);
    EXPECT_THAT(tags_of(awaited.assumes), ElementsAre("flag:lever"));
}

TEST(OsrlibProof, ANewValueTakesThePlaceOfTheOld) {
    EXPECT_EQ(verdict_of(Gallery(5)
                             .trigger(entered(1), {set_flag("bar", 1)})
                             .trigger(entered(2), {set_flag("bar", 2)})
                             .door(3, flag_equals("bar", 1))
                             .quest({entered(4)})),
              "unfinishable");
}

TEST(OsrlibProof, ATriggerCanShutThePartyIn) {
    Gallery gallery(4);
    gallery.door(2, flag_equals("never"), {{"starts_open", true}})
        .trigger(entered(3), {set_flag("never", false), set_door(2, false)});
    EXPECT_EQ(verdict_of(gallery.cache(0, {"key"}).quest({{{"pattern_type", "item_acquired"}, {"item_id", "key"}}})),
              "softlock");
}

TEST(OsrlibProof, ADoorThatThePartyHasOpenedSwingsShutWhoeverOpensItNext) {
    const auto with = [](Table opening) {
        return Gallery(5)
            .cache(0, {"coin"})
            .door(1, has_item("coin", true))
            .trigger(entered(4), {std::move(opening), set_flag("deep")})
            .trigger(entered(0), {set_flag("back")}, {flag_equals("deep")})
            .quest({flag_set("back")});
    };
    Table wedged = set_door(1, true);
    wedged.set("wedged", true);
    EXPECT_EQ(verdict_of(with(set_door(1, true))), "unfinishable");
    EXPECT_EQ(verdict_of(with(wedged)), "proven");
}

TEST(OsrlibProof, TheSixthNestedFiringDoesNotHappen) {
    const auto chain = [](int links) {
        Gallery gallery(3);
        gallery.trigger(entered(1), {set_flag("f1")});
        for (int link = 1; link < links; ++link) {
            gallery.trigger(flag_set(fmt::format("f{}", link)), {set_flag(fmt::format("f{}", link + 1))});
        }
        return gallery.door(2, flag_equals(fmt::format("f{}", links))).quest({entered(2)});
    };
    EXPECT_EQ(verdict_of(chain(5)), "proven");
    EXPECT_EQ(verdict_of(chain(6)), "unfinishable");
}

TEST(OsrlibProof, BeingPlacedEntersTheLevelButNoArea) {
    const auto aiming_for = [](Table pattern) {
        return Gallery(2, 2).wall(1, 2).trigger(entered(1), {place_party(0, 2)}).quest({std::move(pattern)});
    };
    EXPECT_EQ(verdict_of(aiming_for(entered(0, 2))), "unfinishable");
    EXPECT_EQ(verdict_of(aiming_for({{"pattern_type", "level_entered"}, {"dungeon_id", "d"}, {"level_number", 2}})),
              "proven");
}

TEST(OsrlibProof, AChuteBeforeTheKeyIsASoftlock) {
    EXPECT_EQ(
        verdict_of(
            Gallery(3, 2).cache(2, {"key"}).chute(1, 1, 0, 2).door(1, has_item("key"), {}, 2).quest({entered(2, 2)})),
        "softlock");
}

TEST(OsrlibProof, AnObjectiveCountsOnlyOnceItsQuestIsActive) {
    Gallery gallery(3);
    gallery.cache(0, {"key"})
        .quest({{{"pattern_type", "item_acquired"}, {"item_id", "key"}}},
               {{"concludes_adventure", true}, {"activation", Table{{"pattern", entered(2)}}}});
    EXPECT_EQ(verdict_of(gallery), "softlock");
}

TEST(OsrlibProof, ARewardCanOpenTheWay) {
    EXPECT_EQ(verdict_of(Gallery(4)
                             .door(2, has_item("key"))
                             .quest({entered(1)}, {{"rewards", List{grant("key")}}})
                             .quest({entered(3)})),
              "proven");
}

TEST(OsrlibProof, AMonsterMustBeSomewhereToBeDefeated) {
    const Table slain{{"pattern_type", "monster_defeated"}, {"template_id", "ogre"}};
    Gallery keyed(3);
    EXPECT_EQ(verdict_of(keyed.quest({slain})), "unfinishable");
    Gallery spawned = keyed;
    keyed.area(2).set("encounter", Table{{"monsters", List{Table{{"template_id", "ogre"}, {"count_fixed", 1}}}}});
    EXPECT_EQ(verdict_of(keyed), "proven");
    EXPECT_THAT(tags_of(proof_of(keyed).assumes), Contains("fight:1:2,0"));
    EXPECT_EQ(
        verdict_of(spawned.trigger(entered(2), {Table{{"command_type", "spawn_monsters"}, {"template_id", "ogre"}}})),
        "proven");
    EXPECT_EQ(verdict_of(spawned.wall(2)), "unfinishable");
}

TEST(OsrlibProof, SaysWhatItTakesForTheGoal) {
    EXPECT_THAT(tags_of(proof_of(Gallery(3)).assumes), ElementsAre("goal:1:2,0"));
    EXPECT_EQ(verdict_of(Gallery(3).door(2, has_item("key"))), "unfinishable");
    EXPECT_THAT(tags_of(proof_of(Gallery(3).quest({entered(1)}, {})).assumes), ElementsAre("goal:quests"));
    EXPECT_THAT(codes_of(compile::compile(imported(Gallery(3).document()), kit::catalog()).diagnostics),
                ElementsAre("import.assumed"));
}

TEST(OsrlibProof, TheRecordedAdventuresAreProven) {
    for (const char* name : {"doors", "levers", "tower"}) {
        const Value document =
            document::parse_json(file_text(fmt::format("tests/cases/osrlib/{}.adventure.json", name)));
        EXPECT_EQ(name_of(prove::prove(rules_of(imported(document))).verdict), "proven") << name;
    }
}

} // namespace
} // namespace lintel::support

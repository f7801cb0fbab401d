#include "base/limits.hpp"
#include "compile/language.hpp"
#include "support/drawing.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace lintel::compile {
namespace {

constexpr std::string_view declarations =
    "state = { alarm = false, water = ['low', 'mid', 'high'], bombs = { start = 2, most = 5 } }\n";

/// The last line of the sheet is `FIELD = 'TEXT'`.
std::string sheet_with(std::string_view field, std::string_view text) {
    return fmt::format("{}{}[floor.legend.C]\npiece = 'control'\n{} = '{}'", declarations,
                       support::floor_of("@a_C!", "_ = { piece = 'pressure_plate', id = 'plate' }"), field, text);
}

std::vector<std::string> codes_for(const std::string& sheet) {
    return support::codes_of(support::compiled_from(sheet).diagnostics);
}

/// Each text has a bar before the word that the caret should be under.
void expect_slips(std::string_view field, std::string_view code, std::initializer_list<std::string> texts) {
    for (std::string text : texts) {
        SCOPED_TRACE(text);
        const std::size_t bar = text.find('|');
        const std::string sheet = sheet_with(field, text.erase(bar, 1));
        const Diagnostics faults = support::compiled_from(sheet).diagnostics;
        ASSERT_EQ(faults.size(), 1U);
        EXPECT_EQ(faults[0].code, code);
        EXPECT_EQ(faults[0].source.line, std::ranges::count(sheet, '\n') + 1);
        EXPECT_EQ(faults[0].source.column, std::ssize(field) + 5 + static_cast<int>(bar));
    }
}

TEST(Language, PutsACaretUnderEachSlipInACondition) {
    expect_slips("when", "field.invalid",
                 {"|",
                  "alarm and|",
                  "|and alarm",
                  "alarm |a",
                  "(alarm|",
                  "alarm|)",
                  "|!alarm",
                  "alarm |&& a",
                  "alarm |= true",
                  "alarm == |maybe",
                  "alarm |> 0",
                  "|water",
                  "water == |deep",
                  "water |< high",
                  "bombs >= |many",
                  "bombs >= |-1",
                  "bombs >=|",
                  "bombs > 1 |+ 1",
                  "a |>= 1",
                  "not |flag:met",
                  "not (a or |flag:met)",
                  "|flag:met == false"});
    expect_slips("when", "id.unknown", {"|alrm", "a and not |bomb > 1"});
}

TEST(Language, PutsACaretUnderEachSlipInAnEffect) {
    expect_slips("does", "field.invalid",
                 {"|", "alarm|", "alarm |== true", "alarm = |1", "alarm |+= 1", "water = |deep", "cycle |bombs",
                  "cycle|", "bombs += |x", "bombs += 1|, alarm = true", "|a = true", "|plate = true"});
    expect_slips("does", "id.unknown", {"|bomb += 1", "cycle |watr"});
}

TEST(Language, SuggestsTheNearestName) {
    EXPECT_EQ(support::compiled_from(sheet_with("when", "alrm")).diagnostics.at(0).advice, "Did you mean \"alarm\"?");
}

TEST(Language, GivesEachConditionItsMeaning) {
    const model::Dungeon dungeon = support::dungeon_from(sheet_with("when", "a"));
    const Overview overview(dungeon, support::catalog());
    const auto holds_at_start = [&](std::string_view text) {
        Pool<rules::Variable> named;
        const rules::Condition condition = read_condition(text, overview, named);
        return condition.holds(rules::initial_values(named));
    };
    for (const char* text : {"bombs", "bombs == 2", "bombs<3", "bombs <= 2", "bombs != 99", "water == low", "not plate",
                             "alarm == false", "flag:met", "not swim", "bombs or a and alarm", "not not bombs"}) {
        EXPECT_TRUE(holds_at_start(text)) << text;
    }
    for (const char* text : {"a", "bombs > 2", "bombs >= 6", "bombs < 2", "water != low", "alarm != false",
                             "(bombs or a) and alarm", "not bombs and alarm"}) {
        EXPECT_FALSE(holds_at_start(text)) << text;
    }
}

TEST(Language, FindsTheNamesAndNotTheValues) {
    EXPECT_THAT(names_in("not (water==low or a) and bombs >= 2"), testing::ElementsAre("water", "a", "bombs"));
    EXPECT_THAT(names_in("cycle cycle"), testing::ElementsAre("cycle"));
    EXPECT_THAT(names_in("bombs-=1"), testing::ElementsAre("bombs"));
}

TEST(Language, RefusesWhatIsJustPastALimit) {
    const auto nested = [](int depth) { return std::string(depth, '(') + "a" + std::string(depth, ')'); };
    const auto padded = [](std::size_t bytes) { return "a" + std::string(bytes - 1, ' '); };
    EXPECT_THAT(codes_for(sheet_with("when", nested(limits::condition_nesting))), testing::IsEmpty());
    EXPECT_THAT(codes_for(sheet_with("when", padded(limits::condition_bytes))), testing::IsEmpty());
    for (const std::string& text : {nested(limits::condition_nesting + 1), padded(limits::condition_bytes + 1)}) {
        EXPECT_THAT(codes_for(sheet_with("when", text)), testing::ElementsAre("limit.condition"));
    }
    std::string yard = "@!0";
    for (int row = 0; row < 102; ++row) {
        yard += std::string(101, '.') + " ";
    }
    EXPECT_THAT(codes_for(support::floor_of(std::string(104, '.') + " " + yard, "0 = 'crate'")),
                testing::ElementsAre("limit.crates"));
}

TEST(Language, RefusesABadDeclaration) {
    for (const char* line :
         {"x = 3", "x = []", "x = ['a', 'a']", "x = ['a b']", "x = { start = 1 }", "x = { most = 10000 }",
          "x = { start = 3, most = 2 }", "x = { most = 2, least = 1 }", "not = true", "'x y' = true"}) {
        EXPECT_THAT(codes_for(fmt::format("state.{}\n{}", line, support::floor_of("@!"))),
                    testing::ElementsAre("field.invalid"))
            << line;
    }
    EXPECT_THAT(codes_for("state.x = { most = 9999 }\n" + support::floor_of("@!")), testing::IsEmpty());
    EXPECT_THAT(codes_for("state.a = true\n" + support::floor_of("@a!")), testing::ElementsAre("id.duplicate"));
}

TEST(Mechanisms, KeepEachRuleOfPlacement) {
    const auto with = [](std::string_view rows, const std::string& legend) {
        return std::string(declarations) + support::floor_of(rows, legend);
    };
    const auto teleporter = [&](const std::string& to) {
        return with("@Q+0.!#", "0 = 'crate'\nQ = { piece = 'teleporter', to = " + to + " }");
    };
    const auto timed = [&](const std::string& field) {
        return with("@LT!",
                    "T = { piece = 'door', opened_by = 'l', closes_after = 9 }\nL = { piece = 'lever', id = 'l', " +
                        field + " }");
    };
    const auto graph = [](const std::string& thing, const std::string& passage) {
        return "area = [{ id = 'a', things = ['start', " + thing + "] }, { id = 'b', things = ['goal'] }]\n" +
               "passage = [{ from = 'a', " + passage + " }]\n";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {teleporter("[[1, 4, 0], [1, 0, 0]]"), ""},
        {teleporter("[1, 6, 0]"), "field.invalid"},
        {teleporter("[[1, 4, 0], [1, 2, 0]]"), "field.invalid"},
        {teleporter("[1, 3, 0]"), "field.invalid"},
        {teleporter("[2, 0, 0]"), "field.invalid"},
        {teleporter("[]"), "field.invalid"},
        {with("@)!", "')' = 'one_way'"), "field.missing"},
        {with("@_!", "_ = 'pressure_plate'"), "field.missing"},
        {with("@__!", "_ = { piece = 'pressure_plate', id = 'p' }"), "id.duplicate"},
        {with("@_D!", "_ = { piece = 'pressure_plate', id = 'p' }\nD = { piece = 'door', needs = 'p' }"), "id.unknown"},
        {with("@-!", "- = 'ice'"), ""},
        {with("@-!", "- = { piece = 'ice', present_while = 'alarm' }"), "field.unknown"},
        {with("@G!", "G = { piece = 'ground', name = 'pit' }"), ""},
        {with("@D!", "D = { piece = 'door', open_while = 'alarm', costs = { bombs = 1 } }"), "field.invalid"},
        {with("@D!", "D = { piece = 'door', costs = { alarm = 1 } }"), "field.invalid"},
        {with("@D!", "D = { piece = 'door', costs = { bomb = 1 } }"), "id.unknown"},
        {with("@C!", "C = { piece = 'control', ranged = { with = 'alarm' } }"), "field.invalid"},
        {with("@C!", "C = { piece = 'chest', carries = { piece = 'key', id = 'k', when = 'alarm' } }"),
         "field.invalid"},
        {with("@.!", "[[floor.room]]\nat = [1, 0]\nresets = true"), "field.invalid"},
        {with("@.! ...", "[[floor.room]]\nat = [1, 0]\nseals_until = 'alrm'"), "id.unknown"},
        {with("@+P.. !#X-.", "P = { piece = 'puzzle', id = 'p', kind = 'ice' }\nX = 'trigger'\n- = 'ice'"),
         "puzzle.bad_room"},
        {timed("when = 'alarm'"), "door.timer_lever"},
        {timed("costs = { bombs = 1 }"), "door.timer_lever"},
        {timed("does = 'cycle alarm'"), "door.timer_lever"},
        {timed("ranged = { squares = 2 }"), "door.timer_lever"},
        {graph("'chest'", "to = 'b', door = { opens_from = 'from' }"), ""},
        {graph("'crate'", "to = 'b'"), "field.invalid"},
        {graph("{ piece = 'chest', ranged = { squares = 2 } }", "to = 'b'"), "field.invalid"},
        {graph("'chest'", "to = 'c'"), "id.unknown"},
        {graph("'chest'", "to = 'a'"), "field.invalid"},
        {graph("'chest'", "to = 'b', door = { opens_from = 'west' }"), "field.invalid"},
        {graph("{ piece = 'lever', id = 'l' }", "to = 'b', door = { opened_by = 'l', closes_after = 9 }"),
         "field.invalid"},
        {graph("'chest'", "to = 'b'") + support::floor_of(".."), "field.invalid"},
    };
    for (const auto& [sheet, code] : cases) {
        const std::vector<std::string> codes = codes_for(sheet);
        EXPECT_EQ(codes.empty() ? "" : codes.front(), code) << sheet;
        EXPECT_NO_THROW(stage(support::dungeon_from(sheet), support::catalog()))
            << "the studio draws a sheet with faults";
    }
}

} // namespace
} // namespace lintel::compile

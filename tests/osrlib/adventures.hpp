#pragma once

#include "document/json.hpp"
#include "kit/catalog.hpp"
#include "osrlib/format/reader.hpp"
#include "osrlib/osrlib.hpp"
#include "prove/prove.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>

namespace lintel::support {

inline Table has_item(std::string_view id, bool consumes = false) {
    return {{"condition_type", "has_item"}, {"item_id", id}, {"consumes", consumes}};
}

inline Table flag_equals(std::string_view key, Value value = true) {
    return {{"condition_type", "flag_equals"}, {"key", key}, {"value", std::move(value)}};
}

inline Table entered(int x, int level = 1) {
    return {{"pattern_type", "area_entered"},
            {"dungeon_id", "d"},
            {"level_number", level},
            {"area_id", fmt::format("a{}", x)}};
}

inline Table flag_set(std::string_view key, Value value = {}) {
    return {{"pattern_type", "flag_set"}, {"key", key}, {"value", std::move(value)}};
}

inline Table set_flag(std::string_view key, Value value = true) {
    return {{"command_type", "set_flag"}, {"key", key}, {"value", std::move(value)}};
}

/// The door to the west of cell `x`.
inline Table set_door(int x, bool open, int level = 1) {
    return {{"command_type", "set_door_state"},
            {"dungeon_id", "d"},
            {"level_number", level},
            {"x", x},
            {"y", 0},
            {"direction", "west"},
            {"open", open}};
}

inline Table place_party(int x, int level = 1) {
    const Table location{{"kind", "dungeon"},
                         {"dungeon_id", "d"},
                         {"level_number", level},
                         {"position", List{x, 0}},
                         {"facing", "east"}};
    return {{"command_type", "place_party"}, {"location", location}};
}

inline Table grant(std::string_view item, std::string_view receiver = "@first") {
    return {{"command_type", "grant_item"}, {"character_id", receiver}, {"item_id", item}};
}

/// An adventure whose levels are each one row of cells. Cell `x` is the area "aX", and the entrance is the first of
/// level 1. It defines the items "key" and "coin".
class Gallery {
public:
    explicit Gallery(int length, int levels = 1) {
        for (int number = 1; number <= levels; ++number) {
            Table edges;
            List areas;
            for (int x = 0; x < length; ++x) {
                edges.set(fmt::format("{},0:west", x), Table{{"kind", "open"}});
                areas.emplace_back(Table{{"id", fmt::format("a{}", x)}, {"cells", List{Value(List{x, 0})}}});
            }
            levels_.emplace_back(Table{{"number", number},
                                       {"width", length},
                                       {"height", 1},
                                       {"edges", edges},
                                       {"areas", areas},
                                       {"features", List{}},
                                       {"transitions", List{}}});
        }
        levels_[0].edit_table().set("entrance", List{0, 0});
    }

    /// These two stand to the west of cell `x`.
    Gallery& wall(int x, int level = 1) { return edge(x, level, {{"kind", "wall"}}); }
    Gallery& door(int x, Table condition, Table door = {}, int level = 1) {
        if (!condition.empty()) {
            door.set("requires", Table{{"condition", std::move(condition)}});
        }
        return edge(x, level, {{"kind", "door"}, {"door", std::move(door)}});
    }

    Gallery& cache(int x, List items, int level = 1) {
        List& features = part(level, "features").edit_list();
        features.emplace_back(Table{{"id", fmt::format("box{}", features.size())},
                                    {"kind", "treasure_cache"},
                                    {"cell", List{x, 0}},
                                    {"item_ids", std::move(items)}});
        return *this;
    }

    Gallery& chute(int x, int level, int to_x, int to_level) {
        part(level, "transitions")
            .edit_list()
            .emplace_back(Table{{"kind", "chute"},
                                {"position", List{x, 0}},
                                {"to_dungeon_id", "d"},
                                {"to_level_number", to_level},
                                {"to_position", List{to_x, 0}},
                                {"to_facing", "east"}});
        return *this;
    }

    Gallery& trigger(Table when, List consequences, List conditions = {}, bool repeatable = false) {
        triggers_.emplace_back(Table{{"id", fmt::format("t{}", triggers_.size())},
                                     {"when", std::move(when)},
                                     {"conditions", std::move(conditions)},
                                     {"consequences", std::move(consequences)},
                                     {"repeatable", repeatable}});
        return *this;
    }

    Gallery& quest(const std::vector<Table>& objectives, Table more = {{"concludes_adventure", true}}) {
        List listed;
        for (const Table& pattern : objectives) {
            listed.emplace_back(
                Table{{"id", fmt::format("o{}", listed.size())}, {"when", Table{{"pattern", pattern}}}});
        }
        more.set("id", fmt::format("q{}", quests_.size()));
        more.set("name", "Quest");
        more.set("objectives", std::move(listed));
        quests_.emplace_back(std::move(more));
        return *this;
    }

    Table& area(int x, int level = 1) { return part(level, "areas").edit_list()[x].edit_table(); }
    Value& part(int level, std::string_view key) { return *levels_[level - 1].edit_table().find(key); }

    Value document() const {
        return Table{{"name", "Gallery"},
                     {"town", Table{{"name", "Camp"}}},
                     {"dungeons", List{Table{{"id", "d"}, {"levels", levels_}}}},
                     {"items", List{Table{{"id", "key"}}, Table{{"id", "coin"}}}},
                     {"triggers", triggers_},
                     {"quests", quests_}};
    }

private:
    Gallery& edge(int x, int level, Table edge) {
        part(level, "edges").edit_table().set(fmt::format("{},0:west", x), std::move(edge));
        return *this;
    }

    List levels_;
    List triggers_;
    List quests_;
};

inline model::Dungeon imported(const Value& document) {
    Diagnostics notes;
    return osrlib::read(document, notes);
}

/// Throws a `Refusal` if the dungeon breaks a rule.
inline rules::Rules rules_of(const model::Dungeon& dungeon) {
    compile::Compiled compiled = compile::compile(dungeon, kit::catalog());
    if (!compiled.rules) {
        throw Refusal(std::move(compiled.diagnostics));
    }
    return std::move(*compiled.rules);
}

inline prove::Proof proof_of(const Gallery& gallery) {
    return prove::prove(rules_of(imported(gallery.document())));
}

inline std::string_view verdict_of(const Gallery& gallery) {
    return name_of(proof_of(gallery).verdict);
}

} // namespace lintel::support

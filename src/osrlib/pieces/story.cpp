#include "osrlib/pieces/story.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "osrlib/pieces/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::osrlib {
namespace {

using document::Fields;

int gold_value(const Value& coins) {
    const auto count = [&](std::string_view coin) {
        return std::clamp<std::int64_t>(coins[coin].integer(), 0, 100'000'000);
    };
    const std::int64_t copper =
        500 * count("pp") + 100 * count("gp") + 50 * count("ep") + 10 * count("sp") + count("cp");
    return static_cast<int>(copper / 100);
}

class StoryReader {
public:
    StoryReader(const model::Dungeon& dungeon, Diagnostics& diagnostics)
        : dungeon_(dungeon), diagnostics_(diagnostics), phrases_(dungeon, story_, diagnostics) {}

    Story read() {
        if (!read_levels()) {
            return {};
        }
        for (int floor = 1; floor <= dungeon_.floor_count(); ++floor) {
            const std::vector<model::Thing>& things = dungeon_.floor(floor).things;
            for (int index = 0; index < static_cast<int>(things.size()); ++index) {
                read_thing(things[index], {floor, index});
            }
            for (const model::Thing& terrain : dungeon_.floor(floor).terrains) {
                refuse_foreign(terrain);
            }
        }
        const auto& levels = story_.map.levels;
        if (std::none_of(levels.begin(), levels.end(), [](const auto& level) { return level.entrance.has_value(); })) {
            diagnostics_.push_back({.code = "start.missing", .message = "No level of the adventure has an entrance."});
        }
        for (int index = 0; index < static_cast<int>(dungeon_.definitions.size()); ++index) {
            const model::Thing& thing = dungeon_.definitions[index];
            if (thing.piece == "osrlib_trigger") {
                read_script(thing, {0, index});
            } else if (thing.piece == "osrlib_quest") {
                read_quest(thing, {0, index});
            }
        }
        note_assumed_goal();
        return std::move(story_);
    }

private:
    void note_assumed_goal() {
        if (std::none_of(story_.quests.begin(), story_.quests.end(),
                         [](const auto& quest) { return quest.concludes; })) {
            diagnostics_.push_back(
                {.code = "import.assumed",
                 .severity = Severity::note,
                 .message =
                     fmt::format("No quest concludes the adventure, so the proof takes the goal to be {}.",
                                 story_.quests.empty() ? "the square farthest from town" : "completing every quest"),
                 .advice = "To choose the goal, add a quest with concludes_adventure."});
        }
    }

    void error(std::string code, std::string message, const model::Thing& thing) {
        diagnostics_.push_back({.code = std::move(code), .message = std::move(message), .source = thing.source});
    }

    void claim(const model::Thing& thing, std::string_view noun, const std::string& id, int floor = 0) {
        if (!ids_.insert(fmt::format("{} {} {}", noun, floor, id)).second) {
            error("id.duplicate", fmt::format("The {} id {} stands twice.", noun, document::quoted(id)), thing);
        }
    }

    static Value fields_of(const model::Thing& thing) {
        Value fields = thing.fields;
        fields.source = thing.source;
        return fields;
    }

    bool read_levels() {
        const model::Thing* town = nullptr;
        std::vector<const model::Thing*> levels;
        for (const model::Thing& thing : dungeon_.definitions) {
            if (thing.piece == "osrlib_level") {
                levels.push_back(&thing);
            } else if (thing.piece == "osrlib_town" && town == nullptr) {
                town = &thing;
            } else if (thing.piece == "osrlib_town") {
                error("osrlib.town", "An adventure has only one town.", thing);
            }
        }
        const int last = dungeon_.floor_count();
        if (town == nullptr || static_cast<int>(levels.size()) != last - 1 ||
            dungeon_.floor(last).tiles.cells().size() != 1) {
            diagnostics_.push_back({.code = "osrlib.town",
                                    .message =
                                        "An osrlib adventure has an osrlib_town, a last floor of one square that "
                                        "stands for it, and an osrlib_level for each floor before that.",
                                    .source = town != nullptr ? town->source : SourcePosition{}});
            return false;
        }
        story_.map.town = {last, {0, 0}};
        for (const Value& item : town->fields["items"].list()) {
            story_.own_items.push_back(item["id"].text());
        }
        for (const model::Thing* level : levels) {
            read_level(*level, town->fields["travel_turns"]);
        }
        return true;
    }

    void read_level(const model::Thing& thing, const Value& travel_turns) {
        const int number = static_cast<int>(story_.map.levels.size()) + 1;
        const model::Floor& floor = dungeon_.floor(number);
        Adventure::Level level{.dungeon_id = thing.fields["dungeon_id"].text(),
                               .number = thing.fields["number"].small_integer()};
        claim(thing, "level", fmt::format("{} {}", level.dungeon_id, level.number));
        level.travel_turns = std::max(0, travel_turns[level.dungeon_id].small_integer());
        level.areas = Grid<int>(floor.tiles.width(), floor.tiles.height(), -1);
        for (const model::RoomContent& room : floor.rooms) {
            if (room.id.empty()) {
                continue;
            }
            if (room.rects.empty()) {
                diagnostics_.push_back(
                    {.code = "field.missing", .message = "An area is a room with rects.", .source = room.source});
            }
            for (const Rect rect : room.rects) {
                mark_area(level, rect);
            }
            level.area_ids.push_back(room.id);
        }
        story_.map.levels.push_back(std::move(level));
    }

    static void mark_area(Adventure::Level& level, Rect rect) {
        const auto end = [](int start, int length, int limit) {
            return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + length, 0, limit));
        };
        for (int y = std::max(rect.y, 0); y < end(rect.y, rect.height, level.areas.height()); ++y) {
            for (int x = std::max(rect.x, 0); x < end(rect.x, rect.width, level.areas.width()); ++x) {
                int& area = level.areas[{x, y}];
                area = area < 0 ? static_cast<int>(level.area_ids.size()) : area;
            }
        }
    }

    void refuse_foreign(const model::Thing& thing) {
        error("osrlib.foreign",
              fmt::format("A {} cannot stand here: an osrlib adventure's levels hold only walls and osrlib's own "
                          "pieces, and its town only the start.",
                          thing.piece),
              thing);
    }

    void read_thing(const model::Thing& thing, rules::Origin origin) {
        const Place at{origin.floor, thing.at};
        const bool in_town = origin.floor == story_.map.town.floor;
        if (in_town ? thing.piece != "start" : thing.piece != "wall" && !thing.piece.starts_with("osrlib_")) {
            refuse_foreign(thing);
        } else if (thing.piece == "osrlib_entrance") {
            claim(thing, "entrance", "entrance", at.floor);
            story_.map.levels[at.floor - 1].entrance = at.square;
        } else if (thing.piece == "osrlib_door") {
            read_door(thing, at, origin);
        } else if (thing.piece == "osrlib_transition") {
            read_transition(thing, at, origin);
        } else if (thing.piece == "osrlib_feature") {
            read_feature(thing, at, origin);
        } else if (thing.piece == "osrlib_contents") {
            Story::Encounter encounter{.at = at, .origin = origin};
            for (const Value& line : thing.fields["encounter"]["monsters"].list()) {
                encounter.templates.push_back(line["template_id"].text());
            }
            story_.encounters.push_back(std::move(encounter));
        }
        if (!thing.fields["trap"]["effect"]["transition"].is_null()) {
            story_.slides.push_back(at);
        }
    }

    void read_door(const model::Thing& thing, Place at, rules::Origin origin) {
        if (!thing.side || !dungeon_.is_open(at) || !dungeon_.is_open(step(at, *thing.side))) {
            error("thing.bad_ground", "An osrlib door stands on a side that two open squares share.", thing);
        } else if (edges_.insert(std::minmax(at, step(at, *thing.side))).second) {
            story_.doors.push_back({.at = at,
                                    .side = *thing.side,
                                    .secret = thing.fields["secret"].boolean(),
                                    .locked = thing.fields["locked"].boolean(),
                                    .stuck = thing.fields["stuck"].boolean(),
                                    .starts_open = thing.fields["starts_open"].boolean(),
                                    .toll = phrases_.toll(thing.fields["requires"]),
                                    .origin = origin});
        }
    }

    void read_transition(const model::Thing& thing, Place at, rules::Origin origin) {
        const Value table = fields_of(thing);
        Fields fields(table, "a transition", diagnostics_);
        Story::Transition transition{.at = at, .kind = lower_case(table["kind"].text()), .origin = origin};
        transition.toll = phrases_.toll(table["requires"]);
        transition.facing = direction_named(lower_case(table["to_facing"].text())).value_or(Direction::north);
        if (transition.kind == "passage" && fields.require("through")) {
            transition.side = direction_named(lower_case(table["through"].text()));
        }
        transition.to.floor =
            story_.map.floor_of(table["to_dungeon_id"].text(), table["to_level_number"].small_integer());
        const auto square = fields.square("to_position");
        transition.to.square = square.value_or(Square{});
        if (transition.to.floor == 0) {
            error("field.invalid", "This transition leads to a level that the adventure does not have.", thing);
        } else if (square && !dungeon_.is_open(transition.to)) {
            fields.invalid("to_position",
                           fmt::format("This transition leads into the rock at {}.", describe(transition.to)));
        }
        story_.transitions.push_back(std::move(transition));
    }

    void read_feature(const model::Thing& thing, Place at, rules::Origin origin) {
        const Value table = fields_of(thing);
        Fields fields(table, "a feature", diagnostics_);
        Story::Cache cache{.at = at, .id = table["id"].text(), .origin = origin};
        claim(thing, "feature", cache.id, at.floor);
        cache.fills_area = table["fills_area"].boolean() && !story_.map.area_at(at).empty();
        cache.item_ids = fields.texts("item_ids");
        for (std::string& id : fields.texts("magic_item_ids")) {
            cache.item_ids.push_back(std::move(id));
        }
        cache.coins_gp_value = gold_value(table["coins"]);
        if (lower_case(table["kind"].text()) == "treasure_cache") {
            story_.caches.push_back(std::move(cache));
        }
    }

    void read_script(const model::Thing& thing, rules::Origin origin) {
        const Value table = fields_of(thing);
        Fields fields(table, "a trigger", diagnostics_);
        Story::Script script{.id = table["id"].text(), .repeatable = table["repeatable"].boolean(), .origin = origin};
        claim(thing, "trigger", script.id);
        if (fields.has("when")) {
            script.when = phrases_.cue(table["when"], fields.list("conditions"));
        }
        script.consequences = phrases_.consequences(fields.list("consequences"));
        script.narrative = fields.table("narrative").table();
        story_.scripts.push_back(std::move(script));
    }

    void read_quest(const model::Thing& thing, rules::Origin origin) {
        const Value table = fields_of(thing);
        Fields fields(table, "a quest", diagnostics_);
        Story::Quest quest{.id = table["id"].text(), .name = table["name"].text(), .origin = origin};
        claim(thing, "quest", quest.id);
        quest.activation = phrases_.clause(table["activation"]);
        for (const Value& objective : fields.list("objectives")) {
            quest.objectives.push_back(read_objective(objective));
            claim(thing, "objective", quest.objectives.back().id, origin.thing);
        }
        if (fields.has("objectives") && quest.objectives.empty()) {
            fields.invalid("objectives", "A quest needs at least one objective.");
        }
        quest.rewards = phrases_.consequences(fields.list("rewards"));
        quest.needs_all = lower_case(table["completion"].text()) != "any";
        quest.concludes = table["concludes_adventure"].boolean();
        quest.narrative = fields.table("narrative").table();
        story_.quests.push_back(std::move(quest));
    }

    Story::Objective read_objective(const Value& table) {
        Fields fields(table, "an objective", diagnostics_);
        Story::Objective objective{.id = required_text(fields, "id")};
        objective.name = fields.text("name").value_or("");
        fields.require("when");
        objective.when = phrases_.clause(table["when"]).value_or(Cue{});
        objective.hidden = fields.boolean("hidden").value_or(false);
        objective.reveal_when = phrases_.clause(table["reveal_when"]);
        objective.narrative = fields.table("narrative").table();
        return objective;
    }

    const model::Dungeon& dungeon_;
    Diagnostics& diagnostics_;
    Story story_;
    Phrases phrases_;
    std::set<std::string> ids_;
    std::set<std::pair<Place, Place>> edges_; ///< a door may be named from both of its sides
};

} // namespace

Story read_story(const model::Dungeon& dungeon, Diagnostics& diagnostics) {
    return StoryReader(dungeon, diagnostics).read();
}

} // namespace lintel::osrlib

#include "osrlib/pieces/phrases.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

namespace lintel::osrlib {
namespace {

using document::Fields;

constexpr int party_size = 4;
constexpr int most_granted = 1'000'000;

const Value& flag_value(Fields& fields) {
    const Value& value = fields.any("value");
    if (!value.is_null() && !value.is_text() && !value.is_integer() && !value.is_boolean()) {
        fields.invalid("value", "A flag's value is text, a whole number, true or false.");
    }
    return value;
}

/// How many members a `character_id` stands for.
int members_named(std::string_view name) {
    for (int member = 1; member <= party_size; ++member) {
        if (name == fmt::format("character-{:04}", member)) {
            return 1;
        }
    }
    return name == "@party" ? party_size : static_cast<int>(name == "@first");
}

} // namespace

std::string required_text(Fields& fields, std::string_view key) {
    fields.require(key);
    const auto text = fields.text(key);
    if (text && text->empty()) {
        fields.invalid(key, fmt::format("The field \"{}\" may not be empty.", key));
    }
    return text.value_or("");
}

Toll Phrases::toll(const Value& gate) {
    if (gate.is_null()) {
        return {};
    }
    Fields fields(gate, "a gate", diagnostics_);
    Toll toll;
    if (fields.require("condition")) {
        toll.demand = demand(fields.any("condition"));
    }
    Fields narrative(fields.table("narrative"), "a narrative", diagnostics_);
    toll.refusal = narrative.text("refusal").value_or("");
    toll.success = narrative.text("success").value_or("");
    return toll;
}

Demand Phrases::demand(const Value& condition) {
    Fields fields(condition, "a condition", diagnostics_);
    fields.require("condition_type");
    Demand demand;
    const auto type = fields.choice("condition_type", {"has_item", "flag_equals", "effect_active"});
    if (type == 0) {
        demand.is_item = true;
        demand.name = required_text(fields, "item_id");
        demand.consumes = fields.boolean("consumes").value_or(false);
    } else if (type == 1) {
        demand.name = required_text(fields, "key");
        fields.require("value");
        demand.value = flag_value(fields);
    } else if (type == 2) {
        demand.name = "effect:" + required_text(fields, "kind");
        demand.value = true;
    }
    return demand;
}

Cue Phrases::cue(const Value& pattern, const List& conditions) {
    Cue cue;
    for (const Value& condition : conditions) {
        cue.conditions.push_back(demand(condition));
    }
    Fields fields(pattern, "a pattern", diagnostics_);
    fields.require("pattern_type");
    const auto type = fields.choice("pattern_type", {"area_entered", "level_entered", "dungeon_entered", "town_entered",
                                                     "item_acquired", "monster_defeated", "flag_set"});
    cue.kind = type ? static_cast<Cue::Kind>(*type) : Cue::Kind::town;
    switch (cue.kind) {
    case Cue::Kind::area:
        cue.name = required_text(fields, "area_id");
        [[fallthrough]];
    case Cue::Kind::level:
        cue.floor = floor_named(fields);
        cue.dungeon_id = pattern["dungeon_id"].text();
        cue.level_number = pattern["level_number"].small_integer();
        if (cue.kind == Cue::Kind::area && cue.floor > 0 && !has_area(cue.floor, cue.name)) {
            warn(fmt::format("No cell of that level belongs to an area {}", document::quoted(cue.name)),
                 pattern.source);
        }
        break;
    case Cue::Kind::dungeon:
        cue.dungeon_id = required_text(fields, "dungeon_id");
        break;
    case Cue::Kind::town:
        break;
    case Cue::Kind::item:
        cue.name = required_text(fields, "item_id");
        break;
    case Cue::Kind::monster:
        cue.name = required_text(fields, "template_id");
        break;
    case Cue::Kind::flag:
        cue.name = required_text(fields, "key");
        cue.value = flag_value(fields);
        break;
    }
    return cue;
}

std::optional<Cue> Phrases::clause(const Value& clause) {
    if (clause.is_null()) {
        return std::nullopt;
    }
    Fields fields(clause, "a quest's clause", diagnostics_);
    return fields.require("pattern") ? cue(fields.any("pattern"), fields.list("conditions")) : Cue{};
}

std::vector<Consequence> Phrases::consequences(const List& commands) {
    std::vector<Consequence> consequences;
    consequences.reserve(commands.size());
    for (const Value& command : commands) {
        consequences.push_back(consequence(command));
    }
    return consequences;
}

Consequence Phrases::consequence(const Value& command) {
    Fields fields(command, "a consequence", diagnostics_);
    fields.require("command_type");
    Consequence consequence{.command = command};
    const auto type =
        fields.choice("command_type", {"set_flag", "set_door_state", "place_party", "grant_item", "spawn_monsters",
                                       "advance_time", "grant_coins", "award_xp", "spawn_npc_party"});
    if (!type || *type >= static_cast<int>(Consequence::Kind::other)) {
        return consequence;
    }
    // The runtime reads the command itself, and takes its words only as osrlib spells them.
    consequence.command.edit_table().set("command_type", lower_case(command["command_type"].text()));
    consequence.kind = static_cast<Consequence::Kind>(*type);
    if (consequence.kind == Consequence::Kind::set_flag) {
        consequence.name = required_text(fields, "key");
        fields.require("value");
        consequence.value = flag_value(fields);
    } else if (consequence.kind == Consequence::Kind::set_door_state) {
        read_door_state(fields, consequence);
    } else if (consequence.kind == Consequence::Kind::place_party) {
        if (fields.require("location")) {
            read_location(fields.any("location"), consequence);
        }
    } else if (consequence.kind == Consequence::Kind::grant_item) {
        read_grant(fields, consequence);
    } else {
        consequence.name = required_text(fields, "template_id");
    }
    if (fields.has("source")) {
        fields.invalid("source", "A consequence has no source of its own: it takes that of its trigger or quest.");
    }
    return consequence;
}

void Phrases::read_door_state(Fields& fields, Consequence& consequence) {
    for (const std::string_view key : {"x", "y", "direction"}) {
        fields.require(key);
    }
    consequence.at.floor = floor_named(fields);
    consequence.at.square.x = fields.integer("x", -limits::floor_side, limits::floor_side).value_or(0);
    consequence.at.square.y = fields.integer("y", -limits::floor_side, limits::floor_side).value_or(0);
    consequence.side = fields.direction("direction").value_or(Direction::north);
    consequence.command.edit_table().set("direction", name_of(consequence.side));
    consequence.open = fields.boolean("open");
    consequence.wedged = fields.boolean("wedged");
    // The party finds a door and picks a lock as often as it must, so these two have no say in the proof.
    fields.boolean("discovered");
    fields.boolean("unlocked");
    if (!has_door(consequence.at, consequence.side)) {
        consequence.kind = Consequence::Kind::other;
        if (consequence.at.floor > 0) {
            warn(fmt::format("There is no door on the {} side of {}", name_of(consequence.side),
                             describe(consequence.at)),
                 fields.source());
        }
    }
}

void Phrases::read_location(const Value& location, Consequence& consequence) {
    Fields fields(location, "a location", diagnostics_);
    fields.require("kind");
    if (fields.choice("kind", {"town", "dungeon"}) != 1) {
        fields.finish();
        consequence.at = story_.map.town;
        consequence.command.edit_table().set("location", Table{{"kind", "town"}});
        return;
    }
    fields.require("position");
    fields.require("facing");
    Table spelled = location.table();
    spelled.set("kind", "dungeon");
    spelled.set("facing", name_of(fields.direction("facing").value_or(Direction::north)));
    consequence.command.edit_table().set("location", std::move(spelled));

    consequence.at.floor = floor_named(fields);
    consequence.at.square = fields.square("position").value_or(Square{});
    if (consequence.at.floor == 0) {
        consequence.kind = Consequence::Kind::other;
    } else if (!dungeon_.is_open(consequence.at)) {
        fields.invalid("position", fmt::format("The party would be put in the rock at {}.", describe(consequence.at)));
    }
}

void Phrases::read_grant(Fields& fields, Consequence& consequence) {
    consequence.name = required_text(fields, "item_id");
    const std::string receiver = required_text(fields, "character_id");
    consequence.quantity = fields.integer("quantity", 1, most_granted).value_or(1);
    consequence.receivers = members_named(receiver);
    if (consequence.receivers == 0) {
        consequence.kind = Consequence::Kind::other;
        warn(fmt::format("The party has no member {}", document::quoted(receiver)), fields.source());
    }
}

int Phrases::floor_named(Fields& fields) {
    const std::string dungeon_id = required_text(fields, "dungeon_id");
    fields.require("level_number");
    const auto number = fields.integer("level_number", 1);
    const int floor = story_.map.floor_of(dungeon_id, number.value_or(0));
    if (floor == 0 && number && !dungeon_id.empty()) {
        warn(fmt::format("There is no level {} of a dungeon {}", *number, document::quoted(dungeon_id)),
             fields.source());
    }
    return floor;
}

bool Phrases::has_area(int floor, const std::string& id) {
    if (areas_.empty()) {
        for (std::size_t index = 0; index < story_.map.levels.size(); ++index) {
            for (const std::string& area : story_.map.levels[index].area_ids) {
                areas_.emplace(static_cast<int>(index) + 1, area);
            }
        }
    }
    return areas_.contains({floor, id});
}

bool Phrases::has_door(Place at, Direction side) {
    if (doors_.empty()) {
        for (const Story::Door& door : story_.doors) {
            doors_.emplace(door.at, door.side);
        }
    }
    return doors_.contains({at, side}) || doors_.contains({step(at, side), opposite(side)});
}

void Phrases::warn(std::string message, SourcePosition source) {
    diagnostics_.push_back({.code = "osrlib.dangling",
                            .severity = Severity::warning,
                            .message = std::move(message) + ", so this never happens.",
                            .source = source});
}

} // namespace lintel::osrlib

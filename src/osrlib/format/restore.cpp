#include "base/words.hpp"
#include "osrlib/adventure.hpp"
#include "osrlib/format/writer.hpp"

#include <fmt/format.h>

#include <map>

namespace lintel::osrlib {
namespace {

/// Moves a field out of a table.
Value taken(Table& table, std::string_view key) {
    Value value = table[key];
    table.erase(key);
    return value;
}

void append_to(Table& table, std::string_view key, Value item) {
    if (!table.contains(key)) {
        table.set(key, List{});
    }
    table.find(key)->edit_list().push_back(std::move(item));
}

Table restored_edges(const model::Floor& floor, int number, const rules::Rules& rules) {
    Table edges;
    for (const Square square : floor.tiles.squares()) {
        for (const Direction side : {Direction::north, Direction::west}) {
            if (const rules::GateId gate = rules.gate_on_edge({number, square}, side)) {
                Table door = floor.things[rules.gates[gate].origin.thing].fields;
                door.set("kind", taken(door, "secret").boolean() ? "secret" : "normal");
                edges.append(edge_key(square, side), Table{{"kind", "door"}, {"door", std::move(door)}});
            } else if (rules.adjoins({number, square}, side)) {
                edges.append(edge_key(square, side), Table{{"kind", "open"}});
            }
        }
    }
    return edges;
}

List restored_areas(const model::Floor& floor, const Grid<int>& owners) {
    List areas;
    for (const model::RoomContent& room : floor.rooms) {
        if (!room.id.empty()) {
            areas.emplace_back(Table{{"id", room.id}, {"name", room.name}, {"description", room.description}});
        }
    }
    for (const Square square : owners.squares()) {
        if (owners[square] >= 0 && floor.is_open(square)) {
            append_to(areas[owners[square]].edit_table(), "cells", cell_value(square));
        }
    }
    return areas;
}

Table restored_level(Table level, const model::Floor& floor, int number, const rules::Rules& rules,
                     Diagnostics& losses) {
    const Grid<int>& owners = dynamic_cast<const Adventure&>(*rules.script).levels[number - 1].areas;
    level.set("width", floor.tiles.width());
    level.set("height", floor.tiles.height());
    level.set("edges", restored_edges(floor, number, rules));
    List areas = restored_areas(floor, owners);
    for (const model::Thing& thing : floor.things) {
        const int area = owners.get(thing.at, -1);
        Table fields = thing.fields;
        if (thing.piece == "osrlib_entrance") {
            level.set("entrance", cell_value(thing.at));
        } else if (thing.piece == "osrlib_contents" && area >= 0) {
            for (const Entry& entry : fields) {
                areas[area].edit_table().set(entry.key, entry.value);
            }
        } else if (thing.piece == "osrlib_feature") {
            const bool fills_area = taken(fields, "fills_area").boolean() && area >= 0;
            if (!fills_area) {
                fields.set("cell", cell_value(thing.at));
            }
            append_to(fills_area ? areas[area].edit_table() : level, "features", std::move(fields));
        } else if (thing.piece == "osrlib_transition") {
            if (lower_case(fields["kind"].text()) == "passage") {
                report_loss(
                    losses,
                    fmt::format("Schema {} has no passages, so the one at {} is taken with use_stairs, as a trapdoor.",
                                written_schema, describe(Place{number, thing.at})));
                fields.erase("through");
                fields.set("kind", "trapdoor");
            }
            fields.set("position", cell_value(thing.at));
            append_to(level, "transitions", std::move(fields));
        }
    }
    std::erase_if(areas, [](const Value& area) { return area["cells"].is_null(); });
    level.set("areas", std::move(areas));
    return level;
}

} // namespace

Table restore(const model::Dungeon& dungeon, const rules::Rules& rules, Diagnostics& losses) {
    Table adventure{{"name", dungeon.name}, {"description", dungeon.description}};
    List dungeons;
    std::map<std::string, std::size_t> dungeon_numbers;
    int floor = 0;
    for (const model::Thing& thing : dungeon.definitions) {
        Table fields = thing.fields;
        if (thing.piece == "osrlib_town") {
            for (const std::string_view key : {"hooks", "items", "monsters"}) {
                adventure.set(key, taken(fields, key).list());
            }
            fields.set("name", fields["name"].text());
            adventure.set("town", std::move(fields));
        } else if (thing.piece == "osrlib_level") {
            const Value id = taken(fields, "dungeon_id");
            const Value name = taken(fields, "dungeon_name");
            const auto [known, is_new] = dungeon_numbers.try_emplace(id.text(), dungeons.size());
            if (is_new) {
                dungeons.emplace_back(Table{{"id", id}, {"name", name.text()}});
            }
            ++floor;
            append_to(dungeons[known->second].edit_table(), "levels",
                      restored_level(std::move(fields), dungeon.floor(floor), floor, rules, losses));
        } else if (thing.piece == "osrlib_trigger") {
            append_to(adventure, "triggers", std::move(fields));
        } else if (thing.piece == "osrlib_quest") {
            fields.set("name", fields.contains("name") ? fields["name"] : fields["id"]);
            append_to(adventure, "quests", std::move(fields));
        } else {
            report_loss(losses, fmt::format("osrlib has no place for a [[{}]].", thing.piece));
        }
    }
    adventure.set("dungeons", std::move(dungeons));
    return adventure;
}

} // namespace lintel::osrlib

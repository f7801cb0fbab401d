#include "generate/mission/things.hpp"

#include "base/phrases.hpp"
#include "compile/language.hpp"
#include "document/text.hpp"
#include "generate/furnish/demands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lintel::generate {
namespace {

/// The empty squares that a party with nothing can walk to in a room, the farthest from its first doorway first.
std::vector<Square> spare_squares(const FloorPlan& floor, RoomId id, const model::Floor& map) {
    const Room& room = floor.rooms[id];
    Grid<std::uint8_t> seen(room.bounds.width, room.bounds.height);
    const auto local = [&](Square square) { return Square{square.x - room.bounds.x, square.y - room.bounds.y}; };
    std::vector<Square> taken{room.focus, room.stairs ? room.stairs->at : room.focus};
    for (const model::Thing& thing : map.things) {
        if (room.bounds.contains(thing.at)) {
            seen[local(thing.at)] = cards::traits_of(thing).has(Trait::walkable) ? 0 : 1;
            taken.push_back(thing.at);
        }
    }
    for (const LinkId link : room.links) {
        taken.push_back(threshold(floor, id, link));
    }
    std::vector<Square> squares{room.links.empty() ? room.focus : threshold(floor, id, room.links.front())};
    seen[local(squares.front())] = 1;
    for (std::size_t index = 0; index < squares.size(); ++index) {
        for (const Direction side : all_directions) {
            const Square next = step(squares[index], side);
            if (seen.get(local(next), 1) == 0 && map.is_open(next) && map.tiles[next].terrain == 0) {
                seen[local(next)] = 1;
                squares.push_back(next);
            }
        }
    }
    std::erase_if(squares, [&](Square square) { return std::ranges::count(taken, square) > 0; });
    std::ranges::reverse(squares);
    return squares;
}

void describe(const cards::Graph::Area& area, const Room& room, model::RoomContent& content) {
    content.id = area.id;
    content.name = area.name.empty() ? content.name : area.name;
    add_sentence(content.description, area.description);
    for (const Entry& prop : area.props) {
        content.props.set(prop.key, prop.value);
    }
    if (!room.seals_until.empty()) {
        const std::string& own = content.seals_until.text();
        content.seals_until = own.empty() ? room.seals_until : fmt::format("({}) and ({})", own, room.seals_until);
    }
}

} // namespace

void hand_out_things(Plan& plan, const Furnisher& furnisher, Ids& ids) {
    Random random = plan.random("mission's chests");
    const Mission& mission = plan.mission;
    for (std::size_t index = 0; index < mission.graph.areas.size(); ++index) {
        const cards::Graph::Area& area = mission.graph.areas[index];
        Room& room = plan.floors[mission.spots[index].floor - 1].rooms[mission.spots[index].room];
        room.tags = area.tags;
        std::vector<model::Thing> things = area.things;
        std::erase_if(things, [](const model::Thing& thing) { return cards::traits_of(thing).has(Trait::automatic); });
        const auto holds_loot = [](const model::Thing& thing) { return cards::traits_of(thing).has(Trait::loot); };
        if (area.has_tag("treasure") && std::ranges::none_of(things, holds_loot)) {
            things.push_back({.piece = "chest"});
        }
        for (model::Thing& thing : things) {
            if (holds_loot(thing) && thing.fields.empty() && thing.props.empty()) {
                thing = furnisher.treasure(random);
            }
        }
        // A goal must not lie in the way to anything else, and the square for the prize does not.
        std::ranges::stable_partition(
            things, [](const model::Thing& thing) { return cards::traits_of(thing).has(Trait::goal); });
        if (area.has_tag(cards::arena_tag)) {
            const std::string id = ids.next("champion");
            room.seals_until = room.seals_until.empty() ? id : fmt::format("{} and ({})", id, room.seals_until);
            things.insert(things.end(), furnisher.champion(plan))->fields.set("id", id);
            room.reserved = true;
        }
        if (!things.empty()) {
            room.prize = things.front();
            room.extras.assign(things.begin() + 1, things.end());
        }
    }
}

void place_extras(Plan& plan) {
    for (FloorPlan& floor : plan.floors) {
        for (const RoomId id : floor.rooms.ids()) {
            Room& room = floor.rooms[id];
            if (room.extras.empty()) {
                continue;
            }
            const std::vector<Square> squares = spare_squares(floor, id, plan.dungeon.floor(floor.number));
            if (squares.size() < room.extras.size()) {
                throw Misfit({.code = "request.no_fit",
                              .message = fmt::format("The room for the area {} is too small for its things.",
                                                     document::quoted(plan.mission.graph.areas[room.area].id))});
            }
            // Spread from the back of the room to its middle.
            const std::size_t stride = std::max<std::size_t>(1, squares.size() / (room.extras.size() + 1));
            for (std::size_t index = 0; index < room.extras.size(); ++index) {
                room.extras[index].at =
                    squares[std::min(stride * (index + 1), squares.size() - room.extras.size() + index)];
            }
        }
    }
}

void add_expectations(Plan& plan, const Furnisher& furnisher) {
    std::vector<model::Thing>& expectations = plan.mission.expectations;
    const auto has_tool = [](const FloorPlan& floor) { return floor.is_after_tool(floor.exit); };
    if (has_tool(plan.floors.back()) && compile::is_one_word(furnisher.tool()->id)) {
        expectations.push_back({.piece = "expect", .fields = {{"reach", "goal"}, {"only_with", furnisher.tool()->id}}});
    }
    plan.dungeon.definitions.insert(plan.dungeon.definitions.end(), expectations.begin(), expectations.end());
}

void lay_things(Plan& plan) {
    std::vector<std::map<Square, std::size_t>> contents(plan.floors.size()); // by their first squares
    for (FloorPlan& floor : plan.floors) {
        model::Floor& map = plan.dungeon.floor(floor.number);
        for (Room& room : floor.rooms) {
            if (std::optional<model::Thing> prize = std::exchange(room.prize, std::nullopt)) {
                prize->at = room.focus;
                map.things.push_back(std::move(*prize));
            }
            map.things.insert(map.things.end(), room.extras.begin(), room.extras.end());
            if (room.stairs) {
                map.things.push_back(*room.stairs);
            }
        }
        for (std::size_t index = 0; index < map.rooms.size(); ++index) {
            const model::RoomContent& content = map.rooms[index];
            contents[floor.number - 1].emplace(
                content.rects.empty() ? *content.at : Square{content.rects.front().x, content.rects.front().y}, index);
        }
    }
    for (std::size_t index = 0; index < plan.mission.graph.areas.size(); ++index) {
        const Mission::Spot spot = plan.mission.spots[index];
        const Room& room = plan.floors[spot.floor - 1].rooms[spot.room];
        std::vector<model::RoomContent>& rooms = plan.dungeon.floor(spot.floor).rooms;
        const bool is_cavern = room.use == Use::cavern;
        if (!room.claimed && !is_cavern) {
            rooms.push_back({.rects = {room.bounds}});
        }
        const Square first = is_cavern ? room.focus : Square{room.bounds.x, room.bounds.y};
        describe(plan.mission.graph.areas[index], room,
                 room.claimed || is_cavern ? rooms[contents[spot.floor - 1].at(first)] : rooms.back());
    }
}

} // namespace lintel::generate

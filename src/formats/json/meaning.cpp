#include "formats/json/meaning.hpp"

#include "compile/compile.hpp"
#include "compile/floor_plan.hpp"
#include "formats/exchange.hpp"
#include "sheet/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace lintel::formats::json {
namespace {

using Declared = compile::Field::Type;

/// Whether anything but a free hand is needed, from any side.
bool is_locked(const rules::Gate& gate) {
    return !gate.stands_open.is_always() && std::ranges::none_of(gate.latches, [](const rules::Latch& latch) {
        return latch.needs.is_always() && !latch.from;
    });
}

std::span<const Value> items_of(const Value& value) {
    return value.is_list() ? std::span(value.list()) : std::span(&value, 1);
}

/// Calls `visit(origin, field, item)` for each item of each declared field of each thing.
template <typename Visit>
void for_each_item(const model::Dungeon& dungeon, const compile::Catalog& catalog, Visit visit) {
    for (int floor = 1; floor <= dungeon.floor_count(); ++floor) {
        rules::Origin origin{floor, 0};
        for (const model::Thing& thing : dungeon.floor(floor).things) {
            const compile::Piece* piece = catalog.find(thing.piece);
            for (const Entry& entry : thing.fields) {
                if (const compile::Field* field = piece != nullptr ? piece->field(entry.key) : nullptr) {
                    std::ranges::for_each(items_of(entry.value),
                                          [&](const Value& item) { visit(origin, *field, item); });
                }
            }
            ++origin.thing;
        }
    }
}

List wiring_of(const model::Dungeon& dungeon, const compile::Catalog& catalog) {
    std::map<std::string_view, rules::Origin> givers;
    for_each_item(dungeon, catalog, [&](rules::Origin origin, const compile::Field& field, const Value& item) {
        if (field.type == Declared::id || field.type == Declared::item) {
            givers.emplace(item.is_text() ? item.text() : item["id"].text(), origin);
        }
    });
    List wires;
    for_each_item(dungeon, catalog, [&](rules::Origin origin, const compile::Field& field, const Value& item) {
        if (field.type == Declared::part || field.type == Declared::parts) {
            const auto giver = givers.find(item.text());
            wires.emplace_back(Table{{"part", item},
                                     {"from", giver != givers.end() ? ref_of(giver->second) : Value{}},
                                     {"to", ref_of(origin)},
                                     {"field", field.name}});
        }
    });
    return wires;
}

/// For each room of a floor, in the order of their numbers, its card or null.
List cards_of_rooms(const model::Floor& floor, const compile::Catalog& catalog) {
    const compile::FloorPlan plan(floor, catalog);
    List cards;
    for (const compile::FloorPlan::Room& room : plan.rooms()) {
        const model::RoomContent* content = room.content >= 0 ? &floor.rooms[room.content] : nullptr;
        cards.push_back(content != nullptr && content->card ? Value(sheet::table_of(*content->card)) : Value{});
    }
    return cards;
}

} // namespace

Value ref_of(rules::Origin origin) {
    return origin.floor > 0 && origin.thing >= 0 ? fmt::format("thing:{}:{}", origin.floor, origin.thing) : Value{};
}

Meaning::Meaning(const model::Dungeon& dungeon, const rules::Rules& rules)
    : dungeon_(dungeon), rules_(rules), areas_(rules, Areas::Grain::rooms) {
    std::vector<int> corridors(rules.floors.size() + 1);
    for (const auto& [first, cell] : areas_.areas()) {
        if (cell.gate) {
            refs_.push_back(ref_of(rules.gates[cell.gate].origin));
        } else if (cell.room) {
            refs_.emplace_back(fmt::format("room:{}:{}", first.floor, rules.rooms[cell.room].number));
        } else {
            refs_.emplace_back(fmt::format("corridor:{}:{}", first.floor, ++corridors[first.floor]));
        }
    }
    find_links();
}

void Meaning::find_links() {
    const auto add = [&](std::string_view kind, Place at, Place arrives, rules::Origin origin) {
        if (areas_.at(at) >= 0 && areas_.at(arrives) >= 0) {
            links_.push_back({kind, areas_.at(at), areas_.at(arrives), at, arrives, origin});
        }
    };
    for (const rules::Action& action : rules_.actions) {
        if (action.leads_to) {
            add(action.verb == rules::Verb::drop ? "chute" : "stairs", action.at, *action.leads_to, action.origin);
        }
    }
    for (const rules::Trigger& trigger : rules_.triggers) {
        for (const Place landing : trigger.on_entering.empty() ? std::vector<Place>{} : trigger.leads_to) {
            add("teleport", trigger.on_entering.front(), landing, trigger.origin);
        }
    }
    for (const rules::Lift& lift : rules_.lifts) {
        for (std::size_t stop = 1; stop < lift.stops.size(); ++stop) {
            add("lift", lift.stops[stop - 1].at, lift.stops[stop].at, {});
            add("lift", lift.stops[stop].at, lift.stops[stop - 1].at, {});
        }
    }
}

Value Meaning::ref_at(Place place) const {
    return areas_.at(place) >= 0 ? refs_[areas_.at(place)] : Value{};
}

std::vector<int> Meaning::distances(bool counts_rooms) const {
    const auto cost = [&](int to, rules::GateId on_edge) {
        const rules::Cell& cell = areas_.areas()[to].cell;
        const auto bars = [&](rules::GateId gate) { return gate && is_locked(rules_.gates[gate]); };
        return (counts_rooms ? cell.room && !cell.gate : bars(cell.gate) || bars(on_edge)) ? 1 : 0;
    };
    std::vector<std::vector<std::pair<int, int>>> ways(refs_.size());
    for (const Areas::Contact& contact : areas_.contacts()) {
        ways[contact.from].emplace_back(contact.to, cost(contact.to, contact.gate));
        ways[contact.to].emplace_back(contact.from, cost(contact.from, contact.gate));
    }
    for (const Link& link : links_) {
        ways[link.from].emplace_back(link.to, cost(link.to, {}));
    }
    std::vector<int> distances(refs_.size(), -1);
    for (std::deque<std::pair<int, int>> open{{areas_.at(rules_.start), 0}}; !open.empty();) {
        const auto [area, distance] = open.front();
        open.pop_front();
        if (area < 0 || distances[area] >= 0) {
            continue;
        }
        distances[area] = distance;
        for (const auto& [next, more] : ways[area]) {
            open.insert(more == 0 ? open.begin() : open.end(), {next, distance + more});
        }
    }
    return distances;
}

Table Meaning::spot(Place place) const {
    return {{"floor", place.floor}, {"x", place.square.x}, {"y", place.square.y}, {"area", ref_at(place)}};
}

void Meaning::describe_areas(PrintedTable& document, const compile::Catalog& catalog) const {
    const scene::Scene scene = compile::stage(dungeon_, catalog);
    const std::vector<int> depths = distances(true);
    const std::vector<int> locks = distances(false);
    const auto or_null = [](int distance) { return distance >= 0 ? Value(distance) : Value{}; };
    PrintedList rooms;
    PrintedList corridors;
    std::vector<std::vector<Rect>> rects;
    List cards;
    for (std::size_t index = 0; index < refs_.size(); ++index) {
        const auto& [first, cell] = areas_.areas()[index];
        if (index == 0 || first.floor != areas_.areas()[index - 1].first.floor) {
            rects = rects_by_label(areas_.labels(first.floor), static_cast<int>(refs_.size()));
            cards = cards_of_rooms(dungeon_.floor(first.floor), catalog);
        }
        if (cell.gate) {
            continue;
        }
        Table area{{"ref", refs_[index]}, {"floor", first.floor}};
        if (cell.room) {
            const rules::Room& room = rules_.rooms[cell.room];
            const scene::Room& staged = scene.floors[first.floor - 1].rooms[room.number - 1];
            area.append("number", room.number);
            area.append("id", room.id);
            area.append("name", room.name);
            area.append("description", staged.description);
            area.append("light", room.light);
            area.append("card", cards[room.number - 1]);
            area.append("props", staged.props);
            area.append("bounds", sheet::list_of({&room.bounds, 1}).front());
        }
        area.append("depth", or_null(depths[index]));
        area.append("locks", or_null(locks[index]));
        area.append("rects", sheet::list_of(rects[index + 1]));
        (cell.room ? rooms : corridors).add(std::move(area));
    }
    document.add("rooms", std::move(rooms));
    document.add("corridors", std::move(corridors));
}

PrintedList Meaning::doors() const {
    PrintedList doors;
    for (const rules::Gate& gate : rules_.gates) {
        Table joins;
        for (const Direction way : all_directions) {
            const bool is_near = gate.side == opposite(way);
            if (is_near || (gate.side.value_or(way) == way && rules_.adjoins(gate.at, way))) {
                joins.append(std::string(name_of(way)), ref_at(is_near ? gate.at : step(gate.at, way)));
            }
        }
        Table door{
            {"ref", ref_of(gate.origin)}, {"floor", gate.at.floor}, {"x", gate.at.square.x}, {"y", gate.at.square.y}};
        if (gate.side) {
            door.append("side", name_of(*gate.side));
        }
        if (!gate.id.empty()) {
            door.append("id", gate.id);
        }
        door.append("locked", is_locked(gate));
        door.append("secret", gate.secret);
        door.append("joins", std::move(joins));
        doors.add(std::move(door));
    }
    return doors;
}

PrintedList Meaning::links() const {
    PrintedList links;
    const auto add = [&](std::string_view kind, Place from, Place to, bool two_way, rules::Origin origin) {
        links.add(Table{
            {"kind", kind}, {"from", spot(from)}, {"to", spot(to)}, {"two_way", two_way}, {"thing", ref_of(origin)}});
    };
    for (const Areas::Contact& contact : areas_.contacts()) {
        if (!contact.gate && !areas_.areas()[contact.from].cell.gate && !areas_.areas()[contact.to].cell.gate) {
            add(contact.is_cliff ? "cliff" : "opening", contact.at, step(contact.at, contact.toward), true, {});
        }
    }
    std::set<std::pair<Place, Place>> ways;
    for (const Link& link : links_) {
        ways.emplace(link.at, link.arrives);
    }
    for (const Link& link : links_) {
        const bool two_way = (link.kind == "stairs" || link.kind == "lift") && ways.contains({link.arrives, link.at});
        if (!two_way || link.at <= link.arrives) {
            add(link.kind, link.at, link.arrives, two_way, link.origin);
        }
    }
    return links;
}

List Meaning::lock_order(const prove::Proof& proof) const {
    List order;
    std::set<rules::GateId> passed;
    const auto pass = [&](rules::GateId gate) {
        if (gate && is_locked(rules_.gates[gate]) && passed.insert(gate).second) {
            order.push_back(ref_of(rules_.gates[gate].origin));
        }
    };
    for (const prove::Step& step : proof.walkthrough) {
        for (std::size_t index = 1; index < step.path.size(); ++index) {
            if (const std::optional<Direction> way = direction_between(step.path[index - 1], step.path[index])) {
                pass(rules_.gate_on_edge({step.at.floor, step.path[index - 1]}, *way));
            }
            pass(rules_.cell({step.at.floor, step.path[index]}).gate);
        }
        pass(step.gate);
    }
    return order;
}

void Meaning::describe(PrintedTable& document, const compile::Catalog& catalog, const prove::Proof& proof) const {
    document.add("start", spot(rules_.start));
    List goals;
    for (const rules::Goal& goal : rules_.goals) {
        goals.emplace_back(spot(goal.at));
    }
    document.add("goals", std::move(goals));
    describe_areas(document, catalog);
    document.add("doors", doors());
    document.add("links", links());
    document.add("wiring", wiring_of(dungeon_, catalog));
    document.add("lock_order", lock_order(proof));
    List steps;
    for (const prove::Step& step : proof.walkthrough) {
        Table table = spot(step.at);
        table.append("text", step.text);
        steps.emplace_back(std::move(table));
    }
    document.add("walkthrough", std::move(steps));
}

} // namespace lintel::formats::json

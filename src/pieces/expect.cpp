// The order in which a dungeon is meant to be played.
#include "base/phrases.hpp"
#include "pieces/pieces.hpp"

#include <fmt/format.h>

#include <map>
#include <string_view>
#include <vector>

namespace lintel::pieces {
namespace {

constexpr std::string_view every_win = "goal";

/// What `reach` can name. An id means a room if one has it, and otherwise an area, and otherwise a thing.
class Destinations {
public:
    struct Destination {
        std::vector<std::pair<int, int>> rooms; ///< by floor and number: each floor may have a room of that id
        std::optional<Place> area;
        const Placed* thing = nullptr; ///< or the one that carries it
    };

    explicit Destinations(const Overview& overview) : overview_(overview) {
        for (int floor = overview.first_floor(); floor <= overview.last_floor(); ++floor) {
            for (const compile::FloorPlan::Room& room : overview.plan(floor).rooms()) {
                if (room.content >= 0 && !overview.floor(floor).rooms[room.content].id.empty()) {
                    places_[overview.floor(floor).rooms[room.content].id].rooms.emplace_back(floor, room.number);
                }
            }
        }
        for (int number = 0; number < std::ssize(overview.areas()); ++number) {
            places_[overview.areas()[number]->thing->fields["id"].text()].area = rules::place_of({number});
        }
    }

    std::optional<Destination> find(std::string_view id) const {
        if (const auto found = places_.find(id); found != places_.end()) {
            return found->second;
        }
        const compile::Part* part = overview_.part(id);
        const Placed* thing = part != nullptr && part->holder != nullptr ? part->holder : overview_.labelled(id);
        return thing != nullptr ? std::optional(Destination{.thing = thing}) : std::nullopt;
    }

    std::vector<std::string_view> ids() const {
        std::vector<std::string_view> all{every_win};
        for (const auto& [id, destination] : places_) {
            all.push_back(id);
        }
        const std::vector<std::string_view> things = overview_.ids();
        all.insert(all.end(), things.begin(), things.end());
        return all;
    }

private:
    const Overview& overview_;
    std::map<std::string_view, Destination> places_;
};

void check_expect(const Thing& thing, Inspection& inspection) {
    const Value& reach = thing.fields["reach"];
    if (!inspection.is_sound(thing, "reach") || reach.text() == every_win) {
        return;
    }
    const auto& destinations = inspection.overview().memo<Destinations>();
    const std::optional<Destinations::Destination> found = destinations.find(reach.text());
    if (!found) {
        const std::string nearest = inspection.suggest(reach.text(), destinations.ids());
        inspection.report(
            {.code = "id.unknown",
             .message = fmt::format("No room, area or thing has the id \"{}\".", reach.text()),
             .advice = nearest.empty() ? "Give that id to a [[floor.room]] or a thing, or write \"goal\"." : nearest,
             .source = inspection.source_of(thing, reach.source)});
    } else if (found->thing != nullptr && found->thing->at.floor == 0 && found->thing->slot == 0) {
        inspection.invalid(thing, "reach", "The party is never at rest in a passage.",
                           "Name the area at one of its ends.");
    }
}

std::vector<Place> places_of(const Destinations::Destination& destination, const Overview& overview) {
    std::vector<Place> places;
    for (const auto& [floor, number] : destination.rooms) {
        const compile::FloorPlan& plan = overview.plan(floor);
        places.reserve(plan.rooms()[number - 1].squares);
        for (const Square square : squares_of(plan.rooms()[number - 1].bounds)) {
            if (plan.spot(square).room == number) {
                places.push_back({floor, square});
            }
        }
    }
    if (const Placed* thing = destination.thing; thing != nullptr && thing->terrain > 0) {
        const Grid<model::Tile>& tiles = overview.floor(thing->at.floor).tiles;
        for (const Square square : tiles.squares()) {
            if (tiles[square].terrain == thing->terrain) {
                places.push_back({thing->at.floor, square});
            }
        }
    } else if (thing != nullptr || destination.area) {
        places.push_back(thing != nullptr ? thing->at : *destination.area);
    }
    return places;
}

std::string label_of(const Destinations::Destination& destination, const std::string& id, const Overview& overview) {
    if (destination.thing == nullptr) {
        return fmt::format("the {} {}", destination.area ? "area" : "room", id);
    }
    const compile::Part* part = overview.part(id);
    const Thing& thing = part != nullptr && part->thing != nullptr ? *part->thing : *destination.thing->thing;
    const std::string& name = thing.fields["name"].text();
    return name.empty() ? fmt::format("the {} {}", in_words(thing.piece), id) : "the " + name;
}

void lower_expect(const Thing& thing, Lowering& lowering) {
    const std::string& reach = thing.fields["reach"].text();
    rules::Expectation expectation{.label = "the goal",
                                   .only_with = thing.fields["only_with"].text(),
                                   .needs = lowering.condition(thing.fields["only_with"]),
                                   .source = thing.source};
    if (reach != every_win) {
        const Overview& overview = lowering.overview();
        const Destinations::Destination destination = overview.memo<Destinations>().find(reach).value();
        expectation.site = reach;
        expectation.label = label_of(destination, reach, overview);
        if (const auto [site, is_new] = lowering.rules().sites.try_emplace(reach); is_new) {
            site->second = places_of(destination, overview);
        }
    }
    lowering.rules().expectations.push_back(std::move(expectation));
}

} // namespace

Piece expect() {
    return {.name = "expect",
            .summary = "The intended order. If some play gets to a place without what is meant to come first, the "
                       "verdict is `sequence_break`.",
            .layer = Layer::dungeon,
            .fields = {{"reach", Type::name, "The id of a room, an area or a thing; or `goal`, for every win.", true},
                       {"only_with", Type::condition, "What must be true whenever the party stands there.", true}},
            .check = check_expect,
            .lower = lower_expect};
}

} // namespace lintel::pieces

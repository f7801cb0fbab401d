#include "cards/drawing.hpp"
#include "cards/regions.hpp"
#include "compile/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>

namespace lintel::cards {
namespace {

/// What a square is to a party that has nothing and solves nothing.
enum class Footing : std::uint8_t {
    barred,
    taken, ///< it can be walked over, but something stands there or too near
    free
};

Grid<Footing> footings_of(const Drawing& drawing, std::optional<Square> prize) {
    const model::Floor& floor = drawing.floor;
    Grid<Footing> footings(drawing.width(), drawing.height());
    for (const Square square : footings.squares()) {
        footings[square] = floor.is_open(square) && floor.tiles[square].terrain == 0 ? Footing::free : Footing::barred;
    }
    const auto lower = [&](Square square, Footing footing) {
        if (footings.contains(square)) {
            footings[square] = std::min(footings[square], footing);
        }
    };
    for (const model::Thing& thing : floor.things) {
        const TraitSet traits = traits_of(thing);
        lower(thing.at, traits.has(Trait::walkable) ? Footing::taken : Footing::barred);
        for (const Place landing : compile::places_in(thing.fields["to"])) {
            lower(landing.square, Footing::taken);
        }
        for (const Direction side : all_directions) {
            // A corridor that ended beside a trap would give no warning of it.
            lower(step(thing.at, side), traits.has(Trait::trap) ? Footing::taken : Footing::free);
        }
    }
    for (const Drawing::Spot& spot : drawing.spots) {
        const bool is_scenery = spot.role == Role::liquid || spot.role == Role::block || spot.role == Role::ornament;
        lower(spot.at, is_scenery ? Footing::barred : Footing::taken);
    }
    if (prize) {
        lower(*prize, Footing::taken);
    }
    return footings;
}

/// Whether the open squares beside a new wall can all still be walked between.
bool stays_joined(Square wall, const Drawing& drawing, const Grid<Footing>& footings, Grid<std::uint8_t> seen) {
    std::vector<Square> beside;
    for (const Direction side : all_directions) {
        if (const Square next = step(wall, side); drawing.floor.is_open(next) && seen[next] == 0) {
            beside.push_back(next);
        }
    }
    const auto is_walkable = [&](Square square) { return footings[square] != Footing::barred; };
    if (beside.empty() || !std::all_of(beside.begin(), beside.end(), is_walkable)) {
        return false;
    }
    spread(beside.front(), seen, is_walkable);
    return std::all_of(beside.begin(), beside.end(), [&](Square square) { return seen[square] != 0; });
}

class WayFinder {
public:
    WayFinder(Drawing& drawing, const Marks& marks, const RoomCard& card, Diagnostics& diagnostics)
        : drawing_(drawing), marks_(marks), card_(card), diagnostics_(diagnostics),
          footings_(footings_of(drawing, marks.prize)) {}

    void run() {
        choose_region();
        if (check_exits()) {
            place_prize();
            describe_spots();
            std::ranges::copy_if(region_, std::back_inserter(drawing_.free), [&](Square square) {
                return footings_[square] == Footing::free && square != drawing_.prize;
            });
        }
    }

private:
    template <typename Items, typename Item>
    static bool holds(const Items& items, Item item) {
        return std::find(items.begin(), items.end(), item) != items.end();
    }

    std::vector<Drawing::Exit> exits_of(std::vector<Square> region) const {
        std::sort(region.begin(), region.end());
        std::vector<Drawing::Exit> exits;
        for (const Square square : region) {
            const bool may_enter =
                footings_[square] == Footing::free && (marks_.ways_in.empty() || holds(marks_.ways_in, square));
            for (const Direction side : all_directions) {
                if (may_enter && !footings_.contains(step(square, side)) &&
                    (card_.exits.empty() || holds(card_.exits, side))) {
                    exits.push_back({square, side});
                }
            }
        }
        return exits;
    }

    static bool opens_to(const std::vector<Drawing::Exit>& exits, Direction side) {
        return std::any_of(exits.begin(), exits.end(), [&](Drawing::Exit exit) { return exit.side == side; });
    }

    /// Of the stretches of plain floor, corridors lead to the one that meets most sides, and then most edge squares.
    void choose_region() {
        Grid<std::uint8_t> seen(footings_.width(), footings_.height());
        std::pair<std::ptrdiff_t, std::size_t> best;
        for (const Square square : footings_.squares()) {
            if (seen[square] != 0 || footings_[square] == Footing::barred) {
                continue;
            }
            std::vector<Square> region =
                spread(square, seen, [&](Square next) { return footings_[next] != Footing::barred; });
            std::vector<Drawing::Exit> exits = exits_of(region);
            const std::pair score(std::count_if(all_directions.begin(), all_directions.end(),
                                                [&](Direction side) { return opens_to(exits, side); }),
                                  exits.size());
            if (score > best) {
                best = score;
                region_ = std::move(region);
                drawing_.exits = std::move(exits);
            }
        }
    }

    bool check_exits() {
        const std::vector<Drawing::Exit>& exits = drawing_.exits;
        for (const Square way_in : marks_.ways_in) {
            if (std::none_of(exits.begin(), exits.end(), [&](Drawing::Exit exit) { return exit.at == way_in; })) {
                return fault("card.exits", drawing_.floor.source_of(way_in), "No corridor can end at this @.",
                             "Put it on the map's edge, beside no trap, on a side that `exits` allows, and join it to "
                             "every other @ "
                             "by plain floor.");
            }
        }
        for (const Direction side : card_.exits) {
            if (!opens_to(exits, side)) {
                return fault(
                    "card.exits", drawing_.source,
                    fmt::format("Plain floor does not lead to the {} edge from the other exits.", name_of(side)),
                    "A party with no tool or power must be able to walk from each exit to every other.");
            }
        }
        return !exits.empty() || fault("card.exits", drawing_.source, "No corridor can lead into this room.",
                                       "Leave a square of plain floor on the map's edge.");
    }

    void place_prize() {
        if (marks_.prize) {
            drawing_.prize = *marks_.prize;
            if (card_.kind == Kind::room && !holds(region_, drawing_.prize)) {
                fault("card.prize", drawing_.floor.source_of(drawing_.prize),
                      "Plain floor does not lead to this square from the room's exits.",
                      "The stairs may be put here. Move the !, or make this a puzzle card.");
            }
            return;
        }
        const Square centre = footings_.bounds().centre();
        const auto rank = [&](Square square) {
            return std::tuple(footings_[square] != Footing::free || holds(marks_.ways_in, square),
                              steps_between(square, centre), square);
        };
        drawing_.prize = *std::min_element(region_.begin(), region_.end(),
                                           [&](Square left, Square right) { return rank(left) < rank(right); });
        std::erase_if(drawing_.exits, [&](Drawing::Exit exit) { return exit.at == drawing_.prize; });
        if (card_.kind == Kind::puzzle || std::get<0>(rank(drawing_.prize)) || drawing_.exits.empty()) {
            fault("card.prize", drawing_.source, "This map has no square for its prize.", "Mark one with !.");
        }
    }

    void describe_spots() {
        Grid<std::uint8_t> liquid(footings_.width(), footings_.height());
        for (const Square square : liquid.squares()) {
            const model::Thing* terrain = drawing_.floor.terrain_at(square);
            liquid[square] = terrain != nullptr && traits_of(*terrain).has(Trait::liquid) ? 1 : 0;
        }
        for (const Drawing::Spot& spot : drawing_.spots) {
            liquid[spot.at] = spot.role == Role::liquid ? 1 : 0;
        }
        for (Drawing::Spot& spot : drawing_.spots) {
            const auto count_beside = [&](const auto& test) {
                return std::count_if(all_directions.begin(), all_directions.end(),
                                     [&](Direction side) { return test(step(spot.at, side)); });
            };
            spot.by_liquid = count_beside([&](Square next) { return liquid.get(next) != 0; }) > 0;
            spot.marooned = count_beside([&](Square next) { return footings_.get(next) != Footing::barred; }) == 0;
        }
    }

    bool fault(std::string code, SourcePosition source, std::string message, std::string advice) {
        diagnostics_.push_back(
            {.code = std::move(code), .message = std::move(message), .advice = std::move(advice), .source = source});
        return false;
    }

    Drawing& drawing_;
    const Marks& marks_;
    const RoomCard& card_;
    Diagnostics& diagnostics_;
    Grid<Footing> footings_;
    std::vector<Square> region_;
};

} // namespace

std::vector<Square> maze_walls(const Drawing& drawing, Random& random) {
    std::vector<Square> undecided;
    for (const Drawing::Spot& spot : drawing.spots) {
        if (spot.role == Role::maze) {
            undecided.push_back(spot.at);
        }
    }
    if (undecided.empty()) {
        return {};
    }
    random.shuffle(undecided);
    const Grid<Footing> footings = footings_of(drawing, drawing.prize);
    Grid<std::uint8_t> walled(drawing.width(), drawing.height());
    std::vector<Square> walls;
    for (const Square square : undecided) {
        walled[square] = 1;
        if (stays_joined(square, drawing, footings, walled)) {
            walls.push_back(square);
        } else {
            walled[square] = 0;
        }
    }
    return walls;
}

void find_ways(Drawing& drawing, const Marks& marks, const RoomCard& card, Diagnostics& diagnostics) {
    WayFinder(drawing, marks, card, diagnostics).run();
}

} // namespace lintel::cards

#include "backend/upkeep.hpp"

#include "compile/compile.hpp"
#include "compile/floor_plan.hpp"
#include "document/comparing.hpp"
#include "document/text.hpp"
#include "kit/catalog.hpp"
#include "sheet/editing/shift.hpp"
#include "sheet/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace lintel::backend {
namespace {

using compile::FloorPlan;

Square shifted(Square square, Square shift) {
    return {square.x + shift.x, square.y + shift.y};
}

/// The square nearest to `anchor` in the largest room that is left of an old one and has no notes of its own.
std::optional<Square> new_anchor(const FloorPlan& old_plan, const FloorPlan::Room& old_room, const FloorPlan& plan,
                                 Square shift, Square anchor) {
    std::optional<Square> best;
    std::pair<int, int> best_rank;
    for (const Square old_square : squares_of(old_room.bounds)) {
        const Square square = shifted(old_square, shift);
        const FloorPlan::Room* room = plan.room_at(square);
        if (old_plan.room_at(old_square) != &old_room || room == nullptr || room->content >= 0) {
            continue;
        }
        const std::pair rank(-room->squares, std::abs(square.x - anchor.x) + std::abs(square.y - anchor.y));
        if (!best || rank < best_rank) {
            best = square;
            best_rank = rank;
        }
    }
    return best;
}

void keep_rooms(const model::Floor& before, model::Floor& after, Square shift, Upkeep& upkeep) {
    if (after.rooms.empty()) {
        return;
    }
    const FloorPlan plan(after, kit::catalog());
    const auto is_adrift = [&](const model::RoomContent& room) { return room.at && plan.room_at(*room.at) == nullptr; };
    if (std::ranges::none_of(after.rooms, is_adrift)) {
        return;
    }
    const FloorPlan old_plan(before, kit::catalog());
    const document::Alignment olds = document::align(sheet::tables_of(before.rooms), sheet::tables_of(after.rooms));
    for (std::size_t index = after.rooms.size(); index-- > 0;) {
        model::RoomContent& room = after.rooms[index];
        if (!is_adrift(room) || !olds[index] || !before.rooms[*olds[index]].at) {
            continue;
        }
        const Square old_at = *before.rooms[*olds[index]].at;
        const FloorPlan::Room* old_room = old_plan.room_at(old_at);
        if (const auto anchor =
                old_room != nullptr ? new_anchor(old_plan, *old_room, plan, shift, *room.at) : std::nullopt) {
            room.at = anchor;
            upkeep.changed = true;
        } else if (before.is_open(old_at) && !after.is_open(*room.at)) {
            upkeep.notes.push_back(fmt::format("The room {}is gone, and its details with it. Undo brings them back.",
                                               room.name.empty() ? "" : document::quoted(room.name) + " "));
            upkeep.changed = true;
            after.rooms.erase(after.rooms.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

/// Of the kind that pair up by a link or by their order.
bool are_stairs(const model::Thing& thing) {
    const compile::Piece* piece = kit::catalog().find(thing.piece);
    return piece != nullptr && piece->traits.has(Trait::stairs);
}

/// Where the stairs on each square lead.
std::map<Place, Place> stairways_of(const model::Dungeon& dungeon) {
    std::map<Place, Place> ends;
    for (const scene::Floor& floor : compile::stage(dungeon, kit::catalog()).floors) {
        for (const scene::Sprite& sprite : floor.sprites) {
            if (sprite.look.traits.has(Trait::stairs) && sprite.look.leads_to) {
                ends[{floor.number, sprite.at}] = *sprite.look.leads_to;
            }
        }
    }
    return ends;
}

class StairKeeper {
public:
    explicit StairKeeper(model::Dungeon& after) : after_(after) {}

    /// Finds what became of each old flight of a floor: it stayed, or it is the one that was moved.
    void follow(int number, const model::Floor& before, Square shift) {
        std::vector<model::Thing*> arrivals;
        for (model::Thing& thing : after_.floor(number).things) {
            if (are_stairs(thing)) {
                arrivals.push_back(&thing);
                links_.insert(thing.fields["link"].text());
            }
        }
        const auto take = [&](const model::Thing& old, bool anywhere) {
            const auto found = std::ranges::find_if(arrivals, [&](const model::Thing* thing) {
                return thing->piece == old.piece && thing->fields == old.fields &&
                       (anywhere || thing->at == shifted(old.at, shift));
            });
            if (found == arrivals.end()) {
                return false;
            }
            flights_[{number, old.at}] = *found;
            arrivals.erase(found);
            return true;
        };
        std::vector<const model::Thing*> departures;
        for (const model::Thing& old : before.things) {
            if (are_stairs(old) && !take(old, false)) {
                departures.push_back(&old);
            }
        }
        is_disturbed_ = is_disturbed_ || !departures.empty() || !arrivals.empty();
        if (departures.size() == 1) {
            take(*departures.front(), true);
        }
    }

    /// Gives a link to each old pair that no longer meets.
    void rejoin(const model::Dungeon& before, Upkeep& upkeep) {
        const std::map<Place, Place> old_ends = is_disturbed_ ? stairways_of(before) : std::map<Place, Place>{};
        bool has_linked = false;
        while (link_one_parted_pair(old_ends)) {
            has_linked = true;
        }
        if (has_linked) {
            upkeep.changed = true;
            upkeep.notes.emplace_back("Some stairs were given a link, so that they still lead where they did.");
        }
    }

private:
    /// One at a time, since a link takes its pair out of the order, which may mend the others.
    bool link_one_parted_pair(const std::map<Place, Place>& old_ends) {
        const std::map<Place, Place> ends = old_ends.empty() ? old_ends : stairways_of(after_);
        for (const auto& [from, to] : old_ends) {
            if (!flights_.contains(from) || !flights_.contains(to) || flights_[from]->fields.contains("link")) {
                continue;
            }
            const auto end = ends.find({from.floor, flights_[from]->at});
            if (end == ends.end() || end->second != Place{to.floor, flights_[to]->at}) {
                const std::string link = fresh_link();
                flights_[from]->fields.set("link", link);
                flights_[to]->fields.set("link", link);
                return true;
            }
        }
        return false;
    }

    std::string fresh_link() {
        for (int number = 1;; ++number) {
            if (std::string link = fmt::format("stairs_{}", number); links_.insert(link).second) {
                return link;
            }
        }
    }

    model::Dungeon& after_;
    std::map<Place, model::Thing*> flights_; ///< by where each was
    std::set<std::string> links_;
    bool is_disturbed_ = false;
};

} // namespace

Upkeep keep_ties(const model::Dungeon& before, model::Dungeon& after) {
    Upkeep upkeep;
    if (before.floor_count() != after.floor_count()) {
        return upkeep;
    }
    StairKeeper stairs(after);
    for (int number = 1; number <= after.floor_count(); ++number) {
        const Square shift = sheet::shift_between(before.floor(number), after.floor(number));
        keep_rooms(before.floor(number), after.floor(number), shift, upkeep);
        stairs.follow(number, before.floor(number), shift);
    }
    stairs.rejoin(before, upkeep);
    return upkeep;
}

} // namespace lintel::backend

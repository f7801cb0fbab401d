#include "generate/story/discovery.hpp"

#include "compile/language.hpp"

#include <algorithm>
#include <utility>

namespace lintel::generate {
namespace {

using compile::Placed;

class Discoverer {
public:
    /// `found` tells which of the overview's things the party has come to, on this floor or above.
    Discoverer(const compile::Overview& overview, int floor, std::vector<bool>& found)
        : overview_(overview), plan_(overview.plan(floor)), floor_(floor), found_(found),
          seen_(plan_.spots().width(), plan_.spots().height()), is_numbered_(plan_.rooms().size() + 1) {
        std::ranges::transform(plan_.spots().cells(), seen_.cells().begin(),
                               [](const auto& spot) { return spot.open ? 0 : 1; });
    }

    std::vector<int> explore(Square way_in) && {
        for (waiting_.push_back(way_in); !waiting_.empty() || open_a_door();) {
            const Square next = waiting_.back();
            waiting_.pop_back();
            sweep_from(next);
        }
        for (const compile::FloorPlan::Room& room : plan_.rooms()) {
            number(room.number);
        }
        return std::move(order_);
    }

private:
    struct Barred {
        const Placed* door; ///< null for terrain
        Square at;
        Direction from;
    };

    void number(int room) {
        if (room != 0 && std::exchange(is_numbered_[room], 1) == 0) {
            order_.push_back(room);
        }
    }

    /// Goes over one room and the passages out of it. The nearest of the rooms that it comes to will be the next.
    void sweep_from(Square first) {
        if (std::exchange(seen_[first], 1) != 0) {
            return;
        }
        const int room = plan_.spot(first).room;
        number(room);
        const auto known = std::ssize(waiting_);
        reached_.assign(1, first);
        for (std::size_t index = 0; index < reached_.size(); ++index) {
            const Square here = reached_[index];
            if (const Placed* thing = overview_.thing_at({floor_, here})) {
                found_[index_of(*thing)] = true;
            }
            const std::uint8_t walls = plan_.spots()[here].walls;
            for (const Direction side : all_directions) {
                const Square next = step(here, side);
                if (seen_.get(next, 1) != 0 || (walls & rules::side_bit(side)) != 0) {
                    continue;
                }
                const compile::FloorPlan::Spot beyond = plan_.spots()[next];
                const Placed* door = beyond.doorway ? overview_.thing_at({floor_, next}) : nullptr;
                const bool is_obstacle = beyond.room == 0 && overview_.floor(floor_).tiles[next].terrain != 0;
                if ((door != nullptr && !door->is(Trait::walkable)) || is_obstacle) {
                    barred_.push_back({door, next, opposite(side)});
                } else if (beyond.room != 0 && beyond.room != room) {
                    waiting_.push_back(next);
                } else {
                    seen_[next] = 1;
                    reached_.push_back(next);
                }
            }
        }
        std::reverse(waiting_.begin() + known, waiting_.end());
    }

    std::size_t index_of(const Placed& thing) const { return &thing - overview_.things().data(); }

    bool can_open(const Barred& barred) const {
        if (barred.door == nullptr) {
            return false;
        }
        using Type = compile::Field::Type;
        for (const Entry& entry : barred.door->thing->fields) {
            const Type type = barred.door->piece->field(entry.key)->type;
            const auto is_had = [&](std::string_view id) {
                const compile::Part* part = overview_.part(id);
                return part == nullptr || part->brought || found_[index_of(*part->holder)];
            };
            if ((type == Type::part || type == Type::parts) &&
                !std::ranges::all_of(compile::as_list(entry.value), is_had, &Value::text)) {
                return false;
            }
            if (type == Type::condition && !std::ranges::all_of(compile::names_in(entry.value.text()), is_had)) {
                return false;
            }
        }
        return direction_named(barred.door->thing->fields["opens_from"].text()).value_or(barred.from) == barred.from;
    }

    /// The last one met that can be opened, or else the last obstacle, or else one whose key lies on another floor.
    bool open_a_door() {
        constexpr std::ptrdiff_t most_tried = 200;
        if (barred_.empty()) {
            return false;
        }
        const auto end = barred_.rbegin() + std::min(most_tried, std::ssize(barred_));
        auto chosen = std::find_if(barred_.rbegin(), end, [&](const Barred& each) { return can_open(each); });
        if (chosen == end) {
            chosen = std::find_if(barred_.rbegin(), end, [](const Barred& each) { return each.door == nullptr; });
        }
        chosen = chosen != end ? chosen : barred_.rbegin();
        waiting_.push_back(chosen->at);
        barred_.erase(std::next(chosen).base());
        return true;
    }

    const compile::Overview& overview_;
    const compile::FloorPlan& plan_;
    int floor_;
    std::vector<bool>& found_;
    Grid<std::uint8_t> seen_; ///< rock counts as seen
    std::vector<std::uint8_t> is_numbered_;
    std::vector<Square> waiting_;
    std::vector<Square> reached_;
    std::vector<Barred> barred_;
    std::vector<int> order_;
};

} // namespace

std::vector<std::vector<int>> order_of_discovery(const compile::Overview& overview) {
    std::vector<std::optional<Square>> ways_in(overview.last_floor() + 1);
    for (const Placed& placed : overview.things()) {
        if (placed.is(Trait::start) || (placed.is(Trait::arrival) && !ways_in[placed.at.floor])) {
            ways_in[placed.at.floor] = placed.at.square;
        }
    }
    std::vector<bool> found(overview.things().size());
    std::vector<std::vector<int>> orders;
    for (int floor = 1; floor <= overview.last_floor(); ++floor) {
        orders.push_back(Discoverer(overview, floor, found).explore(ways_in[floor].value_or(Square{})));
    }
    return orders;
}

} // namespace lintel::generate

#include "generate/graph/routing.hpp"

#include "base/grid.hpp"
#include "generate/span.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <queue>

namespace lintel::generate {
namespace {

constexpr int cost_of_a_stride = 10; ///< of two squares
constexpr int cost_of_a_bend = 6;
constexpr int cost_of_a_side_door = 14;
constexpr int cost_of_passing_a_door = 12; ///< that another corridor may yet need
constexpr int cost_of_blocking_a_porch = 2700;

/// A* over the squares on which a corridor may turn.
class Router {
public:
    Router(const Network& network, const std::vector<Place>& middles, const RoomGrid& lattice, Size size, int floors)
        : middles_(middles), lattice_(lattice), cost_of_stairs_(lattice.longest_detour / 2 * cost_of_a_stride),
          interior_{1, 1, size.width - 2, size.height - 2},
          knots_(floors, Grid<Knot>(size.width / 2 + 1, size.height / 2 + 1)), unrouted_(network.nodes) {
        for (int node = 0; node < network.nodes; ++node) {
            const Square middle = middles[node].square;
            const Size reach = lattice.reach;
            for (int y = -reach.height; y <= reach.height; y += 2) {
                for (int x = -reach.width; x <= reach.width; x += 2) {
                    knot({middles[node].floor, {middle.x + x, middle.y + y}}).is_taken = true;
                }
            }
            const std::vector<Port> ports = ports_of(node);
            for (const Port& port : ports) {
                knot(port.at).door_of = node;
                const Place outside = stride(port.at, port.outward);
                const Place below{outside.floor + 1, outside.square};
                for (const Place at : {port.at, outside, below, stride(below, port.outward)}) {
                    if (lattice.has_porches && is_free(at)) {
                        knot(at).porch = {node, port.outward};
                    }
                }
            }
        }
        for (const Network::Corridor& corridor : network.corridors) {
            ++unrouted_[corridor.from];
            ++unrouted_[corridor.to];
        }
    }

    /// Empty if there is no way, or the work runs out.
    std::vector<Place> route(const Network::Corridor& corridor, std::int64_t& work) {
        ++search_;
        --unrouted_[corridor.from];
        --unrouted_[corridor.to];
        corridor_ = &corridor;
        target_ = middles_[corridor.to];
        frontier_ = {};
        const std::vector<Port> starts = ports_of(corridor.from);
        const std::vector<Port> ends = ports_of(corridor.to);
        for (const Port& port : starts) {
            reach(port.at, port.cost, {0, {}}, port.outward);
        }
        const Port* best = nullptr;
        int least_cost = 0;
        while (!frontier_.empty() && --work > 0) {
            const auto [estimate, at] = frontier_.top();
            frontier_.pop();
            if (best != nullptr && estimate >= least_cost) {
                break;
            }
            const Knot here = knot(at);
            const auto end = std::ranges::find(ends, at, &Port::at);
            if (end != ends.end()) {
                const int cost = here.cost + end->cost + (here.heading == opposite(end->outward) ? 0 : cost_of_a_bend);
                best = best == nullptr || cost < least_cost ? &*end : best;
                least_cost = best == &*end ? cost : least_cost;
            }
            if (estimate == here.cost + estimate_from(at)) {
                go_on_from(at, here);
            }
        }
        return best != nullptr && work > 0 ? take_way_to(*best, starts) : std::vector<Place>{};
    }

private:
    struct Port {
        Place at;
        Direction outward{};
        int cost = 0;
    };

    /// The way straight out of a door and down a flight of stairs. A door whose porch is clear is never walled in.
    struct Porch {
        int node = -1;
        Direction outward{};
    };

    struct Knot {
        bool is_taken = false;
        int door_of = -1;
        Porch porch;
        int search = 0; ///< the last one that came here, to which the rest belongs
        int cost = 0;
        Place before;
        Direction heading{};
    };

    Knot& knot(Place place) { return knots_[place.floor - 1][{place.square.x / 2, place.square.y / 2}]; }
    bool is_free(Place place) {
        return place.floor >= 1 && place.floor <= std::ssize(knots_) && interior_.contains(place.square) &&
               !knot(place).is_taken;
    }
    static Place stride(Place from, Direction heading) { return {from.floor, step(from.square, heading, 2)}; }

    std::vector<Port> ports_of(int node) {
        std::vector<Port> ports;
        for (const Direction side : all_directions) {
            const bool is_wall_across = axis_along(side) == Axis::x;
            const Square ahead =
                step(middles_[node].square, side, (is_wall_across ? lattice_.reach.height : lattice_.reach.width) + 2);
            const bool has_room =
                lattice_.has_side_doors && (is_wall_across ? lattice_.plot.width : lattice_.plot.height) >= 7;
            for (int aside = has_room ? -2 : 0; aside <= (has_room ? 2 : 0); aside += 2) {
                if (const Place at{middles_[node].floor, step(ahead, clockwise(side), aside)}; is_free(at)) {
                    ports.push_back({at, side, aside == 0 ? 0 : cost_of_a_side_door});
                }
            }
        }
        return ports;
    }

    int estimate_from(Place at) const {
        const int strides =
            (steps_between(at.square, target_.square) - std::max(lattice_.reach.width, lattice_.reach.height)) / 2;
        return cost_of_a_stride * std::max(0, strides - 2) + cost_of_stairs_ * std::abs(at.floor - target_.floor);
    }

    bool blocks(Porch porch, Direction heading) const {
        return porch.node >= 0 && unrouted_[porch.node] > 0 &&
               !(porch.node == corridor_->from && heading == porch.outward) &&
               !(porch.node == corridor_->to && heading == opposite(porch.outward));
    }

    void reach(Place at, int cost, Place before, Direction heading) {
        if (!is_free(at)) {
            return;
        }
        Knot& reached = knot(at);
        cost += reached.door_of >= 0 && unrouted_[reached.door_of] > 0 ? cost_of_passing_a_door : 0;
        cost += blocks(reached.porch, heading) ? cost_of_blocking_a_porch : 0;
        if (reached.search != search_ || cost < reached.cost) {
            reached = {false, reached.door_of, reached.porch, search_, cost, before, heading};
            frontier_.emplace(cost + estimate_from(at), at);
        }
    }

    /// Stairs take one stride to them and one from them, in a straight line, so they end a corridor on each floor.
    void go_on_from(Place at, const Knot& here) {
        for (const Direction heading : all_directions) {
            const Place next = stride(at, heading);
            if (heading == opposite(here.heading) || !is_free(next)) {
                continue;
            }
            const int cost = here.cost + cost_of_a_stride + (heading == here.heading ? 0 : cost_of_a_bend);
            reach(next, cost, at, heading);
            for (const int floor : {at.floor - 1, at.floor + 1}) {
                if (is_free({floor, next.square})) {
                    reach(stride({floor, next.square}, heading), cost + cost_of_stairs_ + cost_of_a_stride, at,
                          heading);
                }
            }
        }
    }

    std::vector<Place> take_way_to(const Port& end, const std::vector<Port>& starts) {
        std::vector<Place> way{step(end.at, opposite(end.outward))};
        bool crosses_itself = false;
        const auto take = [&](Place at) {
            crosses_itself = std::exchange(knot(at).is_taken, true) || crosses_itself;
            way.push_back(at);
        };
        Place at = end.at;
        for (take(at); knot(at).before.floor != 0; take(at)) {
            const Place before = knot(at).before;
            const Direction heading = knot(at).heading;
            if (before.floor != at.floor) {
                way.push_back(step(at, opposite(heading)));
                take(stride(at, opposite(heading)));
                take(stride(before, heading));
            }
            way.push_back(step(before, heading));
            at = before;
        }
        way.push_back(step(at, opposite(std::ranges::find(starts, at, &Port::at)->outward)));
        std::ranges::reverse(way);
        return crosses_itself ? std::vector<Place>{} : way;
    }

    const std::vector<Place>& middles_;
    const RoomGrid& lattice_;
    int cost_of_stairs_;
    Rect interior_;
    std::vector<Grid<Knot>> knots_;
    std::vector<int> unrouted_; ///< for each node, how many of its corridors are
    std::priority_queue<std::pair<int, Place>, std::vector<std::pair<int, Place>>, std::greater<>> frontier_;
    const Network::Corridor* corridor_ = nullptr;
    Place target_;
    int search_ = 0;
};

} // namespace

Routes route_corridors(const Network& network, const std::vector<Place>& middles, const RoomGrid& lattice, Size size,
                       int floors, std::int64_t& work) {
    std::vector<int> order(network.corridors.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) {
        const Place from = middles[network.corridors[index].from];
        const Place to = middles[network.corridors[index].to];
        return std::pair(std::abs(from.floor - to.floor), steps_between(from.square, to.square));
    });
    work -= std::int64_t{floors} * size.width * size.height / 16;
    Router router(network, middles, lattice, size, floors);
    Routes routes{.ways = std::vector<std::vector<Place>>(order.size()),
                  .floors = std::ranges::max(middles, {}, &Place::floor).floor,
                  .unrouted = static_cast<int>(order.size())};
    for (const int index : order) {
        const std::vector<Place>& way = routes.ways[index] = router.route(network.corridors[index], work);
        if (way.empty()) {
            routes.blocked = index;
            break;
        }
        --routes.unrouted;
        for (std::size_t at = 1; at < way.size(); ++at) {
            routes.stairs += way[at].floor != way[at - 1].floor ? 1 : 0;
            routes.floors = std::max(routes.floors, way[at].floor);
        }
    }
    return routes;
}

} // namespace lintel::generate

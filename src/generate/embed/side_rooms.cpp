#include "generate/embed/embedding.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {

/// A junction is one straight corridor that others branch from, so only one link may run along it.
bool Embedding::can_be_junction(RoomId plot, const Neighbour* with) const {
    if (is_own_room(plot) || nodes_[plot].links < 2 || std::ranges::count(sketch().kept, plot) > 0) {
        return false;
    }
    std::array<int, 2> links{};
    for (const Neighbour& next : floor_.neighbours(plot)) {
        if (join_at_[next.border] >= 0 || (with != nullptr && with->border == next.border)) {
            ++links.at(static_cast<std::size_t>(axis_along(sketch().borders[next.border].toward)));
        }
    }
    return std::min(links[0], links[1]) <= 1;
}

bool Embedding::suits_junction(RoomId plot) const {
    return !nodes_[plot].is_junction && can_be_junction(plot) &&
           std::ranges::none_of(floor_.neighbours(plot), [&](const Neighbour& next) {
               return nodes_[next.plot].is_junction || is_cavern(next.plot);
           });
}

/// Small plots make short corridors, so they go first. Returns how many it made.
int Embedding::make_junctions(int wanted_rooms, Random& random) {
    std::vector<RoomId> by_size = taken_;
    random.shuffle(by_size);
    std::ranges::stable_sort(by_size, {},
                             [&](RoomId id) { return sketch().plots[id].plot.width + sketch().plots[id].plot.height; });
    int junctions = 0;
    for (const bool is_forced : {false, true}) {
        for (const RoomId plot : by_size) {
            if (is_forced ? std::ssize(taken_) - junctions > wanted_rooms && !nodes_[plot].is_junction &&
                                can_be_junction(plot)
                          : 2 * junctions < sketch().junctions && suits_junction(plot)) {
                nodes_[plot].is_junction = true;
                ++junctions;
            }
        }
    }
    return junctions;
}

void Embedding::fill(bool only_areas, Random& random) {
    keep_the_layouts_rooms();
    const int wanted = only_areas ? 0 : sketch().rooms;
    int junctions = make_junctions(wanted, random);

    // Side rooms hang on ordinary rooms if they can, and on a boss's only where the layout leaves no choice.
    std::array<std::vector<std::pair<RoomId, Neighbour>>, 3> frontiers;
    const auto look_round = [&](RoomId host) {
        const bool is_guarded = is_own_room(host) && outline_.areas[nodes_[host].area].stands_alone();
        for (const Neighbour& next : floor_.neighbours(host)) {
            if (is_free(next.plot)) {
                frontiers.at(is_guarded                                     ? 2
                             : next.is_tight || !may_be_ordinary_host(host) ? 1
                                                                            : 0)
                    .emplace_back(host, next);
            }
        }
    };
    std::ranges::for_each(taken_, look_round);
    while (std::ssize(taken_) - junctions < wanted) {
        auto* const frontier = std::ranges::find_if(frontiers, [](const auto& steps) { return !steps.empty(); });
        if (frontier == frontiers.end()) {
            return;
        }
        // Going on from the newest room makes a long way; starting afresh from any makes the branches.
        if (random.chance(1, 2)) {
            std::swap((*frontier)[random.below(static_cast<int>(frontier->size()))], frontier->back());
        }
        const auto [host, next] = frontier->back();
        frontier->pop_back();
        if (!is_free(next.plot) || (nodes_[host].is_junction && !can_be_junction(host, &next))) {
            continue;
        }
        take(next.plot, nodes_[host].area);
        open(next.border, host);
        look_round(next.plot);
        if (junctions < sketch().junctions && 2 * frontiers[0].size() > 3 && suits_junction(host) &&
            random.chance(1, 2)) {
            nodes_[host].is_junction = true;
            ++junctions;
        }
    }
}

} // namespace lintel::generate

#include "generate/embed/embedding.hpp"
#include "generate/embed/loops.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace lintel::generate {
namespace {

std::optional<model::Thing> barrier_for(const cards::Graph::Passage& passage, Direction forward) {
    if (passage.is_free()) {
        return std::nullopt;
    }
    return facing(passage.is_one_way()              ? ledge()
                  : passage.fields.contains("when") ? gate_for(passage)
                                                    : door_for(passage),
                  forward);
}

/// A link that is no zone's way in is a second way to both its ends.
void forget_what_is_bypassed(FloorPlan& floor, const Link& link, const cards::Graph::Passage& passage) {
    const ZoneId from = floor.rooms[link.outer].zone;
    const ZoneId to = floor.rooms[link.inner].zone;
    const bool bypasses_to = passage.leads_from(passage.from) && !lies_behind(floor, from, to);
    const bool bypasses_from = passage.leads_from(passage.to) && !lies_behind(floor, to, from);
    floor.zones[to].parent = bypasses_to ? ZoneId{} : floor.zones[to].parent;
    floor.zones[from].parent = bypasses_from ? ZoneId{} : floor.zones[from].parent;
}

} // namespace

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

/// No shortcut may lead back past such a barrier, or the party could leave it open and need never work its switch
/// again.
bool Embedding::shuts_again(const Join& join) const {
    const Outline::Passage* passage = join.passage >= 0 ? &outline_.passages[join.passage] : nullptr;
    return passage != nullptr && passage->card >= 0 && outline_.cards[passage->card]->changes_back &&
           !outline_.cards[passage->card]->sheet.state.empty() && outline_.drawn(*passage)->fields.contains("when");
}

void Embedding::fill(bool only_areas, Random& random) {
    keep_the_layouts_rooms();
    const int wanted = only_areas ? 0 : sketch().rooms;
    int rooms = static_cast<int>(taken_.size());
    int junctions = 0;
    const auto make_junction = [&](RoomId plot) {
        nodes_[plot].is_junction = true;
        --rooms;
        ++junctions;
    };
    // Small plots make short corridors.
    std::vector<RoomId> by_size = taken_;
    random.shuffle(by_size);
    std::ranges::stable_sort(by_size, {},
                             [&](RoomId id) { return sketch().plots[id].plot.width + sketch().plots[id].plot.height; });
    for (const bool is_forced : {false, true}) {
        for (const RoomId plot : by_size) {
            if (is_forced ? rooms > wanted && !nodes_[plot].is_junction && can_be_junction(plot)
                          : 2 * junctions < sketch().junctions && suits_junction(plot)) {
                make_junction(plot);
            }
        }
    }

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
    while (rooms < wanted) {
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
        ++rooms;
        look_round(next.plot);
        if (junctions < sketch().junctions && 2 * frontiers[0].size() > 3 && suits_junction(host) &&
            random.chance(1, 2)) {
            make_junction(host);
        }
    }
}

std::vector<Link> Embedding::write(Mission& mission, FloorPlan& floor) const {
    Pool<Room, RoomId> renamed(nodes_.size());
    std::vector<std::uint8_t> is_written(joins_.size());
    floor.rooms.reserve(static_cast<int>(taken_.size()));
    floor.links.reserve(static_cast<int>(joins_.size()) * 3 / 2);
    const auto add_link = [&](int border, RoomId outer, Link::Kind kind) {
        const Join& join = joins_[join_at_[border]];
        Link link = sketch().borders[border];
        const Direction forward = link.side_of(join.from);
        link = {kind,       renamed[outer], renamed[link.other(outer)], link.side_of(outer), link.wall,
                link.first, link.last};
        link.passage = join.passage;
        link.door = join.passage >= 0 ? barrier_for(mission.graph.passages[join.passage], forward) : std::nullopt;
        const LinkId id = floor.links.add(std::move(link));
        floor.rooms[floor.links[id].outer].links.push_back(id);
        floor.rooms[floor.links[id].inner].links.push_back(id);
        is_written[join_at_[border]] = 1;
        return id;
    };

    // Each zone is walked to its end before the next is entered.
    struct Step {
        RoomId from;
        Neighbour to;
        bool starts_zone = true;
    };
    std::deque<Step> within_zone;
    std::deque<Step> through_locks{{{}, {0, sketch().entrance}}};
    while (!within_zone.empty() || !through_locks.empty()) {
        std::deque<Step>& steps = within_zone.empty() ? through_locks : within_zone;
        const Step step = steps.front();
        steps.pop_front();
        const RoomId plot = step.to.plot;
        if (renamed[plot]) {
            continue;
        }
        const int number = nodes_[plot].area;
        const Outline::Area& area = outline_.areas[number];
        const RoomId id = renamed[plot] = floor.rooms.add(sketch().plots[plot]);
        Room& room = floor.rooms[id];
        const ZoneId before = step.from ? floor.rooms[renamed[step.from]].zone : ZoneId{};
        const bool hides_parent = step.from && shuts_again(joins_[join_at_[step.to.border]]);
        room.area = number;
        room.is_side_room = area.plot != plot;
        room.zone = step.starts_zone ? floor.zones.add({hides_parent ? ZoneId{} : before, area.after_tool}) : before;
        room.way_in = step.from ? add_link(step.to.border, step.from, Link::Kind::tree) : LinkId{};
        room.use = is_cavern(plot)            ? Use::cavern
                   : nodes_[plot].is_junction ? Use::junction
                   : area.plot == plot        ? area.use
                                              : Use::plain;
        floor.cavern = is_cavern(plot) ? id : floor.cavern;
        if (area.plot == plot) {
            mission.spots[number] = {number_, id};
        }
        for (const Neighbour& next : floor_.neighbours(plot)) {
            if (join_at_[next.border] < 0 || renamed[next.plot]) {
                continue;
            }
            const Join& join = joins_[join_at_[next.border]];
            if (join.passage < 0) {
                within_zone.push_back({plot, next, false});
            } else if (const cards::Graph::Passage& passage = mission.graph.passages[join.passage];
                       passage.leads_from(number)) {
                const bool is_open =
                    passage.is_free() && !area.stands_alone() && !outline_.areas[passage.other(number)].stands_alone();
                (is_open ? within_zone : through_locks).push_back({plot, next, !is_open});
            }
        }
    }
    for (std::size_t index = 0; index < joins_.size(); ++index) {
        if (const Join& join = joins_[index]; is_written[index] == 0) {
            const LinkId id = add_link(join.border, join.from, Link::Kind::loop);
            if (join.passage >= 0) {
                forget_what_is_bypassed(floor, floor.links[id], mission.graph.passages[join.passage]);
            }
        }
    }
    floor.entrance = renamed[sketch().entrance];
    floor.exit = renamed[floor_.exit];
    if (floor_.stairs_up) {
        floor.rooms[floor.entrance].stairs = {.piece = "stairs_up", .at = *floor_.stairs_up};
    }
    if (floor_.stairs_down) {
        floor.rooms[floor.exit].stairs = {.piece = "stairs_down", .at = *floor_.stairs_down};
    }
    return unused_borders(renamed);
}

std::vector<Link> Embedding::unused_borders(const Pool<Room, RoomId>& renamed) const {
    std::vector<Link> unused;
    for (const RoomId plot : taken_) {
        for (const Neighbour& next : floor_.neighbours(plot)) {
            const Link& border = sketch().borders[next.border];
            if (border.outer == plot && !is_free(next.plot) && join_at_[next.border] < 0 && !next.is_tight) {
                unused.push_back(border);
                unused.back().outer = renamed[border.outer];
                unused.back().inner = renamed[border.inner];
            }
        }
    }
    return unused;
}

} // namespace lintel::generate

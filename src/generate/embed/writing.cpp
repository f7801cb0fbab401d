#include "generate/embed/embedding.hpp"
#include "generate/embed/loops.hpp"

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

/// A join with no passage lies within one area.
bool leads_from(int passage, int area, const Mission& mission) {
    return passage < 0 || mission.graph.passages[passage].leads_from(area);
}

} // namespace

/// No shortcut may lead back past such a barrier, or the party could leave it open and need never work its switch
/// again.
bool Embedding::shuts_again(const Join& join) const {
    const Outline::Passage* passage = join.passage >= 0 ? &outline_.passages[join.passage] : nullptr;
    return passage != nullptr && passage->card >= 0 && outline_.cards[passage->card]->changes_back &&
           !outline_.cards[passage->card]->sheet.state.empty() && outline_.drawn(*passage)->fields.contains("when");
}

Use Embedding::use_of(RoomId plot) const {
    if (is_cavern(plot) || nodes_[plot].is_junction) {
        return is_cavern(plot) ? Use::cavern : Use::junction;
    }
    return is_own_room(plot) ? outline_.areas[nodes_[plot].area].use : Use::plain;
}

bool Embedding::stays_in_zone(const Join& join, const Mission& mission) const {
    if (join.passage < 0) {
        return true;
    }
    const cards::Graph::Passage& passage = mission.graph.passages[join.passage];
    return passage.is_free() && !outline_.areas[passage.from].stands_alone() &&
           !outline_.areas[passage.to].stands_alone();
}

LinkId Embedding::write_link(const Join& join, RoomId outer, Link::Kind kind, const Pool<Room, RoomId>& renamed,
                             const Mission& mission, FloorPlan& floor) const {
    const Link& border = sketch().borders[join.border];
    Link link{kind,         renamed[outer], renamed[border.other(outer)], border.side_of(outer), border.wall,
              border.first, border.last};
    link.passage = join.passage;
    if (join.passage >= 0) {
        link.door = barrier_for(mission.graph.passages[join.passage], border.side_of(join.from));
    }
    const LinkId id = floor.links.add(std::move(link));
    floor.rooms[floor.links[id].outer].links.push_back(id);
    floor.rooms[floor.links[id].inner].links.push_back(id);
    return id;
}

void Embedding::write_loops(const Pool<Room, RoomId>& renamed, const std::vector<std::uint8_t>& is_in_tree,
                            const Mission& mission, FloorPlan& floor) const {
    for (std::size_t index = 0; index < joins_.size(); ++index) {
        if (const Join& join = joins_[index]; is_in_tree[index] == 0) {
            const LinkId id = write_link(join, join.from, Link::Kind::loop, renamed, mission, floor);
            if (join.passage >= 0) {
                forget_what_is_bypassed(floor, floor.links[id], mission.graph.passages[join.passage]);
            }
        }
    }
}

void Embedding::write_ends(const Pool<Room, RoomId>& renamed, FloorPlan& floor) const {
    for (const RoomId id : floor.rooms.ids()) {
        floor.cavern = floor.rooms[id].use == Use::cavern ? id : floor.cavern;
    }
    floor.entrance = renamed[sketch().entrance];
    floor.exit = renamed[floor_.exit];
    if (floor_.stairs_up) {
        floor.rooms[floor.entrance].stairs = {.piece = "stairs_up", .at = *floor_.stairs_up};
    }
    if (floor_.stairs_down) {
        floor.rooms[floor.exit].stairs = {.piece = "stairs_down", .at = *floor_.stairs_down};
    }
}

std::vector<Link> Embedding::write(Mission& mission, FloorPlan& floor) const {
    Pool<Room, RoomId> renamed(nodes_.size());
    std::vector<std::uint8_t> is_in_tree(joins_.size());
    floor.rooms.reserve(static_cast<int>(taken_.size()));
    floor.links.reserve(static_cast<int>(joins_.size()) * 3 / 2);
    const auto add_way_in = [&](int border, RoomId outer) {
        is_in_tree[join_at_[border]] = 1;
        return write_link(joins_[join_at_[border]], outer, Link::Kind::tree, renamed, mission, floor);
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
        room.way_in = step.from ? add_way_in(step.to.border, step.from) : LinkId{};
        room.use = use_of(plot);
        if (area.plot == plot) {
            mission.spots[number] = {number_, id};
        }
        for (const Neighbour& next : floor_.neighbours(plot)) {
            const int join = join_at_[next.border];
            if (join >= 0 && !renamed[next.plot] && leads_from(joins_[join].passage, number, mission)) {
                const bool stays = stays_in_zone(joins_[join], mission);
                (stays ? within_zone : through_locks).push_back({plot, next, !stays});
            }
        }
    }
    write_loops(renamed, is_in_tree, mission, floor);
    write_ends(renamed, floor);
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

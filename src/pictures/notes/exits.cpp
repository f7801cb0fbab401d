#include "pictures/notes/exits.hpp"

#include "pictures/atlas.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace lintel::pictures {
namespace {

/// A network of passages that is larger than this is followed only to its first fork.
constexpr std::size_t most_rooms_followed = 7;
constexpr int most_squares_followed = 600;

const scene::Sprite* door_toward(const scene::Plan& plan, Square square, Direction side) {
    const scene::Sprite* edge = plan.between(square, side);
    return edge != nullptr ? edge : plan.doorway(step(square, side));
}

/// Whether an opening merely widens the one to its north or west.
bool widens_opening(const scene::Plan& plan, Square square, Direction side) {
    const Direction back = side == Direction::north || side == Direction::south ? Direction::west : Direction::north;
    const Square before = step(square, back);
    return door_toward(plan, square, side) == nullptr && plan.tile(before).room == plan.tile(square).room &&
           plan.joins(before, side) && door_toward(plan, before, side) == nullptr &&
           plan.tile(step(before, side)).room == plan.tile(step(square, side)).room &&
           plan.joins(step(square, side), back) && plan.between(step(square, side), back) == nullptr;
}

const scene::Look* cliff_of(int rise) {
    static const scene::Look up{.note = "It takes climbing or flight.", .name = "cliff up"};
    static const scene::Look down{.note = "It takes climbing or flight.", .name = "cliff down"};
    return rise > 0 ? &up : &down;
}

} // namespace

/// One breadth-first search from all the exits of a part at once. Each square of passage goes to the nearest exit, so
/// the exits get a tree each, which is then cut down to the branches that lead to something.
class Ways::Tracer {
public:
    Tracer(Ways& ways, int part) : ways_(ways), plan_(ways.plan_), part_(part), room_(ways.parts_[part].room) {}

    std::vector<Exit> trace() {
        std::vector<Exit> exits;
        for (const Direction side : all_directions) {
            for (const Square square : ways_.parts_[part_].squares) {
                if (plan_.joins(square, side) && is_way_out(square, side)) {
                    add(square, side, -1);
                    exits.push_back({square});
                }
            }
        }
        for (int index = 0; index < std::ssize(nodes_); ++index) {
            if (nodes_[index].end == Way::End::dead) {
                go_on_from(index);
            }
        }
        for (int index = static_cast<int>(nodes_.size()) - 1; index >= 0; --index) {
            if (const Node& node = nodes_[index]; node.parent >= 0) {
                nodes_[node.parent].loops |= node.loops;
                if (!node.landmarks.empty() || !node.children.empty() || node.end != Way::End::dead) {
                    nodes_[node.parent].children.insert(nodes_[node.parent].children.begin(), index);
                }
            }
        }
        for (int index = 0; index < std::ssize(exits); ++index) {
            exits[index].way = way_from(index);
        }
        return exits;
    }

private:
    /// A step. Those that leave the room come first, in the order of the exits.
    struct Node {
        Square at;
        Direction heading{};
        int parent = -1;
        int exit = 0;
        int last_landmark = 0; ///< the nearest node back from here that has one, or else the exit's
        std::vector<Landmark> landmarks;
        Way::End end = Way::End::dead;
        int met = 0; ///< an exit
        bool loops = false;
        std::vector<int> children;
    };

    bool is_new_door(const scene::Sprite* edge) const {
        return edge != nullptr && !ways_.crossed_.contains({room_, edge});
    }

    bool is_way_out(Square square, Direction side) const {
        const Square next = step(square, side);
        if (const scene::Sprite* edge = plan_.between(square, side)) {
            return is_new_door(edge);
        }
        const bool is_told = ways_.traced_for_[next] == room_ && !node_at_.contains(next);
        return ways_.part_at(next) != part_ && !is_told && !widens_opening(plan_, square, side);
    }

    void add(Square from, Direction heading, int parent) {
        const int index = static_cast<int>(nodes_.size());
        Node node{step(from, heading), heading, parent, parent < 0 ? index : nodes_[parent].exit};
        const scene::Tile tile = plan_.tile(node.at);
        if (const scene::Sprite* edge = plan_.between(from, heading)) {
            ways_.crossed_.emplace(room_, edge);
            node.landmarks.push_back({&edge->look, edge});
        }
        if (const int rise = tile.height - plan_.tile(from).height; is_cliff(rise)) {
            node.landmarks.push_back({cliff_of(rise)});
        }
        if (tile.room != 0) {
            node.end = tile.room == room_ ? Way::End::nook : Way::End::room;
        } else if (ways_.traced_for_[node.at] == room_) {
            node.met = node_at_.contains(node.at) ? nodes_[node_at_[node.at]].exit : node.exit;
            node.end = node.met == node.exit ? Way::End::loop : Way::End::meeting;
        } else {
            ways_.traced_for_[node.at] = room_;
            node_at_[node.at] = index;
            if (const scene::Sprite* thing = plan_.on(node.at); thing != nullptr && has_symbol(*thing)) {
                node.landmarks.push_back({&thing->look, thing});
            } else if (tile.terrain != 0 && (parent < 0 || tile.terrain != plan_.tile(from).terrain)) {
                node.landmarks.push_back({&plan_.floor().terrains[tile.terrain - 1]});
            }
        }
        node.last_landmark = parent < 0 || !node.landmarks.empty() ? index : nodes_[parent].last_landmark;
        // A wide passage comes to one place many times over.
        const int place = node.end == Way::End::meeting ? node.met : ways_.part_at(node.at);
        if (node.end == Way::End::dead || ends_.emplace(node.last_landmark, node.end, place).second) {
            nodes_.push_back(std::move(node));
        }
    }

    void go_on_from(int index) {
        const Square here = nodes_[index].at;
        std::vector<Direction> onward;
        for (const Direction side : all_directions) {
            if (side != opposite(nodes_[index].heading) && plan_.joins(here, side) &&
                ways_.part_at(step(here, side)) != part_) {
                onward.push_back(side);
            }
        }
        const Network& network = ways_.network_at(here);
        if (onward.size() > 1 &&
            (network.rooms.size() > most_rooms_followed || network.squares > most_squares_followed)) {
            nodes_[index].end = Way::End::maze;
            return;
        }
        for (const Direction side : onward) {
            const Square next = step(here, side);
            const auto known = node_at_.find(next);
            const bool is_own = ways_.traced_for_[next] == room_ &&
                                (known == node_at_.end() || nodes_[known->second].exit == nodes_[index].exit);
            const scene::Sprite* edge = plan_.between(here, side);
            if (edge != nullptr ? is_new_door(edge) : !is_own) {
                add(here, side, index);
            } else {
                nodes_[index].loops = true;
            }
        }
    }

    bool lengthens_ground(const Way& way, Square next) const {
        const int terrain = plan_.tile(next).terrain;
        return terrain != 0 && way.last_steps == 0 && !way.landmarks.empty() &&
               way.landmarks.back().look == &plan_.floor().terrains[terrain - 1];
    }

    Way way_from(int index) {
        Way way{.heading = nodes_[index].heading};
        for (;; index = nodes_[index].children.front()) {
            const Node& node = nodes_[index];
            for (const Landmark& landmark : node.landmarks) {
                way.landmarks.push_back(
                    {landmark.look, landmark.sprite, std::exchange(way.last_steps, 0), node.heading});
            }
            const bool is_bare = node.landmarks.empty() && (node.end == Way::End::dead || node.end == Way::End::maze);
            if (is_bare) {
                ++(lengthens_ground(way, node.at) ? way.landmarks.back().squares : way.last_steps);
            }
            if (node.children.size() != 1) {
                finish(way, node);
                return way;
            }
        }
    }

    void finish(Way& way, const Node& last) {
        way.end = last.end == Way::End::dead && last.loops ? Way::End::loop : last.end;
        way.part = ways_.part_at(last.at);
        way.met = nodes_[last.met].heading;
        std::set<int> rooms;
        if (last.end == Way::End::room) {
            rooms.insert(plan_.tile(last.at).room);
        } else if (last.end == Way::End::maze) {
            const std::set<int>& all = ways_.network_at(last.at).rooms;
            for (auto room = all.begin(); room != all.end() && rooms.size() + 1 < most_rooms_followed; ++room) {
                if (*room != room_) {
                    rooms.insert(*room);
                }
            }
            way.more_rooms = static_cast<int>(all.size() - 1 - rooms.size());
        }
        for (const int child : last.children) {
            way.end = Way::End::fork;
            const Way& branch = way.branches.emplace_back(way_from(child));
            rooms.insert(branch.rooms.begin(), branch.rooms.end());
        }
        way.rooms.assign(rooms.begin(), rooms.end());
    }

    Ways& ways_;
    const scene::Plan& plan_;
    int part_;
    int room_;
    std::vector<Node> nodes_;
    std::map<Square, int> node_at_;
    std::set<std::tuple<int, Way::End, int>> ends_;
};

Ways::Ways(const scene::Plan& plan)
    : plan_(plan), parts_of_(plan.floor().rooms.size()),
      part_at_(plan.floor().tiles.width(), plan.floor().tiles.height()), network_at_(part_at_), traced_for_(part_at_) {
    find_parts();
    for (std::vector<int>& parts : parts_of_) {
        if (parts.size() > 1) {
            std::map<int, std::pair<int, std::size_t>> ranks;
            for (const int index : parts) {
                ranks[index] = {openness_of(parts_[index]), parts_[index].squares.size()};
            }
            std::ranges::stable_sort(parts, std::greater<>(), [&](int index) { return ranks[index]; });
        }
    }
}

void Ways::find_parts() {
    for (const Square first : part_at_.squares()) {
        const int room = plan_.tile(first).room;
        if (room == 0 || part_at_[first] != 0) {
            continue;
        }
        parts_of_[room - 1].push_back(static_cast<int>(parts_.size()));
        std::vector<Square>& squares = parts_.emplace_back(Part{room, {first}}).squares;
        part_at_[first] = static_cast<int>(parts_.size());
        for (std::size_t index = 0; index < squares.size(); ++index) {
            for (const Direction side : all_directions) {
                const Square next = step(squares[index], side);
                if (plan_.tile(next).room == room && part_at_[next] == 0 &&
                    plan_.between(squares[index], side) == nullptr) {
                    part_at_[next] = part_at_[first];
                    squares.push_back(next);
                }
            }
        }
        std::sort(squares.begin(), squares.end());
    }
}

/// 3 if the party starts there, 2 if it can walk in from outside the room, 1 if it can find a secret way in, or else 0.
int Ways::openness_of(const Part& part) const {
    int openness = 0;
    for (const Square square : part.squares) {
        if (const scene::Sprite* thing = plan_.on(square);
            thing != nullptr && thing->look.traits.has_any({Trait::start, Trait::arrival})) {
            return 3;
        }
        for (const Direction side : all_directions) {
            const Square beyond = step(square, side, plan_.doorway(step(square, side)) != nullptr ? 2 : 1);
            if (plan_.joins(square, side) && plan_.tile(beyond).room != part.room) {
                const scene::Sprite* door = door_toward(plan_, square, side);
                openness = std::max(openness, door != nullptr && door->look.hidden ? 1 : 2);
            }
        }
    }
    return openness;
}

const Ways::Network& Ways::network_at(Square square) {
    if (network_at_[square] != 0) {
        return networks_[network_at_[square] - 1];
    }
    Network& network = networks_.emplace_back();
    network_at_[square] = static_cast<int>(networks_.size());
    for (std::vector<Square> waiting{square}; !waiting.empty(); ++network.squares) {
        const Square here = waiting.back();
        waiting.pop_back();
        for (const Direction side : all_directions) {
            const Square next = step(here, side);
            if (!plan_.joins(here, side) || network_at_[next] != 0) {
                continue;
            }
            if (const int room = plan_.tile(next).room; room != 0) {
                network.rooms.insert(room);
            } else {
                network_at_[next] = network_at_[square];
                waiting.push_back(next);
            }
        }
    }
    return network;
}

std::vector<Exit> Ways::exits_of(int index) {
    return Tracer(*this, index).trace();
}

} // namespace lintel::pictures

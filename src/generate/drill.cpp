#include "generate/drill.hpp"

#include "generate/span.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lintel::generate {
namespace {

/// Grows a spanning tree over the plots of a sketch, and cuts it back to the rooms that are wanted.
class TreeDrill {
public:
    TreeDrill(const Sketch& sketch, Random& random)
        : sketch_(sketch), random_(random), nodes_(sketch.plots.size()), exit_(sketch.exit) {
        for (Node& node : nodes_) {
            node.borders.reserve(8);
        }
        for (int index = 0; index < std::ssize(sketch.borders); ++index) {
            nodes_[sketch.borders[index].outer].borders.push_back(index);
            nodes_[sketch.borders[index].inner].borders.push_back(index);
        }
    }

    void grow() {
        reach(sketch_.entrance);
        while (const auto step = next_step()) {
            if (!nodes_[step->to].kept) {
                nodes_[step->to].way_in = step->border;
                nodes_[step->to].depth = nodes_[parent_of(step->to)].depth + 1;
                ++nodes_[parent_of(step->to)].children;
                reach(step->to);
            }
        }
    }

    void choose_junctions() {
        std::vector<RoomId> candidates;
        for (const RoomId id : order_) {
            if (can_be_junction(id)) {
                candidates.push_back(id);
            }
        }
        random_.shuffle(candidates);
        // Small plots make short corridors, and one that forks is worth more than one that bends.
        std::ranges::stable_sort(candidates, {}, [&](RoomId id) {
            return sketch_.plots[id].plot.width + sketch_.plots[id].plot.height - (nodes_[id].children > 1 ? 5 : 0);
        });
        const int most = std::min(sketch_.junctions, rooms_ - sketch_.rooms);
        int chosen = 0;
        for (const RoomId id : candidates) {
            if (chosen < most && !adjoins_junction(id)) {
                nodes_[id].is_junction = true;
                ++chosen;
            }
        }
        rooms_ -= chosen;
    }

    void prune() {
        std::vector<RoomId> leaves;
        for (const RoomId id : order_) {
            if (can_go(id)) {
                leaves.push_back(id);
            }
        }
        while (rooms_ > sketch_.rooms) {
            if (leaves.empty()) { // the way to the exit alone has too many rooms
                const RoomId former = std::exchange(exit_, {});
                if (!former || !can_go(former)) {
                    return;
                }
                leaves.push_back(former);
            }
            std::swap(leaves[random_.below(static_cast<int>(leaves.size()))], leaves.back());
            RoomId id = leaves.back();
            leaves.pop_back();
            --rooms_;
            do {
                nodes_[id].kept = false;
                id = parent_of(id);
                --nodes_[id].children;
            } while (nodes_[id].is_junction && nodes_[id].children == 0);
            if (can_go(id)) {
                leaves.push_back(id);
            }
        }
    }

    std::vector<Link> write(FloorPlan& floor) const {
        Pool<Room, RoomId> renamed(sketch_.plots.size());
        floor.rooms.reserve(rooms_ + sketch_.junctions);
        floor.links.reserve(rooms_ * 3 / 2 + sketch_.junctions);
        for (const RoomId id : order_) {
            if (nodes_[id].kept) {
                renamed[id] = add_room(floor, id, renamed);
            }
        }
        floor.entrance = renamed[sketch_.entrance];
        floor.exit = renamed[exit_ ? exit_ : remotest_leaf()];

        std::vector<Link> unused;
        for (int index = 0; index < std::ssize(sketch_.borders); ++index) {
            const Link& border = sketch_.borders[index];
            const auto is_free = [&](RoomId end) { return nodes_[end].kept && nodes_[end].way_in != index; };
            if (is_free(border.outer) && is_free(border.inner) && !is_tight(border)) {
                unused.push_back(border);
                unused.back().outer = renamed[border.outer];
                unused.back().inner = renamed[border.inner];
            }
        }
        return unused;
    }

private:
    struct Node {
        std::vector<int> borders;
        int way_in = -1;
        int depth = 0;
        int children = 0;
        bool kept = false;
        bool is_junction = false;
    };

    struct Step {
        int border;
        RoomId to;
    };

    RoomId parent_of(RoomId id) const { return sketch_.borders[nodes_[id].way_in].other(id); }
    bool is_cavern(RoomId id) const { return sketch_.plots[id].use == Use::cavern; }

    /// Whether the door would have to stand in a corner of one of the rooms.
    bool is_tight(const Link& border) const {
        return std::ranges::any_of(std::array{border.outer, border.inner}, [&](RoomId end) {
            const Span inner = span_of(sketch_.plots[end].plot, axis_along(border.toward)).inset(1);
            return !inner.contains(border.first) || !inner.contains(border.last);
        });
    }

    void reach(RoomId id) {
        nodes_[id].kept = true;
        order_.push_back(id);
        ++rooms_;
        random_.shuffle(nodes_[id].borders);
        for (const int index : nodes_[id].borders) {
            const Step step{index, sketch_.borders[index].other(id)};
            if (nodes_[step.to].kept) {
                continue;
            }
            if (step.to == exit_) {
                to_exit_.push_back(step);
            } else if (is_cavern(step.to) || (is_cavern(id) && random_.chance(1, 3))) {
                urgent_.push_back(step);
            } else {
                (is_tight(sketch_.borders[index]) ? awkward_ : frontier_).push_back(step);
            }
        }
    }

    /// Going on from the newest room makes a long main way; starting afresh from any makes the branches.
    /// The exit is joined last, so that nothing lies beyond it unless the layout leaves no choice.
    std::optional<Step> next_step() {
        if (urgent_.empty() && !frontier_.empty() && random_.chance(1, 2)) {
            std::swap(frontier_[random_.below(static_cast<int>(frontier_.size()))], frontier_.back());
        }
        for (std::vector<Step>* steps : {&urgent_, &frontier_, &awkward_}) {
            if (!steps->empty()) {
                const Step step = steps->back();
                steps->pop_back();
                return step;
            }
        }
        if (to_exit_.empty()) {
            return std::nullopt;
        }
        return std::ranges::max(std::exchange(to_exit_, {}), {}, [&](Step step) {
            const Link& border = sketch_.borders[step.border];
            return is_tight(border) ? -1 : nodes_[border.other(step.to)].depth;
        });
    }

    /// A junction is one straight corridor that others branch from, so only one link may run along it.
    bool can_be_junction(RoomId id) const {
        if (id == sketch_.entrance || id == exit_ || is_cavern(id) || nodes_[id].children == 0) {
            return false;
        }
        std::array<int, 2> links{};
        for (const int index : nodes_[id].borders) {
            const Link& border = sketch_.borders[index];
            if (nodes_[border.outer].way_in == index || nodes_[border.inner].way_in == index) {
                ++links.at(static_cast<std::size_t>(axis_along(border.toward)));
            }
        }
        return std::min(links[0], links[1]) <= 1;
    }

    bool adjoins_junction(RoomId id) const {
        return std::ranges::any_of(nodes_[id].borders, [&](int index) {
            const RoomId other = sketch_.borders[index].other(id);
            return nodes_[other].is_junction || is_cavern(other);
        });
    }

    bool can_go(RoomId id) const {
        return nodes_[id].children == 0 && id != sketch_.entrance && id != exit_ && !is_cavern(id) &&
               !sketch_.plots[id].is_building;
    }

    RoomId remotest_leaf() const {
        const Square entrance = sketch_.plots[sketch_.entrance].plot.centre();
        return std::ranges::max(order_, {}, [&](RoomId id) {
            const Node& node = nodes_[id];
            const bool is_leaf = node.kept && node.children == 0;
            return is_leaf ? 8 * node.depth + steps_between(entrance, sketch_.plots[id].plot.centre()) : -1;
        });
    }

    RoomId add_room(FloorPlan& floor, RoomId plot, const Pool<Room, RoomId>& renamed) const {
        const RoomId id = floor.rooms.add(sketch_.plots[plot]);
        Room& room = floor.rooms[id];
        room.use = nodes_[plot].is_junction ? Use::junction : room.use;
        floor.cavern = is_cavern(plot) ? id : floor.cavern;
        if (plot != sketch_.entrance) {
            Link link = sketch_.borders[nodes_[plot].way_in];
            link.toward = link.side_of(parent_of(plot));
            link.outer = renamed[parent_of(plot)];
            link.inner = id;
            room.way_in = floor.links.add(link);
            room.links.push_back(room.way_in);
            floor.rooms[link.outer].links.push_back(room.way_in);
        }
        return id;
    }

    const Sketch& sketch_;
    Random& random_;
    Pool<Room, Node> nodes_;
    std::vector<RoomId> order_; ///< as they were reached
    std::vector<Step> urgent_;
    std::vector<Step> frontier_;
    std::vector<Step> awkward_;
    std::vector<Step> to_exit_;
    RoomId exit_;
    int rooms_ = 0;
};

} // namespace

std::vector<Link> drill(const Sketch& sketch, Random& random, FloorPlan& floor) {
    TreeDrill tree(sketch, random);
    tree.grow();
    tree.choose_junctions();
    tree.prune();
    return tree.write(floor);
}

} // namespace lintel::generate

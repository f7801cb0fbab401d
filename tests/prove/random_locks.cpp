#include "prove/random_locks.hpp"

#include <array>

namespace lintel::toy {
namespace {

using prove::Change;
using prove::Condition;
using prove::NodeId;
using prove::VariableId;

class LockDealer {
public:
    explicit LockDealer(Random& random) : random_(random) {}

    prove::Network deal() && {
        for (int count = random_.pick(std::array{1, 1, 1, 2, 2, 3}); count > 0; --count) {
            kinds_.push_back(network_.add_variable(random_.below(2)));
        }
        rooms_.push_back(add_node());
        // Each variable doubles the states that brute force has to visit.
        const int variables = network_.variable_count() + random_.between(3, 7);
        while (network_.variable_count() < variables && rooms_.size() < 9) {
            add_room();
        }
        for (int count = random_.pick(std::array{0, 0, 1, 2}); count > 0; --count) {
            const NodeId from = any_room();
            join(from, any_room(), random_.weighted(ways_));
        }
        for (int count = random_.pick(std::array{0, 0, 1, 1, 2}); count > 0; --count) {
            add_irreversible();
        }
        for (int count = random_.chance(1, 5) ? 2 : 1; count > 0; --count) {
            add_goal();
        }
        network_.start.at = rooms_.front();
        network_.dead = add_node();
        return std::move(network_);
    }

private:
    enum Way { spends, open, needs, timed, opens_from, one_way, shuts };

    NodeId add_node(Condition entered_with = {}) {
        entered_with_.add(std::move(entered_with));
        return network_.add_node();
    }

    NodeId any_room() { return random_.pick(rooms_); }
    NodeId late_room() { return random_.chance(1, 2) ? rooms_.back() : any_room(); }

    void add_room() {
        const NodeId from = last_doorway_ && random_.chance(1, 8) ? last_doorway_ : late_room();
        const NodeId room = add_node();
        // What opens the way mostly lies before it, but may lie behind.
        const bool may_hold_its_key = random_.chance(1, 3);
        if (may_hold_its_key) {
            rooms_.push_back(room);
        }
        join(from, room, has_one_way_tree_ && random_.chance(1, 4) ? one_way : random_.weighted(ways_));
        if (!may_hold_its_key) {
            rooms_.push_back(room);
        }
    }

    void add_irreversible() {
        const NodeId from = any_room();
        const NodeId to = any_room();
        if (!favours_shutting_) {
            join(from, to, one_way);
            return;
        }
        // Mostly with a way round it.
        if (from != to) {
            add_door(from, to, Condition::is_unset(put_part(random_.chance(2, 3) ? from : any_room())));
            join(from, to, random_.chance(2, 3) ? open : random_.weighted(ways_));
        }
    }

    /// All that is dealt after this lies beyond a one-way passage.
    void add_last_wing() {
        const NodeId landing = add_node();
        add_step(late_room(), landing);
        rooms_ = {landing};
        last_doorway_ = {};
        add_room();
    }

    void add_goal() {
        if (has_one_way_tree_ && random_.chance(1, 2)) {
            add_last_wing();
        }
        const NodeId from = late_room();
        const NodeId goal = random_.chance(1, 6) ? from : add_node();
        network_.nodes[goal].wins = goal == from || random_.chance(1, 4) ? Condition::is_set(part()) : Condition{};
        if (goal != from) {
            join(from, goal, random_.chance(1, 2) ? spends : open);
        }
    }

    void put_key(VariableId kind) {
        const NodeId at = late_room();
        const int amount = random_.chance(1, 6) ? 2 : 1;
        network_.add_move(
            {.from = at, .to = at, .changes = {Change::add(kind, amount)}, .once = network_.add_variable(0)});
    }

    VariableId put_part(NodeId at) {
        const VariableId done = network_.add_variable(0);
        network_.add_move({.from = at, .to = at, .once = done});
        return done;
    }

    VariableId part() {
        return !parts_.empty() && random_.chance(1, 2) ? random_.pick(parts_)
                                                       : parts_.emplace_back(put_part(any_room()));
    }

    void add_step(NodeId from, NodeId to, Condition condition = {}) {
        network_.add_move({.from = from, .to = to, .needs = std::move(condition)});
    }

    /// A door on an edge, or one that fills a doorway, which is free to leave.
    void add_door(NodeId one, NodeId other, const Condition& passable) {
        if (random_.chance(1, 2)) {
            add_step(one, other, passable & entered_with_[other]);
            add_step(other, one, passable & entered_with_[one]);
            return;
        }
        last_doorway_ = add_node(passable);
        for (const NodeId side : {one, other}) {
            add_step(side, last_doorway_, passable);
            add_step(last_doorway_, side, entered_with_[side]);
        }
    }

    void add_lock(NodeId one, NodeId other) {
        const VariableId kind = random_.pick(kinds_);
        const VariableId unlocked = network_.add_variable(0);
        for (const NodeId side : {one, other}) {
            network_.add_move({.from = side,
                               .to = side,
                               .needs = Condition::is_set(kind),
                               .changes = {Change::add(kind, -1)},
                               .once = unlocked});
        }
        add_door(one, other, Condition::is_set(unlocked));
        if (random_.chance(3, 4)) {
            put_key(kind);
        } else {
            network_.start.values[kind] += random_.below(2);
        }
    }

    void add_timed_door(NodeId near, NodeId far) {
        const NodeId lever = late_room();
        const Condition pulled = Condition::is_set(put_part(lever));
        const Condition walk = random_.chance(1, 3) ? Condition::is_set(part()) : Condition{};
        const Condition beyond = entered_with_[far];
        add_step(lever, far, pulled & walk & beyond);
        add_step(far, near, entered_with_[near]);
        network_.add_move({.from = near, .to = far, .needs = pulled & beyond, .is_careful = false});
    }

    void join(NodeId one, NodeId other, int way) {
        if (one == other) {
            return;
        }
        switch (way) {
        case spends:
            return add_lock(one, other);
        case needs:
            return add_door(one, other, Condition::is_set(part()));
        case timed:
            return add_timed_door(one, other);
        case opens_from:
            return add_door(one, other, Condition::is_set(put_part(one)));
        case one_way:
            return add_step(one, other);
        case shuts:
            return add_door(one, other, Condition::is_unset(part()));
        default:
            return add_door(one, other, {});
        }
    }

    Random& random_;
    const bool favours_shutting_ = random_.chance(1, 3);
    const bool has_one_way_tree_ = !favours_shutting_ && random_.chance(1, 3);
    const std::array<int, 7> ways_{12, 5, 3, random_.below(3), 1, 0, favours_shutting_ ? 1 : 0};
    prove::Network network_;
    Pool<prove::Node, Condition> entered_with_; ///< the door of a doorway
    std::vector<NodeId> rooms_;
    std::vector<VariableId> kinds_;
    std::vector<VariableId> parts_;
    NodeId last_doorway_;
};

} // namespace

prove::Network random_locks(Random& random) {
    return LockDealer(random).deal();
}

} // namespace lintel::toy

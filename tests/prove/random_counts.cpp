#include "prove/random_counts.hpp"

#include <array>

namespace lintel::toy {

using namespace prove;

namespace {

class CountsDealer {
public:
    explicit CountsDealer(Random& random) : random_(random) {}

    Network deal() && {
        const int size = 3 + random_.below(7);
        for (int node = 0; node < size; ++node) {
            network_.add_node();
        }
        network_.start.at = {0};
        for (VariableId& count : counts_) {
            count = network_.add_variable(random_.below(top + 1));
        }
        switch_ = network_.add_variable(0);
        for (VariableId& item : items_) {
            item = network_.add_variable(0);
            const NodeId at = any_node();
            const VariableId once = one_in(2) ? item : network_.add_variable(0);
            network_.add_move({.from = at, .to = at, .changes = {Change::set(item)}, .once = once});
        }
        for (int refill = 2 + random_.below(5); refill > 0; --refill) {
            add_refill();
        }
        for (int node = 1; node < size; ++node) {
            add_passage({random_.below(node)}, {node}, !one_in(12));
        }
        for (int loop = random_.below(4); loop > 0; --loop) {
            add_passage(any_node(), any_node(), one_in(2));
        }
        network_.nodes[{size - 1}].wins = any_lock();
        network_.dead = network_.add_node();
        return std::move(network_);
    }

private:
    static constexpr int top = 3;

    bool one_in(int count) { return random_.below(count) == 0; }
    NodeId any_node() { return {random_.below(network_.nodes.size())}; }
    VariableId any_count() { return counts_.at(random_.below(2)); }
    Condition any_item() { return Condition::is_set(items_.at(random_.below(3))); }

    Condition any_lock() {
        switch (random_.below(12)) {
        case 0:
        case 1:
            return any_item();
        case 2: {
            const Condition first = any_item();
            return first | any_item();
        }
        case 3: {
            const VariableId count = any_count();
            return Condition(Test{count, 1 + random_.below(top)});
        }
        case 4:
            return Condition(one_in(2) ? Test::set(switch_) : Test::unset(switch_));
        default:
            return {};
        }
    }

    void add_refill() {
        const NodeId at = any_node();
        const VariableId count = any_count();
        const int amount = 1 + random_.below(top);
        const Change refill = one_in(2) ? Change::assign(count, amount) : Change::add(count, amount, top);
        network_.add_move({.from = at,
                           .to = at,
                           .changes = {one_in(8) ? Change::cycle(switch_, 1) : refill},
                           .once = one_in(4) ? network_.add_variable(0) : VariableId{}});
    }

    void add_passage(NodeId one, NodeId other, bool is_two_way) {
        Condition needs = any_lock();
        const VariableId count = any_count();
        const int price = 1 + random_.below(2);
        const Condition can_pay(Test{count, price});
        const Changes payment{Change::add(count, -price, top)};
        const int kind = random_.below(8);
        if (kind == 0) {
            const VariableId unlocked = network_.add_variable(0);
            for (const NodeId side : {one, other}) {
                network_.add_move({.from = side, .to = side, .needs = can_pay, .changes = payment, .once = unlocked});
            }
            needs &= Condition::is_set(unlocked);
        }
        // A toll has to be paid, and harm is taken as far as there is health.
        Move move{.from = one, .to = other, .needs = kind == 1 ? needs & can_pay : needs};
        move.changes = kind == 1 || kind == 2 ? payment : Changes{};
        move.is_careful = !one_in(20);
        network_.add_move(move);
        if (is_two_way) {
            std::swap(move.from, move.to);
            move.is_careful = true;
            network_.add_move(std::move(move));
        }
    }

    Random& random_;
    Network network_;
    std::array<VariableId, 2> counts_;
    std::array<VariableId, 3> items_;
    VariableId switch_;
};

} // namespace

Network random_counts(Random& random) {
    return CountsDealer(random).deal();
}

} // namespace lintel::toy

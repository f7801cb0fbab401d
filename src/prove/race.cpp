#include "prove/race.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace lintel::prove {

Race::Race(const rules::Rules& rules, rules::GateId gate, const StepRule& rule)
    : most_steps_(rules.gates[gate].countdown->most_steps) {
    survey(rules, rules.gates[gate], rule, true);
    if (finish_ < 0) {
        survey(rules, rules.gates[gate], rule, false);
    }
}

Place Race::finish_of(const rules::Gate& gate) {
    return gate.side && *gate.side != gate.countdown->near ? step(gate.at, *gate.side) : gate.at;
}

int Race::index_of(rules::Condition condition) {
    if (condition.is_always()) {
        return -1;
    }
    const auto index = static_cast<int>(std::ranges::find(conditions_, condition) - conditions_.begin());
    if (index == std::ssize(conditions_)) {
        conditions_.push_back(std::move(condition));
    }
    return index;
}

void Race::survey(const rules::Rules& rules, const rules::Gate& gate, const StepRule& rule, bool only_unconditional) {
    const Place lever = gate.countdown->lever;
    const Square finish = finish_of(gate).square;
    const int width = rules.floors[lever.floor - 1].width();
    std::unordered_map<int, int> known{{lever.square.y * width + lever.square.x, 0}};
    stops_.assign(1, {.square = lever.square});
    for (int index = 0; index < size(); ++index) {
        const Place here{lever.floor, stops_[index].square};
        if (here.square == finish) {
            finish_ = index;
            if (only_unconditional) {
                return;
            }
            continue;
        }
        const int steps = stops_[index].steps + 1;
        for (const Direction direction : all_directions) {
            const Place there = step(here, direction);
            auto needs =
                steps + steps_between(there.square, finish) <= most_steps_ ? rule(here, direction) : std::nullopt;
            if (!needs || (only_unconditional && !needs->is_always())) {
                continue;
            }
            const auto [found, is_new] = known.try_emplace(there.square.y * width + there.square.x, size());
            if (is_new) {
                stops_.push_back({.square = there.square, .steps = steps});
            }
            const rules::GateId passed = std::max(rules.cell(there).gate, rules.gate_on_edge(here, direction));
            if (passed && !needs->is_always()) {
                gates_passed_.push_back(passed);
            }
            stops_[index].links.push_back({found->second, index_of(std::move(*needs))});
        }
    }
}

rules::Condition Race::unavoidable() const {
    constexpr std::size_t most_tried = 16; // each costs a search
    rules::Condition found;
    for (const rules::Condition& each : std::span(conditions_).first(std::min(conditions_.size(), most_tried))) {
        if (path([&](const rules::Condition& needs) { return needs != each; }).empty()) {
            found &= each;
        }
    }
    return found;
}

std::vector<Square> Race::path(const Judge& judge) const {
    if (finish_ < 0) {
        return {};
    }
    std::vector<bool> allowed;
    allowed.reserve(conditions_.size());
    for (const rules::Condition& condition : conditions_) {
        allowed.push_back(judge(condition));
    }
    std::vector<int> came_from(stops_.size(), -1);
    came_from[0] = 0;
    std::vector<int> queue{0};
    for (std::size_t next = 0; next < queue.size() && came_from[finish_] < 0; ++next) {
        for (const Link link : stops_[queue[next]].links) {
            if (came_from[link.to] < 0 && (link.condition < 0 || allowed[link.condition])) {
                came_from[link.to] = queue[next];
                queue.push_back(link.to);
            }
        }
    }
    if (came_from[finish_] < 0) {
        return {};
    }
    std::vector<Square> squares{stops_[finish_].square};
    for (int at = finish_; at != 0; at = came_from[at]) {
        squares.push_back(stops_[came_from[at]].square);
    }
    std::ranges::reverse(squares);
    return std::ssize(squares) - 1 <= most_steps_ ? squares : std::vector<Square>{};
}

} // namespace lintel::prove

#include "prove/exact/diagrams.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace lintel::prove {
namespace {

std::uint64_t mix(std::uint64_t hash, int number) {
    hash = (hash ^ static_cast<std::uint32_t>(number)) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

} // namespace

std::size_t Memo::slot_of(Key key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t slot = mix(mix(mix(0, key.first), key.second), key.third) & mask;
    while (entries_[slot].key.first != empty_set && entries_[slot].key != key) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

const Diagram* Memo::find(Key key) const {
    const Entry& entry = entries_[slot_of(key)];
    return entry.key.first != empty_set ? &entry.result : nullptr;
}

Diagram Memo::remember(Key key, Diagram result) {
    if (++count_ > entries_.size() / 4 * 3) {
        for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
            if (entry.key.first != empty_set) {
                entries_[slot_of(entry.key)] = entry;
            }
        }
    }
    entries_[slot_of(key)] = {key, result};
    return result;
}

std::size_t Diagrams::slot_of(int level, std::span<const Arc> arcs) const {
    std::uint64_t hash = mix(0, level);
    for (const Arc& each : arcs) {
        hash = mix(mix(hash, each.value ^ (each.next << 14U)), each.child);
    }
    const std::size_t mask = unique_.size() - 1;
    std::size_t slot = hash & mask;
    for (; unique_[slot] != empty_set; slot = (slot + 1) & mask) {
        const Header& node = nodes_[unique_[slot]];
        if (node.level == level && std::ranges::equal(std::span(arcs_).subspan(node.first, node.count), arcs)) {
            break;
        }
    }
    return slot;
}

Diagram Diagrams::make(int level, std::span<const Arc> arcs) {
    assert(std::ranges::is_sorted(arcs));
    if (arcs.empty()) {
        return empty_set;
    }
    budget_.count_work(std::ssize(arcs));
    const std::size_t slot = slot_of(level, arcs);
    if (unique_[slot] != empty_set) {
        return unique_[slot];
    }
    budget_.count_work(6 + 4 * std::ssize(arcs));
    const Diagram made = unique_[slot] = static_cast<Diagram>(nodes_.size());
    nodes_.push_back({level, static_cast<int>(arcs_.size()), static_cast<int>(arcs.size())});
    arcs_.insert(arcs_.end(), arcs.begin(), arcs.end());
    if (nodes_.size() > unique_.size() / 2) {
        unique_.assign(2 * unique_.size(), empty_set);
        for (Diagram each = terminal + 1; each <= made; ++each) {
            const Header& node = nodes_[each];
            unique_[slot_of(node.level, std::span(arcs_).subspan(node.first, node.count))] = each;
        }
    }
    return made;
}

int Diagrams::lower_bound(Diagram diagram, int value) const {
    const std::span arcs = std::span(arcs_).subspan(nodes_[diagram].first, nodes_[diagram].count);
    return static_cast<int>(std::ranges::lower_bound(arcs, value, {}, &Arc::value) - arcs.begin());
}

Diagram Diagrams::child(Diagram set, int value) const {
    if (set <= terminal) {
        return set;
    }
    const int index = lower_bound(set, value);
    return index < arc_count(set) && arc(set, index).value == value ? arc(set, index).child : empty_set;
}

Diagram Diagrams::unite(Diagram left, Diagram right) {
    if (left == right || left == empty_set || right == empty_set) {
        return std::max(left, right);
    }
    const Memo::Key key{std::min(left, right), std::max(left, right)};
    if (const Diagram* known = unions_.find(key)) {
        return *known;
    }
    count_operation();
    std::vector<Arc>& arcs = scratch_[level_of(left)];
    arcs.clear();
    int other = 0;
    for (int index = 0; index < arc_count(left); ++index) {
        Arc each = arc(left, index);
        for (; other < arc_count(right) && arc(right, other).value < each.value; ++other) {
            arcs.push_back(arc(right, other));
        }
        if (other < arc_count(right) && arc(right, other).value == each.value) {
            each.child = unite(each.child, arc(right, other++).child);
        }
        arcs.push_back(each);
    }
    for (; other < arc_count(right); ++other) {
        arcs.push_back(arc(right, other));
    }
    return unions_.remember(key, make(level_of(left), arcs));
}

Diagram Diagrams::subtract(Diagram left, Diagram right) {
    if (left == right || left == empty_set || right == empty_set) {
        return left == right ? empty_set : left;
    }
    if (const Diagram* known = differences_.find({left, right})) {
        return *known;
    }
    count_operation();
    std::vector<Arc>& arcs = scratch_[level_of(left)];
    arcs.clear();
    for (int index = 0; index < arc_count(left); ++index) {
        Arc each = arc(left, index);
        each.child = subtract(each.child, child(right, each.value));
        if (each.child != empty_set) {
            arcs.push_back(each);
        }
    }
    return differences_.remember({left, right}, make(level_of(left), arcs));
}

bool Diagrams::contains(Diagram set, std::span<const int> values) const {
    budget_.count_work(levels() / 2);
    while (set > terminal) {
        set = child(set, values[level_of(set)]);
    }
    return set == terminal;
}

std::vector<int> Diagrams::highest_values(Diagram set) const {
    std::vector<int> highest(levels());
    std::vector<bool> is_in_set(nodes_.size());
    is_in_set[set] = true;
    for (Diagram each = set; each > terminal; --each) { // a node is made after its children
        for (int index = 0; is_in_set[each] && index < arc_count(each); ++index) {
            is_in_set[arc(each, index).child] = true;
            highest[level_of(each)] = std::max(highest[level_of(each)], arc(each, index).value);
        }
    }
    return highest;
}

Saturation::Saturation(Diagrams& diagrams, std::span<const Diagram> relations)
    : diagrams_(diagrams), open_(diagrams.levels()), changed_(diagrams.levels()) {
    for (const Diagram relation : relations) {
        for (int index = 0; index < diagrams.arc_count(relation); ++index) {
            open_[diagrams.level_of(relation)].push_back(diagrams.arc(relation, index));
        }
    }
    for (int level = 0; level < diagrams.levels(); ++level) {
        std::ranges::sort(open_[level]);
        relations_.push_back(diagrams.make(level, open_[level]));
    }
}

Diagram Saturation::closure_of(std::span<const int> values) {
    Diagram below = terminal;
    for (int level = 0; level < diagrams_.levels(); ++level) {
        open_[level].assign(1, {.value = values[level], .child = below});
        below = close(level, terminal);
    }
    return below;
}

Diagram Saturation::closure_within(Diagram within, Diagram set, Diagram first) {
    if (within == empty_set || set == empty_set || first == empty_set) {
        return empty_set;
    }
    // Only `closure_of` has no bound, and each set that it passes on is closed already.
    if (within == terminal && first == terminal) {
        return set;
    }
    if (const Diagram* known = results_.find({set, first, within})) {
        return *known;
    }
    diagrams_.count_operation();
    const int level = diagrams_.level_of(set);
    open_[level].clear();
    for (int index = 0; index < diagrams_.arc_count(set); ++index) {
        const Arc from = diagrams_.arc(set, index);
        if (diagrams_.level_of(first) != level) {
            add(level, from.value, closure_within(diagrams_.child(within, from.value), from.child, first));
            continue;
        }
        for (int each = diagrams_.lower_bound(first, from.value);
             each < diagrams_.arc_count(first) && diagrams_.arc(first, each).value == from.value; ++each) {
            const Arc rule = diagrams_.arc(first, each);
            add(level, rule.next, closure_within(diagrams_.child(within, rule.next), from.child, rule.child));
        }
    }
    return results_.remember({set, first, within}, close(level, within));
}

/// Applies the relations whose top is this level to its open node, until that stops growing.
Diagram Saturation::close(int level, Diagram within) {
    const Diagram relation = relations_[level];
    std::vector<int>& changed = changed_[level];
    changed.clear();
    for (const Arc& each : relation != empty_set ? std::span(open_[level]) : std::span<Arc>()) {
        changed.push_back(each.value);
    }
    while (!changed.empty()) {
        const int value = changed.back();
        changed.pop_back();
        for (int each = diagrams_.lower_bound(relation, value);
             each < diagrams_.arc_count(relation) && diagrams_.arc(relation, each).value == value; ++each) {
            const Arc rule = diagrams_.arc(relation, each);
            const Diagram from = std::ranges::lower_bound(open_[level], value, {}, &Arc::value)->child;
            if (add(level, rule.next, closure_within(diagrams_.child(within, rule.next), from, rule.child)) &&
                std::ranges::find(changed, rule.next) == changed.end()) {
                changed.push_back(rule.next);
            }
        }
    }
    return diagrams_.make(level, open_[level]);
}

/// True if the open node grows.
bool Saturation::add(int level, int value, Diagram child) {
    if (child == empty_set) {
        return false;
    }
    std::vector<Arc>& arcs = open_[level];
    const auto found = std::ranges::lower_bound(arcs, value, {}, &Arc::value);
    if (found == arcs.end() || found->value != value) {
        arcs.insert(found, {.value = value, .child = child});
        return true;
    }
    const Diagram united = diagrams_.unite(found->child, child);
    return std::exchange(found->child, united) != united;
}

} // namespace lintel::prove

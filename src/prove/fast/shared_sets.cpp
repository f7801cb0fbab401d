#include "prove/fast/shared_sets.hpp"

#include <bit>

namespace lintel::prove {
namespace {

constexpr int leaf_size = 64;

int half_for(int number, int height) {
    return (number / leaf_size >> (height - 1)) & 1;
}

} // namespace

SharedSets::SharedSets(int count) {
    while (leaf_size << height_ < count) {
        ++height_;
    }
}

SharedSets::Set SharedSets::keep(std::uint64_t cell, Set like, Set or_like) {
    for (const Set known : {like, or_like, none}) {
        if (cells_[known] == cell) {
            return known;
        }
    }
    cells_.push_back(cell);
    return static_cast<Set>(cells_.size() - 1);
}

SharedSets::Set SharedSets::with(Set set, int number, int height) {
    if (height == 0) {
        return keep(cells_[set] | std::uint64_t{1} << (number % leaf_size), set, none);
    }
    const int which = half_for(number, height);
    const std::uint64_t changed = with(half(set, which), number, height - 1);
    return keep(changed << (32 * which) | std::uint64_t{half(set, 1 - which)} << (32 * (1 - which)), set, none);
}

SharedSets::Set SharedSets::combine(Set left, Set right, int height, bool unites) {
    if (left == right) {
        return left;
    }
    if (left == none || right == none) {
        return unites ? left + right : none;
    }
    if (height == 0) {
        return keep(unites ? cells_[left] | cells_[right] : cells_[left] & cells_[right], left, right);
    }
    const std::uint64_t low = combine(half(left, 0), half(right, 0), height - 1, unites);
    const std::uint64_t high = combine(half(left, 1), half(right, 1), height - 1, unites);
    return keep(high << 32U | low, left, right);
}

bool SharedSets::contains(Set set, int number) const {
    for (int height = height_; height > 0; --height) {
        set = half(set, half_for(number, height));
    }
    return ((cells_[set] >> (number % leaf_size)) & 1U) != 0;
}

std::vector<int> SharedSets::members(Set set) const {
    std::vector<int> found;
    list(set, height_, 0, found);
    return found;
}

void SharedSets::list(Set set, int height, int first, std::vector<int>& members) const {
    if (height == 0) {
        for (std::uint64_t bits = cells_[set]; bits != 0; bits &= bits - 1) {
            members.push_back(first + std::countr_zero(bits));
        }
    } else if (set != none) {
        list(half(set, 0), height - 1, first, members);
        list(half(set, 1), height - 1, first + (leaf_size << (height - 1)), members);
    }
}

} // namespace lintel::prove

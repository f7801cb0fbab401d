#pragma once

#include <cstdint>
#include <vector>

namespace lintel::prove {

/// Sets of small numbers that never change, and share what they have in common. Each is a binary trie with 64 numbers
/// in a leaf. An operation costs in step with where its operands differ, however large they are.
class SharedSets {
public:
    using Set = std::uint32_t;
    static constexpr Set none = 0;

    /// For the numbers from 0 to `count` - 1.
    explicit SharedSets(int count);

    /// Each gives its first operand itself, if the result has the same members.
    Set with(Set set, int number) { return with(set, number, height_); }
    Set unite(Set left, Set right) { return combine(left, right, height_, true); }
    Set intersect(Set left, Set right) { return combine(left, right, height_, false); }

    bool contains(Set set, int number) const;
    std::vector<int> members(Set set) const;

private:
    Set half(Set set, int which) const { return static_cast<Set>(cells_[set] >> (32 * which)); }
    Set keep(std::uint64_t cell, Set like, Set or_like);
    Set with(Set set, int number, int height);
    Set combine(Set left, Set right, int height, bool unites);
    void list(Set set, int height, int first, std::vector<int>& members) const;

    int height_ = 0;
    std::vector<std::uint64_t> cells_{0}; ///< the bits of a leaf, or the two halves of a branch
};

} // namespace lintel::prove

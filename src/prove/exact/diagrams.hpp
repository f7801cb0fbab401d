#pragma once

#include "prove/budget.hpp"

#include <cstdint>
#include <span>
#include <vector>

/// Multi-valued decision diagrams, and saturation on them. Nothing here knows of dungeons.
namespace lintel::prove {

/// A set of vectors of values, or a relation between such vectors. Equal diagrams have equal numbers.
using Diagram = std::int32_t;

inline constexpr Diagram empty_set = 0;
/// Ends every path. As a bound on a search it allows all values, and as a relation it leaves them all as they are.
inline constexpr Diagram terminal = 1;

/// In a set, `value` is followed by `child`. In a relation, `value` becomes `next`, and `child` deals with the rest.
struct Arc {
    int value = 0;
    int next = 0;
    Diagram child = empty_set;

    friend auto operator<=>(const Arc&, const Arc&) = default;
};

/// Remembers the results of one operation, by its operands. The first operand is never `empty_set`.
class Memo {
public:
    struct Key {
        Diagram first = empty_set;
        Diagram second = empty_set;
        Diagram third = empty_set;

        friend bool operator==(const Key&, const Key&) = default;
    };

    const Diagram* find(Key key) const;
    Diagram remember(Key key, Diagram result);

private:
    struct Entry {
        Key key;
        Diagram result = empty_set;
    };

    std::size_t slot_of(Key key) const;

    std::vector<Entry> entries_ = std::vector<Entry>(64);
    std::size_t count_ = 0;
};

/// Holds diagrams. Level 0 is next to the terminal. A set has a node on every level; a relation skips the levels
/// that it leaves alone.
class Diagrams {
public:
    Diagrams(int levels, Budget& budget) : budget_(budget), scratch_(levels) {}

    /// The arcs must be in order, and none may lead to `empty_set`.
    Diagram make(int level, std::span<const Arc> arcs);

    int levels() const { return static_cast<int>(scratch_.size()); }
    int level_of(Diagram diagram) const { return nodes_[diagram].level; }
    int arc_count(Diagram diagram) const { return nodes_[diagram].count; }
    Arc arc(Diagram diagram, int index) const { return arcs_[nodes_[diagram].first + index]; }
    /// The index of the first arc whose value is not less.
    int lower_bound(Diagram diagram, int value) const;
    Diagram child(Diagram set, int value) const;

    Diagram unite(Diagram left, Diagram right);
    Diagram subtract(Diagram left, Diagram right);
    bool contains(Diagram set, std::span<const int> values) const;
    /// For each level, the highest value that occurs in the set.
    std::vector<int> highest_values(Diagram set) const;

    /// Counts one operation: its time, and the bytes that remember it.
    void count_operation() { budget_.count_work(10); }

private:
    struct Header {
        int level = -1;
        int first = 0;
        int count = 0;
    };

    std::size_t slot_of(int level, std::span<const Arc> arcs) const;

    Budget& budget_;
    std::vector<Header> nodes_ = std::vector<Header>(2);
    std::vector<Arc> arcs_;
    std::vector<Diagram> unique_ = std::vector<Diagram>(64);
    std::vector<std::vector<Arc>> scratch_; ///< for each level
    Memo unions_;
    Memo differences_;
};

/// Closes sets under some relations. Each node is closed under the relations that lie wholly at or below its level
/// before anything above uses it, which keeps the diagrams near their final size. This is the constrained saturation
/// of Ciardo and others.
class Saturation {
public:
    Saturation(Diagrams& diagrams, std::span<const Diagram> relations);

    /// All that the relations lead to from one vector.
    Diagram closure_of(std::span<const int> values);
    /// The same from the image of `set` under `first`, but never leaving `within`.
    Diagram closure_within(Diagram within, Diagram set, Diagram first = terminal);

private:
    Diagram close(int level, Diagram within);
    bool add(int level, int value, Diagram child);

    Diagrams& diagrams_;
    std::vector<Diagram> relations_;     ///< for each level: all those whose top it is, as one
    std::vector<std::vector<Arc>> open_; ///< for each level: the node that is being made
    std::vector<std::vector<int>> changed_;
    Memo results_;
};

} // namespace lintel::prove

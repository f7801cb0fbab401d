#pragma once

#include "compile/overview.hpp"
#include "prove/prove.hpp"
#include "repair/edit.hpp"
#include "repair/repair.hpp"

#include <optional>
#include <span>

namespace lintel::repair {

/// A dungeon after some edits, with its proof.
struct Trial {
    model::Dungeon dungeon;
    std::vector<std::string> missing; ///< parts that something needs and nothing declares: the party never gets them
    rules::Rules rules;
    prove::Proof proof;
    int warnings = 0; ///< the compiler's

    bool is_mended() const { return proof.verdict == prove::Verdict::proven && missing.empty(); }
};

struct Naming {
    std::string_view field;
    std::string id;
};

/// The parts that a thing names in its fields, or a passage in its door's.
std::vector<Naming> parts_named_by(const compile::Placed& placed, const compile::Catalog& catalog);

/// Tries edits on one dungeon, and counts the work.
class Trials {
public:
    Trials(const model::Dungeon& dungeon, const compile::Catalog& catalog, const Options& options);

    /// Nothing if the edits break a rule, if the proof is undecided, or if the budget is spent.
    std::optional<Trial> run(std::span<const Edit> edits, prove::Detail detail = prove::Detail::verdict);
    /// The prover's and the compiler's.
    int count_warnings(const Trial& trial);

    /// Counts other work, in passes over the whole dungeon.
    void charge(int passes) { work_left_ -= passes * size_; }
    bool is_spent() const { return work_left_ < size_; }

private:
    const model::Dungeon& dungeon_;
    const compile::Catalog& catalog_;
    const Options& options_;
    std::vector<std::string> missing_;
    std::int64_t size_ = 0; ///< what it takes to lower the dungeon, in states
    std::int64_t work_left_;
    std::int64_t most_states_; ///< for one proof
};

} // namespace lintel::repair

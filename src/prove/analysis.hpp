#pragma once

#include "prove/landmarks.hpp"
#include "prove/traits.hpp"

namespace lintel::prove {

/// Which moves a search may make without branching. docs/proof.md gives the argument that this keeps the verdict.
class Analysis {
public:
    explicit Analysis(const Network& subject);
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;

    /// A point of no return: after it, something that the party could have done may be out of reach.
    bool is_cut(MoveId move) const;
    std::vector<MoveId> cuts() const;

    /// The moves that are free while looking for a way to lose. Taking a key is not, if a cut can leave it behind.
    Flags<Move> free_for_losing() const;
    /// Those that are free while looking for all that can be reached. Nothing that closes a way by winning is.
    Flags<Move> free_for_touring() const;

    const Network& network;
    const Traits traits;
    const Landmarks landmarks;
    /// The moves that are free while looking for a win, and in any search once no cut lies ahead.
    const Flags<Move> reversible;

private:
    Flags<Move> reversible_without(const Flags<Variable>& at_stake) const;
    void find_harmless_dashes();

    Flags<Move> is_harmless_dash_;
};

} // namespace lintel::prove

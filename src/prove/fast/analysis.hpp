#pragma once

#include "prove/fast/landmarks.hpp"

namespace lintel::prove {

/// Which moves a search may make without branching. docs/proof.md gives the argument that this keeps the verdict.
class Analysis {
public:
    /// The network must have been through `slice`.
    explicit Analysis(Network subject);
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;

    /// After such a move, something that the party could have done may be out of reach. Spending a key is not one.
    bool is_irreversible(MoveId move) const;
    std::vector<MoveId> irreversible_moves() const;

    /// The moves that are free while looking for a way to lose. Taking a key is not, if it is *at stake*: if an
    /// irreversible move can leave it behind while it still matters.
    const Flags<Move>& free_for_losing() const;
    /// Those that are free while looking for all that can be reached. Nothing that closes a way by winning is.
    Flags<Move> free_for_reaching() const;

    const Network network;
    const Traits traits;
    const Landmarks landmarks;
    /// The moves that are free while looking for a win, and in any search once nothing irreversible lies ahead.
    const Flags<Move> reversible;

private:
    Flags<Move> reversible_without(const Flags<Variable>& at_stake) const;
    void find_harmless_dashes();

    Flags<Move> is_harmless_dash_;
    mutable std::optional<Flags<Move>> free_for_losing_;
};

} // namespace lintel::prove

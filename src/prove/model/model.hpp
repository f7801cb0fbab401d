#pragma once

#include "prove/model/regions.hpp"
#include "rules/step.hpp"

namespace lintel::prove {

/// A dungeon as a network. It has the variables and the triggers of the rules, and each of its moves is one of the
/// rules' own, with regions in place of squares. The rules must outlive it.
class Model {
public:
    Model(const rules::Rules& subject, rules::State from);
    /// The same dungeon from another start, which must be one that `can_start_from`. `other` must outlive it.
    Model(const Model& other, rules::State from);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    /// False for a start on ground that the party could not step back onto, which needs a region of its own.
    bool can_start_from(const rules::State& from) const;

    const rules::Rules& rules;
    const rules::Index index;
    const rules::State start;
    Regions regions;
    Network network;
    Pool<Move, rules::Move> sources;
    /// Some careful moves may be missing, so that only `proven` can be trusted.
    bool is_partial = false;

private:
    NodeId landing_on(Place place);
    void add_steps();
    void add_respawns();
    void add(rules::Move source);
    void sense_landing(Place from, Move& move);
};

} // namespace lintel::prove

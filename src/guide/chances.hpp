#pragma once

#include "guide/route.hpp"
#include "prove/prove.hpp"

#include <deque>
#include <map>
#include <optional>

namespace lintel::guide {

/// The ways that are open only for now, and that the proof leaves out: a door that is about to shut, a power that is
/// lent, and a way off the unsafe ground on which the party stands.
class Chances {
public:
    struct Chance {
        Place at;
        rules::GateId gate; ///< the door that it is about, if any
        Direction toward{};
    };

    /// `values` are those of the proof that will go on from each chance. They must outlive this.
    Chances(const run::World& world, const rules::Values& values);

    /// Nearest first: each square from which the proof applies again.
    std::optional<Chance> next();
    prove::Step step_for(const Chance& chance) const;

private:
    struct Reached {
        Milliseconds time = 0;
        Place from;
        bool is_escaping = true; ///< it has not stood on safe ground since it set out
        bool is_late = false;    ///< a loan that the way needs has run out
    };

    bool has_footing(Place place) const;
    bool loans_last(Place from, Direction direction, const Reached& end) const;
    std::optional<Reached> after_step(Place from, Direction direction) const;
    bool can_take(Place from, Direction direction) const;
    void explore(Place from, Direction direction);

    const run::World& world_;
    const rules::Values& values_;
    Milliseconds step_time_;
    std::deque<Place> queue_;
    std::map<Place, Reached> reached_;
    std::deque<Chance> found_;
};

} // namespace lintel::guide

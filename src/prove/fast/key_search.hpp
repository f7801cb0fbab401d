#pragma once

#include "prove/fast/key_bound.hpp"

namespace lintel::prove {

/// The key-exhaustion check. With nothing irreversible ahead, play can only stop with some kinds of key used up and
/// every door of the other kinds open. So only the set of opened doors matters, and each door is opened now or never:
/// branch and bound.
class KeyCheck {
public:
    enum class Result {
        safe,
        stranded, ///< the keys can be used up short of the goal
        declined  ///< an irreversible move lies ahead, or too many kinds of key
    };

    KeyCheck(const Analysis& analysis, Budget& budget);

    /// The party must be able to win from the state.
    Result examine(const State& state);
    /// What used up the keys, after the result `stranded`.
    const Trace& trace() const { return trace_; }

private:
    const Analysis& analysis_;
    Budget& budget_;
    Doors doors_;
    Closure closure_;
    Trace trace_;
};

} // namespace lintel::prove

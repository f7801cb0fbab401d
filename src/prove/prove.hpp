#pragma once

#include "base/diagnostic.hpp"
#include "rules/rules.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::prove {

enum class Verdict { proven, softlock, unfinishable, undecided, sequence_break };

std::string_view name_of(Verdict verdict);

/// One line of a walkthrough or a counterexample.
struct Step {
    enum class Kind {
        act,  ///< do `action`, on `at`
        open, ///< open `gate`, which lies toward `toward` from `at`
        /// Follow `path` in time: through `gate`, or up to it if the next step unlocks the doorway behind it.
        /// The step before it is the `act` that throws the lever.
        race,
        step,    ///< from `from`, go `toward` so many `times`, and so push, pay, slide or set something off
        leap,    ///< from `from`, `toward`
        shoot,   ///< do `action` from `at`
        respawn, ///< at `arrives`
        ride,    ///< take the lift from `at` to `arrives`
        enter,   ///< come to `at`, or to `room`, where something happens by itself
        win
    };

    Kind kind = Kind::act;
    std::string text;
    Place at;
    std::string room; ///< the name of the area, if `at` is one
    rules::ActionId action;
    rules::GateId gate;
    Direction toward{};
    Place from;
    int times = 1;
    std::optional<Place> arrives; ///< where stairs, a chute, a lift or a trigger leave the party
    /// With `Detail::paths`: the squares from where the last step left the party to `at`, both included.
    /// They lie on one floor, and may lead through gates that open by hand for nothing.
    std::vector<Square> path;
    /// With `Detail::paths`: the new value of each variable that has changed since the last step.
    rules::Changes changes;
};

/// A moment of play to prove from, in place of the start.
struct Situation {
    Place at;
    rules::Values values;
};

enum class Detail {
    verdict, ///< the verdict and the diagnostics, with a counterexample if there is one
    steps,   ///< the walkthrough too
    paths    ///< and the squares between the steps
};

struct Options {
    std::int64_t budget = 1'000'000; ///< in states, never in time
    Detail detail = Detail::steps;
    bool warnings = true;          ///< look for unreachable rooms and parts and, with steps, for bypassed locks
    bool only_winning = false;     ///< ask only whether it can be won: any dungeon that can is then `proven`
    std::optional<Situation> from; ///< with this or `only_winning`, the rules' expectations are not judged
};

struct Proof {
    Verdict verdict = Verdict::undecided;
    /// Those about squares have a `place`, which the caller can turn into a position in the file.
    Diagnostics diagnostics;
    std::vector<Step> walkthrough;
    std::vector<Step> counterexample; ///< its last step is the one that loses, or that breaks an expectation
    std::vector<rules::Assumption> assumes;
    std::int64_t states = 0;
};

Proof prove(const rules::Rules& rules, const Options& options = {});

class Model;

/// For many proofs of one dungeon from different moments. It finds the regions and the moves only once.
/// The rules must outlive it. Threads may share one.
class Prover {
public:
    explicit Prover(const rules::Rules& rules);

    Proof prove(const Options& options) const;

private:
    std::shared_ptr<const Model> model_;
};

} // namespace lintel::prove

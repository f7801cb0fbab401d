#pragma once

#include "prove/solve.hpp"

#include <string>
#include <vector>

/// The diagnostics that go with each verdict, for dungeons and mission graphs alike.
namespace lintel::prove {

/// Something that the party cannot get past: "the door at floor 1 (3, 1) needs the key a".
struct Obstacle {
    std::string text;
    std::optional<Place> place;
    SourcePosition source;
};

Diagnostic report_undecided(std::int64_t budget);
Diagnostic report_unfinishable(const std::vector<Obstacle>& obstacles);
/// `obstacles` are those that stop the party after the step.
Diagnostic report_softlock(const Step& losing_step, bool spends_key, const std::vector<Obstacle>& obstacles);

/// The states allowed for warnings and notes, which never change a verdict.
std::int64_t budget_for_warnings(const Options& options);
Diagnostic report_unchecked_warnings();

} // namespace lintel::prove

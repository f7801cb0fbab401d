#pragma once

#include "kit/check.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lintel::kit {

/// Answers whether a game can still be won from a progress. It compiles the dungeon and finds its regions once, so
/// that a game can ask after every step. Threads may share one.
class ProgressChecker {
public:
    /// Throws a `Refusal` for a DOT graph, whose things have no names.
    ProgressChecker(const Reading& reading, const std::vector<std::string>& have);

    /// A progress that is at fault gets the verdict "invalid". Nothing is said of the level itself but its errors.
    Checked check(const Value& progress, std::optional<std::int64_t> budget = std::nullopt) const;

private:
    struct Prepared;

    Diagnostics errors_;
    std::shared_ptr<const Prepared> prepared_; ///< unless there are errors
};

/// The C++ API's progress as the core reads it, and back from what `get_state` gives. None is null.
Value value_of(const std::optional<Progress>& progress);
Progress progress_from(const Value& state);
StateValue state_value_from(const Value& value);

} // namespace lintel::kit

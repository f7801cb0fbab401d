#pragma once

#include "base/value.hpp"
#include "rules/step.hpp"

#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>

/// A moment of play as another program keeps it: where the party is, and what it has done. docs/host-games.md gives
/// the fields.
namespace lintel::rules {

struct Progress {
    State state;
    std::optional<Place> last_rest;
};

/// It refers to the rules, which must outlive it.
class ProgressReader {
public:
    explicit ProgressReader(const Rules& rules);

    /// Throws a `Refusal` that blames the content, and names each fault. Whether play can reach it is not asked.
    Progress read(const Value& written) const;

private:
    class Reading;

    const Rules& rules_;
    std::unordered_map<std::string_view, const Thing*> by_id_;
    /// A thing on an edge is under both of the squares that share it.
    std::map<std::pair<Place, std::optional<Direction>>, const Thing*> by_square_;
    std::map<std::string_view, VariableId> declared_;
    std::vector<VariableId> crates_;
};

/// What `ProgressReader` reads. `crate_squares` are those that a crate can be on.
Table table_of(const Rules& rules, const Progress& progress, std::span<const Place> crate_squares);

} // namespace lintel::rules

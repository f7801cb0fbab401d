#pragma once

#include "document/fields.hpp"
#include "osrlib/pieces/story.hpp"

#include <map>
#include <set>
#include <utility>

namespace lintel::osrlib {

/// Reads osrlib's conditions, patterns and consequences. One that is malformed is an error; one that names a level,
/// an area or a door that is not there is only a warning, since in play it just never happens.
class Phrases {
public:
    /// `story` has its levels and doors by the time that a cue or a consequence is read.
    Phrases(const model::Dungeon& dungeon, const Story& story, Diagnostics& diagnostics)
        : dungeon_(dungeon), story_(story), diagnostics_(diagnostics) {}

    Toll toll(const Value& gate);
    Cue cue(const Value& pattern, const List& conditions);
    /// A quest's `{pattern, conditions}`, or nothing for null.
    std::optional<Cue> clause(const Value& clause);
    std::vector<Consequence> consequences(const List& commands);

private:
    Demand demand(const Value& condition);
    Consequence consequence(const Value& command);
    void read_door_state(document::Fields& fields, Consequence& consequence);
    void read_location(const Value& location, Consequence& consequence);
    void read_grant(document::Fields& fields, Consequence& consequence);
    /// The floor of the level that `dungeon_id` and `level_number` name, or 0.
    int floor_named(document::Fields& fields);
    bool has_area(int floor, const std::string& id);
    bool has_door(Place at, Direction side);
    void warn(std::string message, SourcePosition source);

    const model::Dungeon& dungeon_;
    const Story& story_;
    Diagnostics& diagnostics_;
    std::set<std::pair<int, std::string>> areas_;
    std::set<std::pair<Place, Direction>> doors_;
};

/// Text that must be there and must not be empty.
std::string required_text(document::Fields& fields, std::string_view key);

} // namespace lintel::osrlib

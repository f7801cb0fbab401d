#pragma once

#include "prove/model/model.hpp"

namespace lintel::prove {

/// Where a diagnostic points: at a square, or for an area or a passage at the file itself.
struct Position {
    std::optional<Place> place;
    SourcePosition source;
};

Position position_of(const rules::Rules& rules, Place place);
/// Of the gate or the thing that a move is about, or else of where it ends.
Position position_of(const rules::Rules& rules, const rules::Move& move);

/// Something that the party cannot get past: "the door at floor 1 (3, 1) needs the key a".
struct Obstacle {
    std::string text;
    Position position;
    std::string advice = "Put what is missing where the party can get it first.";
};

/// What stops the party when it has gone as far as it can from a state.
std::vector<Obstacle> obstacles_after(const Model& model, const State& state);

/// "the key a or the key b"
std::string describe_missing(const rules::Rules& rules, const Condition& conjunct);

} // namespace lintel::prove

#include "pieces/pieces.hpp"

namespace lintel::pieces {

Field id_field(bool required) {
    return {"id", Type::id, "The name by which doors and other things call this part.", required};
}

Field needs_field() {
    return {"needs", Type::part, "A part that must be done first."};
}

Field carries_field() {
    return {"carries", Type::item, "What the party gets from it: a key by its id, or any item as a table."};
}

std::string power_text(std::string_view power) {
    return power == "apnea" ? "apnea (no need to breathe)" : power == "swim" ? "swimming" : in_words(power);
}

} // namespace lintel::pieces

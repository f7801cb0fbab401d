#include "pieces/pieces.hpp"

namespace lintel::pieces {

Field id_field(bool required) {
    return {"id", Type::id, "The name by which doors and other things refer to it.", required};
}

Field needs_field() {
    return {"needs", Type::part, "A part that must be done first."};
}

Field carries_field() {
    return {"carries", Type::item, "What the party gets from it: a key by its id, or any item as a table."};
}

Field when_field() {
    return {"when", Type::condition, "It works only while this holds."};
}

Field does_field() {
    return {"does", Type::effects, "What it does to the `[state]`."};
}

Field required_field() {
    return {"required", Type::boolean, "If the player can lose it for good, the verdict is softlock.", false, false};
}

std::vector<Field> with_use_fields(std::vector<Field> own) {
    own.insert(own.end(), {when_field(),
                           {"costs", Type::cost, "What the party pays to use it."},
                           does_field(),
                           {"ranged", Type::range, "It can also be used from afar, along a clear line."},
                           required_field()});
    return own;
}

Field present_while_field() {
    return {"present_while", Type::condition, "At other times it is plain floor."};
}

Field leapt_with_field() {
    return {"leapt_with", Type::widths, "For each power, the widest gap of it that the party can leap."};
}

std::string power_text(std::string_view power) {
    return power == "apnea" ? "apnea (no need to breathe)" : power == "swim" ? "swimming" : in_words(power);
}

} // namespace lintel::pieces

#include "cards/card.hpp"

#include "base/words.hpp"

#include <algorithm>

namespace lintel::cards {

std::string id_for(std::string_view name) {
    std::string id;
    bool gap = false;
    for (const char letter : lower_case(name)) {
        const bool beyond_ascii = static_cast<unsigned char>(letter) >= 0x80;
        if (beyond_ascii || (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            if (gap && !id.empty()) {
                id += '_';
            }
            id += letter;
            gap = false;
        } else if (letter != '\'') {
            gap = true;
        }
    }
    return id;
}

std::string Card::reference() const {
    return std::string(built_in ? "builtin" : name_of(kind)) + ":" + id;
}

const RoomCard* as_room(const Card& card) {
    const bool has_map = card.kind == Kind::room || card.kind == Kind::puzzle || card.kind == Kind::boss;
    return has_map ? static_cast<const RoomCard*>(&card) : nullptr;
}

int Drawing::count(Role role) const {
    return static_cast<int>(std::count_if(spots.begin(), spots.end(), [&](Spot spot) { return spot.role == role; }));
}

} // namespace lintel::cards

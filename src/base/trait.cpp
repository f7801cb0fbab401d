#include "base/trait.hpp"

#include <array>

namespace lintel {

std::vector<std::string_view> TraitSet::names() const {
    static constexpr std::array all{
        "walkable",   "ambient",     "fills_room", "trap",  "liquid",    "slippery",    "cleared", "furniture",
        "creature",   "loot",        "rest",       "prize", "automatic", "control",     "sensor",  "crate",
        "squareless", "area",        "passage",    "start", "goal",      "arrival",     "stairs",  "drop",
        "lift",       "descends",    "lock",       "held",  "key",       "spent",       "lever",   "password",
        "puzzle",     "puzzle_part", "pushable",   "plate", "toggle",    "placeholder", "imported"};
    static_assert(all.size() == static_cast<std::size_t>(Trait::imported) + 1, "each trait has a name");
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (has(static_cast<Trait>(index))) {
            names.emplace_back(all[index]);
        }
    }
    return names;
}

} // namespace lintel

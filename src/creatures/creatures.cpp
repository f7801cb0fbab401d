#include "creatures/creatures.hpp"

#include "creatures/parts.hpp"

namespace lintel::creatures {

const rules::Bestiary& bestiary_of(const run::World& world) {
    static const rules::Bestiary empty;
    return world.rules().bestiary ? *world.rules().bestiary : empty;
}

std::vector<run::Extension> extensions() {
    return {monsters_extension(), combat_extension(), belongings_extension(),
            allies_extension(),   tally_extension(),  tactics_extension()};
}

} // namespace lintel::creatures

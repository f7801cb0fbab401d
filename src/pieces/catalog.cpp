#include "pieces/catalog.hpp"

#include "pieces/pieces.hpp"

namespace lintel::pieces {

const compile::Catalog& catalog() {
    // The manual lists them in this order.
    // clang-format off
    static const compile::Catalog built_in({
        start(),
        goal(),
        door(),
        wall(),
        key(),
        small_key(),
        lever(),
        word(),
        tool(),
        fountain(),
        chest(),
        stairs_down(),
        stairs_up(),
        chute(),
        lift(),
        rest_station(),
        water(),
        acid(),
        magma(),
        rubble(),
        ground(),
        vent(),
        dark(),
        spikes(),
        bolt_gun(),
        gas_trap(),
        monster(),
        puzzle(),
        block(),
        plate(),
        ice(),
        puzzle_switch(),
        monster_kind(),
        item(),
        party(),
        fixture(),
        theme(),
        osrlib_town(),
        osrlib_level(),
        osrlib_entrance(),
        osrlib_door(),
        osrlib_transition(),
        osrlib_feature(),
        osrlib_contents(),
        osrlib_trigger(),
        osrlib_quest(),
    });
    // clang-format on
    return built_in;
}

} // namespace lintel::pieces

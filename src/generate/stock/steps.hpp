#pragma once

#include "generate/furnish/furnish.hpp"
#include "generate/names.hpp"
#include "generate/plan.hpp"
#include "generate/stock/site.hpp"

namespace lintel::generate {

/// One step's turn at one floor.
struct Stocking {
    Site& site;
    int floor;
    Random random; ///< the step's own, for this floor
    const Plan& plan;
    const Furnisher& furnisher;
    Ids& ids;

    const Settings& settings() const { return plan.settings; }
    /// Whether new rooms may be dug. They would be no cards, and lie on no screen.
    bool may_dig() const { return !settings().cards_only && (site.is_drawn() || settings().cell.empty()); }
    bool roll(Rate rate) { return rate.roll(random); }
    /// The rooms that are open to stocking, shuffled.
    std::vector<const Site::Chamber*> open_chambers();
};

// Each lays only what cuts nothing off and breaks no rule, and nothing at all if it finds no place.
void stock_hazard_cave(Stocking& stocking);
void stock_water(Stocking& stocking);
void stock_rubble(Stocking& stocking);
void stock_rest_station(Stocking& stocking);
void stock_lift(Stocking& stocking);
void stock_timed_door(Stocking& stocking);
void stock_needs_all_door(Stocking& stocking);
void stock_spikes(Stocking& stocking);
void stock_key_masters(Stocking& stocking);
void stock_bolt_guns(Stocking& stocking);
void stock_gas_trap(Stocking& stocking);

} // namespace lintel::generate

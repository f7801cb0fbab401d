#pragma once

#include "repair/costs.hpp"
#include "repair/edit.hpp"
#include "repair/sites.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace lintel::repair {

/// The edits that might mend a dungeon, cheapest first. None has been tried, and some break a rule.
std::vector<Edit> edits_for(const Diagnosis& diagnosis);

/// "(3, 1)", with its floor if the dungeon has several, or "the area hall".
std::string name_of(Place place, const rules::Rules& rules);

/// What the files of this folder work with: one impasse, and the words and the pieces for an edit.
class Proposals {
public:
    Proposals(const Diagnosis& diagnosed, const Impasse& stuck, const Sites& free_sites, std::vector<Edit>& edits);

    const Diagnosis& diagnosis;
    const Impasse& impasse;
    const Sites& sites;
    const rules::Rules& rules;
    const compile::Overview& overview;

    /// Drops an edit that was proposed before, and one that adds a piece which the level's game may not have.
    void add(Edit edit);
    /// Adds `edit_at(site)` for each site. The later ones cost a little more.
    template <typename EditAt>
    void add_each(const std::vector<Place>& places, const EditAt& edit_at) {
        int rank = 0;
        for (const Place place : places) {
            Edit edit = edit_at(place);
            edit.cost += std::min(rank++, 2);
            add(std::move(edit));
        }
    }

    bool is_in_reach(Place place) const { return diagnosis.holds(impasse.in_reach, place); }
    /// The nodes that the party has been to, and cannot go back to.
    Nodes left_behind() const;
    /// Whether the sheet already has state or mechanisms, so that a fix may write a condition.
    bool has_conditions() const { return has_mechanisms_ || !diagnosis.dungeon.state.empty() || rules.is_graph(); }

    /// A new thing of the first piece that has all of the traits.
    model::Thing new_thing(TraitSet traits, Table fields = {}) const;
    /// `stem`, with a number if something in the dungeon has that name.
    std::string new_name(const std::string& stem) const;

    /// "(3, 1)"
    std::string name(Place place) const { return name_of(place, rules); }
    /// "(3, 1), in room 2"
    std::string site(Place place) const;
    /// "at (3, 1), in room 2", or "in the area hall"
    std::string at(Place place) const;
    /// "(3, 1)", "(3, 1) and (4, 1)", or "the 5 squares from (3, 1) to (7, 1)"
    std::string squares(std::vector<Place> places) const;
    /// "key a", "goblin", "ledge"
    std::string noun(const model::Thing& thing) const;
    /// "the key a at (5, 1)", "the passage from hall to vault"
    std::string call(const compile::Placed& placed) const;

    /// "Move the key a from (5, 1) to (2, 1)"
    std::string moving(const compile::Placed& placed, Place to) const;

    /// Makes a square plain floor, whether its terrain is painted or placed.
    Change cleared(Place place) const;

private:
    bool may_add(const model::Thing& thing) const;

    std::vector<Edit>& edits_;
    bool has_mechanisms_ = false;
};

Swap added(Place at, model::Thing thing);
Swap removed(const compile::Placed& placed);
Swap moved(const compile::Placed& placed, Place to);
/// With each of `fields` set, or removed if it is null.
Swap altered(const compile::Placed& placed, const Table& fields);
/// As a sheet writes it: [floor, x, y].
Value value_of(Place place);

// Each file of this folder has one of these.
void propose_supplies(Proposals& out);   ///< keys, levers, powers and refills for what is wanted
void propose_locks(Proposals& out);      ///< changes to the doors and other things that bar the way
void propose_ways(Proposals& out);       ///< ways through rock, walls, cliffs and terrain
void propose_links(Proposals& out);      ///< stairs, chutes and passages
void propose_safeguards(Proposals& out); ///< what keeps the party from playing the counterexample

} // namespace lintel::repair

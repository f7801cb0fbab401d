#pragma once

#include "generate/furnish/cast.hpp"
#include "generate/furnish/fitting.hpp"
#include "generate/reroll/room_named.hpp"
#include "generate/reroll/ties.hpp"

#include <optional>
#include <vector>

namespace lintel::generate {

/// Makes versions of a finished dungeon in which one room is new. None of them is proven yet.
class Refurnisher {
public:
    Refurnisher(const Request& request, const Settings& settings, const compile::Overview& overview, NamedRoom named);

    /// The next version with a card in the room: other cards first, and then its own card, lying another way.
    /// Nothing once they have run out.
    std::optional<model::Dungeon> with_next_card();
    /// The same room, with other monsters and treasure.
    model::Dungeon restocked();

    bool is_obstacle() const { return ties_.is_obstacle; }

private:
    void make_offers();
    bool may_be_dealt(const cards::RoomCard& card) const;
    int times_elsewhere(const cards::RoomCard& card) const;
    std::optional<cards::Placing> place(const Offer& offer);
    std::optional<model::Dungeon> with(const Fitted& fitted);
    std::string free_prefix(const cards::RoomCard& card) const;
    /// False if the card has too few squares for what stays.
    bool fill(const Fitted& fitted, const cards::Setting& setting, model::Dungeon& dungeon);
    void describe(model::Dungeon& dungeon) const;
    /// Gives ids to the floor's things from `first_new` on, and defines their kinds and items.
    void define(model::Dungeon& dungeon, std::size_t first_new) const;
    bool keeps(TraitSet traits) const;
    bool is_haunted() const;

    const Request& request_;
    const Settings& settings_;
    const compile::Overview& overview_;
    const model::Dungeon& old_;
    NamedRoom named_;
    model::RoomContent content_;
    const cards::RoomCard* old_card_; ///< null if it had none, or the deck no longer has it
    Vacancy vacancy_;
    Ties ties_;
    cards::ThemeCard theme_;
    Random random_;
    Cast cast_;
    std::vector<Offer> others_;
    std::vector<Offer> same_;
};

} // namespace lintel::generate

#pragma once

#include "generate/plan.hpp"

#include <string>
#include <string_view>
#include <vector>

/// What a deck's cards ask of a dungeon, and what is said when it cannot give that.
namespace lintel::generate {

/// How large plots must be for the user's own cards to fit. A size of 0 x 0 asks for nothing.
struct PlotSizes {
    Size every{0, 0}; ///< with `cards_only`, or if most of the deck's rooms are large ones of the user's
    Size some{0, 0};  ///< a few on each floor
    Size boss{0, 0};
};

PlotSizes plot_sizes_for(const cards::Deck& deck, const Settings& settings);

/// Which themes and tools a dungeon may have, so that it gets a boss and all its required cards.
class Bonds {
public:
    explicit Bonds(const Request& request);

    /// Each is an id, or empty for none.
    bool allow(std::string_view theme, std::string_view tool) const;
    /// With any of the deck's tools.
    bool allow(std::string_view theme) const;

private:
    const Request& request_;
    std::vector<const cards::RoomCard*> required_;
};

/// A plan has no room for a card that it must have, or no card for a room. Another plan may do better.
class Misfit : public Refusal {
public:
    explicit Misfit(Diagnostic reason) : Refusal({std::move(reason)}, Blame::content) {}
};

/// For `cards_only`: says what a card for this room would have to be like.
Misfit room_lacking(const Plan& plan, const FloorPlan& floor, RoomId room);
Misfit no_place_for(const Plan& plan, const cards::RoomCard& required, int times_laid);
/// The warning `card.no_fit`.
Diagnostic fits_no_room(const Plan& plan, const cards::RoomCard& card);

/// The warning `card.never_dealt`, for each of the user's cards that the settings rule out.
Diagnostics ruled_out(const cards::Deck& deck, const Settings& settings);

} // namespace lintel::generate

#pragma once

#include "generate/furnish/demands.hpp"
#include "generate/plan.hpp"

#include <vector>

/// A floor is divided into plots, which nothing joins yet.
namespace lintel::generate {

/// The most rooms in one dungeon. What they hold then stays within the limit on things.
inline constexpr int most_rooms = 20'000;

struct Sketch {
    Pool<Room> plots;          ///< no two touch; one row or column of wall lies between neighbours
    std::vector<Link> borders; ///< each pair of plots that a link could join
    RoomId entrance;
    RoomId exit;              ///< if the layout has a room for the boss or the stairs
    int rooms = 0;            ///< how many of the plots are to become rooms
    int junctions = 0;        ///< the most that may become corridors; the rest stay rock
    std::vector<RoomId> kept; ///< the plots that must become rooms
};

/// What a layout is asked for.
struct Commission {
    Size size;
    int rooms = 0;          ///< 0 leaves it to the layout
    int squares_a_room = 0; ///< in that case, about this much of the floor goes to each
    bool has_boss = false;
    Square arrival;           ///< the entrance should lie near it
    std::optional<Size> cell; ///< the size of every plot
    PlotSizes least;          ///< without that, what the user's cards need
};

/// The two formulas answer to their names in any deck. Throws a `Refusal` if there is no such card.
const cards::LayoutCard& layout_named(const cards::Deck& deck, std::string_view name);

/// The warning `card.no_fit`, for each of the user's layouts that is left out of the draw.
Diagnostics unused_layouts(const Plan& plan);

/// The request's size, or else 48 x 48, or with the setting `cell` a grid of screens.
Size floor_size(const Plan& plan);

/// The most rooms that a floor of halls can have.
int most_rooms_on(Size size, const Settings& settings);

/// A layout card for each floor: the one that the request names, or draws from those of the deck that fit.
/// Throws a `Refusal` if there is no such card, or none fits.
std::vector<const cards::LayoutCard*> deal_layouts(const Plan& plan, int floors, Size size);

/// The card must be one that `deal_layouts` gave for this size.
Sketch lay_out(const cards::LayoutCard& card, const Commission& commission, Random& random);

} // namespace lintel::generate

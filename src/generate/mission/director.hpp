#pragma once

#include "generate/furnish/furnish.hpp"
#include "generate/names.hpp"

#include <span>

namespace lintel::generate {

/// Deals the mission floor by floor, and embeds each floor's part in that floor's plots. A part that does not fit is
/// dealt again, with fewer rooms. Fills the plan's `mission` and `floors`.
/// Gives a warning for each of the user's mission cards that no seed could fit on such floors.
/// Throws a `Refusal` if the setting `beats` cannot be met.
Diagnostics deal_mission(Plan& plan, std::span<const cards::LayoutCard* const> layouts, Size size,
                         const Furnisher& furnisher, Ids& ids);

} // namespace lintel::generate

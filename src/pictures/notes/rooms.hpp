#pragma once

#include "pictures/notes/document.hpp"

namespace lintel::pictures {

/// An entry for each room of a floor, and then one for the things in passages that no room's exits come to.
std::vector<Article> entries_of(const Atlas& atlas, const Chart& chart, Extent extent);

} // namespace lintel::pictures

#pragma once

#include "base/value.hpp"
#include "cards/deck.hpp"

/// Cards as the studio shows them, in JSON. studio/src/core/cards.ts has the types.
namespace lintel::backend {

Value face_of(const cards::Card& card);
List faces_of(const cards::Pile<cards::Card>& cards);

/// What a deck has, and how that stands against its minimums.
Table summary_of(const cards::Deck& deck, const Diagnostics& diagnostics);

} // namespace lintel::backend

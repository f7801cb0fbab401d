#pragma once

#include "base/value.hpp"

#include <array>
#include <string_view>

/// An editor's fields hold plain values, so a room's `card` is spread over several of them.
namespace lintel::formats::editor {

inline constexpr std::array<std::string_view, 6> card_field_names{"card",   "card_map",      "card_x",
                                                                  "card_y", "card_rotation", "card_mirrored"};

/// Each takes the fields of one room, and undoes the other.
void spread_card(Table& room);
void gather_card(Table& room);

} // namespace lintel::formats::editor

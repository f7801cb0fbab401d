#pragma once

#include "base/phrases.hpp"
#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/piece.hpp"
#include "compile/staging.hpp"

#include <fmt/core.h>

/// What the files of this folder share. A new piece is a file here, and a line in catalog.def.
namespace lintel::pieces {

using compile::Field;
using compile::Gain;
using compile::Inspection;
using compile::Layer;
using compile::Lowering;
using compile::Piece;
using compile::Placed;
using compile::Staging;
using compile::Survey;
using model::Thing;
using Type = Field::Type;

/// Fields that `Lowering::offer_once`, `Lowering::carried` and `Staging::with_parts` understand.
Field id_field(bool required);
Field needs_field();
Field carries_field();

/// "heat immunity", "apnea (no need to breathe)"
std::string power_text(std::string_view power);

/// "#rrggbb"
bool is_colour(std::string_view text);

#define LINTEL_PIECE(make) Piece make();
#include "pieces/catalog.def"
#undef LINTEL_PIECE

} // namespace lintel::pieces

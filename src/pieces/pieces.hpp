#pragma once

#include "base/phrases.hpp"
#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/piece.hpp"
#include "compile/staging.hpp"

#include <fmt/format.h>

/// What the files of this folder share. A new piece is a file here, and a line in catalog.def.
namespace lintel::pieces {

using compile::Field;
using compile::Gain;
using compile::Inspection;
using compile::Layer;
using compile::Lowering;
using compile::Overview;
using compile::Piece;
using compile::Placed;
using compile::Staging;
using model::Thing;
using Type = Field::Type;

/// Fields that `Lowering::offer_once`, `Lowering::carried` and `Staging::with_parts` understand.
Field id_field(bool required);
Field needs_field();
Field carries_field();
Field when_field();
Field does_field();
Field required_field();
/// A piece's own fields, and then `when`, `costs`, `does`, `ranged` and `required`.
std::vector<Field> with_use_fields(std::vector<Field> own);
/// Fields that `Lowering::lay` understands.
Field present_while_field();
Field leapt_with_field();

/// The places in a thing's `to`, which is one place or a list of them.
std::vector<Place> landings_of(const Thing& thing);
/// Reports each that is where nothing can land.
void check_landings(const Thing& thing, Inspection& inspection);

/// "heat immunity", "apnea (no need to breathe)"
std::string power_text(std::string_view power);

/// "#rrggbb"
bool is_colour(std::string_view text);

#define LINTEL_PIECE(make) Piece make();
#include "pieces/catalog.def"
#undef LINTEL_PIECE

} // namespace lintel::pieces

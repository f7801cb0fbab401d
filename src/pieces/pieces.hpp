#pragma once

#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/piece.hpp"
#include "compile/staging.hpp"

#include <fmt/core.h>

/// What the files of this folder share. A new piece is a function here, a file, and a line in catalog.cpp.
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

/// "#rrggbb"
bool is_colour(std::string_view text);

Piece start();
Piece goal();
Piece door();
Piece wall();
Piece key();
Piece small_key();
Piece lever();
Piece word();
Piece tool();
Piece fountain();
Piece chest();
Piece stairs_down();
Piece stairs_up();
Piece chute();
Piece lift();
Piece rest_station();
Piece water();
Piece acid();
Piece magma();
Piece rubble();
Piece ground();
Piece vent();
Piece dark();
Piece spikes();
Piece bolt_gun();
Piece gas_trap();
Piece monster();
Piece puzzle();
Piece block();
Piece plate();
Piece ice();
Piece puzzle_switch();
Piece monster_kind();
Piece item();
Piece party();
Piece fixture();
Piece theme();
Piece osrlib_town();
Piece osrlib_level();
Piece osrlib_entrance();
Piece osrlib_door();
Piece osrlib_transition();
Piece osrlib_feature();
Piece osrlib_contents();
Piece osrlib_trigger();
Piece osrlib_quest();

} // namespace lintel::pieces

#pragma once

#include "base/value.hpp"
#include "compile/piece.hpp"

/// A catalog as data, for forms, schemas and the manual.
namespace lintel::compile {

/// `{"format": 1, "pieces": [...]}`. A piece has `name`, `summary`, `layer`, `portable`, `glyphs` (each `glyph` and
/// `fields`), `preferred_glyph` if it has one, and `fields`. A field has `name`, `type`, `summary` and `required`, and
/// `default`, `least`, `most`, `choices` and `common` where they apply.
Value description_of(const Catalog& catalog);

/// The JSON Schema of a field's value. An item's table is held only to naming a piece that can be carried.
Value schema_of(const Field& field, const Catalog& catalog);

} // namespace lintel::compile

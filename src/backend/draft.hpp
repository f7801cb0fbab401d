#pragma once

#include "base/value.hpp"
#include "model/dungeon.hpp"

/// The model as JSON that the studio edits and hands back. studio/src/core/draft.ts has its types.
namespace lintel::backend {

Value draft_of(const model::Dungeon& dungeon);

/// Throws a `Refusal` for a draft that a sheet could not hold. Broken rules are left for the compiler.
model::Dungeon dungeon_from(const Value& draft);

/// JavaScript would turn 1.0 into 1, a date into text, and round a long integer. Each travels as `{"$toml": "1.0"}`.
Value sealed(const Value& value);
Value unsealed(const Value& value);

/// One TOML value, such as `[1, 2]`. Throws a `Refusal` for anything else.
Value parse_toml_value(const std::string& text);

} // namespace lintel::backend

#pragma once

#include "base/value.hpp"

#include <lintel/options.hpp>

/// Options from JSON. Each of these throws a `Refusal` for an unknown field or a wrong type. Null means the default.
namespace lintel::capi {

/// A null pointer and an empty text stand for `{}`.
Value parse_options(const char* json);

ReadOptions read_options(const Value& options);
GenerateOptions generate_options(const Value& options);
DraftOptions draft_options(const Value& options);
CheckOptions check_options(const Value& options);
FixOptions fix_options(const Value& options);
ExportOptions export_options(const Value& options);
GameOptions game_options(const Value& options);

} // namespace lintel::capi

#pragma once

#include "formats/importing.hpp"
#include "prove/prove.hpp"
#include "rules/rules.hpp"

#include <string>

/// Lintel's own JSON, for engines: the dungeon as its author wrote it, and what it means.
/// docs/schemas/dungeon.schema.json describes it.
namespace lintel::formats::json {

inline constexpr int format = 1;

bool recognises(const Value& document);

/// Reads what the author wrote. The meaning is worked out afresh, whatever the file says of it.
model::Dungeon read(const Value& document, Importing& job);

/// `rules` are the dungeon's own, and `proof` has its paths.
std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const rules::Rules& rules,
                  const prove::Proof& proof, Diagnostics& losses);

} // namespace lintel::formats::json

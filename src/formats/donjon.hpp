#pragma once

#include "formats/importing.hpp"

#include <string_view>

/// The JSON and TSV exports of donjon's dungeon generator.
namespace lintel::formats::donjon {

bool recognises(const Value& document);
model::Dungeon read(const Value& document, Importing& job);

bool looks_like_tsv(std::string_view text);
model::Dungeon read_tsv(std::string_view text, Diagnostics& diagnostics);

} // namespace lintel::formats::donjon

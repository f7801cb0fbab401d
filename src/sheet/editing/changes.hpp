#pragma once

#include "base/value.hpp"

#include <string_view>

/// Carries a change in the model over to the tables that were parsed from a sheet. `before` and `after` are spelled as
/// `sheet/tables.hpp` spells them. The author's table may differ from `before`, as by a default that is written out or
/// a piece's name in capitals, and it keeps that difference.
namespace lintel::sheet {

void carry_change(Table& written, const Table& before, const Table& after);

/// The tables under a key, which may also hold a single table.
List tables_under(const Table& parent, std::string_view key);
/// A single table stays one, and a list that loses its last table goes.
void set_tables(Table& parent, std::string_view key, List tables);

/// `before` has a table for each of those under the key.
void carry_list_change(Table& parent, std::string_view key, const List& before, const List& after);

} // namespace lintel::sheet

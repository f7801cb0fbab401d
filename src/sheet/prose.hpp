#pragma once

#include <string_view>

/// Tells the words that people type round a map from its rows.
namespace lintel::sheet {

/// These two are true of ASCII only.
bool is_letter(char each);
bool is_digit(char each);

/// Letters are keys and doors, so words differ from a row of the map only in being mostly letters, and unwalled.
bool is_prose(std::string_view line);

/// A row of nothing but rock, with at least one `#`.
bool is_walled(std::string_view line);

std::string_view without_heading_marks(std::string_view line);

/// "Crypt", from "=== Crypt ===" or "// Crypt".
std::string_view without_ornament(std::string_view line);

} // namespace lintel::sheet

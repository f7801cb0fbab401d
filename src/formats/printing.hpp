#pragma once

#include "base/value.hpp"

#include <string>

namespace lintel::formats {

/// A JSON file that reads and compares well: what is short stays on one line, and a list of numbers is not given a line
/// for each. Warns if the file is too large for Lintel to read back.
std::string print_readably(const Value& document, Diagnostics& losses);

} // namespace lintel::formats

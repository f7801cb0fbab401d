#pragma once

#include "base/value.hpp"

#include <string>

namespace lintel::formats {

/// A JSON file that reads and compares well: what is short stays on one line, and a list of numbers is not given a line
/// for each. Warns if the file is too large for Lintel to read back.
std::string print_readably(const Value& document, Diagnostics& losses);

/// A list for `PrintedTable`. Each item is printed as it comes, since as a value it takes ten times the memory.
class PrintedList {
public:
    void add(const Value& item);

private:
    friend class PrintedTable;
    std::string items_;
};

/// The same file, for a table that is given a key at a time.
class PrintedTable {
public:
    void add(std::string_view key, const Value& value);
    void add(std::string_view key, PrintedList list);
    std::string finish(Diagnostics& losses) &&;

private:
    void add_key(std::string_view key);

    std::string text_ = "{";
};

} // namespace lintel::formats

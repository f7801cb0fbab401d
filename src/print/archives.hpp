#pragma once

#include "print/print.hpp"

namespace lintel::print {

/// The files of a LevelDB database that holds one record. LevelDB's own library would write them only to a disk, and
/// with the time in them.
std::vector<Bundle::File> level_database(std::string_view key, std::string_view value);

/// A ZIP file with a fixed date on each entry. `comment` is the archive's own.
std::string zipped(const std::vector<Bundle::File>& files, std::string_view comment);

} // namespace lintel::print

#pragma once

#include "base/value.hpp"

#include <string>
#include <string_view>

/// What takes pugixml, zlib and Zstandard. The WebAssembly build has none of them, and there these refuse by name.
namespace lintel::formats::tiled {

/// A map, a tileset or a template, in the shape that Tiled gives it in JSON. Objects get their lines if `placed`.
Value parse_xml(std::string_view text, bool placed);

/// `method` is "zlib", "gzip" or "zstd". Nothing, unless the data is sound and gives exactly `size` bytes; no more
/// than that is ever made.
std::optional<std::string> decompressed(std::string_view data, std::string_view method, std::size_t size);

} // namespace lintel::formats::tiled

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// What takes pugixml, zlib and Zstandard.
namespace lintel::formats::tiled {

struct Element {
    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::vector<Element> children;
    std::string text;
    std::size_t offset = 0; ///< of its `<`, in bytes
};

/// The root of an XML document. Throws a `Refusal` for bad syntax, and for nesting past the limit.
Element root_element(std::string_view text);

/// `method` is "zlib", "gzip" or "zstd". Nothing, unless the data is sound and gives exactly `size` bytes; no more
/// than that is ever made.
std::optional<std::string> decompressed(std::string_view data, std::string_view method, std::size_t size);

} // namespace lintel::formats::tiled

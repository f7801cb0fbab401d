#pragma once

#include "document/toml_syntax.hpp"

#include <span>
#include <string>
#include <string_view>

namespace lintel::document {

/// New text for a span of an old text. An empty span is an insertion.
struct Splice {
    Span span;
    std::string text;
};

/// The splices are in order, and do not overlap.
std::string spliced(std::string_view text, std::span<const Splice> splices);

/// Makes the splices, which refer to `text`, in the `bytes` that it was decoded from. So the file keeps its byte-order
/// mark, its line ends and any prose round a fence. A file that was not UTF-8 becomes UTF-8.
std::string spliced_file(std::string_view bytes, std::string_view text, std::span<const Splice> splices);

} // namespace lintel::document

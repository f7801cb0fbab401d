#pragma once

#include "base/diagnostic.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats::dot {

/// The value of an attribute, as it was written.
struct Text {
    std::string written;
    bool is_html = false;
    SourcePosition source;
};

/// What a label says, whether it is a room's or an edge's.
struct Tags {
    bool s = false;
    bool t = false;
    int k = 0;
    std::vector<std::string> parts; ///< sorted
    /// The first word in which punctuation hides a tag, such as "K+I". It is decoration, and may not be meant so.
    std::string doubtful;

    bool empty() const { return !s && !t && k == 0 && parts.empty(); }
    void add(const Tags& more);
};

/// The words that Graphviz draws for a label: without its markup or a record's braces, bars and ports, and with its
/// escapes and entities worked out. Any names that it would still put in, for `\N` and the like, are left out.
std::string shown_text(const Text& label, bool is_record);

/// An edge's label with the names that Graphviz draws for `\T`, `\H` and `\E`. Nothing if it has none of those.
std::optional<Text> with_names_of_ends(const Text& label, std::string_view tail, std::string_view head, bool directed);

/// Commas and white space part the tags. Any other word is decoration.
Tags tags_in(std::string_view shown);

} // namespace lintel::formats::dot

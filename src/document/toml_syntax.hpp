#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::document {

/// A range of a text's bytes.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// How and where one value is written in a TOML file.
struct Syntax {
    enum class Form {
        scalar,   ///< `a = 1`
        brackets, ///< `a = [1, 2]`
        braces,   ///< `a = { b = 1 }`
        dotted,   ///< the table `a` of `a.b = 1`
        section,  ///< `[a]`, one `[[a]]`, or the whole file
        implied,  ///< the table `a` of `[a.b]`
        sections  ///< the list of every `[[a]]`
    };

    Form form = Form::section;
    std::string key; ///< empty in a list
    /// `key = value`, an item of a list, or a section's header. For a dotted table, its last `key = value`.
    Span span;
    /// Where in `span` the value starts. For a dotted table, where the keys below it start.
    std::size_t content = 0;
    std::vector<Syntax> children;

    /// It is written in one piece, after an `=` or in a list.
    bool is_inline() const { return form == Form::scalar || form == Form::brackets || form == Form::braces; }
};

struct TomlSyntax {
    Syntax root;
    std::vector<Span> comments; ///< in order, each without its line end
};

/// The text must be one that `parse_toml` accepts.
TomlSyntax scan_toml(std::string_view text);

} // namespace lintel::document

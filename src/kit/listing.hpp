#pragma once

#include "base/diagnostic.hpp"
#include "document/text.hpp"
#include "formats/origins.hpp"

#include <string>
#include <string_view>

namespace lintel::kit {

/// ANSI colours, or none.
class Ink {
public:
    enum class Colour { bold, red, green, yellow, cyan, faint };

    explicit Ink(bool coloured = false) : coloured_(coloured) {}

    std::string operator()(Colour colour, std::string_view text) const;

private:
    bool coloured_;
};

/// Users' text with its control characters spelled out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// `file:line:column`, or as much of that as is known.
std::string origin_of(std::string_view file, SourcePosition source);

/// The message of an exception: the first error with its origin and its advice, and how many more there are.
std::string summary_of(const Diagnostics& diagnostics);

/// A file's text, for quoting its lines. It does not own the text.
class Listing {
public:
    Listing(std::string name, std::string_view text);

    /// As a compiler would: `file:line:column`, the cause, the line with a caret, and what to change.
    /// Where an editor shows it says more than a line of that editor's file, and takes its place.
    std::string describe(const Diagnostic& diagnostic, Ink ink, const formats::Origins& origins = {});

private:
    std::string excerpt(const Diagnostic& diagnostic, Ink ink, Ink::Colour colour) const;

    std::string name_;
    document::Lines lines_;
    int quoted_ = 0;
};

} // namespace lintel::kit

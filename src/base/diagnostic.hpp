#pragma once

#include "base/geometry.hpp"

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

/// Where something stands in the file that it was read from, counted from 1 in lines and characters.
struct SourcePosition {
    int line = 0; ///< 0 when it came from no file
    int column = 0;

    explicit operator bool() const { return line > 0; }
};

enum class Severity { error, warning, note };

std::string_view name_of(Severity severity);

struct Diagnostic {
    std::string code; ///< stable, such as "door.no_frame"
    Severity severity = Severity::error;
    std::string message; ///< the cause, as a sentence
    std::string advice;  ///< what to change, as a sentence
    std::optional<Place> place;
    SourcePosition source;
    std::string file; ///< only where several files are read together, as the cards of a deck are
};

using Diagnostics = std::vector<Diagnostic>;

bool has_errors(const Diagnostics& diagnostics);

/// Thrown when work cannot go on. Faults that leave something to check are collected as `Diagnostics` instead.
class Refusal : public std::exception {
public:
    /// Whose fault it is, which decides the exit status.
    enum class Blame {
        input,  ///< the call is wrong or the file cannot be read
        content ///< the dungeon or the deck is at fault
    };

    explicit Refusal(Diagnostics diagnostics, Blame blame = Blame::input);
    Refusal(std::string code, std::string message, SourcePosition source = {});

    const Diagnostics& diagnostics() const { return diagnostics_; }
    Blame blame() const { return blame_; }
    const char* what() const noexcept override;

private:
    Diagnostics diagnostics_;
    Blame blame_ = Blame::input;
};

} // namespace lintel

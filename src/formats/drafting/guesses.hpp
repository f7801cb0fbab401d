#pragma once

#include "formats/drafting/census.hpp"

#include <map>
#include <string>
#include <vector>

namespace lintel::formats::drafting {

/// The right-hand side of one line of a draft.
struct Guess {
    Value meaning; ///< null if no line is needed
    std::string why;

    static Guess open(std::string question) { return {left_open, std::move(question)}; }
    bool is_open() const { return meaning.text() == left_open; }
    const std::string& piece() const { return meaning.is_table() ? meaning["piece"].text() : meaning.text(); }
};

struct Guesses {
    std::vector<Guess> kinds;            ///< for each of the census
    std::vector<Guess> layers;           ///< likewise
    std::map<std::string, Guess> fields; ///< by the key of their line

    /// Several kinds may share a line. If they disagree, the user must say.
    void add_field(const Kind& kind, const std::string& field, Guess guess);
};

/// It never takes a lock away: what may be one, and cannot be worked out, is left open.
Guesses guess(const Census& census, const compile::Catalog& catalog);

/// The part of that which joins doors to their keys and levers.
void guess_locks(const Census& census, Guesses& guesses);

} // namespace lintel::formats::drafting

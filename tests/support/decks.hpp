#pragma once

#include "cards/deck.hpp"
#include "support/sheets.hpp"

#include <map>
#include <string>

/// Decks from files in memory. A suite that includes this uses the module `cards`.
namespace lintel::support {

using FileTexts = std::map<std::string, std::string>;

/// Throws a `Refusal`, which fails the test with its message, for any diagnostic.
inline cards::Deck deck_from(FileTexts files) {
    Diagnostics diagnostics;
    cards::Deck deck = cards::read_deck("deck.toml", cards::files_in_memory(std::move(files)), diagnostics);
    if (!diagnostics.empty()) {
        throw Refusal(std::move(diagnostics));
    }
    return deck;
}

/// The deck of format 1 that every later version must open, with a card of each kind that it had.
inline FileTexts fixture_deck_files() {
    FileTexts files{{"deck.toml", file_text("tests/fixtures/deck-1/deck.toml")}};
    for (const std::string_view kind :
         {"seed", "layout", "theme", "puzzle", "room", "monster", "boss", "tool", "player"}) {
        const std::string path = "cards/" + std::string(kind) + ".toml";
        files[path] = file_text("tests/fixtures/deck-1/" + path);
    }
    return files;
}

} // namespace lintel::support

#pragma once

#include "base/value.hpp"
#include "cards/deck.hpp"
#include "model/dungeon.hpp"
#include "rules/rules.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lintel::generate {

/// Raised whenever a request comes to give another sheet than it did.
inline constexpr int version = 2;

/// The last step, which `Request::without` may name as it does those of stocking.
inline constexpr std::string_view story_step = "story";

inline constexpr int default_floors = 3;

struct Size {
    int width = 48;
    int height = 48;

    friend bool operator==(Size, Size) = default;
};

/// "48x48". Throws a `Refusal` for anything else.
Size size_from(std::string_view text);

/// All that decides a dungeon. What it points to is only read, so threads may share it.
struct Request {
    std::string seed; ///< any text; the generator never makes one up
    std::optional<int> floors;
    std::optional<Size> size;             ///< of each floor, its outer wall included
    std::string layout;                   ///< a card's name, "halls" or "cavern"; if empty, the deck deals them
    std::string theme;                    ///< likewise
    const cards::Deck* deck = nullptr;    ///< null for the built-in deck
    Table settings;                       ///< over the deck's own; see `add_setting`
    std::vector<std::string> without;     ///< stocking steps to leave out
    std::vector<std::string> have;        ///< parts and powers that the party brings
    const model::Dungeon* from = nullptr; ///< floors to stock, or a graph to lay out, in place of dealing a mission
    /// If `from` stands for a DOT graph, in which entering a room takes all that is in it: that graph's own rules.
    const rules::Rules* dot_rules = nullptr;

    bool has_floors() const { return from != nullptr && !from->floors.empty(); }
    bool has_graph() const { return from != nullptr && from->floors.empty(); }
    const cards::Deck& cards() const { return deck != nullptr ? *deck : cards::built_in_deck(); }
    /// Adds "KEY=VALUE" to `settings`. Throws a `Refusal` for another form, an unknown key or a bad value.
    void add_setting(std::string_view assignment);
};

} // namespace lintel::generate

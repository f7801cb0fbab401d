#include "compile/suggestions.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::compile {
namespace {

/// "stairs" is the first word of "stairs_down".
bool starts_name(std::string_view typed, std::string_view name) {
    return name.starts_with(typed) && name.substr(typed.size()).starts_with('_');
}

/// "door" is the last word of "secret_door".
bool ends_in_name(std::string_view typed, std::string_view name) {
    return typed.substr(typed.find_last_of("_- ") + 1) == name;
}

} // namespace

std::string advice_on_piece(std::string_view typed, const Catalog& catalog) {
    std::vector<std::string_view> names;
    std::vector<std::string> placeable;
    for (const Piece& piece : catalog.pieces()) {
        if (starts_name(typed, piece.name)) {
            return suggestion_of(piece.name);
        }
        names.push_back(piece.name);
        if (piece.layer != Layer::dungeon) {
            placeable.emplace_back(piece.name);
        }
    }
    if (std::string nearest = did_you_mean(typed, names); !nearest.empty()) {
        return nearest;
    }
    const auto kind = std::ranges::find_if(names, [&](std::string_view name) { return ends_in_name(typed, name); });
    return kind != names.end() ? suggestion_of(*kind) + " Its fields say what kind it is."
                               : fmt::format("The pieces are {}.", listed(placeable, "and"));
}

} // namespace lintel::compile

#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

/// Edits as plain data. They find what they change by its content, so one can be made without those before it.
namespace lintel::repair {

/// A thing with its place: a square, an area, or `rules::nowhere` for a passage.
struct Located {
    Place at;
    model::Thing thing;
};

/// Adds a thing, removes one, or with both moves or alters one.
struct Swap {
    std::optional<Located> before;
    std::optional<Located> after;
};

struct Reshape {
    Place at;
    model::Shape shape = model::Shape::floor;
    int height = 0;
};

struct Repaint {
    Place at;
    std::optional<model::Thing> terrain; ///< none for plain floor
};

struct Redescribe {
    int floor = 1;
    int index = -1; ///< among the floor's `rooms`; -1 for a new one
    model::RoomContent room;
};

/// Replaces one declaration of `[state]`.
struct Redeclare {
    std::string name;
    Value declaration;
};

using Change = std::variant<Swap, Reshape, Repaint, Redescribe, Redeclare>;

/// What a designer would call one edit.
struct Edit {
    /// The same for edits that differ only in a detail, such as the square that a key moves to. One of them is offered.
    std::string idea;
    int cost = 0; ///< see costs.hpp
    std::string text;
    std::vector<Change> changes;
    std::string declares; ///< the id of a missing part that it adds
    bool is_new_lock = false;
};

/// False if something that it changes is not there. The dungeon is then of no use.
bool make(const Edit& edit, model::Dungeon& dungeon, const compile::Catalog& catalog);

} // namespace lintel::repair

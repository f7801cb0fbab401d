#include "formats/editor/idle_parts.hpp"

#include "document/text.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::formats::editor {
namespace {

/// Each text, and each word of it, since it may be a condition.
void add_words(const Value& value, std::set<std::string>& words) {
    std::string text = value.text();
    words.insert(text);
    std::ranges::replace_if(text, [](char each) { return each == '(' || each == ')'; }, ' ');
    for (const std::string_view word : document::split(text, ' ')) {
        words.emplace(word);
    }
    std::ranges::for_each(value.list(), [&](const Value& item) { add_words(item, words); });
    std::ranges::for_each(value.table(), [&](const Entry& entry) {
        words.insert(entry.key);
        add_words(entry.value, words);
    });
}

bool is_label(const Entry& field) {
    return field.key == "id" || field.key == "kind" || field.key == "name" || field.key == "verb" ||
           field.key == "description";
}

std::set<std::string> names_asked_for(const model::Dungeon& dungeon) {
    std::set<std::string> names;
    const auto add = [&](const model::Thing& thing) {
        for (const Entry& field : thing.fields) {
            if (!is_label(field)) {
                add_words(field.value, names);
            }
        }
    };
    std::ranges::for_each(dungeon.definitions, add);
    for (const model::Floor& floor : dungeon.floors) {
        std::ranges::for_each(floor.things, add);
        std::ranges::for_each(floor.terrains, add);
        std::ranges::for_each(floor.rooms, [&](const model::RoomContent& room) { add_words(room.seals_until, names); });
    }
    return names;
}

} // namespace

void warn_of_idle_parts(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    const auto is_plain_door = [&](const model::Thing& thing) {
        return catalog.traits_of(thing).has(Trait::lock) && std::ranges::all_of(thing.fields, is_label);
    };
    if (std::ranges::none_of(dungeon.floors, [&](const model::Floor& floor) {
            return std::ranges::any_of(floor.things, is_plain_door);
        })) {
        return;
    }
    const std::set<std::string> asked_for = names_asked_for(dungeon);
    for (int number = 1; number <= dungeon.floor_count(); ++number) {
        for (const model::Thing& thing : dungeon.floor(number).things) {
            const compile::Piece& piece = *catalog.find(thing.piece);
            if (!piece.traits.has_any({Trait::key, Trait::spent, Trait::lever}) || thing.fields.contains("does")) {
                continue;
            }
            const std::string_view field = piece.traits.has(Trait::spent) ? "kind" : "id";
            const Value& name = thing.fields.contains(field) ? thing.fields[field] : piece.field(field)->fallback;
            if (!asked_for.contains(name.text())) {
                warn_unclear(
                    diagnostics,
                    fmt::format("No door waits for this {}, and a door with no lock is taken to be open to all.",
                                thing.piece),
                    R"(If the game's code locks that door, say so in the mapping, as in Door = { piece = "door", )"
                    R"(spends = "small" }. If this opens nothing here, map it to "ignore".)",
                    Place{number, thing.at});
                return;
            }
        }
    }
}

} // namespace lintel::formats::editor

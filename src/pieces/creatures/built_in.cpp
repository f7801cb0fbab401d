#include "pieces/creatures/built_in.hpp"

#include "compile/overview.hpp"
#include "document/toml.hpp"
#include "pieces/catalog.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

#include "pieces/creatures/built_in.inc"

Ids without_defined(Ids ids, const std::vector<const model::Thing*>& definitions) {
    for (const model::Thing* definition : definitions) {
        ids.erase(definition->fields["id"].text());
    }
    return ids;
}

void note_items(const std::vector<model::Thing>& things, Ids& ids) {
    for (const model::Thing& thing : things) {
        for (const std::string_view field : {"items", "drops"}) {
            for (const Value& item : compile::as_list(thing.fields[field])) {
                ids.insert((item.is_table() ? item["item"] : item).text());
            }
        }
    }
}

void define(model::Dungeon& dungeon, const char* piece, const Ids& ids, std::span<const BuiltIn> known) {
    for (const std::string& id : ids) {
        if (const auto found = std::ranges::find(known, id, &BuiltIn::id); found != known.end()) {
            const Value parsed = document::parse_toml(std::string("fields = ").append(found->fields));
            dungeon.definitions.push_back({.piece = piece, .fields = parsed["fields"].table()});
        }
    }
}

} // namespace

Ids undefined_monsters(const model::Dungeon& dungeon) {
    Ids ids;
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            if (catalog().traits_of(thing).has(Trait::creature)) {
                ids.insert(thing.fields["kind"].text());
            }
        }
    }
    for (const model::Thing* encounter : dungeon.definitions_of("encounter")) {
        ids.insert(encounter->fields["kind"].text());
    }
    return without_defined(std::move(ids), dungeon.definitions_of("monster_kind"));
}

Ids undefined_items(const model::Dungeon& dungeon) {
    Ids ids;
    note_items(dungeon.definitions, ids);
    for (const model::Floor& floor : dungeon.floors) {
        note_items(floor.things, ids);
    }
    return without_defined(std::move(ids), dungeon.definitions_of("item"));
}

std::span<const BuiltIn> built_in_monsters() {
    return monster_table;
}

std::span<const BuiltIn> built_in_items() {
    return item_table;
}

void add_built_in_definitions(model::Dungeon& dungeon) {
    define(dungeon, "monster_kind", undefined_monsters(dungeon), monster_table);
    define(dungeon, "item", undefined_items(dungeon), item_table); // with those that the monsters drop
}

} // namespace lintel::pieces

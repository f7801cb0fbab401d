#include "base/words.hpp"
#include "cards/read.hpp"
#include "document/text.hpp"
#include "pieces/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cards {
namespace {

constexpr int largest_group = 8;
constexpr std::size_t most_forms = 64;

/// Copies the fields that the definition's piece declares, so that a card takes just what a sheet does.
void take_declared(document::Fields& fields, model::Thing& definition) {
    for (const compile::Field& field : pieces::catalog().find(definition.piece)->fields) {
        if (field.name == "id" || field.name == "name") {
            continue;
        }
        if (const Value& value = fields.any(field.name); !value.is_null()) {
            definition.fields.set(field.name, value);
        }
    }
}

model::Thing definition_of(const Reading& reading, const Card& card, std::string piece) {
    model::Thing definition{.piece = std::move(piece),
                            .fields = {{"id", card.id}, {"name", card.name}},
                            .props = card.props,
                            .source = card.source};
    take_declared(reading.fields, definition);
    return definition;
}

/// Another kind of monster, under its own name, that differs from `base` in the fields given.
model::Thing variation_of(model::Thing base, document::Fields& fields) {
    fields.require("name");
    const std::optional<std::string> name = fields.text("name");
    if (name && id_for(*name).empty()) {
        fields.invalid("name", "A name needs a letter or a digit.");
    }
    base.fields.set("id", id_for(name.value_or("")));
    base.fields.set("name", name.value_or(""));
    base.source = fields.source();
    take_declared(fields, base);
    return base;
}

Creature::Form read_form(const Reading& reading, const Value& table, const Card& card, const model::Thing& base) {
    document::Fields fields(table, "a form", reading.diagnostics);
    const std::string_view other = card.kind == Kind::boss ? "with" : "among";
    if (fields.has("theme") == fields.has(other)) {
        reading.fault("field.invalid", table.source, fmt::format("A form needs either `theme` or `{}`.", other));
    }
    for (const std::string_view fixed : {"movement", "key_master"}) {
        if (fields.has(fixed)) {
            fields.invalid(fixed, fmt::format("A form has the `{}` of its card.", fixed), "Make it a card of its own.");
        }
    }
    Creature::Form form{.theme = id_for(fields.text("theme").value_or(""))};
    if (card.kind == Kind::boss) {
        form.with = id_for(fields.text("with").value_or(""));
    } else {
        form.among = fields.integer("among", 2, largest_group).value_or(0);
    }
    form.definition = variation_of(base, fields);
    fields.finish();
    return form;
}

std::vector<std::string> read_loot(document::Fields& fields) {
    const std::vector<std::string_view>& kinds = pieces::catalog().find("item")->field("kind")->choices;
    std::vector<std::string> loot = fields.texts("loot");
    for (std::string& kind : loot) {
        kind = lower_case(kind);
        if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) {
            const std::vector<std::string> words(kinds.begin(), kinds.end());
            fields.invalid("loot", fmt::format("{} is not a kind of player card.", document::quoted(kind)),
                           fmt::format("Choose from {}.", listed(words, "and")));
        }
    }
    return loot;
}

Creature read_creature(const Reading& reading, const Card& card) {
    Creature creature{.definition = definition_of(reading, card, "monster_kind"), .loot = read_loot(reading.fields)};
    if (card.kind == Kind::boss) {
        creature.definition.fields.set("boss", true);
    }
    const std::span<const Value> forms = reading.fields.tables("form");
    if (forms.size() > most_forms) {
        reading.fields.invalid("form", fmt::format("A card has at most {} forms.", most_forms));
        return creature;
    }
    for (const Value& form : forms) {
        creature.forms.push_back(read_form(reading, form, card, creature.definition));
    }
    return creature;
}

void read_group(document::Fields& fields, MonsterCard& card) {
    const Value& group = fields.any("group");
    if (group.is_null()) {
        return;
    }
    const bool is_range = group.list().size() == 2;
    card.fewest = (is_range ? group.list()[0] : group).small_integer();
    card.most = (is_range ? group.list()[1] : group).small_integer();
    if (card.fewest < 1 || card.most < card.fewest || card.most > largest_group) {
        fields.invalid("group", fmt::format("`group` is a number from 1 to {}, or [fewest, most].", largest_group));
    }
}

} // namespace

void read_monster(const Reading& reading, MonsterCard& card) {
    card.creature = read_creature(reading, card);
    card.movement = static_cast<Movement>(reading.fields.choice("movement", movement_names).value_or(0));
    card.key_master = card.creature.definition.fields["key_master"].boolean();
    card.peaceful = reading.fields.boolean("peaceful").value_or(false);
    read_group(reading.fields, card);
}

void read_boss(const Reading& reading, BossCard& card) {
    read_room(reading, card);
    card.creature = read_creature(reading, card);
}

void read_tool(const Reading& reading, ToolCard& card) {
    if (card.id == boss_id) {
        reading.fields.invalid("name", "A tool may not have the boss's id.", "Give it another name.");
    }
    card.tool = {.piece = "tool", .fields = {{"id", card.id}}, .props = card.props, .source = card.source};
    if (const Value& grants = reading.fields.any("grants"); !grants.is_null()) {
        card.tool.fields.set("grants", grants);
    }
    if (const Value& obstacle = reading.fields.any("obstacle"); !obstacle.is_null()) {
        card.obstacle = reading.sheet.thing(obstacle);
    }
    if (const Value& table = reading.fields.table("guardian"); !table.is_null()) {
        document::Fields fields(table, "a guardian", reading.diagnostics);
        card.guardian = variation_of({.piece = "monster_kind"}, fields);
        fields.finish();
    }
}

void read_player(const Reading& reading, PlayerCard& card) {
    card.definition = definition_of(reading, card, "item");
    if (Value* kind = card.definition.fields.find("kind"); kind != nullptr && kind->is_text()) {
        const SourcePosition source = kind->source;
        *kind = lower_case(kind->text());
        kind->source = source;
    }
    card.item_kind = card.definition.fields["kind"].text();
    card.quality = std::clamp(card.definition.fields["quality"].small_integer(1), 1, 5);
}

} // namespace lintel::cards

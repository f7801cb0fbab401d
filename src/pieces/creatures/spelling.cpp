#include "pieces/creatures/spelling.hpp"

#include "base/words.hpp"
#include "compile/overview.hpp"
#include "document/text.hpp"
#include "pieces/catalog.hpp"
#include "pieces/creatures/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::pieces {
namespace {

/// Each suggestion is a search, and nobody reads past the first few.
constexpr int most_suggestions = 100;

std::string without_case_or_spacing(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char each) { return each == ' ' || each == '-' || each == '_'; });
    return plain;
}

/// Suggests only names of about the same length: "hobgoblin" is not a misspelling of "goblin".
std::string suggestion_for(std::string_view typed, std::vector<std::string_view> known) {
    std::erase_if(known, [&](std::string_view name) { return std::abs(std::ssize(name) - std::ssize(typed)) > 2; });
    return did_you_mean(typed, known);
}

/// The ids of one piece of definition: the dungeon's own, and then the built-in ones.
class KnownNames {
public:
    KnownNames(const model::Dungeon& dungeon, std::string_view list, std::string_view noun,
               std::span<const BuiltIn> built_in)
        : list_(list), noun_(noun) {
        for (const model::Thing* definition : dungeon.definitions_of(list)) {
            add(definition->fields["id"].text());
        }
        for (const BuiltIn& each : built_in) {
            add(std::string(each.id));
        }
    }

    void match(Value& name, const model::Thing& user, Diagnostics& warnings) {
        if (name.text().empty() || exact_.contains(name.text())) {
            return;
        }
        const SourcePosition source = name.source ? name.source : user.source;
        if (const auto found = loose_.find(without_case_or_spacing(name.text())); found != loose_.end()) {
            name = found->second;
            name.source = source;
        } else if (unknown_.insert(name.text()).second && std::ssize(unknown_) <= most_suggestions) {
            if (const std::string suggestion = suggestion_for(name.text(), in_order_); !suggestion.empty()) {
                warnings.push_back(
                    {.code = "name.unknown",
                     .severity = Severity::warning,
                     .message = fmt::format("There is no {} called {}.", noun_, document::quoted(name.text())),
                     .advice = fmt::format("{} If not, define it in a [[{}]].", suggestion, list_),
                     .source = source});
            }
        }
    }

private:
    void add(const std::string& id) {
        if (exact_.insert(id).second) {
            in_order_.emplace_back(*exact_.find(id));
            loose_.emplace(without_case_or_spacing(id), id);
        }
    }

    std::string_view list_;
    std::string_view noun_;
    std::set<std::string> exact_;
    std::vector<std::string_view> in_order_;
    std::map<std::string, std::string> loose_;
    std::set<std::string> unknown_;
};

/// `named` is an item's id, a drop, or a list of those.
void match_items(Value& named, const model::Thing& user, KnownNames& items, Diagnostics& warnings) {
    if (named.is_list()) {
        std::ranges::for_each(named.edit_list(), [&](Value& each) { match_items(each, user, items, warnings); });
    } else {
        items.match(named["item"].is_text() ? *named.edit_table().find("item") : named, user, warnings);
    }
}

/// The parts and powers that a dungeon's things declare, grant or wait for.
std::set<std::string> parts_and_powers_in(const model::Dungeon& dungeon) {
    using Type = compile::Field::Type;
    std::set<std::string> names;
    const auto add = [&](const model::Thing& thing, const compile::Piece* piece) {
        for (const auto& [key, value, source] : thing.fields) {
            const compile::Field* field = piece != nullptr ? piece->field(key) : nullptr;
            if (field != nullptr && (field->grants || field->type == Type::id || field->type == Type::part ||
                                     field->type == Type::parts || key == "crossed_with")) {
                std::ranges::for_each(compile::as_list(value), [&](const Value& name) { names.insert(name.text()); });
            }
        }
    };
    const compile::Overview overview(dungeon, catalog());
    for (const compile::Placed& placed : overview.things()) {
        add(*placed.thing, placed.piece);
        std::ranges::for_each(placed.items, [&](const compile::Item& item) { add(item.thing, item.piece); });
    }
    return names;
}

} // namespace

Diagnostics match_names(model::Dungeon& dungeon) {
    if (undefined_monsters(dungeon).empty() && undefined_items(dungeon).empty()) {
        return {};
    }
    KnownNames monsters(dungeon, "monster_kind", "monster", built_in_monsters());
    KnownNames items(dungeon, "item", "item", built_in_items());
    Diagnostics warnings;
    const auto match = [&](model::Thing& thing) {
        if (Value* kind = catalog().traits_of(thing).has(Trait::creature) ? thing.fields.find("kind") : nullptr) {
            monsters.match(*kind, thing, warnings);
        }
        for (const std::string_view field : {"items", "drops"}) {
            if (Value* named = thing.fields.find(field)) {
                match_items(*named, thing, items, warnings);
            }
        }
    };
    std::ranges::for_each(dungeon.definitions, match);
    for (model::Thing* encounter : dungeon.definitions_of("encounter")) {
        if (Value* kind = encounter->fields.find("kind")) {
            monsters.match(*kind, *encounter, warnings);
        }
    }
    for (model::Floor& floor : dungeon.floors) {
        std::ranges::for_each(floor.things, match);
    }
    return warnings;
}

Diagnostics check_names_brought(const model::Dungeon& dungeon) {
    if (dungeon.starts_with.empty()) {
        return {};
    }
    std::set<std::string> known = parts_and_powers_in(dungeon);
    // Those that built-in terrain and gases ask for.
    known.insert({"swim", "flight", "heat_immunity", "cold_resistance", "apnea", "shovel"});
    Diagnostics warnings;
    int searches = 0;
    for (const std::string& name : dungeon.starts_with) {
        if (known.contains(name) || ++searches > most_suggestions) {
            continue;
        }
        if (std::string suggestion = suggestion_for(name, {known.begin(), known.end()}); !suggestion.empty()) {
            warnings.push_back({.code = "name.unknown",
                                .severity = Severity::warning,
                                .message = fmt::format("The party brings {}, but nothing in the dungeon has that name.",
                                                       document::quoted(name)),
                                .advice = std::move(suggestion)});
        }
    }
    return warnings;
}

} // namespace lintel::pieces

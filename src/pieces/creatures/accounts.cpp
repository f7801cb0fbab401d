#include "pieces/creatures/accounts.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lintel::pieces {
namespace {

/// The definitions of one piece by their ids, with every fallback filled in.
class Defined {
public:
    Defined(const Overview& overview, std::string_view list) {
        for (const Field& field : overview.catalog().find(list)->fields) {
            if (!field.fallback.is_null()) {
                fallbacks_.set(field.name, field.fallback);
            }
        }
        for (const Thing* definition : overview.dungeon()->definitions_of(list)) {
            Table fields = fallbacks_;
            for (const Entry& field : definition->fields) {
                fields.set(field.key, field.value);
            }
            by_id_.emplace(definition->fields["id"].text(), std::move(fields));
        }
    }

    const Table& operator[](std::string_view id) const {
        const auto found = by_id_.find(id);
        return found != by_id_.end() ? found->second : fallbacks_;
    }

private:
    Table fallbacks_;
    std::map<std::string, Table, std::less<>> by_id_;
};

struct DefinedKinds : Defined {
    explicit DefinedKinds(const Overview& overview) : Defined(overview, "monster_kind") {}
};

struct DefinedItems : Defined {
    explicit DefinedItems(const Overview& overview) : Defined(overview, "item") {}
};

struct Wealth {
    explicit Wealth(const Overview& overview) {
        for (const Placed& placed : overview.things()) {
            const Table& fields = placed.thing->fields;
            if (placed.is(Trait::creature)) {
                gold += kind_fields(fields["kind"].text(), overview)["gold"].small_integer();
            } else if (placed.is(Trait::loot) || placed.is(Trait::goal)) {
                gold += fields[placed.is(Trait::loot) ? "gold" : "worth"].small_integer();
            }
        }
        for (int floor = overview.first_floor(); floor <= overview.last_floor(); ++floor) {
            rooms += static_cast<int>(overview.plan(floor).rooms().size());
        }
    }

    std::int64_t gold = 0;
    int rooms = 0;
};

std::int64_t to_round_sum(std::int64_t amount) {
    std::int64_t unit = 1;
    while (amount / unit >= 100) {
        unit *= 10;
    }
    unit *= amount / unit >= 20 ? 5 : 1;
    return (amount + unit / 2) / unit * unit;
}

/// By the item's `effect`, or else by its `kind`.
constexpr std::array<std::pair<std::string_view, std::string_view>, 13> item_effects{{
    {"weapon", "adds {amount} to a blow"},
    {"armour", "takes {amount} off a blow"},
    {"heal", "heals {amount}"},
    {"power", "lends {power} for {time}"},
    {"blink", "moves the party to a place in sight within {range}"},
    {"telekinesis", "fetches a loose thing in sight within {range}"},
    {"phase", "the party walks through rock, though not doors, for {time}"},
    {"dig", "digs a passage through {range} of rock"},
    {"vaporize", "clears all rock within {range}"},
    {"sleep_gas", "thrown up to {range}, it puts a group to sleep for {time}; never a boss"},
    {"sleep_dart", "puts one foe within {range} to sleep for {time}; never a boss"},
    {"blast", "does {amount} to one foe within {range}"},
    {"fight", "strikes for {amount}"},
}};

} // namespace

std::string gold_text(std::int64_t amount, const Staging& staging) {
    const compile::Ruleset& ruleset = staging.ruleset();
    if (ruleset.is_given()) {
        const Wealth& wealth = staging.overview().memo<Wealth>();
        const std::int64_t due = ruleset.treasure_for(wealth.rooms);
        if (wealth.gold > 0 && due > wealth.gold) {
            constexpr std::int64_t greatest_rate = 1'000'000; // in hundredths
            amount = to_round_sum(amount * std::min(greatest_rate, 100 * due / wealth.gold) / 100);
        }
    }
    return ruleset.coins(amount);
}

std::string item_text(std::string_view id, Staging& staging) {
    const compile::Ruleset& ruleset = staging.ruleset();
    const Table& item = staging.overview().memo<DefinedItems>()[id];
    std::string name = item["name"].text().empty() ? in_words(id) : item["name"].text();
    const std::string kind = lower_case(item["kind"].text());
    const std::string topic = item.contains("effect") ? lower_case(item["effect"].text())
                              : kind == "ally"        ? "fight"
                                                      : kind;
    const auto* const effect = std::ranges::find(item_effects, topic, [](const auto& each) { return each.first; });
    if (effect == item_effects.end()) {
        return name;
    }
    Table figures{{"amount", ruleset.dice(item["amount"].small_integer())},
                  {"range", staging.scene().length(item["range"].small_integer())},
                  {"time", ruleset.time(item["seconds"].small_integer())},
                  {"recharge", ruleset.time(item["recharge"].small_integer())},
                  {"power", power_text(item["power"].text())},
                  {"charges", item["charges"]}};
    figures = ruleset.item_figures(item, std::move(figures));
    std::string does = ruleset.say(topic, effect->second, figures);
    if (kind == "ally") {
        does += ruleset.is_given() ? " a round" : " every 2 s";
    }
    if (kind == "wand") {
        does += "; " + counted(figures["charges"].integer(), "charge");
    } else if (kind == "spell" || kind == "ally") {
        does = ruleset.say(kind,
                           kind == "ally" ? "an ally that comes once, for {time}"
                                          : "a spell that can be cast every {recharge}",
                           figures) +
               "; " + does;
    }
    const std::string& special = figures["special"].text();
    return fmt::format("{} ({}{}{})", name, figures.contains("line") ? figures["line"].text() : does,
                       special.empty() ? "" : "; ", special);
}

const Table& kind_fields(std::string_view id, const Overview& overview) {
    return overview.memo<DefinedKinds>()[id];
}

std::string kind_name(std::string_view id, const Overview& overview) {
    const std::string& name = kind_fields(id, overview)["name"].text();
    return name.empty() ? in_words(id) : name;
}

std::string monster_text(std::string_view kind, bool fights_alone, const Staging& staging) {
    const Table& fields = kind_fields(kind, staging.overview());
    const compile::Ruleset& ruleset = staging.ruleset();
    std::string text;
    if (ruleset.is_given()) {
        const Table figures = ruleset.monster_figures(fields, fights_alone);
        add_sentence(text, figures.contains("line") ? figures["line"].text() : ruleset.say("monster", "", figures));
        add_sentence(text, figures["special"].text());
    } else {
        const std::int64_t armour = fields["armour"].integer();
        const std::string movement = lower_case(fields["movement"].text());
        text = fmt::format("{}, damage {}{}{}.", counted(fields["hit_points"].integer(), "hit point"),
                           fields["damage"].integer(), armour > 0 ? fmt::format(", armour {}", armour) : "",
                           movement == "walks" ? "" : ", " + movement);
    }
    if (const int gold = fields["gold"].small_integer(); gold > 0) {
        add_sentence(text, "Has " + gold_text(gold, staging));
    }
    return text;
}

void stage_bestiary(Staging& staging) {
    std::set<std::string_view> kinds;
    for (const Placed& placed : staging.overview().things()) {
        if (placed.is(Trait::creature)) {
            kinds.insert(placed.thing->fields["kind"].text());
        }
    }
    for (const Thing* encounter : staging.overview().dungeon()->definitions_of("encounter")) {
        kinds.insert(encounter->fields["kind"].text());
    }
    scene::Section section{.title = "Monsters", .standing = scene::Section::Standing::appendix};
    for (const std::string_view kind : kinds) {
        const Table& fields = kind_fields(kind, staging.overview());
        // The proof knows a monster by the id of its kind.
        staging.scene().captions.emplace("the " + in_words(kind), "the " + kind_name(kind, staging.overview()));
        std::string drops;
        for (const Value& drop : compile::as_list(fields["drops"])) {
            const std::int64_t percent = drop["percent"].integer(100);
            add_sentence(drops,
                         fmt::format("{}: {}", percent < 100 ? fmt::format("On {}% of them", percent) : "Carries",
                                     item_text(drop["item"].text(), staging)));
        }
        if (!drops.empty() || fields.contains("description")) {
            section.rows.push_back(
                {capitalized(kind_name(kind, staging.overview())) + ".", fields["description"].text(), {}, drops});
        }
    }
    staging.add(std::move(section));
}

} // namespace lintel::pieces

#include "base/phrases.hpp"
#include "generate/story/telling.hpp"

#include <algorithm>
#include <set>

namespace lintel::generate {
namespace {

using cards::Topic;
using compile::Placed;

constexpr int rows_in_a_table = 6;
constexpr int false_rumours = 2;

/// Looks through the finished dungeon for what rumours can tell of. Of several secret doors, say, one is drawn.
class FactFinder {
public:
    explicit FactFinder(Telling& telling) : telling_(telling) {}

    void find() {
        for (const Placed& placed : telling_.overview.things()) {
            if (placed.origin.floor > 0 && placed.terrain == 0) {
                consider(placed, telling_.edit(placed).fields);
            }
        }
        for (const std::vector<Telling::Room>& floor : telling_.rooms) {
            for (const Telling::Room& room : floor) {
                if (!room.has("creature") && !room.has("loot") && !room.has("held") && !room.has("puzzle") &&
                    !room.has("start") && !room.has("vent")) {
                    offer({{"empty_room", {telling_.name_of(room), room.at}}});
                }
            }
        }
        const auto most = std::ranges::max_element(counts_, {}, [](const auto& each) { return each.second; });
        if (most != counts_.end()) {
            telling_.lines.facts()["monsters"] = {plural_of(telling_.name_of_kind(most->first))};
        }
    }

private:
    /// Facts that belong together. Each such set that is offered is as likely as the others to be kept.
    void offer(std::initializer_list<std::pair<std::string, Fact>> facts) {
        if (telling_.lines.random().below(++offers_[facts.begin()->first]) == 0) {
            for (const auto& [name, fact] : facts) {
                telling_.lines.facts()[name] = fact;
            }
        }
    }

    void consider(const Placed& placed, const Table& fields) {
        if (fields["secret"].boolean()) {
            consider_secret(placed, fields);
        }
        const Telling::Room* room = telling_.room_at(placed.at);
        if (room == nullptr) {
            return;
        }
        const Fact here{telling_.name_of(*room), placed.at};
        const auto about = [&](std::string text) { return Fact{std::move(text), placed.at}; };
        const TraitSet traits = placed.piece->traits_of(*placed.thing);
        if (traits.has_any({Trait::key, Trait::lever}) && fields.contains("name")) {
            const std::string noun = traits.has(Trait::key) ? "key" : "lever";
            offer({{noun, about("the " + fields["name"].text())}, {noun + "_room", here}});
        } else if (traits.has(Trait::password)) {
            offer({{"password", about(fields["text"].text())}});
        } else if (traits.has(Trait::trap)) {
            offer({{"trap", about(in_words(placed.thing->piece))}, {"trap_room", here}});
        } else if (traits.has(Trait::rest) && !room->has("creature")) {
            offer({{"rest_room", here}});
        } else if (traits.has(Trait::loot) && fields["gold"].integer() > richest_) {
            richest_ = fields["gold"].integer();
            telling_.lines.facts()["hoard_room"] = here;
        } else if (traits.has(Trait::creature) && &placed != telling_.boss) {
            consider_monster(placed, here);
        } else if (fields.contains("grants") && !traits.has(Trait::held)) {
            offer({{"fountain_room", here}, {"power", about(in_words(fields["grants"].text()))}});
        }
    }

    void consider_monster(const Placed& placed, const Fact& here) {
        const std::string& kind = placed.thing->fields["kind"].text();
        if (placed.items.empty()) {
            if (!placed.thing->fields["peaceful"].boolean()) {
                ++counts_[kind];
                offer({{"lair_monsters", {with_article(telling_.name_of_kind(kind)), placed.at}}, {"lair_room", here}});
            }
            return;
        }
        const Fact keeper{"the " + telling_.name_of_kind(kind), placed.at};
        if (const std::string& id = placed.items.front().thing.fields["id"].text();
            cards::find_id(telling_.deck.tools, id) != nullptr) {
            offer({{"guardian", keeper}, {"tool", {"the " + in_words(id), placed.at}}});
        } else if (placed.thing->fields["peaceful"].boolean()) {
            offer({{"trader", keeper}});
        }
    }

    /// It is told of from the room beside it that the party finds first.
    void consider_secret(const Placed& door, const Table& fields) {
        const Telling::Room* front = nullptr;
        const auto number_of = [&](const Telling::Room& room) {
            return telling_.dungeon.floor(room.at.floor).rooms[room.content].number;
        };
        int sides = 0;
        for (const Direction side : all_directions) {
            if (const Telling::Room* room = telling_.room_at(step(door.at, side))) {
                front = front == nullptr || number_of(*room) < number_of(*front) ? room : front;
                ++sides;
            }
        }
        const bool is_behind_it = sides == 1 && front != nullptr && front->has("fountain");
        if (front != nullptr && !is_behind_it && fields.contains("catch") && fields.contains("clue")) {
            offer({{"secret_room", {telling_.name_of(*front), front->at}},
                   {"secret_clue", {fields["clue"].text(), front->at}},
                   {"secret_catch", {fields["catch"].text(), front->at}}});
        }
    }

    Telling& telling_;
    std::map<std::string, int> offers_;
    std::map<std::string, int> counts_; ///< of each kind of hostile monster
    std::int64_t richest_ = 0;
};

void write_description(Telling& telling) {
    Lines& lines = telling.lines;
    const Subject boss{.card = telling.boss != nullptr ? telling.card_of(telling.boss->thing->fields["kind"].text())
                                                       : nullptr};
    std::string& description = telling.dungeon.description = lines.fill(telling.story->history);
    add_sentence(description, lines.text(Topic::holders, boss));
    for (const std::string& paragraph : {lines.text(Topic::wants, boss), lines.fill(telling.story->stakes),
                                         lines.text(Topic::throughout, {.card = telling.theme})}) {
        description += paragraph.empty() ? "" : "\n\n" + paragraph;
    }
}

void write_rumours(Telling& telling) {
    std::vector<model::Thing> rumours;
    std::set<const Telling::Room*> told_of;
    const auto is_news = [&](const std::string& blank) {
        const std::optional<Place>& place = telling.lines.facts().at(blank).place;
        return !place || !told_of.contains(telling.room_at(*place));
    };
    for (int row = 0; row < rows_in_a_table; ++row) {
        const bool is_false = row < false_rumours;
        std::optional<Lines::Dealt> dealt = telling.lines.deal(Topic::rumours, {}, [&](const cards::Line& line) {
            return line.is_false == is_false && std::ranges::all_of(line.blanks, is_news);
        });
        if (!dealt || dealt->times_before > 0) {
            continue;
        }
        Table& fields = rumours.emplace_back(model::Thing{.piece = "rumour", .fields = {{"text", dealt->text}}}).fields;
        if (is_false) {
            fields.set("false", true);
        }
        if (!dealt->more.empty()) {
            fields.set("truth", dealt->more);
        }
        if (const std::optional<Place> place = dealt->place) {
            fields.set("about", List{place->floor, place->square.x, place->square.y});
            told_of.insert(telling.room_at(*place));
        }
    }
    telling.lines.random().shuffle(rumours);
    std::ranges::move(rumours, std::back_inserter(telling.dungeon.definitions));
}

/// Each is of a kind that lives here and can leave its room.
void write_encounters(Telling& telling) {
    std::vector<std::pair<const cards::MonsterCard*, std::string>> kinds;
    for (const Placed& placed : telling.overview.things()) {
        const std::string& kind = placed.thing->fields["kind"].text();
        const cards::Card* card = placed.is(Trait::creature) ? telling.card_of(kind) : nullptr;
        if (card == nullptr || card->kind != cards::Kind::monster || !placed.items.empty()) {
            continue;
        }
        const auto* monster = static_cast<const cards::MonsterCard*>(card);
        if (monster->movement != cards::Movement::swims && !telling.is_leader(kind) &&
            std::ranges::count(kinds, std::pair(monster, kind)) == 0) {
            kinds.emplace_back(monster, kind);
        }
    }
    Random& random = telling.lines.random();
    random.shuffle(kinds);
    for (int row = 0; row < rows_in_a_table && !kinds.empty(); ++row) {
        const auto& [card, kind] = kinds[row % kinds.size()];
        const int count = random.between(card->fewest, card->most);
        telling.dungeon.definitions.push_back(
            {.piece = "encounter",
             .fields = {
                 {"kind", kind}, {"count", count}, {"doing", telling.lines.text(Topic::wandering, {.card = card})}}});
    }
}

} // namespace

void write_tables(Telling& telling) {
    FactFinder(telling).find();
    write_description(telling);
    if (std::string hook = telling.lines.text(Topic::hooks); !hook.empty()) {
        telling.dungeon.definitions.push_back({.piece = "hook", .fields = {{"text", std::move(hook)}}});
    }
    write_rumours(telling);
    write_encounters(telling);
}

} // namespace lintel::generate

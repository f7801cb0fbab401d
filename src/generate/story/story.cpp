#include "generate/story/story.hpp"

#include "base/phrases.hpp"
#include "cards/definitions.hpp"
#include "generate/story/telling.hpp"

#include <algorithm>
#include <set>

namespace lintel::generate {
namespace {

constexpr int largest_small_room = 12;
constexpr int smallest_large_room = 48;

/// Its piece and its name. Those of its traits are added once for the whole room.
void add_words(const model::Thing& thing, Words& words) {
    words.add(thing.piece);
    if (const Value& name = thing.fields["name"]; name.is_text()) {
        words.add(cards::id_for(name.text()));
    }
}

/// Notes the ground and the furniture of a room, and the theme's names for those that it supplied.
void read_ground(const Telling& telling, const compile::FloorPlan::Room& found, Telling::Room& room,
                 TraitSet& all_traits) {
    const model::Floor& floor = telling.found.floor(room.at.floor);
    const compile::FloorPlan& plan = telling.overview.plan(room.at.floor);
    std::vector<int> squares(floor.terrains.size() + 1);
    for (const Square square : squares_of(found.bounds)) {
        squares[floor.tiles[square].terrain] += plan.spot(square).room == found.number ? 1 : 0;
    }
    for (std::size_t number = 1; number < squares.size(); ++number) {
        if (squares[number] == 0) {
            continue;
        }
        const model::Thing& terrain = floor.terrains[number - 1];
        const TraitSet traits = telling.overview.catalog().traits_of(terrain);
        all_traits |= traits;
        add_words(terrain, room.subject.words);
        if (traits.has(Trait::liquid)) {
            room.subject.facts["liquid"] = {terrain.piece};
        }
        for (const auto& [role, fixture] :
             {std::pair{"block", &cards::ThemeCard::block}, std::pair{"ornament", &cards::ThemeCard::ornament}}) {
            const std::string& name = terrain.fields["name"].text();
            if (telling.theme != nullptr && !name.empty() && terrain.fields == (telling.theme->*fixture).fields) {
                room.subject.facts[role] = {name};
                if (squares[number] > 1) {
                    room.subject.facts[std::string(role) + "s"] = {plural_of(name)};
                }
            }
        }
    }
}

void read_room(Telling& telling, const compile::FloorPlan::Room& found, Telling::Room& room) {
    std::vector<model::RoomContent>& contents = telling.dungeon.floor(room.at.floor).rooms;
    room.content = found.content >= 0 ? found.content : static_cast<int>(contents.size());
    if (found.content < 0) {
        contents.push_back({.at = found.first});
    }
    const model::RoomContent& content = contents[room.content];
    Words& words = room.subject.words;
    TraitSet traits;
    for (const compile::Placed* thing : room.things) {
        traits |= thing->piece->traits_of(*thing->thing);
        add_words(*thing->thing, words);
    }
    read_ground(telling, found, room, traits);
    std::ranges::for_each(traits.names(), [&](std::string_view trait) { words.add(trait); });
    const auto [narrow, wide] = std::minmax(found.bounds.width, found.bounds.height);
    const std::array<std::pair<bool, const char*>, 5> qualities{{{words.empty(), "empty"},
                                                                 {found.squares <= largest_small_room, "small"},
                                                                 {found.squares >= smallest_large_room, "large"},
                                                                 {wide >= 2 * narrow, "long"},
                                                                 {content.light == 0, "dark"}}};
    for (const auto& [holds, word] : qualities) {
        if (holds) {
            words.add(word);
        }
    }
    room.subject.name = cards::id_for(content.name);
    words.add(room.subject.name);
    room.subject.card = content.card ? telling.deck.room_card(content.card->id) : nullptr;
}

void index_creatures(Telling& telling) {
    for (const compile::Placed& placed : telling.overview.things()) {
        if (placed.is(Trait::creature)) {
            if (const auto [known, is_new] = telling.cards_by_kind.try_emplace(placed.thing->fields["kind"].text());
                is_new) {
                known->second = cards::card_of_kind(telling.deck, known->first);
            }
        }
    }
}

const cards::StoryCard* draw_story(const cards::Deck& deck, std::string_view theme, Random& random) {
    const auto weight_of = [&](const cards::StoryCard& card) {
        return card.theme.empty() || card.theme == theme ? card.weight : 0;
    };
    const cards::StoryCard* story = cards::draw(deck.stories, random, weight_of);
    return story != nullptr ? story : cards::draw(cards::built_in_cards().stories, random, weight_of);
}

/// Lore cards, and the lore of each card that the dungeon was dealt.
void gather_lines(Telling& telling, std::string_view theme) {
    std::set<const cards::Card*> dealt{telling.theme};
    for (const auto& [kind, card] : telling.cards_by_kind) {
        dealt.insert(card);
    }
    for (const std::vector<Telling::Room>& floor : telling.rooms) {
        for (const Telling::Room& room : floor) {
            dealt.insert(room.subject.card);
        }
    }
    for (const auto& card : telling.deck.cards) {
        const bool is_in_play = card->kind == cards::Kind::lore
                                    ? card->theme.empty() || card->theme == theme
                                    : dealt.contains(card.get()) || (card->kind == cards::Kind::tool &&
                                                                     telling.overview.part(card->id) != nullptr);
        if (is_in_play) {
            telling.lines.add(*card);
        }
    }
    telling.lines.add(*telling.story);
    telling.lines.fall_back_on(cards::built_in_cards().lore);
    telling.lines.shuffle();
}

} // namespace

Telling::Telling(model::Dungeon& written, const Request& request, const compile::Catalog& catalog)
    : dungeon(written), deck(request.cards()), found(written), overview(found, catalog),
      lines(Random::stream(request.seed, "story")) {
    const std::vector<const model::Thing*> themes = found.definitions_of("theme");
    const std::string theme_id = themes.empty() ? "" : themes.front()->fields["id"].text();
    theme = cards::find_id(deck.themes, theme_id);
    story = draw_story(deck, theme_id, lines.random());
    index_creatures(*this);
    for (int floor = 1; floor <= overview.last_floor(); ++floor) {
        std::vector<Room>& here = rooms.emplace_back();
        for (const compile::FloorPlan::Room& room : overview.plan(floor).rooms()) {
            here.push_back({{floor, room.first}});
        }
    }
    for (const compile::Placed& placed : overview.things()) {
        const bool is_on_floor = placed.origin.floor > 0 && placed.terrain == 0;
        if (const int room = is_on_floor ? overview.plan(placed.at.floor).spot(placed.at.square).room : 0; room != 0) {
            rooms[placed.at.floor - 1][room - 1].things.push_back(&placed);
        }
    }
    for (int floor = 1; floor <= overview.last_floor(); ++floor) {
        for (const compile::FloorPlan::Room& room : overview.plan(floor).rooms()) {
            read_room(*this, room, rooms[floor - 1][room.number - 1]);
        }
    }
    gather_lines(*this, theme_id);

    const compile::Part* master = overview.part(cards::boss_id);
    boss = master != nullptr ? master->holder : nullptr;
    lines.facts() = {
        {"dungeon", {dungeon.name}},
        {"builders", {story->builders}},
        {"prize", {"the " + story->prize}},
        {"boss", {boss != nullptr ? "the " + name_of_kind(boss->thing->fields["kind"].text()) : "its master"}}};
}

const Telling::Room* Telling::room_at(Place place) const {
    const int room = overview.plan(place.floor).spot(place.square).room;
    return room != 0 ? &rooms[place.floor - 1][room - 1] : nullptr;
}

const cards::Card* Telling::card_of(std::string_view kind) const {
    const auto known = cards_by_kind.find(kind);
    return known != cards_by_kind.end() ? known->second : nullptr;
}

bool Telling::is_leader(std::string_view kind) const {
    const cards::Card* card = card_of(kind);
    return card != nullptr && card->kind == cards::Kind::monster &&
           std::ranges::any_of(static_cast<const cards::MonsterCard*>(card)->creature.forms,
                               [&](const cards::Creature::Form& form) {
                                   return form.among > 0 && form.definition.fields["id"].text() == kind;
                               });
}

std::string Telling::name_of_kind(std::string_view kind) const {
    for (const model::Thing* definition : found.definitions_of("monster_kind")) {
        if (definition->fields["id"].text() == kind && definition->fields.contains("name")) {
            return definition->fields["name"].text();
        }
    }
    return in_words(kind);
}

void write_story(model::Dungeon& dungeon, const Request& request, const compile::Catalog& catalog) {
    Telling telling(dungeon, request, catalog);
    write_rooms(telling);
    write_things(telling);
    write_tables(telling);
}

} // namespace lintel::generate

#include "generate/reroll/refurnisher.hpp"

#include "cards/definitions.hpp"
#include "generate/furnish/laying.hpp"
#include "generate/names.hpp"
#include "generate/reroll/rumours.hpp"
#include "generate/span.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

namespace lintel::generate {
namespace {

/// Of the larger's area, the old room's or the new one's, that the smaller must have.
constexpr int least_percent_alike = 25;
/// How far beyond the old room a new one may reach.
constexpr int most_growth = 3;

cards::ThemeCard theme_of(const model::Dungeon& dungeon, const cards::Deck& deck) {
    const std::vector<const model::Thing*> themes = dungeon.definitions_of("theme");
    const std::string id = themes.empty() ? "" : themes.front()->fields["id"].text();
    const cards::ThemeCard* theme = cards::find_id(deck.themes, id);
    return theme != nullptr ? *theme : cards::ThemeCard{};
}

/// The deck's monsters that live in the dungeon already, or any of them if none does.
Cast cast_of(const model::Dungeon& dungeon, const cards::Deck& deck, const std::string& theme, int kinds,
             Random& random) {
    std::set<std::string> present;
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            present.insert(thing.fields["kind"].text());
        }
    }
    const auto is_present = [&](const cards::Creature::Form& form) {
        return present.contains(form.definition.fields["id"].text());
    };
    cards::Pile<cards::Card> natives;
    for (const auto& card : deck.monsters) {
        if (present.contains(card->id) || std::ranges::any_of(card->creature.forms, is_present)) {
            natives.push_back(card);
        }
    }
    return {natives.empty() ? deck : cards::Deck(natives), theme, kinds, random};
}

/// Where a new room may lie: on the old one's screen, if the floor is a grid of them.
Rect space_round(Rect room, std::optional<Size> cell) {
    if (!cell) {
        return grown(room, most_growth);
    }
    const Square middle = room.centre();
    return {middle.x - (middle.x - 1) % (cell->width + 1), middle.y - (middle.y - 1) % (cell->height + 1), cell->width,
            cell->height};
}

/// Takes the one that is nearest to `wanted`.
Square take_nearest(std::vector<Square>& squares, Square wanted) {
    const Square nearest = std::ranges::min(squares, {}, [&](Square each) { return steps_between(each, wanted); });
    std::erase(squares, nearest);
    return nearest;
}

} // namespace

Refurnisher::Refurnisher(const Request& request, const Settings& settings, const compile::Overview& overview,
                         NamedRoom named)
    : request_(request), settings_(settings), overview_(overview), old_(*overview.dungeon()), named_(named),
      content_(named.room->content >= 0 ? old_.floor(named.floor).rooms[named.room->content] : model::RoomContent{}),
      old_card_(content_.card ? request.cards().room_card(content_.card->id) : nullptr),
      vacancy_(old_.floor(named.floor), overview.plan(named.floor), *named.room),
      ties_(ties_of(overview, named.floor, *named.room, vacancy_)), theme_(theme_of(old_, request.cards())),
      random_(Random::stream(request.seed, "reroll " + content_.name, named.room->number)),
      cast_(cast_of(old_, request.cards(), theme_.id, settings.monster_kinds, random_)) {
    if (!ties_.is_obstacle) {
        make_offers();
    }
}

bool Refurnisher::keeps(TraitSet traits) const {
    const auto has_them = [&](const model::Thing& thing) {
        return overview_.catalog().traits_of(thing).has_any(traits);
    };
    return std::ranges::any_of(ties_.moved, has_them) || std::ranges::any_of(ties_.fixed, has_them);
}

/// The party arrives in peace, and meets a boss alone.
bool Refurnisher::is_haunted() const {
    return !keeps({Trait::arrival, Trait::creature}) && settings_.monsters != Rate{};
}

int Refurnisher::times_elsewhere(const cards::RoomCard& card) const {
    const std::string id = card.reference();
    std::ptrdiff_t times = &card == old_card_ ? -1 : 0;
    for (const model::Floor& floor : old_.floors) {
        times += std::ranges::count_if(floor.rooms, [&](const auto& room) { return room.card && room.card->id == id; });
    }
    return static_cast<int>(times);
}

bool Refurnisher::may_be_dealt(const cards::RoomCard& card) const {
    const bool is_lair = keeps({Trait::goal}) && keeps({Trait::creature});
    const cards::Kind kind = ties_.has_puzzle ? cards::Kind::puzzle : is_lair ? cards::Kind::boss : cards::Kind::room;
    const bool has_tool = card.needs.empty() || std::ranges::count(old_.starts_with, card.needs) > 0 ||
                          (old_card_ != nullptr && old_card_->needs == card.needs);
    const bool must_stay = old_card_ != nullptr && times_elsewhere(*old_card_) < old_card_->required;
    return card.kind == kind && has_tool && (card.theme.empty() || card.theme == theme_.id) &&
           (!card.limit || times_elsewhere(card) < *card.limit) && (!must_stay || &card == old_card_) &&
           !(ties_.keeps_seal && card.seals_until.is_text());
}

/// Cards of about the old room's size come first, and those that the dungeon has not had yet.
void Refurnisher::make_offers() {
    const int old_area = area_of(vacancy_.bounds());
    for (const auto& each : request_.cards().cards) {
        const cards::RoomCard* card = cards::as_room(*each);
        if (card == nullptr || !may_be_dealt(*card)) {
            continue;
        }
        const auto share = static_cast<int>(card->variants.size()) * (1 + 8 * times_elsewhere(*card));
        for (const cards::Drawing& drawing : card->variants) {
            const int area = drawing.width() * drawing.height();
            if (const int percent = 100 * std::min(area, old_area) / std::max(area, old_area);
                percent >= least_percent_alike) {
                (card == old_card_ ? same_ : others_)
                    .push_back({card, &drawing, 1 + card->weight * percent * percent / share});
            }
        }
    }
}

std::optional<cards::Placing> Refurnisher::place(const Offer& offer) {
    std::vector<cards::Orientation> orientations = cards::orientations_of(*offer.card);
    std::erase_if(orientations, [&](cards::Orientation way) {
        return offer.card == old_card_ && offer.drawing->number == content_.card->map &&
               way.quarter_turns == content_.card->quarter_turns && way.mirrored == content_.card->mirrored;
    });
    random_.shuffle(orientations);
    const Rect within = space_round(vacancy_.bounds(), settings_.cell_size());
    for (const cards::Orientation orientation : orientations) {
        if (auto placing = vacancy_.place(*offer.drawing, orientation, ties_.anchors, within)) {
            return placing;
        }
    }
    return std::nullopt;
}

std::optional<model::Dungeon> Refurnisher::with_next_card() {
    for (std::vector<Offer>* offers : {&others_, &same_}) {
        while (const Offer* offer = draw_offer(*offers, random_)) {
            const std::optional<cards::Placing> placing = place(*offer);
            if (std::optional<model::Dungeon> dungeon = placing ? with({offer->card, *placing}) : std::nullopt) {
                return dungeon;
            }
        }
    }
    return std::nullopt;
}

std::string Refurnisher::free_prefix(const cards::RoomCard& card) const {
    const auto is_taken = [&](std::string prefix) {
        const auto starts_so = [&](const std::string& name) { return name.starts_with(prefix); };
        const bool by_an_id = std::ranges::any_of(ties_.names_in_use, starts_so);
        std::ranges::replace(prefix, '.', '_');
        return by_an_id || std::ranges::any_of(ties_.names_in_use, starts_so);
    };
    int times = 1;
    while (card.kind != cards::Kind::puzzle && is_taken(prefix_for(card, times))) {
        ++times;
    }
    return prefix_for(card, times);
}

std::optional<model::Dungeon> Refurnisher::with(const Fitted& fitted) {
    model::Dungeon dungeon = old_;
    model::Floor& floor = dungeon.floor(named_.floor);
    const auto is_fixed = [&](const model::Thing& thing) {
        return std::ranges::count(ties_.fixed, thing.at, &model::Thing::at) > 0;
    };
    std::erase_if(floor.things,
                  [&](const model::Thing& thing) { return vacancy_.holds(thing.at) && !is_fixed(thing); });
    for (const std::string& variable : ties_.own_state) {
        dungeon.state.erase(variable);
    }
    const std::size_t first_new = floor.things.size();
    vacancy_.make_way_for(fitted.placing, floor);
    const std::string prefix = free_prefix(*fitted.card);
    const cards::Setting setting{theme_, prefix, named_.floor};
    draw_card(fitted, setting, random_, dungeon);
    for (const Square square : squares_of(fitted.placing.bounds())) {
        floor.tiles[square].height = floor.is_open(square) ? floor.tiles[square].height : 0;
    }
    if (!fill(fitted, setting, dungeon)) {
        return std::nullopt;
    }
    describe(dungeon);
    define(dungeon, first_new);
    return dungeon;
}

bool Refurnisher::fill(const Fitted& fitted, const cards::Setting& setting, model::Dungeon& dungeon) {
    model::Floor& floor = dungeon.floor(named_.floor);
    const cards::Placing& placing = fitted.placing;
    const std::vector<Cast::Post> chests = posts_of(placing, cards::Role::treasure);
    std::vector<Cast::Post> boss = posts_of(placing, cards::Role::boss);
    std::vector<model::Thing> things = ties_.moved;
    const bool is_dead_end = vacancy_.entrances().size() == 1 && ties_.anchors.empty() && chests.empty();
    if (things.empty() && (ties_.has_puzzle || is_dead_end)) {
        things.push_back(chest_from(request_.cards(), random_));
    }

    std::vector<Square> free(placing.drawing->free.size());
    std::ranges::transform(placing.drawing->free, free.begin(), placing);
    std::erase_if(free, [&](Square square) {
        const auto is_entrance = [&](Direction side) {
            return !placing.bounds().contains(step(square, side)) && floor.is_open(step(square, side));
        };
        return std::ranges::count(ties_.anchors, square) > 0 || std::ranges::any_of(all_directions, is_entrance);
    });
    bool has_prize = std::ranges::count(ties_.anchors, placing(placing.drawing->prize)) > 0;
    for (model::Thing& thing : things) {
        if (!boss.empty() && overview_.catalog().traits_of(thing).has(Trait::creature)) {
            thing.at = std::exchange(boss, {}).front().at;
            floor.things.push_back(std::move(thing));
        } else if (!std::exchange(has_prize, true)) {
            cards::lay_prize(std::move(thing), placing, setting, floor);
        } else if (!free.empty()) {
            thing.at = take_nearest(free, thing.at);
            floor.things.push_back(std::move(thing));
        } else {
            return false;
        }
    }

    for (const Cast::Post& post : chests) {
        floor.things.emplace_back(chest_from(request_.cards(), random_)).at = post.at;
    }
    const std::vector<Cast::Post> posts = posts_of(placing, cards::Role::monster);
    if (ties_.has_puzzle || (is_haunted() && settings_.monsters.roll(random_))) {
        const Cast::Call call{.movements = fitted.card->monsters,
                              .depth_percent = depth_percent_of(named_.floor, dungeon),
                              .for_puzzle = ties_.has_puzzle};
        cast_.muster(posts, call, random_, floor);
    }
    sink_empty_islets(posts, floor);
    return true;
}

/// The new room takes the old one's place in the list, and so its comments. It keeps what its card did not give it.
void Refurnisher::describe(model::Dungeon& dungeon) const {
    std::vector<model::RoomContent>& rooms = dungeon.floor(named_.floor).rooms;
    model::RoomContent room = std::move(rooms.back());
    rooms.pop_back();
    room.id = content_.id;
    room.number = named_.room->number;
    room.seals_until = ties_.keeps_seal ? content_.seals_until : room.seals_until;
    for (const Entry& prop : content_.props) {
        if (old_card_ == nullptr || old_card_->props[prop.key] != prop.value) {
            room.props.set(prop.key, prop.value);
        }
    }
    if (keeps({Trait::goal}) && !content_.name.empty()) { // they tell of the boss, who stays
        room.name = content_.name;
        room.description = content_.description;
    } else if (const std::size_t more = content_.description.find("\n\n");
               keeps({Trait::start}) && more != std::string::npos) {
        room.description += content_.description.substr(more); // how the party comes in
    }
    std::vector<model::Thing> staying = ties_.moved;
    staying.insert(staying.end(), ties_.fixed.begin(), ties_.fixed.end());
    mend_rumours(dungeon, {named_.floor, vacancy_, staying, content_.name, room.name});
    (named_.room->content >= 0 ? rooms[named_.room->content] : rooms.emplace_back()) = std::move(room);
}

void Refurnisher::define(model::Dungeon& dungeon, std::size_t first_new) const {
    const std::span added = std::span(dungeon.floor(named_.floor).things).subspan(first_new);
    model::Dungeon fresh;
    fresh.floors.emplace_back().things.assign(added.begin(), added.end());
    Ids ids(request_);
    name_things(fresh, overview_.catalog(), ids);
    std::ranges::move(fresh.floor(1).things, added.begin());
    cards::add_definitions(dungeon, {request_.cards(), request_.seed, (settings_.drops.thousandths + 9) / 10});
}

model::Dungeon Refurnisher::restocked() {
    model::Dungeon dungeon = old_;
    model::Floor& floor = dungeon.floor(named_.floor);
    std::vector<Cast::Post> posts;
    for (const int index : std::views::reverse(ties_.loose)) {
        model::Thing& thing = floor.things[index];
        if (overview_.catalog().traits_of(thing).has(Trait::loot)) {
            const model::Thing chest = chest_from(request_.cards(), random_);
            thing.fields.erase("items");
            std::ranges::for_each(chest.fields, [&](const Entry& field) { thing.fields.set(field.key, field.value); });
        } else {
            posts.push_back({cards::Role::monster, thing.at});
            floor.things.erase(floor.things.begin() + index);
        }
    }
    if (posts.empty() && is_haunted() && !ties_.has_puzzle) {
        for (const Square square : vacancy_.squares()) {
            const bool is_bare = floor.tiles[square].terrain == 0 && std::ranges::count(ties_.anchors, square) == 0 &&
                                 overview_.thing_at({named_.floor, square}) == nullptr;
            if (is_bare && std::ranges::count(vacancy_.entrances(), square, &Vacancy::Entrance::threshold) == 0) {
                posts.push_back({cards::Role::monster, square});
            }
        }
    }
    for (Cast::Post& post : posts) {
        post.marooned = std::ranges::none_of(all_directions, [&](Direction side) {
            return floor.is_open(step(post.at, side)) && floor.terrain_at(step(post.at, side)) == nullptr;
        });
        post.by_liquid = is_by_liquid(floor, post.at);
    }
    const std::size_t first_new = floor.things.size();
    cast_.muster(posts, {.depth_percent = depth_percent_of(named_.floor, dungeon), .for_puzzle = ties_.has_puzzle},
                 random_, floor);
    drop_rumours_of_changed_things(dungeon, old_, named_.floor);
    define(dungeon, first_new);
    return dungeon;
}

} // namespace lintel::generate

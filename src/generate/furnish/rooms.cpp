#include "generate/furnish/furnish.hpp"

#include "generate/furnish/demands.hpp"
#include "generate/furnish/laying.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace lintel::generate {
namespace {

/// A smaller room would leave a hole in the shape of a drawn layout.
constexpr int least_percent_of_drawn_plot = 50;
constexpr int least_percent_for_a_puzzle = 25;
/// How much likelier a boss is among the monsters of its set.
constexpr int set_bonus = 3;

/// Offers each map that is small enough. `weight_of` is given how much of the plot it covers.
template <typename Weigh>
void offer_maps(const cards::RoomCard& card, Rect plot, Weigh weight_of, std::vector<Offer>& offers) {
    const auto count = static_cast<int>(card.variants.size());
    for (const cards::Drawing& drawing : card.variants) {
        const int percent = percent_filled(drawing, plot);
        if (const int weight = percent > 0 ? weight_of(percent) : 0; weight > 0) {
            offers.push_back({&card, &drawing, std::max(1, weight / count)});
        }
    }
}

/// How much of its plot a card must fill.
int least_percent_for(const cards::RoomCard& card, const Plan& plan, const FloorPlan& floor) {
    const bool keeps_shape = floor.layout->formula == cards::LayoutCard::Formula::drawn && !plan.settings.cards_only &&
                             card.required == 0 && card.kind != cards::Kind::boss;
    return !keeps_shape                       ? 0
           : card.kind == cards::Kind::puzzle ? least_percent_for_a_puzzle
                                              : least_percent_of_drawn_plot;
}

bool takes_a_room_card(const Room& room) {
    constexpr std::size_t most_extras = 2;
    return !room.claimed && room.use != Use::boss && room.use != Use::cavern && room.use != Use::junction &&
           room.extras.size() <= most_extras;
}

/// Whether the room's tags name the card, by its id or by one of its own tags.
bool is_asked_for(const cards::RoomCard& card, const Room& room) {
    return std::ranges::any_of(room.tags, [&](const std::string& tag) {
        return cards::id_for(tag) == card.id || std::ranges::count(card.tags, tag) > 0;
    });
}

/// Whether it has a lock of its own, which a user's graph does not.
bool has_own_locks(const cards::RoomCard& card) {
    const auto is_lock = [](const model::Thing& thing) { return cards::traits_of(thing).has(Trait::lock); };
    return !card.state.empty() || !card.seals_until.is_null() ||
           std::ranges::any_of(card.variants, [&](const cards::Drawing& drawing) {
               return std::ranges::any_of(drawing.floor.things, is_lock);
           });
}

/// A puzzle has a square for one prize. A second thing might stand in a block's way.
bool takes_a_puzzle(const Room& room) {
    return !room.claimed && room.use == Use::key && room.prize && room.extras.empty();
}

/// A puzzle that is required, and finds no key to guard, guards a chest.
bool takes(const Room& room, const cards::RoomCard& card) {
    if (card.kind == cards::Kind::puzzle) {
        return takes_a_puzzle(room) || (card.required > 0 && !room.claimed && room.use == Use::plain && !room.prize);
    }
    return card.kind == cards::Kind::boss ? room.use == Use::boss : takes_a_room_card(room);
}

/// A tool that the party brings gives its power, as one that it finds does.
void add_powers_brought(const cards::Deck& deck, std::vector<std::string>& brought) {
    const auto is_brought = [&](const std::string& name) {
        return std::find(brought.begin(), brought.end(), name) != brought.end();
    };
    for (const auto& card : deck.tools) {
        const std::string& power = card->tool.fields["grants"].text();
        if (is_brought(card->id) && !power.empty() && !is_brought(power)) {
            brought.push_back(power);
        }
    }
}

/// A mid-boss for a tool whose card brings none.
model::Thing champion_of(const model::Thing& kind) {
    model::Thing champion = kind;
    champion.fields.set("id", kind.fields["id"].text() + "_champion");
    champion.fields.set("name", kind.fields["name"].text() + " Champion");
    champion.fields.set("hit_points", std::max(55, kind.fields["hit_points"].small_integer()));
    champion.fields.set("damage", std::max(5, kind.fields["damage"].small_integer()));
    champion.fields.erase("key_master");
    return champion;
}

} // namespace

void Furnisher::furnish(Plan& plan) {
    add_powers_brought(*deck_, plan.dungeon.starts_with);
    post_mid_boss(plan);
    std::vector<const cards::RoomCard*> required;
    for (const auto& card : deck_->cards) {
        const cards::RoomCard* room = cards::as_room(*card);
        if (room != nullptr && room->required > 0 && room->kind != cards::Kind::boss) {
            required.push_back(room);
        } else if (room != nullptr && !room->built_in) {
            warn_if_unfit(plan, *room);
        }
    }
    if (plan.floors.back().exit) { // a user's graph has its own ending
        lay_boss(plan, {plan.floors.back(), plan.floors.back().exit});
    }
    for (FloorPlan& floor : plan.floors) {
        lay_tagged(plan, floor);
    }
    Random random = plan.random("required cards");
    for (const cards::RoomCard* card : required) {
        lay_required(plan, *card, random);
    }
    lay_puzzles(plan);
    for (FloorPlan& floor : plan.floors) {
        lay_rooms(plan, floor);
    }
}

void Furnisher::post_mid_boss(Plan& plan) {
    for (FloorPlan& floor : plan.floors) {
        for (Room& room : floor.rooms) {
            if (room.use != Use::mid_boss || !room.prize) {
                continue;
            }
            Table carried{{"piece", "tool"}};
            for (const Entry& field : room.prize->fields) {
                carried.set(field.key, field.value);
            }
            deals_tool_ = true;
            room.prize = tool_->guardian ? monster_of(*tool_->guardian) : champion(plan);
            room.prize->fields.set("carries", std::move(carried));
            room.reserved = true;
        }
    }
}

model::Thing Furnisher::champion(Plan& plan) const {
    const model::Thing kind = champion_of(cast_.form_of(cast_.toughest().creature));
    std::vector<model::Thing>& defined = plan.dungeon.definitions;
    if (std::ranges::none_of(defined,
                             [&](const model::Thing& each) { return each.fields["id"] == kind.fields["id"]; })) {
        defined.push_back(kind);
    }
    return monster_of(kind);
}

void Furnisher::lay_tagged(Plan& plan, FloorPlan& floor) {
    Random random = plan.random("tagged rooms", floor.number);
    for (const RoomId room : floor.rooms.ids()) {
        const Site site{floor, room};
        if (site.room().tags.empty() || !takes_a_room_card(site.room())) {
            continue;
        }
        std::vector<Offer> offers;
        const auto offer = [&](const auto& card) {
            if (is_asked_for(*card, site.room()) && suits(*card, plan, site)) {
                offer_maps(*card, site.room().plot, [&](int percent) { return card->weight * percent; }, offers);
            }
        };
        std::ranges::for_each(deck_->rooms, offer);
        if (site.room().use == Use::key || (site.room().use == Use::plain && !site.room().prize)) {
            std::ranges::for_each(deck_->puzzles, offer);
        }
        if (const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), floor, room, random)) {
            lay(plan, site, *fitted, random);
        }
    }
}

void Furnisher::lay_boss(Plan& plan, Site site) {
    const auto required = std::ranges::find_if(deck_->bosses, [](const auto& card) { return card->required > 0; });
    const bool is_open = required == deck_->bosses.end();
    const auto weight_of = [&](const cards::BossCard& card) {
        const bool may_be_dealt = (is_open || card.required > 0) && suits(card, plan, site);
        return may_be_dealt ? card.weight * (set_of(card) != nullptr ? set_bonus : 1) : 0;
    };
    std::vector<Offer> offers;
    for (const auto& card : deck_->bosses) {
        offer_maps(*card, site.room().plot, [&](int percent) { return weight_of(*card) * percent * percent; }, offers);
    }
    Random random = plan.random("boss");
    const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), site.floor, site.id, random);
    // Where no boss's own room fits, one does without.
    boss_ = fitted ? static_cast<const cards::BossCard*>(fitted->card) : cards::draw(deck_->bosses, random, weight_of);
    if (boss_ == nullptr) {
        throw Misfit({.code = "deck.too_few",
                      .message = "The boss needs a tool, and this dungeon has no lock behind which to keep one.",
                      .advice = "Add a boss card with no `needs`, make the dungeon larger, or let the party bring the "
                                "tool with --have.",
                      .source = deck_->source,
                      .file = deck_->file});
    }
    if (!fitted && (!is_open || plan.settings.cards_only)) {
        throw is_open ? room_lacking(plan, site.floor, site.id) : no_place_for(plan, **required, 0);
    }
    site.room().reserved = true;
    if (fitted) {
        site.room().prize->fields.set("needs", cards::boss_id);
        lay(plan, site, *fitted, random);
    }
}

void Furnisher::lay_required(Plan& plan, const cards::RoomCard& card, Random& random) {
    std::vector<std::pair<FloorPlan*, RoomId>> rooms;
    for (FloorPlan& floor : plan.floors) {
        for (const RoomId room : floor.rooms.ids()) {
            if (takes(floor.rooms[room], card)) {
                rooms.emplace_back(&floor, room);
            }
        }
    }
    random.shuffle(rooms);
    const bool is_puzzle = card.kind == cards::Kind::puzzle;
    std::ranges::stable_partition(
        rooms, [&](const auto& each) { return takes_a_puzzle(each.first->rooms[each.second]) == is_puzzle; });
    for (auto next = rooms.begin(); times_laid(card) < card.required; ++next) {
        if (next == rooms.end()) {
            throw no_place_for(plan, card, times_laid(card));
        }
        const Site site{*next->first, next->second};
        std::vector<Offer> offers;
        offer_maps(card, site.room().plot, [&](int percent) { return suits(card, plan, site) ? percent : 0; }, offers);
        if (const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), site.floor, site.id, random)) {
            lay(plan, site, *fitted, random);
        }
    }
}

void Furnisher::lay_puzzles(Plan& plan) {
    std::vector<std::pair<FloorPlan*, RoomId>> key_rooms;
    for (FloorPlan& floor : plan.floors) {
        for (const RoomId room : floor.rooms.ids()) {
            if (takes_a_puzzle(floor.rooms[room])) {
                key_rooms.emplace_back(&floor, room);
            }
        }
    }
    Random random = plan.random("puzzles");
    random.shuffle(key_rooms);
    for (const auto& [floor, room] : key_rooms) {
        if (puzzles_ >= plan.settings.puzzles) {
            return;
        }
        const Site site{*floor, room};
        std::vector<Offer> offers;
        for (const auto& card : deck_->puzzles) {
            const int least_percent = least_percent_for(*card, plan, *floor);
            const auto weight_of = [&](int percent) { return percent < least_percent ? 0 : card->weight * percent; };
            if (suits(*card, plan, site)) {
                offer_maps(*card, site.room().plot, weight_of, offers);
            }
        }
        if (const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), *floor, room, random)) {
            lay(plan, site, *fitted, random);
        }
    }
}

void Furnisher::lay_rooms(Plan& plan, FloorPlan& floor) {
    const bool cards_only = plan.settings.cards_only;
    std::vector<RoomId> rooms;
    for (const RoomId room : floor.rooms.ids()) {
        rooms.push_back(room);
    }
    if (cards_only) { // fewest cards fit the rooms with most passages, so they choose first
        std::ranges::stable_sort(rooms, std::greater(), [&](RoomId room) { return floor.rooms[room].links.size(); });
    }
    Random random = plan.random("room cards", floor.number);
    for (const RoomId room : rooms) {
        const Site site{floor, room};
        if (!takes_a_room_card(site.room()) || !(cards_only || plan.settings.room_cards.roll(random))) {
            continue;
        }
        std::vector<Offer> offers;
        offers.reserve(deck_->rooms.size());
        for (const auto& card : deck_->rooms) {
            const int least_percent = least_percent_for(*card, plan, floor);
            // Cards that fill the plot come first, and those that the dungeon has not had yet.
            const auto weight_of = [&](int percent) {
                return percent < least_percent ? 0 : 1 + card->weight * percent * percent / (1 + 8 * times_laid(*card));
            };
            if (suits(*card, plan, site)) {
                offer_maps(*card, site.room().plot, weight_of, offers);
            }
        }
        if (const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), floor, room, random)) {
            lay(plan, site, *fitted, random);
        } else if (cards_only) {
            throw room_lacking(plan, floor, room);
        }
    }
}

void Furnisher::lay(Plan& plan, Site site, const Fitted& fitted, Random& random) {
    const cards::RoomCard& card = *fitted.card;
    const cards::Drawing& drawing = *fitted.placing.drawing;
    const std::string prefix = prefix_for(card, ++laid_[&card]);
    const cards::Setting setting{*theme_, prefix, site.floor.number};
    draw_card(fitted, setting, random, plan.dungeon);
    model::Floor& floor = plan.dungeon.floor(site.floor.number);

    Room& room = site.room();
    const bool is_puzzle = card.kind == cards::Kind::puzzle;
    puzzles_ += is_puzzle ? 1 : 0;
    // Stocking might dig another way in, on a side that the card rules out.
    room.reserved = room.reserved || is_puzzle || !card.exits.empty();
    room.focus = fitted.placing(drawing.prize);
    if ((is_puzzle && !room.prize) ||
        (is_bare_dead_end(room) && (drawing.count(cards::Role::treasure) == 0 || !card.needs.empty()))) {
        room.prize = treasure(random);
    }
    if (room.prize) {
        cards::lay_prize(*std::exchange(room.prize, std::nullopt), fitted.placing, setting, floor);
    }
    fill_spots(plan, site, fitted, random);
}

void Furnisher::fill_spots(Plan& plan, Site site, const Fitted& fitted, Random& random) const {
    model::Floor& floor = plan.dungeon.floor(site.floor.number);
    for (const Cast::Post& post : posts_of(fitted.placing, cards::Role::boss)) {
        floor.things.emplace_back(boss()).at = post.at;
    }
    for (const Cast::Post& post : posts_of(fitted.placing, cards::Role::treasure)) {
        floor.things.emplace_back(treasure(random)).at = post.at;
    }
    const std::vector<Cast::Post> posts = posts_of(fitted.placing, cards::Role::monster);
    Cast::Call call = call_for(plan, site);
    call.movements = fitted.card->monsters;
    call.for_puzzle = fitted.card->kind == cards::Kind::puzzle;
    if (call.for_puzzle || call.kind != nullptr || (is_haunted(site.room()) && plan.settings.monsters.roll(random))) {
        cast_.muster(posts, call, random, floor);
    }
    sink_empty_islets(posts, floor);
}

/// A card that this dungeon's theme or tool rules out is left out by design, and gets no warning.
void Furnisher::warn_if_unfit(Plan& plan, const cards::RoomCard& card) {
    bool has_a_room = false;
    for (FloorPlan& floor : plan.floors) {
        const int least_percent = least_percent_for(card, plan, floor);
        for (const RoomId room : floor.rooms.ids()) {
            if (!takes(floor.rooms[room], card) || !suits(card, plan, {floor, room})) {
                continue;
            }
            has_a_room = true;
            std::vector<Offer> offers;
            offer_maps(
                card, floor.rooms[room].plot, [&](int percent) { return percent < least_percent ? 0 : 1; }, offers);
            if (std::ranges::any_of(offers, [&](const Offer& offer) { return can_fit(offer, floor, room); })) {
                return;
            }
        }
    }
    if (has_a_room) {
        warnings_.push_back(fits_no_room(plan, card));
    }
}

bool Furnisher::suits(const cards::RoomCard& card, const Plan& plan, Site site) const {
    const std::vector<std::string>& have = plan.request.have;
    const bool has_tool = card.needs.empty() || std::find(have.begin(), have.end(), card.needs) != have.end() ||
                          (tool_ != nullptr && tool_->id == card.needs && site.floor.is_after_tool(site.id));
    const bool adds_a_lock = plan.request.has_graph() && card.required == 0 && !is_asked_for(card, site.room()) &&
                             (card.kind == cards::Kind::puzzle || has_own_locks(card));
    return has_tool && !adds_a_lock && (card.theme.empty() || card.theme == theme_->id) &&
           (!card.limit || times_laid(card) < *card.limit);
}

int Furnisher::times_laid(const cards::RoomCard& card) const {
    const auto found = laid_.find(&card);
    return found == laid_.end() ? 0 : found->second;
}

} // namespace lintel::generate

#include "generate/furnish/furnish.hpp"

#include <fmt/core.h>

#include <algorithm>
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

bool is_drawn(const FloorPlan& floor) {
    return floor.layout->formula == cards::LayoutCard::Formula::drawn;
}

bool takes_a_room_card(const Room& room) {
    return !room.claimed && room.use != Use::boss && room.use != Use::cavern && room.use != Use::junction;
}

/// Sinks a square that has only liquid and rock round it.
void sink_islet(model::Floor& floor, Square square) {
    std::uint16_t liquid = 0;
    for (const Direction side : all_directions) {
        const Square next = step(square, side);
        const model::Thing* terrain = floor.terrain_at(next);
        if (terrain != nullptr && cards::traits_of(*terrain).has(Trait::liquid)) {
            liquid = floor.tiles[next].terrain;
        } else if (floor.is_open(next)) {
            return;
        }
    }
    floor.tiles[square].terrain = liquid;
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
    lay_boss(plan, {plan.floors.back(), plan.floors.back().exit});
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
            if (!tool_->guardian) {
                plan.dungeon.definitions.push_back(champion_of(cast_.form_of(cast_.toughest().creature)));
            }
            room.prize = monster_of(tool_->guardian ? *tool_->guardian : plan.dungeon.definitions.back());
            room.prize->fields.set("carries", std::move(carried));
            room.reserved = true;
        }
    }
}

void Furnisher::lay_boss(Plan& plan, Site site) {
    const auto weight_of = [&](const cards::BossCard& card) {
        return suits(card, plan, site) ? card.weight * (set_of(card) != nullptr ? set_bonus : 1) : 0;
    };
    std::vector<Offer> offers;
    for (const auto& card : deck_->bosses) {
        offer_maps(*card, site.room().plot, [&](int percent) { return weight_of(*card) * percent * percent; }, offers);
    }
    Random random = plan.random("boss");
    const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), site.floor, site.id, random);
    // Where no boss's own room fits, one does without.
    boss_ = fitted ? static_cast<const cards::BossCard*>(fitted->card) : cards::draw(deck_->bosses, random, weight_of);
    site.room().reserved = true;
    if (fitted) {
        site.room().prize->fields.set("needs", cards::boss_id);
        lay(plan, site, *fitted, random);
    }
}

void Furnisher::lay_puzzles(Plan& plan) {
    std::vector<std::pair<FloorPlan*, RoomId>> key_rooms;
    for (FloorPlan& floor : plan.floors) {
        for (const RoomId room : floor.rooms.ids()) {
            if (floor.rooms[room].use == Use::key && floor.rooms[room].prize && !floor.rooms[room].claimed) {
                key_rooms.emplace_back(&floor, room);
            }
        }
    }
    Random random = plan.random("puzzles");
    random.shuffle(key_rooms);
    for (const auto& [floor, room] : key_rooms) {
        if (puzzles_ == plan.settings.puzzles) {
            return;
        }
        const Site site{*floor, room};
        std::vector<Offer> offers;
        const int least_percent = is_drawn(*floor) ? least_percent_for_a_puzzle : 0;
        for (const auto& card : deck_->puzzles) {
            const auto weight_of = [&](int percent) { return percent < least_percent ? 0 : card->weight * percent; };
            if (times_laid(*card) == 0 && suits(*card, plan, site)) {
                offer_maps(*card, site.room().plot, weight_of, offers);
            }
        }
        if (const std::optional<Fitted> fitted = claim_for_one_of(std::move(offers), *floor, room, random)) {
            site.room().reserved = true;
            lay(plan, site, *fitted, random);
            ++puzzles_;
        }
    }
}

void Furnisher::lay_rooms(Plan& plan, FloorPlan& floor) {
    const int least_percent = is_drawn(floor) ? least_percent_of_drawn_plot : 0;
    Random random = plan.random("room cards", floor.number);
    for (const RoomId room : floor.rooms.ids()) {
        const Site site{floor, room};
        if (!takes_a_room_card(site.room()) || !plan.settings.room_cards.roll(random)) {
            continue;
        }
        std::vector<Offer> offers;
        offers.reserve(deck_->rooms.size());
        for (const auto& card : deck_->rooms) {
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
        }
    }
}

void Furnisher::lay(Plan& plan, Site site, const Fitted& fitted, Random& random) {
    const cards::RoomCard& card = *fitted.card;
    const cards::Drawing& drawing = *fitted.placing.drawing;
    const int times = ++laid_[&card];
    const std::string prefix = card.kind == cards::Kind::puzzle
                                   ? card.id + "."
                                   : fmt::format("{}.{}{}.", card.id, cards::name_of(card.kind), times);
    const cards::Setting setting{*theme_, prefix, site.floor.number};
    cards::declare_state(card, setting, plan.dungeon.state);
    model::Floor& floor = plan.dungeon.floor(site.floor.number);
    cards::stamp(card, fitted.placing, setting, floor);
    for (const Square wall : cards::maze_walls(drawing, random)) {
        floor.tiles[fitted.placing(wall)].shape = model::Shape::rock;
    }

    Room& room = site.room();
    // Stocking might dig another way in, on a side that the card rules out.
    room.reserved = room.reserved || !card.exits.empty();
    room.focus = fitted.placing(drawing.prize);
    if (is_bare_dead_end(room) && (drawing.count(cards::Role::treasure) == 0 || !card.needs.empty())) {
        room.prize = treasure(random);
    }
    if (room.prize) {
        cards::lay_prize(*std::exchange(room.prize, std::nullopt), fitted.placing, setting, floor);
    }
    fill_spots(plan, site, fitted, random);
}

void Furnisher::fill_spots(Plan& plan, Site site, const Fitted& fitted, Random& random) const {
    model::Floor& floor = plan.dungeon.floor(site.floor.number);
    std::vector<Cast::Post> posts;
    for (Cast::Post spot : fitted.placing.drawing->spots) {
        spot.at = fitted.placing(spot.at);
        if (spot.role == cards::Role::monster) {
            posts.push_back(spot);
        } else if (spot.role == cards::Role::treasure || spot.role == cards::Role::boss) {
            floor.things.emplace_back(spot.role == cards::Role::boss ? boss() : treasure(random)).at = spot.at;
        }
    }
    Cast::Call call = call_for(plan, site);
    call.movements = fitted.card->monsters;
    call.for_puzzle = fitted.card->kind == cards::Kind::puzzle;
    if (call.for_puzzle || call.kind != nullptr || (is_haunted(site.room()) && plan.settings.monsters.roll(random))) {
        cast_.muster(posts, call, random, floor);
    }
    // An islet is only there for a monster to start on.
    for (const Cast::Post& post : posts) {
        const auto stands_there = [&](const model::Thing& thing) { return thing.at == post.at; };
        if (post.marooned && std::none_of(floor.things.begin(), floor.things.end(), stands_there)) {
            sink_islet(floor, post.at);
        }
    }
}

bool Furnisher::suits(const cards::RoomCard& card, const Plan& plan, Site site) const {
    const std::vector<std::string>& have = plan.request.have;
    const bool has_tool = card.needs.empty() || std::find(have.begin(), have.end(), card.needs) != have.end() ||
                          (tool_ != nullptr && tool_->id == card.needs && site.floor.is_after_tool(site.id));
    return has_tool && (card.theme.empty() || card.theme == theme_->id);
}

int Furnisher::times_laid(const cards::RoomCard& card) const {
    const auto found = laid_.find(&card);
    return found == laid_.end() ? 0 : found->second;
}

} // namespace lintel::generate

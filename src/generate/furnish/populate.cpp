#include "generate/furnish/furnish.hpp"

#include "generate/furnish/laying.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// A group stands within so many steps of its middle.
constexpr int group_spread = 3;
constexpr int squares_per_cavern_group = 120;
constexpr int most_cavern_groups = 16;

std::vector<Cast::Post> posts_round(Square middle, std::vector<Square>& free, const model::Floor& floor) {
    std::vector<Cast::Post> posts;
    std::erase_if(free, [&](Square square) {
        if (steps_between(square, middle) > group_spread) {
            return false;
        }
        posts.push_back({cards::Role::monster, square, is_by_liquid(floor, square)});
        return true;
    });
    return posts;
}

/// The goal stands on `focus` by now, or is about to.
void guard_goal(Room& room, model::Floor& floor) {
    const auto laid = std::find_if(floor.things.begin(), floor.things.end(),
                                   [](const model::Thing& thing) { return cards::traits_of(thing).has(Trait::goal); });
    (laid != floor.things.end() ? *laid : *room.prize).fields.set("needs", cards::boss_id);
}

} // namespace

bool is_bare_dead_end(const Room& room) {
    return room.use == Use::plain && room.links.size() == 1 && !room.prize;
}

bool is_haunted(const Room& room) {
    return room.use != Use::entrance && room.use != Use::mid_boss && room.use != Use::arena &&
           room.use != Use::junction;
}

void Furnisher::populate(Plan& plan) {
    for (FloorPlan& floor : plan.floors) {
        Random random = plan.random("populate", floor.number);
        for (const RoomId room : floor.rooms.ids()) {
            if (!floor.rooms[room].claimed && floor.rooms[room].use != Use::junction) {
                populate_room(plan, {floor, room}, random);
            }
        }
        if (plan.settings.monsters != Rate{}) {
            haunt_some_room(plan, floor, random);
        }
    }
}

/// Chance alone would leave some floors with no common monster.
void Furnisher::haunt_some_room(Plan& plan, FloorPlan& floor, Random& random) const {
    model::Floor& map = plan.dungeon.floor(floor.number);
    std::vector<RoomId> rooms;
    for (const RoomId id : floor.rooms.ids()) {
        const Room& room = floor.rooms[id];
        if (!is_haunted(room) || room.reserved || room.use == Use::boss) {
            continue;
        }
        const auto lives_here = [&](const model::Thing& thing) {
            return room.bounds.contains(thing.at) && cards::traits_of(thing).has(Trait::creature);
        };
        if (std::ranges::any_of(map.things, lives_here)) {
            return;
        }
        rooms.insert(rooms.end(), room.claimed ? 0 : 1, id);
    }
    random.shuffle(rooms);
    const std::size_t things = map.things.size();
    for (auto room = rooms.begin(); room != rooms.end() && map.things.size() == things; ++room) {
        if (std::vector<Square> free = free_squares(plan, floor, *room); !free.empty()) {
            const Square middle = random.pick(free);
            cast_.muster(posts_round(middle, free, map), call_for(plan, {floor, *room}), random, map);
        }
    }
}

void Furnisher::populate_room(Plan& plan, Site site, Random& random) const {
    Room& room = site.room();
    model::Floor& floor = plan.dungeon.floor(site.floor.number);
    if (is_bare_dead_end(room)) {
        room.prize = treasure(random);
    }
    const bool is_lair = room.use == Use::boss;
    if (!is_lair && room.use != Use::cavern && !(is_haunted(room) && plan.settings.monsters.roll(random))) {
        return;
    }
    std::vector<Square> free = free_squares(plan, site.floor, site.id);
    if (free.empty()) {
        return;
    }
    const Cast::Call call = call_for(plan, site);
    if (is_lair) {
        const Square way_in = threshold(site.floor, site.id, room.way_in);
        const auto nearest = std::ranges::min_element(free, {}, [&](Square square) {
            return std::pair(steps_between(square, room.focus), steps_between(square, way_in));
        });
        guard_goal(room, floor);
        floor.things.emplace_back(boss()).at = *nearest;
        free.erase(nearest);
    }
    const int groups = room.use == Use::cavern ? 1 + static_cast<int>(free.size()) / squares_per_cavern_group : 1;
    for (int group = 0; group < std::min(groups, most_cavern_groups) && !free.empty(); ++group) {
        if (room.use == Use::cavern ? plan.settings.monsters.roll(random) : !is_lair || call.kind != nullptr) {
            const Square middle = random.pick(free);
            cast_.muster(posts_round(middle, free, floor), call, random, floor);
        }
    }
}

const cards::Creature::Form* Furnisher::set_of(const cards::BossCard& card) const {
    for (const cards::Creature::Form& form : card.creature.forms) {
        if (!form.with.empty() && cast_.find(form.with) != nullptr) {
            return &form;
        }
    }
    return nullptr;
}

model::Thing Furnisher::boss() const {
    const cards::Creature::Form* set = set_of(*boss_);
    model::Thing thing = monster_of(set != nullptr ? set->definition : cast_.form_of(boss_->creature));
    thing.fields.set("id", cards::boss_id);
    if (deals_tool_ || !boss_->needs.empty()) {
        thing.fields.set("needs", deals_tool_ ? tool_->id : boss_->needs);
    }
    return thing;
}

Cast::Call Furnisher::call_for(const Plan& plan, Site site) const {
    const cards::Creature::Form* set =
        site.room().use == Use::boss && plan.settings.monsters != Rate{} ? set_of(*boss_) : nullptr;
    return {.kind = set != nullptr ? cast_.find(set->with) : nullptr,
            .depth_percent = depth_percent_of(site.floor.number, plan.dungeon)};
}

} // namespace lintel::generate

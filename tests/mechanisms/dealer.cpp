#include "mechanisms/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace lintel::oracle {
namespace {

constexpr std::array<const char*, 3> levels{"low", "mid", "high"};

class Dealer {
public:
    Dealer(Level& level, Random& random) : level_(level), random_(random) {}

    void begin() {
        level_.coins = random_.between(0, 2);
        level_.respawn = static_cast<Level::Respawn>(random_.weighted(std::array{6, 1, 1}));
    }

    When condition(int depth = 1) {
        if (depth == 0 || random_.chance(2, 3)) {
            const When one = test();
            return random_.chance(1, 3) ? When{"not " + one.text, [=](const Situation& now) { return !one.holds(now); }}
                                        : one;
        }
        const When left = condition(depth - 1);
        const When right = condition(depth - 1);
        const bool is_both = random_.chance(1, 2);
        return {fmt::format("({} {} {})", left.text, is_both ? "and" : "or", right.text), [=](const Situation& now) {
                    return is_both ? left.holds(now) && right.holds(now) : left.holds(now) || right.holds(now);
                }};
    }

    When sometimes(int out_of) { return random_.chance(1, out_of) ? condition() : When{}; }

    Does effect() {
        const int number = random_.below(3);
        switch (random_.below(7)) {
        case 0:
            return {"cycle alarm", [](Situation& now) { now.alarm = 1 - now.alarm; }};
        case 1:
            return {fmt::format("alarm = {}", number > 0), [=](Situation& now) { now.alarm = std::min(number, 1); }};
        case 2:
            return {"cycle water", [](Situation& now) { now.water = (now.water + 1) % 3; }};
        case 3:
            return {fmt::format("water = {}", levels.at(number)), [=](Situation& now) { now.water = number; }};
        case 4:
            return {fmt::format("coins = {}", number + 1), [=](Situation& now) { now.coins = number + 1; }};
        case 5:
            return {fmt::format("coins += {}", number + 1),
                    [=](Situation& now) { now.coins = std::min(3, now.coins + number + 1); }};
        default:
            return {"coins -= 1", [](Situation& now) { now.coins = std::max(0, now.coins - 1); }};
        }
    }

    /// Gives a thing its fields, once every thing has its kind.
    void fit_out(Thing& thing) {
        using enum Kind;
        const Kind kind = thing.kind;
        if (kind == key || kind == small_key || kind == feather || kind == fins || kind == chest || kind == control) {
            thing.when = sometimes(5);
            thing.does = kind == control || random_.chance(1, 4) ? effect() : Does{};
            thing.coins = random_.chance(1, 5) ? random_.between(1, 2) : 0;
            thing.once = kind != control || random_.chance(1, 4);
            thing.required = random_.chance(1, 10);
            thing.range = level_.width > 0 && random_.chance(1, 4) ? random_.between(1, 4) : 0;
            thing.with = sometimes(2);
        } else if (kind == trigger) {
            thing.when = sometimes(3);
            thing.does = effect();
            thing.once = random_.chance(1, 3);
        } else if (kind == goal || kind == teleporter) {
            thing.when = sometimes(3);
        } else if (kind == state_door || kind == fixture) {
            thing.when = condition();
        } else if (kind == water || kind == ground) {
            thing.when = sometimes(2);
            thing.range = random_.chance(1, 2) ? random_.between(1, 2) : 0;
            thing.coins = kind == ground && random_.chance(1, 2) ? 1 : 0;
        } else if (kind == toll_door) {
            thing.coins = random_.between(1, 2);
        }
        thing.toward = random_.pick(all_directions);
    }

    /// A level has at most one of each thing that has an id, and a key for its key's door.
    Kind any_kind(std::span<const Kind> kinds) {
        using enum Kind;
        const Kind kind = random_.pick(kinds);
        const bool is_taken =
            (kind == key || kind == feather || kind == fins || kind == plate) && level_.find(kind) >= 0;
        return is_taken ? control : kind == key_door && level_.find(key) < 0 ? toll_door : kind;
    }

private:
    When test() {
        const Level* level = &level_;
        const int number = random_.below(3);
        const int choice = random_.below(7);
        if (const int plate = level_.find(Kind::plate); plate >= 0 && choice < 3) {
            return {"plate", [=](const Situation& now) { return now.at == plate || (now.crates >> plate & 1U) != 0; }};
        }
        if (choice == 3 && level_.find(Kind::key) >= 0) {
            return {"a", [=](const Situation& now) { return level->has(now, Kind::key); }};
        }
        if (choice == 4) {
            return {fmt::format("coins >= {}", number), [=](const Situation& now) { return now.coins >= number; }};
        }
        if (choice == 5) {
            return {fmt::format("coins == {}", number), [=](const Situation& now) { return now.coins == number; }};
        }
        if (choice % 2 == 0) {
            return {fmt::format("water != {}", levels.at(number)),
                    [=](const Situation& now) { return now.water != number; }};
        }
        return {"alarm", [](const Situation& now) { return now.alarm > 0; }};
    }

    Level& level_;
    Random& random_;
};

} // namespace

int Level::find(Kind kind) const {
    const auto found = std::ranges::find(things, kind, &Thing::kind);
    return found != things.end() ? static_cast<int>(found - things.begin()) : -1;
}

When deal_condition(Level& level, Random& random) {
    return Dealer(level, random).condition();
}

void deal_map(Level& level, Random& random) {
    using enum Kind;
    constexpr std::array kinds{key,     small_key, feather,  feather,    fins,       chest,      control,
                               control, control,   station,  trigger,    trigger,    teleporter, chute,
                               plate,   plate,     crate,    crate,      one_way,    one_way,    ice,
                               ice,     ice,       ice,      water,      water,      fixture,    ground,
                               ground,  door,      key_door, small_door, state_door, state_door, toll_door};
    Dealer dealer(level, random);
    dealer.begin();
    level.width = random.between(5, 8);
    const int height = random.between(1, 3);
    level.things.resize(static_cast<std::size_t>(level.width) * height);
    std::vector<int> order(level.things.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    const int pieces = random.between(2, 8);
    for (int rank = 0; rank < std::ssize(order); ++rank) {
        const bool is_rock = order[rank] / level.width != height / 2 && random.chance(1, 2);
        level.things[order[rank]].kind = rank == 0           ? start
                                         : rank == 1         ? goal
                                         : rank < 2 + pieces ? dealer.any_kind(kinds)
                                         : is_rock           ? rock
                                                             : Kind::bare;
    }
    std::erase_if(order, [&](int square) {
        const Kind kind = level.things[square].kind;
        return kind == rock || kind == crate || kind >= door;
    });
    const bool is_steep = random.chance(1, 6);
    for (Thing& thing : level.things) {
        dealer.fit_out(thing);
        thing.height = is_steep && thing.kind != rock ? random.weighted(std::array{4, 1, 1}) : 0;
        const int landings = thing.kind == teleporter ? random.between(1, 2) : static_cast<int>(thing.kind == chute);
        for (int count = 0; count < landings; ++count) {
            thing.to.push_back(random.pick(order));
        }
    }
    if (random.chance(1, 3)) {
        const int within = random.pick(order) % level.width;
        level.room = {std::max(within - 1, 0), 0, std::min(3, level.width - std::max(within - 1, 0)), height};
        level.resets = random.chance(1, 2);
        level.seals_until = dealer.sometimes(level.resets ? 4 : 1);
    }
}

void deal_graph(Level& level, Random& random) {
    using enum Kind;
    constexpr std::array kinds{key, small_key, fins, chest, control, control, station, trigger, trigger};
    constexpr std::array doors{door, key_door, small_door, state_door, toll_door};
    Dealer dealer(level, random);
    dealer.begin();
    level.areas = random.between(2, 6);
    level.things = {{.kind = start}, {.kind = goal, .area = random.between(1, level.areas - 1)}};
    for (int count = random.between(1, 6); count > 0; --count) {
        const Kind kind = dealer.any_kind(kinds);
        level.things.push_back({.kind = kind, .area = random.below(level.areas)});
    }
    for (int number = 1, count = level.areas + random.below(3); number < count; ++number) {
        Passage passage{.to = number < level.areas ? number : random.below(level.areas)};
        passage.from = number < level.areas ? random.below(number)
                                            : (passage.to + random.between(1, level.areas - 1)) % level.areas;
        passage.one_way = random.chance(1, 5);
        passage.toll.when = dealer.sometimes(5);
        passage.toll.coins = random.chance(1, 6) ? 1 : 0;
        passage.toll.does = random.chance(1, 6) ? dealer.effect() : Does{};
        if (random.chance(1, 3)) {
            passage.door = static_cast<int>(level.things.size());
            const Kind kind = dealer.any_kind(doors);
            level.things.push_back({.kind = kind, .area = -1});
        }
        level.passages.push_back(std::move(passage));
    }
    for (Thing& thing : level.things) {
        dealer.fit_out(thing);
    }
}

} // namespace lintel::oracle

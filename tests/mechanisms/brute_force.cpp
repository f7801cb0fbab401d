#include "mechanisms/brute_force.hpp"

#include <algorithm>
#include <map>

namespace lintel::oracle {
namespace {

using enum Kind;

constexpr std::uint64_t bit(int number) {
    return std::uint64_t{1} << static_cast<unsigned>(number);
}

class Game {
public:
    explicit Game(const Level& level) : level_(level), is_map_(level.width > 0) {
        for (int square = 0; square < std::ssize(level.things); ++square) {
            first_crates_ |= thing(square).kind == crate ? bit(square) : 0;
        }
    }

    Situation first() const {
        return {.at = place_of(level_.find(start)), .coins = level_.coins, .crates = first_crates_};
    }

    Situation put(const Situation& now, int at) const { return moved(now, at); }

    bool is_won(const Situation& now) const {
        return now.at == place_of(level_.find(goal)) && thing(level_.find(goal)).when.holds(now);
    }

    std::vector<Situation> after(const Situation& now) {
        next_.clear();
        if (level_.respawn != Level::Respawn::never) {
            next_.push_back(moved(now, now.station >= 0 ? now.station : first().at));
        }
        if (now.at == Situation::dead) {
            return next_;
        }
        for (int number = 0; number < std::ssize(level_.things); ++number) {
            if (place_of(number) == now.at) {
                use(now, number);
            }
        }
        for (const Direction toward : is_map_ ? std::span(all_directions) : std::span<const Direction>()) {
            unlock(now, neighbour(now.at, toward));
            walk(now, toward);
            shoot(now, toward);
            leap(now, toward);
        }
        for (const Passage& passage : level_.passages) {
            pass(now, passage);
        }
        return next_;
    }

private:
    int place_of(int number) const { return is_map_ ? number : thing(number).area; }
    const Thing& thing(int number) const { return number >= 0 ? level_.things[number] : outside_; }
    Square square_of(int square) const { return {square % level_.width, square / level_.width}; }

    int neighbour(int square, Direction toward) const {
        const Square to = step(square_of(square), toward);
        const int number = to.y * level_.width + to.x;
        return to.x >= 0 && to.x < level_.width && to.y >= 0 && number < std::ssize(level_.things) ? number : -1;
    }

    bool is_in_room(int square) const {
        return is_map_ && square >= 0 && level_.room.contains(square_of(square)) && thing(square).kind < door;
    }

    bool is_present(const Situation& now, int square) const {
        const Kind kind = thing(square).kind;
        return (kind == water || kind == fixture || kind == ground) && thing(square).when.holds(now);
    }

    bool is_safe(const Situation& now, int square) const {
        return !is_present(now, square) || (thing(square).kind == water && level_.has(now, fins));
    }

    bool is_open(const Situation& now, int number) const {
        switch (thing(number).kind) {
        case key_door:
            return level_.has(now, key);
        case state_door:
            return thing(number).when.holds(now);
        case small_door:
        case toll_door:
            return (now.done & bit(number)) != 0;
        default:
            return true;
        }
    }

    bool ends_line(const Situation& now, int square) const {
        return thing(square).kind == rock || thing(square).kind >= door || (now.crates & bit(square)) != 0;
    }

    bool may_go(const Situation& now, int from, int to, Direction toward) const {
        return (thing(from).kind != one_way || thing(from).toward == toward) &&
               (thing(to).kind != one_way || thing(to).toward != opposite(toward)) &&
               std::abs(thing(from).height - thing(to).height) <= 1 &&
               (!is_in_room(from) || is_in_room(to) || level_.seals_until.holds(now));
    }

    bool takes_crate(const Situation& now, int from, int to) const {
        const Kind kind = thing(to).kind;
        const auto lands_here = [&](const Thing& each) { return std::ranges::count(each.to, to) > 0; };
        return (kind == Kind::bare || kind == crate || kind == plate) && (now.crates & bit(to)) == 0 &&
               thing(to).height == thing(from).height && is_in_room(to) == is_in_room(from) &&
               std::ranges::none_of(level_.things, lands_here);
    }

    Situation moved(Situation now, int to) const {
        now.at = to;
        for (int square = 0; level_.resets && !is_in_room(to) && square < std::ssize(level_.things); ++square) {
            now.crates = is_in_room(square) ? (now.crates & ~bit(square)) | (first_crates_ & bit(square)) : now.crates;
        }
        if (is_map_ && thing(to).kind == station && level_.respawn == Level::Respawn::rest_station) {
            now.station = to;
        }
        return now;
    }

    void land(const Situation& now, int square) {
        const Situation there = moved(now, square);
        next_.push_back(is_safe(there, square) ? there : moved(there, Situation::dead));
    }

    void fire(Situation& now, int number) const {
        const Thing& fired = thing(number);
        if (fired.kind == trigger && (now.done & bit(number)) == 0 && fired.when.holds(now)) {
            fired.does.apply(now);
            now.done |= fired.once ? bit(number) : 0;
        }
    }

    /// The party comes onto a square by a step or a leap, and what lies there acts.
    void arrive(Situation now, int square, Direction toward) {
        now = moved(now, square);
        fire(now, square);
        const int ahead = neighbour(square, toward);
        if (thing(square).kind == teleporter && thing(square).when.holds(now)) {
            for (const int landing : thing(square).to) {
                land(now, landing);
            }
        } else if (thing(square).kind == ice && !ends_line(now, ahead) && may_go(now, square, ahead, toward) &&
                   is_safe(now, ahead)) {
            arrive(now, ahead, toward);
        } else {
            next_.push_back(now);
        }
    }

    void walk(Situation now, Direction toward) {
        const int to = neighbour(now.at, toward);
        if (thing(to).kind == rock || !is_open(now, to) || !may_go(now, now.at, to, toward)) {
            return;
        }
        if (!is_safe(now, to)) {
            if (thing(to).coins == 0 || now.coins < thing(to).coins) {
                return;
            }
            now.coins -= thing(to).coins;
        } else if ((now.crates & bit(to)) != 0) {
            if (!takes_crate(now, to, neighbour(to, toward))) {
                return;
            }
            now.crates ^= bit(to) | bit(neighbour(to, toward));
        }
        arrive(now, to, toward);
    }

    void leap(const Situation& now, Direction toward) {
        int width = 0;
        int widest = level_.width;
        int end = neighbour(now.at, toward);
        bool leaves_room = false;
        for (; is_present(now, end) && thing(end).range > 0; end = neighbour(end, toward)) {
            ++width;
            widest = std::min(widest, thing(end).range);
            leaves_room = leaves_room || (is_in_room(now.at) && !is_in_room(end));
        }
        if (level_.has(now, feather) && width > 0 && width <= widest && !ends_line(now, end) && is_safe(now, end) &&
            may_go(now, now.at, end, toward) && (!leaves_room || level_.seals_until.holds(now))) {
            arrive(now, end, toward);
        }
    }

    void shoot(const Situation& now, Direction toward) {
        int distance = 1;
        for (int square = neighbour(now.at, toward); !ends_line(now, square);
             square = neighbour(square, toward), ++distance) {
            if (thing(square).kind == fixture && is_present(now, square)) {
                return;
            }
            if (distance <= thing(square).range && thing(square).with.holds(now)) {
                use(now, square);
            }
        }
    }

    void use(Situation now, int number) {
        const Thing& used = thing(number);
        if (used.kind == chute) {
            land(now, used.to.front());
        } else if (used.kind == station && level_.respawn == Level::Respawn::rest_station) {
            now.station = now.at;
            next_.push_back(now);
        } else if (used.kind >= key && used.kind <= control && !(used.once && (now.done & bit(number)) != 0) &&
                   used.when.holds(now) && now.coins >= used.coins) {
            now.coins -= used.coins;
            now.done |= bit(number);
            now.small_keys += used.kind == small_key ? 1 : 0;
            used.does.apply(now);
            next_.push_back(now);
        }
    }

    void unlock(Situation now, int number) {
        const Thing& lock = thing(number);
        if ((lock.kind == small_door || lock.kind == toll_door) && !is_open(now, number)) {
            now.coins -= lock.coins;
            now.small_keys -= lock.kind == small_door ? 1 : 0;
            now.done |= bit(number);
            next_.insert(next_.end(), now.coins >= 0 && now.small_keys >= 0 ? 1 : 0, now);
        }
    }

    void pass(Situation now, const Passage& passage) {
        if (now.at != passage.from && (now.at != passage.to || passage.one_way)) {
            return;
        }
        unlock(now, passage.door);
        if (is_open(now, passage.door) && passage.toll.when.holds(now) && now.coins >= passage.toll.coins) {
            now.coins -= passage.toll.coins;
            passage.toll.does.apply(now);
            now.at = passage.from + passage.to - now.at;
            for (int number = 0; number < std::ssize(level_.things); ++number) {
                if (place_of(number) == now.at) {
                    fire(now, number);
                }
            }
            next_.push_back(now);
        }
    }

    const Level& level_;
    const Thing outside_{.kind = rock};
    bool is_map_;
    std::uint64_t first_crates_ = 0;
    std::vector<Situation> next_;
};

} // namespace

Situation placed(const Level& level, const Situation& now, int at) {
    return Game(level).put(now, at);
}

namespace {

/// Which situations lead to one of `pending`. `sources` holds, for each, those that lead straight to it.
std::vector<bool> find_leading_to(std::vector<int> pending, const std::vector<std::vector<int>>& sources) {
    std::vector<bool> leads(sources.size());
    while (!pending.empty()) {
        const int number = pending.back();
        pending.pop_back();
        if (!leads[number]) {
            leads[number] = true;
            pending.insert(pending.end(), sources[number].begin(), sources[number].end());
        }
    }
    return leads;
}

} // namespace

std::optional<Answer> search(const Level& level, const std::optional<Situation>& from) {
    constexpr std::size_t most_situations = 20'000;
    Game game(level);
    std::vector<Situation> all{from.value_or(game.first())};
    std::map<Situation, int> numbers{{all.front(), 0}};
    std::vector<std::vector<int>> sources(1);
    for (int number = 0; number < std::ssize(all); ++number) {
        for (const Situation& next : game.is_won(all[number]) ? std::vector<Situation>{} : game.after(all[number])) {
            const auto [known, is_new] = numbers.try_emplace(next, static_cast<int>(all.size()));
            if (is_new) {
                all.push_back(next);
                sources.emplace_back();
            }
            sources[known->second].push_back(number);
        }
        if (all.size() > most_situations) {
            return std::nullopt;
        }
    }
    // 0 if an aim can be reached from wherever the game is not yet won, 1 if it can be lost, and 2 if it never is.
    const auto risk_to = [&](const auto& is_aim) {
        std::vector<int> aims;
        for (int number = 0; number < std::ssize(all); ++number) {
            if (is_aim(all[number])) {
                aims.push_back(number);
            }
        }
        const std::vector<bool> leads = find_leading_to(std::move(aims), sources);
        const auto is_lost = [&](const auto& each) { return !leads[each.second] && !game.is_won(each.first); };
        return !leads.front() ? 2 : std::ranges::any_of(numbers, is_lost) ? 1 : 0;
    };
    int risk = risk_to([&](const Situation& now) { return game.is_won(now); });
    int missable = 0;
    for (int number = 0; number < std::ssize(level.things); ++number) {
        const Thing& thing = level.things[number];
        if (thing.required || thing.kind == chest || thing.kind == feather || thing.kind == fins) {
            const int own = risk_to([&](const Situation& now) { return (now.done & bit(number)) != 0; });
            risk = std::max(risk, thing.required ? own : 0);
            missable += static_cast<int>(!thing.required && own == 1);
        }
    }
    return Answer{std::array{"proven", "softlock", "unfinishable"}.at(risk), missable, std::move(all)};
}

} // namespace lintel::oracle

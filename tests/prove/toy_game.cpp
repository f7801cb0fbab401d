#include "prove/toy_game.hpp"

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>

namespace lintel::toy {
namespace {

template <typename Key>
const Thing* find_in(const std::map<Key, Thing>& things, const Key& key) {
    const auto found = things.find(key);
    return found != things.end() ? &found->second : nullptr;
}

bool is_timed(const Thing* door) {
    return door != nullptr && door->kind == "timed";
}

} // namespace

Game::Game(const Dungeon& dungeon, const std::function<bool(Place)>& holds_breath)
    : dungeon_(dungeon), spots_(index_of({dungeon.floors + 1, {}})) {
    for (const Place place : dungeon.open) {
        note_spot(place);
        spots_[index_of(place)].is_within_breath = holds_breath && holds_breath(place);
    }
    const auto note_keys = [&](const auto& things) {
        for (const auto& [where, thing] : things) {
            if (thing.kind == "small_key" || thing.kind == "spends" || !thing.carries.empty()) {
                key_things_.push_back(&thing);
            }
        }
    };
    note_keys(dungeon.things);
    note_keys(dungeon.doors);
    note_keys(dungeon.edge_doors);
    find_rooms();
    for (const auto& [at, thing] : dungeon.things) {
        givers_[thing.name] |= bit(thing);
        for (const std::set<Place>& room : rooms_) {
            if (thing.kind == "vent" && room.contains(at)) {
                std::ranges::for_each(room, [&](Place place) { spots_[index_of(place)].is_smoky = true; });
            }
        }
    }
    const auto note_timers = [&](const auto& doors) {
        for (const auto& [where, door] : doors) {
            if (door.kind == "timed") {
                find_near_side(door);
            }
        }
    };
    note_timers(dungeon.doors);
    note_timers(dungeon.edge_doors);
}

void Game::find_rooms() {
    std::set<Place> left;
    for (const Place corner : dungeon_.open) {
        const Place east = step(corner, Direction::east);
        const std::array block{corner, east, step(corner, Direction::south), step(east, Direction::south)};
        if (std::ranges::all_of(block,
                                [&](Place each) { return dungeon_.open.contains(each) && door_at(each) == nullptr; })) {
            left.insert(block.begin(), block.end());
        }
    }
    while (!left.empty()) {
        std::set<Place>& room = rooms_.emplace_back();
        for (std::vector<Place> pending{*left.begin()}; !pending.empty();) {
            const Place at = pending.back();
            pending.pop_back();
            if (left.erase(at) == 0) {
                continue;
            }
            room.insert(at);
            for (const Direction toward : all_directions) {
                if (adjoins(at, toward) && door_on(at, toward) == nullptr) {
                    pending.push_back(step(at, toward));
                }
            }
        }
    }
}

bool Game::enters(const Thing& door, Place from, Direction toward) const {
    return door_on(from, toward) == &door || door_at(step(from, toward)) == &door;
}

void Game::find_near_side(const Thing& door) {
    const auto lever =
        std::ranges::find_if(dungeon_.things, [&](auto& each) { return each.second.name == door.parts[0]; });
    std::map<Place, int> steps{{lever->first, 0}};
    std::set<std::tuple<int, bool, Direction>> arrivals;
    for (std::deque<Place> queue{lever->first}; !queue.empty(); queue.pop_front()) {
        const Place at = queue.front();
        for (const Direction toward : all_directions) {
            if (!adjoins(at, toward)) {
                continue;
            }
            if (enters(door, at, toward)) {
                const bool loses_ties = toward == Direction::north || toward == Direction::west;
                arrivals.emplace(steps[at], loses_ties, opposite(toward));
            } else if (steps.emplace(step(at, toward), steps[at] + 1).second) {
                queue.push_back(step(at, toward));
            }
        }
    }
    near_sides_[&door] = std::get<Direction>(*arrivals.begin());
}

std::size_t Game::index_of(Place place) const {
    return ((place.floor - 1) * (dungeon_.height + 2) + place.square.y + 1) * (dungeon_.width + 2) + place.square.x + 1;
}

void Game::note_spot(Place place) {
    Spot& noted = spots_[index_of(place)];
    noted.thing = find_in(dungeon_.things, place);
    noted.door = find_in(dungeon_.doors, place);
    noted.terrain = dungeon_.terrain.contains(place) ? dungeon_.terrain.at(place) : "";
    noted.height = dungeon_.heights.contains(place) ? dungeon_.heights.at(place) : 0;
    for (const Direction toward : all_directions) {
        const Edge edge = edge_of(place, toward);
        noted.edge_doors.at(static_cast<int>(toward)) = find_in(dungeon_.edge_doors, edge);
        noted.adjoins.at(static_cast<int>(toward)) =
            dungeon_.open.contains(step(place, toward)) && !dungeon_.walls.contains(edge);
    }
}

const Thing* Game::door_on(Place from, Direction toward) const {
    return spot(from).edge_doors.at(static_cast<int>(toward));
}

const Thing* Game::door_at(Place place) const {
    return spot(place).door;
}

bool Game::adjoins(Place from, Direction toward) const {
    return spot(from).adjoins.at(static_cast<int>(toward));
}

bool Game::has(const State& state, const std::string& name) const {
    return std::ranges::count(dungeon_.starts_with, name) > 0 ||
           (givers_.contains(name) && (state.used & givers_.at(name)) != 0);
}

bool Game::is_safe(const State& state, Place place, bool is_landing) const {
    if (spot(place).is_smoky && !has(state, "apnea") && (is_landing || !spot(place).is_within_breath)) {
        return false;
    }
    const std::string& ground = spot(place).terrain;
    if (ground.empty()) {
        return true;
    }
    if (ground == "rubble") {
        return has(state, "shovel");
    }
    return has(state, "flight") || (ground == "water" && has(state, "swim")) ||
           (ground == "magma" && has(state, "heat_immunity"));
}

int Game::keys(const State& state, const std::string& kind) const {
    int count = 0;
    for (const Thing* thing : key_things_) {
        if ((state.used & bit(*thing)) != 0) {
            count += (thing->kind == "small_key" && thing->name == kind) || thing->carries == kind ? 1 : 0;
            count -= thing->kind == "spends" && thing->name == kind ? 1 : 0;
        }
    }
    return count;
}

bool Game::is_won(const State& state) const {
    const Thing* thing = spot(state.at).thing;
    return !state.is_dead && thing != nullptr && thing->kind == "goal" &&
           (thing->parts.empty() || has(state, thing->parts[0]));
}

bool Game::passes(const State& state, const Thing* door, Direction toward, bool cheats) const {
    if (door == nullptr || door->kind == "plain") {
        return true;
    }
    const auto done = std::ranges::count_if(door->parts, [&](const std::string& part) { return has(state, part); });
    const bool was_used = (state.used & bit(*door)) != 0;
    if (door->kind == "timed") {
        return near_sides_.at(door) != opposite(toward) || (cheats && (was_used || done > 0));
    }
    if (door->kind == "spends" || door->kind == "opens_from") {
        return was_used;
    }
    if (door->kind == "shut_by") {
        return done == 0;
    }
    return door->kind == "needs_all" ? done == std::ssize(door->parts) : done > 0;
}

std::optional<Game::State> Game::walk(State state, Direction toward, bool cheats) const {
    const Place to = step(state.at, toward);
    const bool is_cliff = std::abs(spot(to).height - spot(state.at).height) > 1;
    if (!adjoins(state.at, toward) || !is_safe(state, to) || (is_cliff && !has(state, "flight")) ||
        !passes(state, door_on(state.at, toward), toward, cheats) || !passes(state, door_at(to), toward, cheats)) {
        return std::nullopt;
    }
    state.at = to;
    return state;
}

std::optional<Game::State> Game::wedge(State state, Direction toward) const {
    const State before = state;
    const Thing* edge = door_on(state.at, toward);
    for (const Thing* door : {edge, passes(state, edge, toward, true) ? door_at(step(state.at, toward)) : nullptr}) {
        state.used |= is_timed(door) && near_sides_.at(door) != opposite(toward) ? bit(*door) : 0;
    }
    return adjoins(state.at, toward) && state != before ? std::optional(state) : std::nullopt;
}

std::optional<Game::State> Game::unlock(State state, Direction toward, bool cheats) const {
    const Thing* edge = door_on(state.at, toward);
    const Thing* door = passes(state, edge, toward, cheats) ? door_at(step(state.at, toward)) : edge;
    if (!adjoins(state.at, toward) || door == nullptr || (state.used & bit(*door)) != 0) {
        return std::nullopt;
    }
    const bool opens = door->kind == "spends" ? keys(state, door->name) > 0
                                              : door->kind == "opens_from" && door->side == opposite(toward);
    state.used |= bit(*door);
    return opens ? std::optional(state) : std::nullopt;
}

std::optional<Game::State> Game::use(State state) const {
    const Thing* thing = spot(state.at).thing;
    if (thing == nullptr || thing->kind == "start" || thing->kind == "goal" || thing->kind == "vent" ||
        (!thing->parts.empty() && !has(state, thing->parts[0]))) {
        return std::nullopt;
    }
    if (thing->kind == "chute") {
        return State{thing->to, state.used, !is_safe(state, thing->to, true)};
    }
    if (thing->kind.starts_with("stairs")) {
        const auto other = std::ranges::find_if(dungeon_.things, [&](const auto& each) {
            return each.second.kind.starts_with("stairs") && &each.second != thing;
        });
        return is_safe(state, other->first) ? std::optional(State{other->first, state.used}) : std::nullopt;
    }
    state.used |= bit(*thing);
    return state;
}

/// A step of the walk to a timed door.
std::optional<Game::State> Game::race_step(State state, Direction toward, const Thing& door) const {
    for (const Thing* ahead : {door_on(state.at, toward), door_at(step(state.at, toward))}) {
        if (is_timed(ahead) && (ahead == &door) != (near_sides_.at(ahead) == opposite(toward))) {
            return std::nullopt;
        }
    }
    return walk(state, toward, true);
}

/// Every walk from a thrown lever that is short enough.
void Game::each_race(const State& state, const Thing& door, const Visit& visit) const {
    const int most_steps = (1000 * door.seconds - 1500 - 600) / 600;
    std::set<State> seen;
    std::map<int, std::vector<State>> after{{0, {state}}};
    for (int steps = 0; steps < most_steps; ++steps) {
        for (const State& from : after[steps]) {
            if (!seen.insert(from).second) {
                continue;
            }
            for (const Direction toward : all_directions) {
                const std::optional<State> to = race_step(from, toward, door);
                // A door on the edge before a locked doorway stays open while the party unlocks that.
                if (const auto unlocked = door_on(from.at, toward) == &door && near_sides_.at(&door) == opposite(toward)
                                              ? unlock(from, toward, true)
                                              : std::nullopt) {
                    visit(*unlocked, true);
                }
                // Opening another timed door from its far side takes as long as a step.
                const std::array doors{door_on(from.at, toward), door_at(step(from.at, toward))};
                const auto then = steps + 1 + std::ranges::count_if(doors, [&](const Thing* each) {
                                      return is_timed(each) && each != &door;
                                  });
                if (to && then <= most_steps && enters(door, from.at, toward)) {
                    visit(*to, true);
                } else if (to && !is_won(*to) && !enters(door, from.at, toward)) {
                    after[static_cast<int>(then)].push_back(*to);
                }
            }
        }
    }
}

void Game::each_move(const State& state, const Visit& visit) const {
    if (state.is_dead) {
        return;
    }
    const auto offer = [&](const std::optional<State>& next, bool is_careful) {
        if (next) {
            visit(*next, is_careful);
        }
    };
    for (const Direction toward : all_directions) {
        offer(walk(state, toward, false), true);
        offer(near_sides_.empty() ? std::nullopt : walk(state, toward, true), false);
        offer(near_sides_.empty() ? std::nullopt : wedge(state, toward), false);
        offer(unlock(state, toward, false), true);
        offer(is_timed(door_on(state.at, toward)) ? unlock(state, toward, true) : std::nullopt, false);
    }
    const std::optional<State> used = use(state);
    offer(used, true);
    if (!used) {
        return;
    }
    const Thing& here = dungeon_.things.at(state.at);
    for (const auto& [door, near] : near_sides_) {
        if (door->parts[0] == here.name) {
            each_race(*used, *door, visit);
        }
    }
    for (const auto& [at, stop] : dungeon_.things) {
        if (here.kind == "lift" && stop.kind == "lift" && (used->used & bit(stop)) != 0 && is_safe(state, at)) {
            visit({at, used->used}, true);
        }
    }
}

} // namespace lintel::toy

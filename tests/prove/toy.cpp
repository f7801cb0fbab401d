#include "prove/toy.hpp"

#include "base/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::toy {
namespace {

class Dealer {
public:
    explicit Dealer(Random& random) : random_(random) {}

    Dungeon deal() && {
        dungeon_.width = random_.between(5, 8);
        dungeon_.height = random_.between(3, 6);
        dungeon_.floors = random_.chance(1, 3) ? 2 : 1;
        for (int floor = 1; floor <= dungeon_.floors; ++floor) {
            carve(floor);
        }
        random_.shuffle(vacant_);
        dungeon_.start = take();
        dungeon_.things[dungeon_.start] = {.kind = "start"};
        if (dungeon_.floors == 2 && random_.chance(2, 3)) {
            dungeon_.things[take(1)] = {.kind = "stairs_down"};
            dungeon_.things[take(2)] = {.kind = "stairs_up"};
        }
        // Half of the dungeons draw on a few kinds only, so that each kind is met in numbers as well as in a mixture.
        std::vector<int> weights{6, 5, 2, 2, 2, 2, 3, 3, 2, 1, 1, 1, 1, 1};
        const bool is_narrow = random_.chance(1, 2);
        for (int& weight : weights) {
            weight = is_narrow && &weight != weights.data() && random_.chance(2, 3) ? 0 : weight;
        }
        // In a quarter, every kind of door that does more than wait for a part is crowded together.
        is_crowded_ = random_.chance(1, 4);
        if (is_crowded_) {
            weights = {4, 1, 0, 3, 2, 0, 1, 4};
        }
        for (int count = random_.between(2, 6); count > 0 && vacant_.size() > 6; --count) {
            add_feature(random_.weighted(weights));
        }
        for (int count = random_.chance(1, 6) ? 2 : 1; count > 0 && !vacant_.empty(); --count) {
            const Place at = take();
            dungeon_.things[at] = {.kind = "goal", .parts = some_parts(random_.chance(1, 4) ? 1 : 0)};
        }
        int number = 0;
        const auto count_off = [&](auto& things) {
            for (auto& [where, thing] : things) {
                thing.number = number++;
            }
        };
        count_off(dungeon_.things);
        count_off(dungeon_.doors);
        count_off(dungeon_.edge_doors);
        return std::move(dungeon_);
    }

private:
    /// A maze with a few loops and wide places.
    void carve(int floor) {
        const Rect bounds{0, 0, dungeon_.width, dungeon_.height};
        std::vector<Place> dug{{floor, {random_.below(bounds.width), 0}}};
        dungeon_.open.insert(dug[0]);
        for (int tries = 0; tries < 300; ++tries) {
            const Place from = random_.pick(dug);
            const Place next = step(from, random_.pick(all_directions));
            if (bounds.contains(next.square) && !dungeon_.open.contains(next) &&
                (neighbours(next).size() == 1 || random_.chance(1, 30))) {
                dungeon_.open.insert(next);
                dug.push_back(next);
            }
        }
        vacant_.insert(vacant_.end(), dug.begin(), dug.end());
    }

    std::vector<Direction> neighbours(Place place) const {
        std::vector<Direction> sides;
        for (const Direction side : all_directions) {
            if (dungeon_.open.contains(step(place, side))) {
                sides.push_back(side);
            }
        }
        return sides;
    }

    template <typename Test>
    Place take_where(Test fits) {
        auto found = std::ranges::find_if(vacant_, fits);
        found = found != vacant_.end() ? found : vacant_.begin();
        const Place place = *found;
        vacant_.erase(found);
        return place;
    }

    Place take(int floor = 0) {
        return take_where([&](Place place) { return floor == 0 || place.floor == floor; });
    }

    Place take_beside(Place other) {
        return take_where(
            [&](Place place) { return place.floor == other.floor && steps_between(place.square, other.square) <= 1; });
    }

    Place take_frame() {
        return take_where([&](Place place) {
            const std::vector<Direction> sides = neighbours(place);
            return sides.size() == 2 && sides[0] == opposite(sides[1]);
        });
    }

    std::string new_part() {
        const std::string kind = random_.pick(std::array{"key", "key", "lever", "word", "tool", "monster"});
        Thing thing{.kind = kind, .name = fmt::format("p{}", parts_.size())};
        if (kind == "monster") {
            thing.parts = some_parts(random_.below(2));
            thing.carries = random_.chance(1, 2) ? "small" : "";
        }
        parts_.push_back(thing.name);
        dungeon_.things[take()] = thing;
        return thing.name;
    }

    std::vector<std::string> some_parts(int count) {
        std::set<std::string> parts;
        for (; count > 0 && !parts_.empty(); --count) {
            parts.insert(random_.pick(parts_));
        }
        return {parts.begin(), parts.end()};
    }

    /// Returns where it stands.
    Place add_door(Thing door) {
        door.secret = random_.chance(1, 10);
        const bool is_beside_another = is_crowded_ && !door_squares_.empty() && random_.chance(2, 3);
        const Place at = is_beside_another ? take_beside(random_.pick(door_squares_)) : take_frame();
        door_squares_.push_back(at);
        const std::vector<Direction> sides = neighbours(at);
        door.side = sides.empty() ? Direction::north : random_.pick(sides);
        if (random_.chance(is_crowded_ ? 2 : 1, 5) && !dungeon_.walls.contains(edge_of(at, door.side))) {
            dungeon_.edge_doors[edge_of(at, door.side)] = door;
            vacant_.push_back(at);
            random_.shuffle(vacant_);
        } else {
            dungeon_.doors[at] = door;
        }
        return at;
    }

    void add_small_keys() {
        const std::string kind = random_.chance(1, 6) ? "iron" : "small";
        for (int count = random_.between(1, 2); count > 0; --count) {
            dungeon_.things[take()] = {.kind = "small_key", .name = kind};
        }
        for (int count = random_.between(1, 2); count > 0; --count) {
            add_door({.kind = "spends", .name = kind});
        }
    }

    void add_lever_door(bool is_timed) {
        const std::string lever = fmt::format("lever{}", dungeon_.things.size());
        const int seconds = is_timed ? random_.between(4, 8) : 0;
        const Place door = add_door({.kind = is_timed ? "timed" : "opened_by", .parts = {lever}, .seconds = seconds});
        dungeon_.things[take(door.floor)] = {.kind = "lever", .name = lever};
    }

    void add_hazard() {
        const auto [ground, power] =
            random_.pick(std::array<std::pair<const char*, const char*>, 5>{{{"water", "swim"},
                                                                             {"acid", "flight"},
                                                                             {"magma", "heat_immunity"},
                                                                             {"rubble", "shovel"},
                                                                             {"water", "flight"}}});
        dungeon_.terrain[take()] = ground;
        if (random_.chance(1, 10)) {
            dungeon_.starts_with.emplace_back(power);
        } else {
            dungeon_.things[take()] = {.kind = "fountain", .name = power};
        }
    }

    void add_chute() {
        const Place at = take();
        const bool is_harmful = !dungeon_.terrain.empty() && random_.chance(1, 4);
        dungeon_.things[at] = {.kind = "chute", .to = is_harmful ? dungeon_.terrain.begin()->first : take()};
    }

    void add_needs_door(const std::string& kind) {
        const std::string first = new_part();
        std::vector<std::string> parts = some_parts(kind == "needs_any" || kind == "needs_all" ? 1 : 0);
        std::erase(parts, first);
        parts.push_back(first);
        add_door({.kind = kind, .parts = parts});
    }

    void add_feature(int feature) {
        switch (feature) {
        case 0:
            return add_small_keys();
        case 1:
            return add_needs_door("needs");
        case 2:
            return add_needs_door(random_.chance(1, 2) ? "needs_any" : "needs_all");
        case 3:
            return add_needs_door("shut_by");
        case 4:
            add_door({.kind = "opens_from"});
            return;
        case 5:
            return add_hazard();
        case 6:
            return add_chute();
        case 7:
            return add_lever_door(true);
        case 8:
            return add_lever_door(false);
        case 9:
            add_door({.kind = "plain"});
            return;
        case 10:
            dungeon_.things[take()] = {.kind = "lift", .name = "express"};
            dungeon_.things[take()] = {.kind = "lift", .name = "express"};
            return;
        case 11:
            return raise_ground();
        case 12:
            return add_wall();
        default:
            dungeon_.things[take_where([&](Place place) { return neighbours(place).size() > 2; })] = {.kind = "vent"};
            dungeon_.things[take()] = {.kind = "fountain", .name = "apnea"};
        }
    }

    void raise_ground() {
        for (int count = 0; count < 3; ++count) {
            const Place at = random_.pick(vacant_);
            dungeon_.heights[at] = random_.between(1, 2);
        }
        if (random_.chance(1, 2)) {
            dungeon_.things[take()] = {.kind = "fountain", .name = "flight"};
        }
    }

    void add_wall() {
        const Place at = random_.pick(vacant_);
        if (const Edge edge = edge_of(at, random_.pick(all_directions));
            dungeon_.open.contains(edge.first) && !dungeon_.edge_doors.contains(edge)) {
            dungeon_.walls.insert(edge);
        }
    }

    Random& random_;
    Dungeon dungeon_;
    std::vector<Place> vacant_;
    std::vector<std::string> parts_;
    bool is_crowded_ = false;
    std::vector<Place> door_squares_;
};

std::string quoted_list(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += fmt::format("{}\"{}\"", text.empty() ? "" : ", ", name);
    }
    return text;
}

std::string door_fields(const Thing& door) {
    const std::string text = fmt::format("piece = \"door\"\nsecret = {}\n", door.secret);
    if (door.kind == "timed") {
        return text + fmt::format("opened_by = {}\ncloses_after = {}\n", quoted_list(door.parts), door.seconds);
    }
    if (door.kind == "spends" || door.kind == "opens_from") {
        return text + fmt::format("{} = \"{}\"\n", door.kind, door.kind == "spends" ? door.name : name_of(door.side));
    }
    if (door.kind == "needs_any" || door.kind == "needs_all") {
        return text + fmt::format("{} = [{}]\n", door.kind, quoted_list(door.parts));
    }
    return door.kind == "plain" ? text : text + fmt::format("{} = {}\n", door.kind, quoted_list(door.parts));
}

std::string thing_fields(const Thing& thing) {
    const std::map<std::string, std::string> named{{"small_key", "kind"}, {"fountain", "grants"}, {"lift", "line"}};
    const std::map<std::string, std::string> fixed{
        {"word", "text = \"EMBER\"\n"}, {"monster", "kind = \"goblin\"\n"}, {"vent", "gas = \"smoke\"\n"}};
    std::string text =
        fmt::format("piece = \"{}\"\n{}", thing.kind, fixed.contains(thing.kind) ? fixed.at(thing.kind) : "");
    if (!thing.name.empty()) {
        text += fmt::format("{} = \"{}\"\n", named.contains(thing.kind) ? named.at(thing.kind) : "id", thing.name);
    }
    if (!thing.parts.empty()) {
        text += fmt::format("needs = {}\n", quoted_list(thing.parts));
    }
    if (!thing.carries.empty()) {
        text += "carries = { piece = \"small_key\" }\n";
    }
    if (thing.kind == "chute") {
        text += fmt::format("to = [{}, {}, {}]\n", thing.to.floor, thing.to.square.x, thing.to.square.y);
    }
    return text;
}

std::string floor_text(const Dungeon& dungeon, int floor) {
    std::string map;
    std::string heights;
    for (const Square square : squares_of({0, 0, dungeon.width, dungeon.height})) {
        const auto raised = dungeon.heights.find({floor, square});
        map += dungeon.open.contains({floor, square}) ? '.' : '#';
        heights += static_cast<char>('0' + (raised != dungeon.heights.end() ? raised->second : 0));
        map += square.x + 1 == dungeon.width ? "\n" : "";
        heights += square.x + 1 == dungeon.width ? "\n" : "";
    }
    std::string text = fmt::format("[[floor]]\nmap = '''\n{}'''\n", map);
    text += dungeon.heights.empty() ? "" : fmt::format("heights = '''\n{}'''\n", heights);
    const auto put = [&](Place at, const std::string& fields) {
        text += at.floor == floor ? fmt::format("[[floor.thing]]\nat = [{}, {}]\n{}", at.square.x, at.square.y, fields)
                                  : "";
    };
    for (const auto& [at, ground] : dungeon.terrain) {
        put(at, fmt::format("piece = \"{}\"\n", ground));
    }
    for (const auto& [at, thing] : dungeon.things) {
        put(at, thing_fields(thing));
    }
    for (const auto& [at, door] : dungeon.doors) {
        put(at, door_fields(door));
    }
    for (const auto& [edge, door] : dungeon.edge_doors) {
        put(edge.first, door_fields(door) + fmt::format("side = \"{}\"\n", name_of(edge.second)));
    }
    for (const auto& [at, side] : dungeon.walls) {
        put(at, fmt::format("piece = \"wall\"\nside = \"{}\"\n", name_of(side)));
    }
    return text;
}

} // namespace

Edge edge_of(Place from, Direction toward) {
    const bool is_forward = toward == Direction::east || toward == Direction::south;
    return is_forward ? Edge{from, toward} : Edge{step(from, toward), opposite(toward)};
}

Dungeon random_dungeon(Random& random) {
    return Dealer(random).deal();
}

std::string sheet_of(const Dungeon& dungeon) {
    std::string text = fmt::format("starts_with = [{}]\n", quoted_list(dungeon.starts_with));
    for (int floor = 1; floor <= dungeon.floors; ++floor) {
        text += floor_text(dungeon, floor);
    }
    return text;
}

} // namespace lintel::toy

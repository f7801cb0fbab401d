#include "base/words.hpp"
#include "generate/span.hpp"
#include "generate/stock/annex.hpp"
#include "generate/stock/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace lintel::generate {
namespace {

struct Peril {
    const char* name;
    const char* gas; ///< null for the magma pool
    const char* power;
};

constexpr std::array perils{Peril{"Smoke cave", "smoke", "apnea"}, Peril{"Frost cave", "frost", "cold_resistance"},
                            Peril{"Magma cave", nullptr, "heat_immunity"}, Peril{"Magma cave", nullptr, "flight"}};

/// None is so deep that the key is more than 8 steps from the doorway, or out of its line of sight.
constexpr std::array cave_sizes{Size{7, 6}, Size{5, 6}, Size{5, 5}, Size{5, 4}, Size{3, 4}};

/// A way through rock that goes in straight stretches. The figures are those of the built-in cards.
struct Tunnelling {
    const char* name;
    int stretches;
    int longest_stretch;
};

constexpr std::array tunnellings{Tunnelling{"phasing through the rock behind it", 12, 1},
                                 Tunnelling{"a wand of digging", 3, 6},
                                 Tunnelling{"a scroll that vaporizes rock", 4, 1}};

/// A corner or two, so that no cave is a plain rectangle.
std::vector<Square> ragged_corners(const Annex& cave, Random& random) {
    std::vector<Square> corners;
    for (const int inward : {0, cave.depth - 1}) {
        for (const int side : {-1, 1}) {
            if (cave.width >= 5 && random.chance(4, 5)) {
                corners.push_back(cave.at(inward, side * (cave.width / 2)));
            }
        }
    }
    if (cave.width >= 7) {
        const int side = random.chance(1, 2) ? 1 : -1;
        corners.insert(corners.end(), {cave.at(0, 3 * side), cave.at(1, 3 * side), cave.at(0, 2 * side)});
    }
    return corners;
}

/// Digs and fills the cave, and gives the key's square.
Square dig_cave(Site& site, const Annex& cave, const Peril& peril, Random& random) {
    dig_annex(site, cave, {.piece = "door"}, ragged_corners(cave, random));
    model::Floor& floor = site.floor();
    const int key_depth = cave.depth - (cave.depth >= 5 ? random.between(1, 2) : 1);
    if (peril.gas != nullptr) {
        floor.things.push_back({.piece = "vent", .at = cave.at(cave.depth / 2 - 1, 0), .fields = {{"gas", peril.gas}}});
        return cave.at(key_depth, random.between(-1, 1));
    }
    const Square island = cave.at(key_depth, 0);
    const model::Thing magma{.piece = "magma"};
    for (const Square square : squares_of(cave.room())) {
        const bool is_ledge = square == cave.at(0, 0) || square == cave.at(0, -1) || square == cave.at(0, 1);
        if (floor.tiles[square].is_open() && square != island && !is_ledge) {
            floor.paint(square, magma);
        }
    }
    return island;
}

/// Whether a tunnel from safe ground can come out right beside the key. It is sought backward, from the key.
bool can_tunnel(const Site& site, Square key, const Tunnelling& way) {
    const Rect interior = grown(site.floor().tiles.bounds(), -1);
    const auto is_rock = [&](Square square) { return interior.contains(square) && !site.floor().is_open(square); };
    std::vector<Square> reached;
    const int radius = way.stretches * way.longest_stretch + 1;
    Grid<std::uint8_t> seen(2 * radius + 1, 2 * radius + 1);
    const auto reach = [&](Square square) {
        if (is_rock(square) && std::exchange(seen[{square.x - key.x + radius, square.y - key.y + radius}], 1) == 0) {
            reached.push_back(square);
        }
    };
    for (const Direction side : all_directions) {
        reach(step(key, side));
    }
    std::size_t next = 0;
    for (int stretch = 0; stretch < way.stretches; ++stretch) {
        for (const std::size_t end = reached.size(); next < end; ++next) {
            for (const Direction side : all_directions) {
                Square square = reached[next];
                for (int length = 0; length < way.longest_stretch && is_rock(square); ++length) {
                    square = step(square, side);
                    if (site.region(square) != 0 && !site.plan().is_doorway(square)) {
                        return true;
                    }
                    reach(square);
                }
            }
        }
    }
    return false;
}

/// For the referee: each way to the key that lies outside the proof.
std::string ways_to_key(const Site& site, const Peril& peril, Square key) {
    const bool in_sight = peril.gas == nullptr || std::string_view(peril.gas) != "smoke";
    std::string power = peril.power;
    std::ranges::replace(power, '_', ' ');

    std::vector<std::string> ways;
    if (in_sight) {
        ways.insert(ways.end(), {"a blink to the key and back", "telekinesis"});
    }
    ways.push_back(fmt::format("a potion that grants {}", peril.gas != nullptr ? power : "heat immunity or flight"));
    for (const Tunnelling& way : tunnellings) {
        if (can_tunnel(site, key, way)) {
            ways.emplace_back(way.name);
        }
    }
    return fmt::format("Ways to the key, besides the fountain: {}.", listed(ways, "or"));
}

} // namespace

void stock_hazard_cave(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().hazard_cave) || !stocking.may_dig()) {
        return;
    }
    Site& site = stocking.site;
    Random& random = stocking.random;
    Prospector prospector(site);
    const auto start = prospector.somewhere(random);
    const auto cave = start ? prospector.find(*start, std::span(cave_sizes).subspan(random.below(3))) : std::nullopt;
    const auto spring = cave ? prospector.find(cave->host, vault_sizes) : std::nullopt;
    const auto vault = spring ? prospector.find(*prospector.somewhere(random), vault_sizes) : std::nullopt;
    if (!vault) {
        return;
    }

    const Peril& peril = perils.at(random.weighted(std::array{2, 2, 1, 1}));
    const std::string id = stocking.ids.key();
    const Square key = dig_cave(site, *cave, peril, random);
    const Square fountain = spring->at(spring->depth - 1, 0);
    const bool is_hidden = random.chance(4, 5);
    dig_annex(site, *spring, {.piece = "door", .fields = is_hidden ? Table{{"secret", true}} : Table{}});
    dig_vault(site, *vault, {.piece = "door", .fields = {{"needs", id}}}, stocking.furnisher.treasure(random));
    model::Floor& floor = site.floor();
    floor.things.push_back({.piece = "key", .at = key, .fields = {{"id", id}}});
    floor.things.push_back({.piece = "fountain", .at = fountain, .fields = {{"grants", peril.power}}});
    floor.rooms.push_back({.at = fountain, .name = is_hidden ? "Hidden spring" : "Spring"});
    floor.rooms.push_back({.at = key, .name = peril.name, .description = ways_to_key(site, peril, key)});
}

} // namespace lintel::generate

#include "base/words.hpp"
#include "generate/span.hpp"
#include "generate/stock/annex.hpp"
#include "generate/stock/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

/// The most rock that is worth phasing or digging through.
constexpr int longest_tunnel = 12;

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

/// The fewest squares of rock between safe ground and the key, if a tunnel can come out right beside it.
std::optional<int> rock_behind(const Site& site, Square key) {
    const Rect interior = grown(site.floor().tiles.bounds(), -1);
    Grid<std::uint8_t> seen(2 * longest_tunnel + 3, 2 * longest_tunnel + 3);
    std::vector<Square> layer{key};
    for (int rock = 0; rock <= longest_tunnel; ++rock) {
        std::vector<Square> next_layer;
        for (const Square square : layer) {
            for (const Direction side : all_directions) {
                const Square next = step(square, side);
                if (rock > 0 && site.region(next) != 0 && !site.plan().is_doorway(next)) {
                    return rock;
                }
                std::uint8_t& mark = seen[{next.x - key.x + longest_tunnel + 1, next.y - key.y + longest_tunnel + 1}];
                if (mark == 0 && interior.contains(next) && !site.floor().is_open(next)) {
                    mark = 1;
                    next_layer.push_back(next);
                }
            }
        }
        layer = std::move(next_layer);
    }
    return std::nullopt;
}

/// For the referee: the fountain, and each way to the key that lies outside the proof.
std::string ways_to_key(const Site& site, const Peril& peril, Square key, Square fountain) {
    const bool in_sight = peril.gas == nullptr || std::string_view(peril.gas) != "smoke";
    const std::optional<int> rock = rock_behind(site, key);
    std::string power = peril.power;
    std::ranges::replace(power, '_', ' ');

    std::vector<std::string> ways;
    if (in_sight) {
        ways.insert(ways.end(), {"a blink to the key and back", "telekinesis"});
    }
    ways.push_back(fmt::format("a potion that grants {}", peril.gas != nullptr ? power : "heat immunity or flight"));
    if (rock) {
        ways.push_back(fmt::format("phasing or digging through {} of rock behind it", counted(*rock, "square")));
    }
    return fmt::format("The fountain at ({}, {}) grants {}. Other ways to the key: {}.{}{}", fountain.x, fountain.y,
                       power, listed(ways, "or"), in_sight ? "" : " The smoke hides it from a blink and from telekinesis.",
                       rock ? "" : " No rock that can be phased or dug through leads to it.");
}

} // namespace

void stock_hazard_cave(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().hazard_cave)) {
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
    floor.rooms.push_back(
        {.at = key, .name = peril.name, .description = ways_to_key(site, peril, key, fountain)});
}

} // namespace lintel::generate

#include "formats/gltf/models.hpp"

#include <map>

namespace lintel::formats::gltf {
namespace {

/// A box, or a drum. `at` is the middle of its base.
struct Solid {
    const Material* material = nullptr;
    Point at;
    int width = 0;
    int height = 0;
    int depth = 0;      ///< of a box
    int top_width = -1; ///< of a drum
};

using Solids = std::vector<Solid>;

Solid box(const Material& material, Point at, int width, int height, int depth) {
    return {&material, at, width, height, depth};
}

Solid drum(const Material& material, Point at, int width, int top_width, int height) {
    return {&material, at, width, height, 0, top_width};
}

Mesh mesh_of(const Solids& solids) {
    Mesh mesh;
    for (const auto& [material, at, width, height, depth, top_width] : solids) {
        if (top_width >= 0) {
            mesh.add_drum(*material, at, width, top_width, height);
        } else {
            mesh.add_box(*material, {at.x - width / 2, at.y, at.z - depth / 2},
                         {at.x + width / 2, at.y + height, at.z + depth / 2});
        }
    }
    return mesh;
}

constexpr int flight_width = 1600;
constexpr int flight_steps = 8;
constexpr int stair_tread = 250;
constexpr int stair_rise = 250;

/// The ground of a square, round a dark shaft.
Solids shaft(const Materials& with) {
    constexpr int length = flight_steps * stair_tread;
    constexpr int side = (square_units - flight_width) / 2;
    constexpr int end = (square_units - length) / 2;
    Solids solids{box(with.darkness, {0, -shaft_units, 0}, flight_width, 50, length)};
    for (const int sign : {-1, 1}) {
        solids.push_back(
            box(with.corridor, {sign * (square_units - side) / 2, -shaft_units, 0}, side, shaft_units, square_units));
        solids.push_back(
            box(with.corridor, {0, -shaft_units, sign * (square_units - end) / 2}, flight_width, shaft_units, end));
    }
    return solids;
}

/// It starts in the south, and climbs or falls toward the north.
Solids stairs(bool descends, const Materials& with) {
    Solids solids = descends ? shaft(with) : Solids{};
    for (int count = 1; count <= flight_steps; ++count) {
        const Point at{0, descends ? -shaft_units : 0, (flight_steps + 1 - 2 * count) * stair_tread / 2};
        const int height = descends ? shaft_units - count * stair_rise : count * stair_rise;
        solids.push_back(box(with.stone, at, flight_width, height, stair_tread));
    }
    return solids;
}

Solids figure(const Material& material, int foot, int height) {
    return {drum(material, {0, foot, 0}, height / 5, height * 2 / 5, height * 7 / 10),
            drum(material, {0, foot + height * 3 / 4, 0}, height / 5, height / 6, height / 4)};
}

Solids operator+(Solids solids, const Solids& more) {
    solids.insert(solids.end(), more.begin(), more.end());
    return solids;
}

Solids spikes(const Materials& with) {
    Solids solids;
    for (const Square square : squares_of({-1, -1, 3, 3})) {
        solids.push_back(drum(with.iron, {square.x * 750, 0, square.y * 750}, 220, 0, 550));
    }
    return solids;
}

Solids heap(const Material& material) {
    return {drum(material, {-200, 0, 100}, 2300, 700, 1500), drum(material, {800, 0, -700}, 1300, 500, 900),
            drum(material, {700, 0, 850}, 1200, 400, 700), drum(material, {-850, 0, -850}, 1100, 400, 600)};
}

Solids key_shape(const Material& material, int size) {
    return {drum(material, {0, 700 + 6 * size, 0}, 3 * size, 3 * size, 2 * size),
            box(material, {0, 700, 0}, size, 6 * size, size), box(material, {size, 700, 0}, size, size, size),
            box(material, {size, 700 + 2 * size, 0}, size, size, size)};
}

Solids grating(const Material& under, const Materials& with) {
    Solids solids{box(under, {}, 1400, 20, 1400)};
    for (int bar = -2; bar <= 2; ++bar) {
        solids.push_back(box(with.iron, {bar * 320, 0, 0}, 140, 60, 1420));
    }
    return solids;
}

} // namespace

Mesh model_of(std::string_view symbol, int tint, int ceiling, const Materials& materials) {
    const Materials& with = materials;
    const Material tinted = Materials::tint(tint);
    const Solids pedestal{drum(with.stone, {}, 800, 600, 600)};
    const std::map<std::string_view, Solids> models{
        {"stairs_down", stairs(true, with)},
        {"stairs_up", stairs(false, with)},
        {"chute", shaft(with)},
        {"lift",
         {box(with.iron, {}, 2400, 60, 2400), box(with.wood, {}, 2100, 90, 2100), drum(with.gold, {}, 600, 600, 110)}},
        {"teleporter", {drum(with.stone, {}, 2200, 2000, 80), drum(with.magic, {}, 1600, 1600, 100)}},
        {"start", {drum(with.ally, {}, 1500, 1400, 40)}},
        {"goal",
         pedestal + Solids{drum(with.gold, {0, 600, 0}, 450, 100, 300), drum(with.gold, {0, 900, 0}, 150, 700, 550)}},
        {"key", pedestal + key_shape(tinted, 110)},
        {"small_key", key_shape(tinted, 70)},
        {"tool",
         pedestal + Solids{box(with.wood, {0, 600, 0}, 90, 900, 90), box(with.iron, {0, 1350, 0}, 600, 180, 160)}},
        {"word", {box(with.stone, {}, 1200, 1600, 250), box(with.gold, {0, 800, 0}, 900, 500, 290)}},
        {"puzzle", {drum(with.stone, {}, 1000, 600, 1500), drum(with.magic, {0, 1500, 0}, 450, 0, 400)}},
        {"lever",
         {box(with.stone, {}, 600, 300, 900), box(with.iron, {0, 300, 0}, 80, 800, 80),
          drum(tinted, {0, 1100, 0}, 260, 200, 240)}},
        {"control", pedestal + Solids{drum(tinted, {0, 700, 0}, 0, 500, 400), drum(tinted, {0, 1100, 0}, 500, 0, 400)}},
        {"switch", pedestal + Solids{drum(with.enemy, {0, 600, 0}, 400, 300, 200)}},
        {"chest",
         {box(with.wood, {}, 1300, 750, 800), box(with.gold, {-400, 0, 0}, 120, 780, 840),
          box(with.gold, {400, 0, 0}, 120, 780, 840)}},
        {"fountain",
         {drum(with.stone, {}, 1800, 2000, 500), drum(with.water, {}, 1600, 1600, 520),
          drum(with.stone, {}, 400, 250, 1300)}},
        {"rest_station", {drum(with.stone, {}, 1400, 1200, 200), drum(with.flame, {0, 200, 0}, 700, 0, 900)}},
        {"monster", figure(with.enemy, 0, 1700)},
        {"boss", figure(with.enemy, 0, 2700)},
        {"npc", figure(with.ally, 0, 1800)},
        {"spikes", spikes(with)},
        {"gas_trap", grating(with.plant, with)},
        {"vent", grating(with.darkness, with)},
        {"bolt_gun", {box(with.iron, {}, 2000, 30, 2000)}},
        {"trigger", {box(with.enemy, {0, 150, 0}, 2600, 30, 30)}},
        {"plate", {box(with.stone, {}, 2200, 50, 2200), drum(with.gold, {}, 900, 900, 70)}},
        {"pressure_plate", {box(with.iron, {}, 2200, 50, 2200), drum(tinted, {}, 900, 900, 70)}},
        {"block", {box(with.stone, {}, 2400, 2000, 2400)}},
        {"crate", {box(with.wood, {}, 2400, 2000, 2400), box(with.iron, {0, 900, 0}, 2440, 200, 2440)}},
        {"pillar",
         {box(with.stone, {}, 1900, 400, 1900), drum(with.stone, {}, 1400, 1300, ceiling - 300),
          box(with.stone, {0, ceiling - 300, 0}, 1900, 300, 1900)}},
        {"statue", Solids{box(with.stone, {}, 1700, 700, 1700)} + figure(with.stone, 700, 2400)},
        {"torch",
         {drum(with.iron, {}, 900, 200, 900), drum(with.iron, {0, 900, 0}, 200, 1100, 450),
          drum(with.flame, {0, 1350, 0}, 800, 0, 900)}},
        {"altar",
         {box(with.stone, {}, 1900, 900, 1100), box(with.stone, {0, 900, 0}, 2300, 200, 1400),
          box(with.enemy, {0, 400, 0}, 800, 720, 1440)}},
        {"rubble", heap(with.stone)},
        {"ground", heap(with.plant)},
        {"one_way",
         {box(with.gold, {0, 0, 400}, 300, 30, 1200), box(with.gold, {0, 0, -350}, 1200, 30, 300),
          box(with.gold, {0, 0, -650}, 750, 30, 300), box(with.gold, {0, 0, -950}, 300, 30, 300)}},
    };
    const auto found = models.find(symbol);
    return found != models.end() ? mesh_of(found->second) : Mesh{};
}

Mesh leaf_of(art::DoorStyle style, int tint, int height, const Materials& materials) {
    const Material tinted = Materials::tint(tint);
    const Material& bands = style == art::DoorStyle::plain ? materials.iron : tinted;
    constexpr int middle = door_width / 2;
    Solids solids{box(bands, {middle, height / 5, 0}, door_width, 140, 160),
                  box(bands, {middle, height * 3 / 4, 0}, door_width, 140, 160)};
    if (style == art::DoorStyle::gate) {
        for (int x = 100; x < door_width; x += 300) {
            solids.push_back(box(materials.iron, {x, 0, 0}, 80, height, 80));
        }
    } else {
        const int plate = style == art::DoorStyle::locked ? 420 : 160;
        solids.push_back(box(materials.wood, {middle, 0, 0}, door_width, height, 110));
        solids.push_back(box(bands, {door_width - 350, height * 2 / 5, 0}, plate, plate, 220));
    }
    return mesh_of(solids);
}

} // namespace lintel::formats::gltf

#include "print/foundry.hpp"

#include "base/words.hpp"
#include "document/json.hpp"

#include <fmt/format.h>

namespace lintel::print {
namespace {

/// Foundry stretches a coarser picture to fit.
constexpr int grid_pixels = pictures::unit;
constexpr int flags_format = 1;

enum DoorKind { no_door = 0, plain_door = 1, secret_door = 2 };
enum DoorState { door_closed = 0, door_open = 1, door_locked = 2 };
enum Restriction { passes = 0, blocks = 20 };

/// Every wall stops tokens. `senses` is what it does to sight, light and sound.
Table foundry_wall(pictures::Point from, pictures::Point to, Restriction senses, DoorKind kind = no_door,
                   DoorState state = door_closed) {
    return {{"c", List{from.x, from.y, to.x, to.y}}, {"move", static_cast<int>(blocks)},
            {"sight", static_cast<int>(senses)},     {"light", static_cast<int>(senses)},
            {"sound", static_cast<int>(senses)},     {"dir", 0},
            {"door", static_cast<int>(kind)},        {"ds", static_cast<int>(state)}};
}

Table flags_of_thing(const scene::Look& look, Square at) {
    Table flags{{"name", pictures::caption_of(look)}, {"x", at.x}, {"y", at.y}, {"note", scene::account_of(look)}};
    if (!look.kind.empty()) {
        flags.append("kind", look.kind);
    }
    if (!look.tell.empty()) {
        flags.append("tell", look.tell);
    }
    if (const std::optional<Place> end = look.leads_to) {
        flags.append("leads_to", List{end->floor, end->square.x, end->square.y});
    }
    if (look.landings.size() > 1) {
        flags.append("landings",
                     list_of(look.landings, [](Place each) { return List{each.floor, each.square.x, each.square.y}; }));
    }
    if (!look.id.empty()) {
        flags.append("id", look.id);
    }
    if (!look.props.empty()) {
        flags.append("props", look.props);
    }
    if (!look.carried.empty()) {
        flags.append("carries", look.carried);
    }
    return flags;
}

Table flags_of_room(const pictures::RoomEntry& entry) {
    return {{"number", entry.room->number},
            {"name", entry.title()},
            {"x", entry.label_at.x},
            {"y", entry.label_at.y},
            {"description", entry.room->description},
            {"props", entry.room->props}};
}

/// Fixtures and other painted ground, where they have props, a condition or an id.
List flags_of_terrains(const scene::Floor& floor) {
    std::map<int, List> squares;
    for (const Square square : floor.tiles.squares()) {
        const int terrain = floor.tiles[square].terrain;
        const scene::Look* look = terrain != 0 ? &floor.terrains[terrain - 1] : nullptr;
        if (look != nullptr && (!look->props.empty() || !look->condition.empty() || !look->id.empty())) {
            squares[terrain].emplace_back(List{square.x, square.y});
        }
    }
    return list_of(squares, [&](const auto& painted) {
        const scene::Look& look = floor.terrains[painted.first - 1];
        Table flags{{"name", pictures::caption_of(look)},
                    {"note", scene::account_of(look)},
                    {"squares", painted.second},
                    {"props", look.props}};
        if (!look.id.empty()) {
            flags.append("id", look.id);
        }
        return flags;
    });
}

/// Map notes would show to the players, so what the referee should know goes here.
Table flags_of_floor(const scene::Scene& scene, const pictures::Chart& chart) {
    List things;
    for (const scene::Sprite& sprite : chart.floor().sprites) {
        if (!sprite.is_door && (!sprite.side || !sprite.look.props.empty() || !sprite.look.id.empty())) {
            things.emplace_back(flags_of_thing(sprite.look, sprite.at));
        }
    }
    Table flags{{"format", flags_format},
                {"floor", chart.floor().number},
                {"description", scene.description},
                {"props", scene.props}};
    flags.append("rooms", list_of(chart.rooms, flags_of_room));
    flags.append("things", std::move(things));
    flags.append("terrains", flags_of_terrains(chart.floor()));
    flags.append("definitions", scene.definitions);
    return flags;
}

List foundry_walls(const Board& board, int scale) {
    List walls;
    const auto add_lines = [&](const std::vector<Board::Polyline>& lines, Restriction senses) {
        for (const Board::Polyline& line : lines) {
            for (std::size_t index = 1; index < line.size(); ++index) {
                walls.emplace_back(foundry_wall(line[index - 1] * scale, line[index] * scale, senses));
            }
        }
    };
    add_lines(board.walls, blocks);
    add_lines(board.barriers, passes);
    for (const Board::Door& door : board.doors) {
        const scene::Look& look = door.sprite->look;
        Table wall = foundry_wall(door.from * scale, door.to * scale, blocks, look.hidden ? secret_door : plain_door,
                                  look.stands_open ? door_open
                                  : look.locked    ? door_locked
                                                   : door_closed);
        wall.append("flags", Table{{"lintel", flags_of_thing(look, door.sprite->at)}});
        walls.emplace_back(std::move(wall));
    }
    return walls;
}

} // namespace

int foundry_scale(const Tabletop& tabletop) {
    return tabletop.atlas().scene().cells_across_square();
}

Table foundry_scene(const Tabletop& tabletop, const pictures::Chart& chart, const Board& board,
                    const std::string& picture_name) {
    const scene::Scene& scene = tabletop.atlas().scene();
    const int scale = foundry_scale(tabletop);
    const double cell =
        scene.measure.grid > 0 ? scene.measure.grid : static_cast<double>(scene.square_mm) / scene.measure.mm;
    const auto distance = [&](int half_squares) { return half_squares * scale * cell / 2; };
    const auto foundry_light = [&](const Board::Light& light) {
        return Table{{"x", light.at.x * scale},
                     {"y", light.at.y * scale},
                     {"config", Table{{"dim", distance(2 * light.range)},
                                      {"bright", distance((light.level - 1) * light.range)},
                                      {"color", fmt::format("#{}", lamplight)},
                                      {"alpha", 0.15}}}};
    };
    Table file{{"name", fmt::format("{} - {}", tabletop.atlas().title(), pictures::Atlas::heading(chart.floor()))},
               {"width", tabletop.size().width * scale * grid_pixels},
               {"height", tabletop.size().height * scale * grid_pixels},
               {"padding", 0},
               {"background", Table{{"src", picture_name}}},
               {"grid", Table{{"type", 1}, {"size", grid_pixels}, {"distance", cell}, {"units", scene.measure.name}}},
               {"tokenVision", true}};
    file.append("walls", foundry_walls(board, scale));
    file.append("lights", list_of(board.lights, foundry_light));
    file.append("notes", List{});
    Table flags;
    flags.append("lintel", flags_of_floor(scene, chart));
    file.append("flags", std::move(flags));
    return file;
}

Bundle foundry(const scene::Scene& scene, const pictures::View& view, std::string_view name) {
    const Tabletop tabletop(scene, view);
    Bundle bundle{.losses = tabletop.common_losses("Place them from the referee's notes, or from the scene's flags.")};
    for (const pictures::Chart& chart : tabletop.atlas().charts()) {
        const std::string stem = file_stem(name, chart);
        bundle.files.push_back(
            {stem + ".json",
             document::print_json(foundry_scene(tabletop, chart, tabletop.board(chart), stem + ".png")) + "\n"});
        bundle.files.push_back({stem + ".png", tabletop.picture(chart)});
    }
    const int worked = tabletop.count(
        [](const scene::Sprite& sprite) { return sprite.is_door && (sprite.look.locked || sprite.look.stands_open); });
    report_loss(bundle.losses, worked,
                fmt::format("Foundry has no keys, levers or timers to work a door ({}).", counted(worked, "door")),
                "Unlock each by hand; its flags say what opens it.");
    return bundle;
}

} // namespace lintel::print

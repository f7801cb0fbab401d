#include "base/words.hpp"
#include "document/json.hpp"
#include "print/tabletop.hpp"

#include <fmt/core.h>

namespace lintel::print {
namespace {

/// The scene's grid is one drawing unit to the pixel. Foundry stretches a coarser picture to fit.
constexpr int grid_pixels = pictures::unit;
constexpr int flags_format = 1;

enum DoorKind { no_door = 0, plain_door = 1, secret_door = 2 };
enum DoorState { door_closed = 0, door_open = 1, door_locked = 2 };

Table foundry_wall(pictures::Point from, pictures::Point to, DoorKind kind, DoorState state) {
    constexpr int blocks = 20;
    return {{"c", List{from.x, from.y, to.x, to.y}},
            {"move", blocks},
            {"sight", blocks},
            {"light", blocks},
            {"sound", blocks},
            {"dir", 0},
            {"door", static_cast<int>(kind)},
            {"ds", static_cast<int>(state)}};
}

Table flags_of_thing(const scene::Sprite& sprite) {
    Table flags{{"name", pictures::caption_of(sprite.look)},
                {"x", sprite.at.x},
                {"y", sprite.at.y},
                {"note", sprite.look.note}};
    if (!sprite.look.tell.empty()) {
        flags.append("tell", sprite.look.tell);
    }
    if (const std::optional<Place> end = sprite.look.leads_to) {
        flags.append("leads_to", List{end->floor, end->square.x, end->square.y});
    }
    if (!sprite.props.empty()) {
        flags.append("props", sprite.props);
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

/// Map notes would show to the players, so what the referee should know goes here.
Table flags_of_floor(const scene::Scene& scene, const pictures::Chart& chart) {
    List things;
    for (const scene::Sprite& sprite : chart.floor().sprites) {
        if (!sprite.is_door && (!sprite.side || !sprite.props.empty())) {
            things.emplace_back(flags_of_thing(sprite));
        }
    }
    Table flags{{"format", flags_format},
                {"floor", chart.floor().number},
                {"description", scene.description},
                {"props", scene.props}};
    flags.append("rooms", list_of(chart.rooms, flags_of_room));
    flags.append("things", std::move(things));
    return flags;
}

List foundry_walls(const Board& board) {
    List walls;
    for (const Board::Polyline& line : board.walls) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            walls.emplace_back(foundry_wall(line[index - 1], line[index], no_door, door_closed));
        }
    }
    for (const Board::Door& door : board.doors) {
        const scene::Look& look = door.sprite->look;
        Table wall = foundry_wall(door.from, door.to, look.hidden ? secret_door : plain_door,
                                  look.stands_open ? door_open
                                  : look.locked    ? door_locked
                                                   : door_closed);
        wall.append("flags", Table{{"lintel", flags_of_thing(*door.sprite)}});
        walls.emplace_back(std::move(wall));
    }
    return walls;
}

Value foundry_scene(const Tabletop& tabletop, const pictures::Chart& chart, const std::string& picture_name) {
    const scene::Scene& scene = tabletop.atlas().scene();
    const Board board = tabletop.board(chart);
    const auto metres = [&](int half_squares) { return static_cast<double>(half_squares) * scene.square_mm / 2000; };
    const auto foundry_light = [&](const Board::Light& light) {
        return Table{{"x", light.at.x},
                     {"y", light.at.y},
                     {"config", Table{{"dim", metres(2 * light.range)},
                                      {"bright", metres((light.level - 1) * light.range)},
                                      {"color", fmt::format("#{}", lamplight)},
                                      {"alpha", 0.15}}}};
    };
    Table file{{"name", fmt::format("{} - {}", tabletop.atlas().title(), pictures::Atlas::heading(chart.floor()))},
               {"width", tabletop.size().width * grid_pixels},
               {"height", tabletop.size().height * grid_pixels},
               {"padding", 0},
               {"background", Table{{"src", picture_name}}},
               {"grid", Table{{"type", 1}, {"size", grid_pixels}, {"distance", metres(2)}, {"units", "m"}}},
               {"tokenVision", true}};
    file.append("walls", foundry_walls(board));
    file.append("lights", list_of(board.lights, foundry_light));
    file.append("notes", List{});
    Table flags;
    flags.append("lintel", flags_of_floor(scene, chart));
    file.append("flags", std::move(flags));
    return file;
}

} // namespace

Bundle foundry(const scene::Scene& scene, const pictures::View& view, std::string_view name) {
    const Tabletop tabletop(scene, view);
    Bundle bundle{.losses = tabletop.common_losses("Place them from the referee's notes, or from the scene's flags.")};
    for (const pictures::Chart& chart : tabletop.atlas().charts()) {
        const std::string stem = file_stem(name, chart);
        bundle.files.push_back(
            {stem + ".json", document::print_json(foundry_scene(tabletop, chart, stem + ".png")) + "\n"});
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

#include "backend/scenery.hpp"

#include "pictures/figures.hpp"

#include <fmt/format.h>

namespace lintel::backend {
namespace {

std::string css_of(pictures::Colour colour) {
    if (!colour || colour.is_tint) {
        return colour ? "currentColor" : "none";
    }
    constexpr int opaque = 255;
    return colour.percent < 100 ? fmt::format("#{:06x}{:02x}", colour.rgb, colour.percent * opaque / 100)
                                : fmt::format("#{:06x}", colour.rgb);
}

std::string notation_of(const pictures::Path& path) {
    using Verb = pictures::Path::Verb;
    std::string data;
    const pictures::Point* next = path.points.data();
    for (const Verb verb : path.verbs) {
        if (verb == Verb::close) {
            data += 'Z';
        } else if (verb == Verb::curve) {
            data += fmt::format("Q{} {} {} {}", next[0].x, next[0].y, next[1].x, next[1].y);
            next += 2;
        } else if (verb == Verb::circle) {
            data += fmt::format("M{0} {1}a{2} {2} 0 1 1 {3} 0a{2} {2} 0 1 1 -{3} 0Z", next[0].x - next[1].x, next[0].y,
                                next[1].x, 2 * next[1].x);
            next += 2;
        } else {
            data += fmt::format("{}{} {}", verb == Verb::move ? 'M' : 'L', next->x, next->y);
            ++next;
        }
    }
    return data;
}

Table table_of(const scene::Look& look) {
    List badges;
    for (const scene::Badge& badge : look.badges) {
        badges.emplace_back(Table{{"label", badge.label}, {"colour", css_of(pictures::colour_of(badge))}});
    }
    Table table{{"symbol", look.symbol}, {"glyph", std::string{look.glyph}},
                {"legend", look.legend}, {"note", look.note.empty() ? "" : scene::account_of(look)},
                {"tell", look.tell},     {"hidden", look.hidden},
                {"locked", look.locked}, {"stands_open", look.stands_open}};
    table.append("badges", std::move(badges));
    const std::vector<std::string_view> traits = look.traits.names();
    table.append("traits", List(traits.begin(), traits.end()));
    if (look.facing) {
        table.append("facing", name_of(*look.facing));
    }
    if (look.leads_to) {
        table.append("leads_to", coordinates_of(*look.leads_to));
    }
    return table;
}

Table table_of(const scene::Sprite& sprite) {
    Table table = table_of(sprite.look);
    table.append("x", sprite.at.x);
    table.append("y", sprite.at.y);
    table.append("thing", sprite.thing);
    table.append("is_door", sprite.is_door);
    if (sprite.side) {
        table.append("side", name_of(*sprite.side));
    }
    return table;
}

Table table_of(const scene::Room& room) {
    return {{"number", room.number},
            {"name", room.name},
            {"description", room.description},
            {"light", room.light},
            {"air", room.air},
            {"bounds", List{room.bounds.x, room.bounds.y, room.bounds.width, room.bounds.height}}};
}

template <typename Item>
List tables_of(const std::vector<Item>& items) {
    List tables;
    tables.reserve(items.size());
    for (const Item& item : items) {
        tables.emplace_back(table_of(item));
    }
    return tables;
}

/// Each square that has a cliff on one of its sides, as [x, y, side].
List cliffs_of(const Grid<scene::Tile>& tiles) {
    List cliffs;
    for (const Square square : tiles.squares()) {
        for (const Direction side : all_directions) {
            const scene::Tile next = tiles.get(step(square, side));
            if (tiles[square].open && next.open && is_cliff(next.height - tiles[square].height)) {
                cliffs.emplace_back(List{square.x, square.y, name_of(side)});
            }
        }
    }
    return cliffs;
}

Table floor_table(const scene::Floor& floor) {
    std::string heights;
    List terrain;
    List room;
    for (const scene::Tile& tile : floor.tiles.cells()) {
        heights += tile.open ? static_cast<char>('0' + tile.height) : '#';
        terrain.emplace_back(tile.terrain);
        room.emplace_back(tile.room);
    }
    Table table{{"number", floor.number},
                {"name", floor.name},
                {"width", floor.tiles.width()},
                {"height", floor.tiles.height()}};
    table.append("heights", std::move(heights));
    table.append("cliffs", floor.has_heights ? cliffs_of(floor.tiles) : List{});
    table.append("terrain", std::move(terrain));
    table.append("room", std::move(room));
    table.append("terrains", tables_of(floor.terrains));
    table.append("sprites", tables_of(floor.sprites));
    table.append("rooms", tables_of(floor.rooms));
    return table;
}

} // namespace

Table coordinates_of(Place place) {
    return {{"floor", place.floor}, {"x", place.square.x}, {"y", place.square.y}};
}

Value value_of(const scene::Scene& scene) {
    List floors;
    for (const scene::Floor& floor : scene.floors) {
        floors.emplace_back(floor_table(floor));
    }
    Table table{{"name", scene.name},       {"description", scene.description}, {"theme", scene.theme},
                {"palette", scene.palette}, {"square_mm", scene.square_mm},     {"start", coordinates_of(scene.start)}};
    table.append("floors", std::move(floors));
    return table;
}

Value figure_named(std::string_view name) {
    const pictures::Figure* figure = pictures::find_figure(name);
    if (figure == nullptr) {
        return {};
    }
    List shapes;
    for (const pictures::Shape& shape : figure->shapes) {
        shapes.emplace_back(Table{{"path", notation_of(shape.path)},
                                  {"fill", css_of(shape.fill)},
                                  {"stroke", css_of(shape.stroke)},
                                  {"width", shape.width}});
    }
    return shapes;
}

} // namespace lintel::backend

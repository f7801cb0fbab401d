#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

/// Small maps of Tiled's, in the habits of real games.
namespace lintel::formats::drawn_map {

/// Rows of digits with `/` between them. Each digit is a tile of the tileset "t", and `.` is none.
inline std::string tiles(std::string_view name, std::string_view rows, std::string_view attributes = {}) {
    std::string cells;
    for (const char each : rows) {
        cells += each == '/' ? "" : fmt::format("{}{}", cells.empty() ? "" : ",", each == '.' ? 0 : each - '0' + 1);
    }
    return fmt::format(R"(<layer name="{}" {}><data encoding="csv">{}</data></layer>)", name, attributes, cells);
}

inline std::string property(std::string_view name, std::string_view value, std::string_view type = "string") {
    return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

inline std::string reference(std::string_view name, int id) {
    return property(name, std::to_string(id), "object");
}

/// Its id is 10 y + x.
inline std::string object(std::string_view type, int x, int y, std::string_view properties = {},
                          std::string_view attributes = R"(width="16" height="16")") {
    return fmt::format("<object id=\"{}\" type=\"{}\" x=\"{}\" y=\"{}\" {}><properties>{}</properties></object>\n",
                       10 * y + x, type, x * 16, y * 16, attributes, properties);
}

inline std::string objects(std::string_view content, std::string_view name = "things") {
    return fmt::format("<objectgroup name=\"{}\">\n{}</objectgroup>", name, content);
}

inline std::string tile_with(int id, std::string_view properties) {
    return fmt::format(R"(<tile id="{}"><properties>{}</properties></tile>)", id, properties);
}

/// Tile 0 has the type floor, and 1 the type rock.
inline std::string map(int width, int height, std::string_view layers, std::string_view more_tiles = {}) {
    return fmt::format(R"(<map width="{}" height="{}" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t">)"
                       R"(<tile id="0" type="floor"/><tile id="1" type="rock"/>{}</tileset>{}</map>)",
                       width, height, more_tiles, layers);
}

/// Seven squares of floor in the middle row, from a start to a goal.
inline std::string corridor(const std::string& things, const std::string& more_layers = {}) {
    return map(7, 3,
               tiles("ground", "1111111/0000000/1111111") +
                   objects(object("start", 0, 1) + object("goal", 6, 1) + things) + more_layers);
}

} // namespace lintel::formats::drawn_map

#include "base/words.hpp"
#include "document/json.hpp"
#include "print/tabletop.hpp"

#include <fmt/format.h>
#include <glib.h>

namespace lintel::print {
namespace {

std::string base64_of(const std::string& bytes) {
    const std::unique_ptr<gchar, decltype(&g_free)> encoded(
        g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
    return encoded.get();
}

Value in_squares(int units) {
    return units % pictures::unit == 0 ? Value(units / pictures::unit)
                                       : Value(static_cast<double>(units) / pictures::unit);
}

Value uvtt_point(pictures::Point point) {
    return Table{{"x", in_squares(point.x)}, {"y", in_squares(point.y)}};
}

/// Always closed: the format takes an open portal for a window.
Value uvtt_portal(const Board::Door& door) {
    return Table{{"position", uvtt_point((door.from + door.to) / 2)},
                 {"bounds", List{uvtt_point(door.from), uvtt_point(door.to)}},
                 {"rotation", door.from.y == door.to.y ? 0.0 : 1.570796},
                 {"closed", true},
                 {"freestanding", false}};
}

Value uvtt_light(const Board::Light& light) {
    return Table{{"position", uvtt_point(light.at)},
                 {"range", light.range},
                 {"intensity", light.level / 2.0},
                 {"color", fmt::format("ff{}", lamplight)},
                 {"shadows", true}};
}

Value uvtt_floor(const Tabletop& tabletop, const pictures::Chart& chart, const Board& board) {
    Table file{{"format", 0.3},
               {"resolution", Table{{"map_origin", uvtt_point({})},
                                    {"map_size", Table{{"x", tabletop.size().width}, {"y", tabletop.size().height}}},
                                    {"pixels_per_grid", tabletop.pixels_per_square()}}}};
    const auto line_of = [](const Board::Polyline& line) { return list_of(line, uvtt_point); };
    file.append("line_of_sight", list_of(board.walls, line_of));
    file.append("objects_line_of_sight", list_of(board.barriers, line_of));
    file.append("portals", list_of(board.doors, uvtt_portal));
    file.append("lights", list_of(board.lights, uvtt_light));
    file.append("environment", Table{{"baked_lighting", false}, {"ambient_light", "ffffffff"}});
    file.append("image", base64_of(tabletop.picture(chart)));
    return file;
}

} // namespace

Bundle uvtt(const scene::Scene& scene, const pictures::View& view, std::string_view name) {
    using scene::Sprite;
    const Tabletop tabletop(scene, view);
    Bundle bundle{.losses = tabletop.common_losses("Place them from the referee's notes.")};
    int floors_with_barriers = 0;
    for (const pictures::Chart& chart : tabletop.atlas().charts()) {
        const Board board = tabletop.board(chart);
        floors_with_barriers += board.barriers.empty() ? 0 : 1;
        bundle.files.push_back(
            {file_stem(name, chart) + ".uvtt", document::print_json(uvtt_floor(tabletop, chart, board)) + "\n"});
    }
    const int locked = tabletop.count([](const Sprite& sprite) { return sprite.is_door && sprite.look.locked; });
    report_loss(bundle.losses, locked,
                fmt::format("Universal VTT has no locks, so locked doors are plain ({}).", counted(locked, "door")),
                "Lock them in your tabletop, or export to foundry.");
    const int secret = tabletop.count([](const Sprite& sprite) { return sprite.is_door && sprite.look.hidden; });
    report_loss(bundle.losses, secret,
                fmt::format("Universal VTT has no secret doors, so they are plain doors painted as wall ({}).",
                            counted(secret, "door")),
                "Mark them secret in your tabletop, or export the players' view, which has none.");
    const int open = tabletop.count([](const Sprite& sprite) { return sprite.is_door && sprite.look.stands_open; });
    report_loss(bundle.losses, open,
                fmt::format("Universal VTT has no open doors, so they are shut ({}).", counted(open, "door")));
    report_loss(bundle.losses, floors_with_barriers,
                fmt::format("Universal VTT has no walls that can be seen through, so fixtures block sight ({}).",
                            counted(floors_with_barriers, "floor")),
                "Change their walls in your tabletop, or export to foundry.");
    report_loss(bundle.losses, view.player ? 0 : 1, "Universal VTT holds no names, notes or props.",
                "Export to markdown or pdf for the referee's notes.");
    return bundle;
}

} // namespace lintel::print

#include "formats/gltf/masonry.hpp"

#include "formats/exchange.hpp"
#include "scene/plan.hpp"

#include <algorithm>
#include <limits>

namespace lintel::formats::gltf {
namespace {

constexpr int pool_depth = 250;
/// Terrain that comes and goes lies on the ground, this far above it.
constexpr int overlay_units = 30;
constexpr int flight_run = 1000;
constexpr int steps_in_flight = 3;

/// Measures from a point, with `ahead` toward a side and `along` to the right of that.
struct Frame {
    Point origin;
    Direction heading{};

    Point operator()(int along, int up, int ahead) const {
        const Square moved = step(step({origin.x, origin.z}, heading, ahead), clockwise(heading), along);
        return {moved.x, origin.y + up, moved.y};
    }
};

/// The same box, between any two opposite corners.
void add_block(Mesh& mesh, const Material& material, Point one, Point other) {
    mesh.add_box(material, {std::min(one.x, other.x), std::min(one.y, other.y), std::min(one.z, other.z)},
                 {std::max(one.x, other.x), std::max(one.y, other.y), std::max(one.z, other.z)});
}

/// The top of a square's ground or rock. With no material, it has sides but no face of its own.
struct Column {
    int top = std::numeric_limits<int>::min(); ///< by default there is nothing here at all
    const Material* material = nullptr;

    bool exists() const { return top != Column{}.top; }
    friend bool operator==(const Column&, const Column&) = default;
};

void add_tops(Mesh& mesh, const Grid<Column>& columns, Square origin, bool faces_up = true) {
    std::vector<Column> kinds{{}};
    Grid<int> labels(columns.width(), columns.height());
    for (const Square square : columns.squares()) {
        if (const Column column = columns[square]; column.material != nullptr) {
            labels[square] = static_cast<int>(std::ranges::find(kinds, column) - kinds.begin());
            kinds.resize(std::max<std::size_t>(kinds.size(), labels[square] + 1), column);
        }
    }
    const std::vector<std::vector<Rect>> rects = rects_by_label(labels, static_cast<int>(kinds.size()) - 1);
    for (std::size_t label = 1; label < kinds.size(); ++label) {
        for (const Rect rect : rects[label]) {
            const Point least{(origin.x + rect.x) * square_units, kinds[label].top, (origin.y + rect.y) * square_units};
            mesh.add_sheet(*kinds[label].material, least,
                           {least.x + rect.width * square_units, least.y, least.z + rect.height * square_units},
                           faces_up);
        }
    }
}

/// From the bottom to the top of something upright.
using Span = std::pair<int, int>;

/// Calls `visit(frame, length, span)` for each straight run of edges to which `span_at(square, side)` gives one span.
/// The frame is at the run's left end, at height 0, and heads out of the squares.
template <typename SpanAt, typename Visit>
void for_each_run(Rect bounds, const SpanAt& span_at, const Visit& visit) {
    for (const Direction side : all_directions) {
        const Direction right = clockwise(side);
        const auto span_in = [&](Square square) { return bounds.contains(square) ? span_at(square, side) : Span{}; };
        for (const Square first : squares_of(bounds)) {
            const Span span = span_in(first);
            if (span.first >= span.second || span_in(step(first, right, -1)) == span) {
                continue;
            }
            int count = 1;
            while (span_in(step(first, right, count)) == span) {
                ++count;
            }
            constexpr int half = square_units / 2;
            const Frame middle{{first.x * square_units + half, 0, first.y * square_units + half}, side};
            visit(Frame{middle(-half, 0, half), side}, count * square_units, span);
        }
    }
}

/// A face wherever a column is higher than its neighbour. Where there is no neighbour, it goes down to `foot`.
void add_sides(Mesh& mesh, const Material& material, const Grid<Column>& columns, Square origin, int foot) {
    const auto span_at = [&](Square square, Direction side) {
        const Square local{square.x - origin.x, square.y - origin.y};
        const Column beyond = columns.get(step(local, side));
        return Span{beyond.exists() ? beyond.top : foot, columns[local].top};
    };
    for_each_run({origin.x, origin.y, columns.width(), columns.height()}, span_at,
                 [&](const Frame& at, int length, Span span) {
                     mesh.add_face(material, {at(length, span.first, 0), at(0, span.first, 0), at(0, span.second, 0),
                                              at(length, span.second, 0)});
                 });
}

class Mason {
public:
    Mason(const model::Floor& drawn, const scene::Floor& floor, const Materials& materials, Headroom headroom)
        : drawn_(drawn), floor_(floor), plan_(floor), materials_(materials), headroom_(headroom) {
        const Rect open = plan_.open_bounds();
        bounds_ = {open.x - 1, open.y - 1, open.width + 2, open.height + 2};
        for (const scene::Tile tile : floor.tiles.cells()) {
            built_.top = std::max(built_.top, (tile.open ? tile.height * height_units : 0) + headroom.ceiling);
        }
    }

    Masonry run() {
        lay_ground();
        raise_walls();
        add_flights();
        for (const scene::Sprite& thing : floor_.sprites) {
            add_partition(thing);
        }
        const std::vector<std::vector<Rect>> rects = rects_by_terrain(drawn_);
        for (std::size_t index = 0; index < floor_.terrains.size(); ++index) {
            built_.terrains.push_back(terrain_of(floor_.terrains[index], rects[index + 1]));
        }
        return std::move(built_);
    }

private:
    template <typename ColumnAt>
    Grid<Column> columns_of(const ColumnAt& column_at) const {
        Grid<Column> columns(bounds_.width, bounds_.height);
        for (const Square local : columns.squares()) {
            columns[local] = column_at(Square{bounds_.x + local.x, bounds_.y + local.y});
        }
        return columns;
    }

    Square origin() const { return {bounds_.x, bounds_.y}; }
    int ground_at(Square square) const { return plan_.tile(square).height * height_units; }

    /// How far a terrain lies below the ground round it. Nothing, if it lies on that ground.
    static std::optional<int> depth_of(const scene::Look& terrain) {
        if (!terrain.condition.empty()) {
            return std::nullopt;
        }
        return terrain.symbol == "pit"             ? shaft_units
               : terrain.traits.has(Trait::liquid) ? std::optional(pool_depth)
                                                   : std::nullopt;
    }

    /// An open square, as it is seen.
    Column ground_column(Square square) const {
        const scene::Tile tile = plan_.tile(square);
        if (!tile.open) {
            return {};
        }
        if (const auto depth = tile.terrain != 0 ? depth_of(floor_.terrains[tile.terrain - 1]) : std::nullopt) {
            return {ground_at(square) - *depth};
        }
        if (const scene::Sprite* thing = plan_.on(square); thing != nullptr && is_hole(*thing)) {
            return {ground_at(square) - shaft_units};
        }
        return {ground_at(square), tile.room != 0 ? &materials_.floor : &materials_.corridor};
    }

    /// Only the rock that touches an open square is built.
    bool is_wall(Square square) const {
        for (const Square near : squares_of({square.x - 1, square.y - 1, 3, 3})) {
            if (plan_.is_open(near)) {
                return !plan_.is_open(square);
            }
        }
        return false;
    }

    void lay_ground() {
        const auto over_open = [&](int height, const Material& material) {
            return columns_of(
                [&](Square square) { return plan_.is_open(square) ? Column{height, &material} : Column{}; });
        };
        add_tops(built_.ground, columns_of([&](Square square) { return ground_column(square); }), origin());
        add_tops(built_.ceiling, over_open(built_.top, materials_.ceiling), origin(), false);
        add_tops(built_.collision, over_open(built_.top, materials_.collision), origin(), false);
    }

    void raise_walls() {
        const Grid<Column> seen = columns_of([&](Square square) {
            return is_wall(square) ? Column{built_.top, &materials_.wall_top} : Column{ground_column(square).top};
        });
        add_tops(built_.walls, seen, origin());
        add_sides(built_.walls, materials_.wall, seen, origin(), 0);

        const Grid<Column> solid = columns_of([&](Square square) {
            return plan_.is_open(square) ? Column{ground_at(square), &materials_.collision} : Column{built_.top};
        });
        add_tops(built_.collision, solid, origin());
        add_sides(built_.collision, materials_.collision, solid, origin(), built_.top);
    }

    /// Steps go on the lower of two squares that the party can walk between. A cliff gets none.
    void add_flights() {
        const auto rise_at = [&](Square square, Direction side) {
            const bool rises =
                plan_.joins(square, side) && ground_at(step(square, side)) == ground_at(square) + height_units;
            return rises ? Span{ground_at(square), ground_at(square) + height_units} : Span{};
        };
        const auto seen_rise_at = [&](Square square, Direction side) {
            const bool are_dry =
                ground_column(square).material != nullptr && ground_column(step(square, side)).material != nullptr;
            return are_dry ? rise_at(square, side) : Span{};
        };
        for_each_run(bounds_, seen_rise_at, [&](const Frame& at, int length, Span span) {
            constexpr int tread = flight_run / steps_in_flight;
            for (int count = 1; count <= steps_in_flight; ++count) {
                const int back = (steps_in_flight - count) * tread;
                add_block(built_.ground, materials_.corridor, at(0, span.first, -back - tread),
                          at(length, span.first + count * height_units / (steps_in_flight + 1), -back));
            }
        });
        for_each_run(bounds_, rise_at, [&](const Frame& at, int length, Span span) {
            const Point left_foot = at(0, span.first, -flight_run);
            const Point right_foot = at(length, span.first, -flight_run);
            const Point left_head = at(0, span.second, 0);
            const Point right_head = at(length, span.second, 0);
            built_.collision.add_face(materials_.collision, {left_foot, right_foot, right_head, left_head});
            built_.collision.add_face(materials_.collision, {at(0, span.first, 0), left_foot, left_head, left_head});
            built_.collision.add_face(materials_.collision,
                                      {right_foot, at(length, span.first, 0), right_head, right_head});
        });
    }

    /// A thin wall, or the wall round a door.
    void add_partition(const scene::Sprite& thing) {
        if (thing.is_door ? is_slab(floor_, thing) : !thing.side) {
            return;
        }
        const Frame at{footing_of(floor_, thing.at, thing.side), heading_of(thing)};
        const auto add = [&](int from, int to, int bottom) {
            const Point one = at(from, bottom, -thin_wall_units / 2);
            const Point other = at(to, built_.top - at.origin.y, thin_wall_units / 2);
            add_block(built_.walls, materials_.wall, one, other);
            add_block(built_.collision, materials_.collision, one, other);
        };
        // On an edge it reaches down to the lower side, and into any pool there.
        const int foot =
            thing.side ? std::min(ground_column(thing.at).top, ground_column(step(thing.at, *thing.side)).top) : 0;
        const int bottom = thing.side ? std::max(foot, -shaft_units) - at.origin.y : 0;
        if (thing.is_door) {
            add(-square_units / 2, -door_width / 2, bottom);
            add(door_width / 2, square_units / 2, bottom);
            add(-door_width / 2, door_width / 2, headroom_.door);
        } else {
            add(-square_units / 2, square_units / 2, bottom);
        }
    }

    Masonry::Terrain terrain_of(const scene::Look& look, const std::vector<Rect>& rects) const {
        const std::optional<art::Colour> pool = art::pool_colour(look.symbol);
        const Material material =
            pool ? Material{look.symbol, *pool,
                            look.symbol == "magma" ? Material::Finish::glowing : Material::Finish::glossy}
                 : materials_.darkness;
        const int rise = -depth_of(look).value_or(-overlay_units);
        Masonry::Terrain terrain;
        for (const Rect rect : rects) {
            if (pool || look.symbol == "pit") {
                Grid<Column> columns(rect.width, rect.height);
                for (const Square local : columns.squares()) {
                    columns[local] = {ground_at({rect.x + local.x, rect.y + local.y}) + rise, &material};
                }
                add_tops(terrain.surface, columns, {rect.x, rect.y});
            }
            terrain.barrier.add_box(
                materials_.collision, {rect.x * square_units, 0, rect.y * square_units},
                {(rect.x + rect.width) * square_units, built_.top, (rect.y + rect.height) * square_units});
        }
        return terrain;
    }

    const model::Floor& drawn_;
    const scene::Floor& floor_;
    scene::Plan plan_;
    const Materials& materials_;
    Headroom headroom_;
    Rect bounds_; ///< of the open squares and the walls round them
    Masonry built_;
};

} // namespace

Headroom::Headroom(int square_mm)
    : door(std::max(2700, 2200 * square_units / square_mm)), ceiling(std::max(4125, 3000 * square_units / square_mm)) {}

Masonry masonry_of(const model::Floor& drawn, const scene::Floor& floor, const Materials& materials,
                   Headroom headroom) {
    return Mason(drawn, floor, materials, headroom).run();
}

bool is_hole(const scene::Sprite& thing) {
    return thing.look.symbol == "stairs_down" || thing.look.symbol == "chute";
}

Point footing_of(const scene::Floor& floor, Square square, std::optional<Direction> side) {
    constexpr int half = square_units / 2;
    const Square beyond = side ? step(square, *side) : square;
    const int height = std::max(floor.tiles.get(square).height, floor.tiles.get(beyond).height);
    return {(square.x + beyond.x + 1) * half, height * height_units, (square.y + beyond.y + 1) * half};
}

bool is_slab(const scene::Floor& floor, const scene::Sprite& door) {
    const auto is_open = [&](int steps) {
        return floor.tiles.get(step(door.at, clockwise(heading_of(door)), steps)).open;
    };
    return door.look.hidden || (!door.side && (is_open(1) || is_open(-1)));
}

Direction heading_of(const scene::Sprite& thing) {
    return thing.side.value_or(thing.look.facing.value_or(Direction::north));
}

} // namespace lintel::formats::gltf

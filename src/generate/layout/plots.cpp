#include "generate/layout/plots.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace lintel::generate {
namespace {

int plots_along(int length, int least) {
    return (length + 1) / (least + 1);
}

int plots_within(Rect rect, int least) {
    return plots_along(rect.width, least) * plots_along(rect.height, least);
}

Axis axis_to_cut(Rect rect, int least, Random& random) {
    if (plots_along(rect.width, least) < 2) {
        return Axis::y;
    }
    if (plots_along(rect.height, least) < 2) {
        return Axis::x;
    }
    return rect.width * random.between(85, 115) > rect.height * 100 ? Axis::x : Axis::y;
}

/// Each cut leaves a third or more on both sides, so the depth is logarithmic.
void bisect(Rect rect, int count, int least, Random& random, Pool<Room>& plots) {
    if (count == 1) {
        plots.add({.plot = rect});
        return;
    }
    const Axis axis = axis_to_cut(rect, least, random);
    const Span whole = span_of(rect, axis);
    const auto halves = [&](int length) {
        return std::pair{with_span(rect, axis, {whole.first, whole.first + length - 1}),
                         with_span(rect, axis, {whole.first + length + 1, whole.last})};
    };
    int length = std::clamp(whole.length() * random.between(38, 62) / 100, least, whole.length() - least - 1);
    if (const auto [one, other] = halves(length); plots_within(one, least) + plots_within(other, least) < count) {
        length -= (length + 1) % (least + 1); // a cut that wastes nothing
    }
    const auto [one, other] = halves(length);
    const int fair = (2 * count * (length + 1) + whole.length() + 1) / (2 * (whole.length() + 1));
    const int share = std::clamp(fair, std::max(1, count - plots_within(other, least)),
                                 std::min(count - 1, plots_within(one, least)));
    bisect(one, share, least, random, plots);
    bisect(other, count - share, least, random, plots);
}

/// The largest least side that leaves the cuts some freedom.
int least_side_for(Rect rect, int count) {
    for (int least = 5; least > least_plot; --least) {
        if (plots_within(rect, least) * 3 >= count * 4) {
            return least;
        }
    }
    return plots_within(rect, least_plot) >= count ? least_plot : least_plot - 1;
}

/// Finds the plots that face each other across a wall, by sweeping along the walls in order.
void add_borders(const Pool<Room>& plots, Direction toward, std::vector<Link>& borders) {
    struct Face {
        int wall;
        Span span;
        RoomId plot;
    };
    const auto faces_on = [&](Direction side, int offset) {
        std::vector<Face> faces;
        faces.reserve(plots.size());
        for (const RoomId id : plots.ids()) {
            faces.push_back({edge_of(plots[id].plot, side) + offset, span_of(plots[id].plot, axis_along(side)), id});
        }
        std::ranges::sort(faces, {}, [](const Face& face) { return std::pair{face.wall, face.span.first}; });
        return faces;
    };
    const std::vector<Face> before = faces_on(toward, 1);
    const std::vector<Face> behind = faces_on(opposite(toward), -1);
    for (auto one = before.begin(), other = behind.begin(); one != before.end() && other != behind.end();) {
        Span shared = one->span.shared_with(other->span);
        if (one->wall == other->wall && !shared.empty()) {
            shared = shared.length() >= 3 ? shared.inset(1) : shared; // keeps doors out of corners
            borders.push_back({.outer = one->plot,
                               .inner = other->plot,
                               .toward = toward,
                               .wall = one->wall,
                               .first = shared.first,
                               .last = shared.last});
        }
        ++(std::tie(one->wall, one->span.last) < std::tie(other->wall, other->span.last) ? one : other);
    }
}

} // namespace

int capacity_of(std::span<const Rect> parts, int least) {
    int capacity = 0;
    for (const Rect part : parts) {
        capacity += plots_within(part, least);
    }
    return capacity;
}

void divide(std::span<const Rect> parts, int count, Random& random, Pool<Room>& plots) {
    std::int64_t area = 0;
    for (const Rect part : parts) {
        area += area_of(part);
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Rect part = parts[index];
        const std::span<const Rect> later = parts.subspan(index + 1);
        const int fair = static_cast<int>((std::int64_t{count} * area_of(part) + area / 2) / area);
        const int most = std::min(plots_within(part, least_plot), count - static_cast<int>(later.size()));
        const int share = std::max({1, count - capacity_of(later), std::min(fair, most)});
        bisect(part, share, least_side_for(part, share), random, plots);
        count -= share;
        area -= area_of(part);
    }
}

Rect cut_off(Rect& rest, Direction side, int length) {
    const Axis axis = across(axis_along(side));
    const Span whole = span_of(rest, axis);
    const bool from_start = side == Direction::north || side == Direction::west;
    const Rect taken =
        with_span(rest, axis,
                  from_start ? Span{whole.first, whole.first + length - 1} : Span{whole.last - length + 1, whole.last});
    rest =
        with_span(rest, axis,
                  from_start ? Span{whole.first + length + 1, whole.last} : Span{whole.first, whole.last - length - 1});
    return taken;
}

Rect area_for(Rect interior, int rooms, int least_side) {
    constexpr int most_squares_a_room = 220;
    while (area_of(interior) > rooms * most_squares_a_room &&
           std::max(interior.width, interior.height) > least_side + 1) {
        const Axis longer = interior.width > interior.height ? Axis::x : Axis::y;
        interior = with_span(interior, longer, span_of(interior, longer).inset(1));
    }
    return interior;
}

Direction side_away_from(Rect area, Axis axis, Square square) {
    if (axis == Axis::x) {
        return square.x < area.centre().x ? Direction::east : Direction::west;
    }
    return square.y < area.centre().y ? Direction::south : Direction::north;
}

std::vector<Link> borders_between(const Pool<Room>& plots) {
    std::vector<Link> borders;
    borders.reserve(std::size_t{3} * plots.size());
    add_borders(plots, Direction::east, borders);
    add_borders(plots, Direction::south, borders);
    return borders;
}

RoomId plot_nearest(const Pool<Room>& plots, Square square, RoomId but) {
    const auto distance = [&](RoomId id) { return steps_between(plots[id].plot.centre(), square); };
    RoomId nearest;
    for (const RoomId id : plots.ids()) {
        if (id != but && (!nearest || distance(id) < distance(nearest))) {
            nearest = id;
        }
    }
    return nearest;
}

} // namespace lintel::generate

#include "pictures/outline.hpp"

#include "base/grid.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::pictures {
namespace {

/// Bits by heading: the border leaves this corner that way.
using Departures = Grid<std::uint8_t>;

constexpr std::uint8_t bit_of(Direction heading) {
    return 1U << static_cast<unsigned>(heading);
}

Departures departures_of(Rect window, const std::function<bool(Square)>& inside) {
    Grid<std::uint8_t> mask(window.width, window.height);
    for (const Square square : mask.squares()) {
        mask[square] = inside({window.x + square.x, window.y + square.y}) ? 1 : 0;
    }
    Departures departures(window.width + 1, window.height + 1);
    for (const Square square : mask.squares()) {
        if (mask[square] == 0) {
            continue;
        }
        Square corner = square;
        for (const Direction side : all_directions) {
            if (mask.get(step(square, side)) == 0) {
                departures[corner] |= bit_of(clockwise(side));
            }
            corner = step(corner, clockwise(side));
        }
    }
    return departures;
}

/// Every loop has a corner from which it heads east. Turning right first keeps squares that only touch apart.
Loop follow(Departures& departures, Square start, Rect window) {
    Loop loop{{window.x + start.x, window.y + start.y}};
    Direction heading = Direction::east;
    for (Square corner = start;;) {
        departures[corner] &= ~bit_of(heading);
        corner = step(corner, heading);
        if (corner == start) {
            return loop;
        }
        for (const Direction next : {clockwise(heading), heading, opposite(clockwise(heading))}) {
            if ((departures[corner] & bit_of(next)) != 0) {
                if (next != heading) {
                    loop.push_back({window.x + corner.x, window.y + corner.y});
                }
                heading = next;
                break;
            }
        }
    }
}

Point short_of(Square corner, Square other, int distance) {
    const Point way{other.x - corner.x, other.y - corner.y};
    return corner_of(corner) + way * distance / std::max(std::abs(way.x), std::abs(way.y));
}

void add_runs(std::vector<Run>& found, Square from, Direction along, int length,
              const std::function<bool(Square, Direction)>& wanted) {
    const Direction side = along == Direction::east ? Direction::north : Direction::west;
    bool running = false;
    for (int index = 0; index < length; ++index) {
        const Square square = step(from, along, index);
        const bool continues = running;
        running = wanted(square, side);
        if (running && continues) {
            found.back().to = step(square, along);
        } else if (running) {
            found.push_back({square, step(square, along)});
        }
    }
}

} // namespace

std::vector<Loop> outline(Rect window, const std::function<bool(Square)>& inside) {
    Departures departures = departures_of(window, inside);
    std::vector<Loop> loops;
    for (const Square corner : departures.squares()) {
        if ((departures[corner] & bit_of(Direction::east)) != 0) {
            loops.push_back(follow(departures, corner, window));
        }
    }
    return loops;
}

Path path_of(const std::vector<Loop>& loops, int radius) {
    Path path;
    for (const Loop& loop : loops) {
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Square corner = loop[index];
            const Point arrival = short_of(corner, loop[(index + loop.size() - 1) % loop.size()], radius);
            index == 0 ? path.move(arrival) : path.line(arrival);
            if (radius > 0) {
                path.curve(corner_of(corner), short_of(corner, loop[(index + 1) % loop.size()], radius));
            }
        }
        path.close();
    }
    return path;
}

std::vector<Run> runs(Rect window, const std::function<bool(Square, Direction)>& wanted) {
    std::vector<Run> found;
    for (int y = window.y; y < window.y + window.height; ++y) {
        add_runs(found, {window.x, y}, Direction::east, window.width, wanted);
    }
    for (int x = window.x; x < window.x + window.width; ++x) {
        add_runs(found, {x, window.y}, Direction::south, window.height, wanted);
    }
    return found;
}

Path path_of(const std::vector<Run>& lines) {
    Path path;
    for (const Run& run : lines) {
        path.segment(corner_of(run.from), corner_of(run.to));
    }
    return path;
}

} // namespace lintel::pictures

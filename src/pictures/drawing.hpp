#pragma once

#include "base/geometry.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// The display list. Everything is drawn into one, once, in whole numbers; SVG and Cairo only play it back.
namespace lintel::pictures {

/// The side of a square, in the units of a drawing.
inline constexpr int unit = 100;

struct Point {
    int x = 0;
    int y = 0;

    friend constexpr Point operator+(Point left, Point right) { return {left.x + right.x, left.y + right.y}; }
    friend constexpr Point operator-(Point left, Point right) { return {left.x - right.x, left.y - right.y}; }
    friend constexpr Point operator*(Point point, int times) { return {point.x * times, point.y * times}; }
    friend constexpr Point operator/(Point point, int parts) { return {point.x / parts, point.y / parts}; }
    friend constexpr bool operator==(Point, Point) = default;
};

constexpr Point corner_of(Square square) {
    return {square.x * unit, square.y * unit};
}

constexpr Point centre_of(Square square) {
    return corner_of(square) + Point{unit / 2, unit / 2};
}

constexpr Point toward(Direction direction, int length) {
    const Square end = step(Square{}, direction, length);
    return {end.x, end.y};
}

constexpr Rect grown(Rect rect, int margin) {
    return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

struct Colour {
    std::uint32_t rgb = 0;
    std::uint8_t percent = 100; ///< of opacity
    bool is_tint = false;       ///< in a figure: whatever colour it is stamped in

    constexpr Colour faded(std::uint8_t opacity) const { return {rgb, opacity}; }
    constexpr explicit operator bool() const { return percent > 0; }
};

namespace colours {
inline constexpr Colour none{0, 0};
inline constexpr Colour tint{0, 100, true};
inline constexpr Colour ink{0x221E1B};
inline constexpr Colour faint_ink{0x6A625A};
inline constexpr Colour paper{0xFFFFFF};
inline constexpr Colour stone{0xE4DFD5};
inline constexpr Colour danger{0xB3261E};
inline constexpr Colour gold{0xE9B93A};
inline constexpr Colour route{0x1565C0};
} // namespace colours

struct Path {
    enum class Verb : std::uint8_t {
        move,
        line,
        curve,  ///< quadratic: a control point, then the end
        circle, ///< the centre, then the radius as `x`
        close
    };

    std::vector<Verb> verbs;
    std::vector<Point> points;

    Path& move(Point to);
    Path& line(Point to);
    Path& curve(Point control, Point to);
    Path& circle(Point centre, int radius);
    Path& close();
    Path& segment(Point from, Point to) { return move(from).line(to); }
    Path& box(Rect rect);
    Path& rounded_box(Rect rect, int radius);

    /// SVG's absolute M, L, Q and Z, with `O x y radius` for a circle and `R x y width height` for a box.
    static Path parse(std::string_view text);
};

/// Filled by the non-zero rule, then stroked with round caps and joins.
struct Shape {
    Path path;
    Colour fill = colours::none;
    Colour stroke = colours::none;
    int width = 0;
    int dash = 0; ///< the length of a dash and of a gap
};

/// A map symbol, round the origin, for a square of one `unit`.
struct Figure {
    std::string_view name;
    std::vector<Shape> shapes;
};

struct Stamp {
    const Figure* figure = nullptr;
    Point at;
    Direction facing = Direction::north;
    Colour tint = colours::ink;
    int percent = 100; ///< of its size
};

enum class Face : std::uint8_t { regular, bold, italic, tag };
enum class Anchor : std::uint8_t { start, middle, end };

/// One line of printable text.
struct Label {
    std::string text;
    Point at; ///< on the baseline
    int size = 0;
    Face face = Face::regular;
    Anchor anchor = Anchor::start;
    Colour colour = colours::ink;
    bool halo = false; ///< on a rim of paper, to be read over the map
};

using Item = std::variant<Shape, Stamp, Label>;

struct Drawing {
    Rect frame;
    std::vector<Item> items; ///< from the bottom up

    /// Leaves out a shape with no path.
    void add(Shape shape);
    void add(Stamp stamp);
    void add(Label label);
};

/// Drawings side by side on one sheet.
struct Poster {
    struct Placed {
        Drawing drawing;
        Point at; ///< where the corner of its frame goes
    };

    std::string title;
    Point size;
    std::vector<Placed> drawings;
};

} // namespace lintel::pictures

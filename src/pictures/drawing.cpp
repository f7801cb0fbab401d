#include "pictures/drawing.hpp"

#include <algorithm>
#include <cassert>
#include <charconv>

namespace lintel::pictures {
namespace {

void skip_spaces(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
}

int take_number(std::string_view& text) {
    skip_spaces(text);
    int number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    assert(end != text.data());
    text.remove_prefix(end - text.data());
    return number;
}

Point take_point(std::string_view& text) {
    const int x = take_number(text);
    return {x, take_number(text)};
}

} // namespace

Path& Path::move(Point to) {
    verbs.push_back(Verb::move);
    points.push_back(to);
    return *this;
}

Path& Path::line(Point to) {
    verbs.push_back(Verb::line);
    points.push_back(to);
    return *this;
}

Path& Path::curve(Point control, Point to) {
    verbs.push_back(Verb::curve);
    points.insert(points.end(), {control, to});
    return *this;
}

Path& Path::circle(Point centre, int radius) {
    verbs.push_back(Verb::circle);
    points.insert(points.end(), {centre, {radius, 0}});
    return *this;
}

Path& Path::close() {
    verbs.push_back(Verb::close);
    return *this;
}

Path& Path::box(Rect rect) {
    const int right = rect.x + rect.width;
    const int bottom = rect.y + rect.height;
    return move({rect.x, rect.y}).line({right, rect.y}).line({right, bottom}).line({rect.x, bottom}).close();
}

Path& Path::rounded_box(Rect rect, int radius) {
    const int right = rect.x + rect.width;
    const int bottom = rect.y + rect.height;
    move({rect.x + radius, rect.y});
    line({right - radius, rect.y}).curve({right, rect.y}, {right, rect.y + radius});
    line({right, bottom - radius}).curve({right, bottom}, {right - radius, bottom});
    line({rect.x + radius, bottom}).curve({rect.x, bottom}, {rect.x, bottom - radius});
    line({rect.x, rect.y + radius}).curve({rect.x, rect.y}, {rect.x + radius, rect.y});
    return close();
}

Path Path::parse(std::string_view text) {
    Path path;
    char command = 'M';
    for (skip_spaces(text); !text.empty(); skip_spaces(text)) {
        if (text.front() >= 'A') {
            command = text.front();
            text.remove_prefix(1);
        }
        if (command == 'Z') {
            path.close();
            continue;
        }
        const Point first = take_point(text);
        if (command == 'M') {
            path.move(first);
            command = 'L';
        } else if (command == 'L') {
            path.line(first);
        } else if (command == 'Q') {
            path.curve(first, take_point(text));
        } else if (command == 'O') {
            path.circle(first, take_number(text));
        } else {
            const Point size = take_point(text);
            path.box({first.x, first.y, size.x, size.y});
        }
    }
    return path;
}

void Drawing::add(Shape shape) {
    if (!shape.path.verbs.empty()) {
        items.emplace_back(std::move(shape));
    }
}

void Drawing::add(Stamp stamp) {
    items.emplace_back(stamp);
}

void Drawing::add(Label label) {
    if (!label.text.empty()) {
        items.emplace_back(std::move(label));
    }
}

} // namespace lintel::pictures

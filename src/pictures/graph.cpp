#include "pictures/graph.hpp"

#include "pictures/labels.hpp"
#include "pictures/lettering.hpp"
#include "pictures/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel::pictures {
namespace {

constexpr int box_width = 600;
constexpr int column_pitch = 900;
constexpr int row_gap = 380;
constexpr int heading_height = 100;
constexpr int line_height = 72;
constexpr int letter_size = 38;
constexpr int most_lines = 8;

/// Breadth first from the start, against one-way passages too, so that no passage skips a row.
std::vector<std::vector<int>> rows_of(const scene::Scene& scene) {
    std::vector<std::vector<int>> neighbours(scene.areas.size());
    for (const scene::Passage& passage : scene.passages) {
        neighbours[passage.from].push_back(passage.to);
        neighbours[passage.to].push_back(passage.from);
    }
    std::vector<std::vector<int>> rows;
    std::vector<bool> is_placed(scene.areas.size());
    const auto spread_from = [&](int root) {
        std::vector<int> row(is_placed[root] ? 0 : 1, root);
        is_placed[root] = true;
        while (!row.empty()) {
            for (const int area : rows.emplace_back(std::exchange(row, {}))) {
                for (const int next : neighbours[area]) {
                    if (!is_placed[next]) {
                        is_placed[next] = true;
                        row.push_back(next);
                    }
                }
            }
        }
    };
    spread_from(scene.start.floor == 0 ? scene.start.square.x : 0);
    for (int area = 0; area < std::ssize(scene.areas); ++area) {
        spread_from(area);
    }
    return rows;
}

/// The boxes of a row have one height, and the row is centred on x = 0.
std::vector<Rect> boxes_of(const scene::Scene& scene) {
    std::vector<Rect> boxes(scene.areas.size());
    int top = 0;
    for (const std::vector<int>& row : rows_of(scene)) {
        int lines = 0;
        for (const int area : row) {
            lines = std::max(lines, std::min<int>(scene.areas[area].things.size(), most_lines));
        }
        const int height = heading_height + lines * line_height + (lines > 0 ? 10 : 0);
        int left = -(static_cast<int>(row.size() - 1) * column_pitch + box_width) / 2;
        for (const int area : row) {
            boxes[area] = {std::exchange(left, left + column_pitch), top, box_width, height};
        }
        top += height + row_gap;
    }
    return boxes;
}

std::string fitted(const std::string& text, int width, int size, Face face) {
    const std::vector<std::string> lines = wrapped(text, width, size, face, 1);
    return lines.empty() ? "" : lines.front();
}

void draw_area(Drawing& drawing, const scene::Area& area, Rect box) {
    constexpr int heading_size = 48;
    drawing.add({Path().rounded_box(box, 28), {0xF7F4EE}, colours::ink, 7});
    drawing.add(Label{fitted(area.name, box.width - 20, heading_size, Face::bold),
                      {box.x + box.width / 2, box.y + 66},
                      heading_size,
                      Face::bold,
                      Anchor::middle});
    const int count = static_cast<int>(area.things.size());
    for (int index = 0; index < std::min(count, most_lines); ++index) {
        const Point mark{box.x + 56, box.y + heading_height + index * line_height + 28};
        std::string caption = caption_of(area.things[index]);
        if (index + 1 == most_lines && count > most_lines) {
            caption = fmt::format("and {} more", count - index);
        } else {
            draw_symbol(drawing, {.look = area.things[index]}, mark, Direction::north, 66);
        }
        drawing.add(
            Label{fitted(caption, box.width - 110, letter_size, Face::regular), mark + Point{48, 13}, letter_size});
    }
}

void draw_arrowhead(Drawing& drawing, Point from, Point tip) {
    const Point run = tip - from;
    const double square = static_cast<double>(run.x) * run.x + static_cast<double>(run.y) * run.y;
    const Point back = run * 54 / std::max(static_cast<int>(std::sqrt(square)), 1);
    const Point aside = Point{-back.y, back.x} * 2 / 5;
    drawing.add({Path().move(tip).line(tip - back + aside).line(tip - back - aside).close(), colours::ink});
}

/// It is number `index`, from 0, of the `count` passages between its two areas. Returns where its label goes.
Point draw_passage(Drawing& drawing, const scene::Passage& passage, Rect from, Rect to, int index, int count) {
    constexpr int reach = box_width * 2 / 5;
    const int aside = count == 1 ? 0 : (2 * index + 1 - count) * reach * 2 / 3 / (count - 1);
    const auto end_on = [&](Rect box, Rect other) {
        const int lean = std::clamp((other.x - box.x) / 3, -reach, reach) / (count == 1 ? 1 : 3);
        return Point{box.x + box.width / 2 + lean + aside, other.y < box.y ? box.y : box.y + box.height};
    };
    const Point start = end_on(from, to);
    const Point end = end_on(to, from);
    const Point bend = (start + end) / 2 + Point{0, from.y == to.y ? 220 + 160 * index : 0};
    drawing.add({Path().move(start).curve(bend, end), colours::none, colours::ink, 7});
    if (passage.is_one_way) {
        draw_arrowhead(drawing, bend, end);
    }
    // Labels of passages side by side lie at two heights.
    const Point downward = from.y < to.y ? end - start : start - end;
    const int stagger = count == 1 || from.y == to.y ? 0 : index % 2 * 2 - 1;
    return (start + end + bend * 2) / 4 + downward * stagger / 6;
}

void draw_terms(Drawing& drawing, const std::string& terms, Point centre) {
    constexpr int size = 34;
    constexpr int leading = 40;
    const std::vector<std::string> lines = wrapped(terms, 400, size, Face::italic, 4);
    int baseline = centre.y - static_cast<int>(lines.size()) * leading / 2 + size - 4;
    for (const std::string& line : lines) {
        const int width = width_of(line, size, Face::italic);
        drawing.add({Path().box({centre.x - width / 2, baseline - size, width, leading + 4}), colours::paper});
        drawing.add(Label{line, {centre.x, baseline}, size, Face::italic, Anchor::middle});
        baseline += leading;
    }
}

/// Returns where the list ends.
int draw_steps(Drawing& drawing, const Atlas& atlas, Point next, int width) {
    const std::optional<scene::Solution>& solution = atlas.view().solution;
    for (int index = 0; solution && atlas.view().draws_solution && index < std::ssize(solution->steps); ++index) {
        draw_step_number(drawing, index + 1, atlas.loses_at(index), next + Point{40, -12}, 32);
        const std::string text =
            atlas.step_text(index) + (atlas.loses_at(index) ? " " + atlas.view().solution->last_words() : "");
        for (const std::string& line : wrapped(text, width - 100, letter_size, Face::regular, 3)) {
            drawing.add(Label{line, next + Point{100, 0}, letter_size});
            next.y += 56;
        }
    }
    return next.y;
}

} // namespace

Drawing draw_graph(const Atlas& atlas) {
    const scene::Scene& scene = atlas.scene();
    const std::vector<Rect> boxes = boxes_of(scene);
    Drawing drawing;
    int half_width = 900;
    int bottom = 0;
    std::map<std::pair<int, int>, int> counts;
    for (const scene::Passage& passage : scene.passages) {
        ++counts[std::minmax(passage.from, passage.to)];
    }
    std::map<std::pair<int, int>, int> drawn;
    std::vector<Point> middles;
    for (const scene::Passage& passage : scene.passages) {
        const std::pair<int, int> ends = std::minmax(passage.from, passage.to);
        middles.push_back(
            draw_passage(drawing, passage, boxes[passage.from], boxes[passage.to], drawn[ends]++, counts[ends]));
        half_width = std::max(half_width, std::abs(middles.back().x) + 200);
        bottom = std::max(bottom, middles.back().y + 80);
    }
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        draw_area(drawing, scene.areas[index], boxes[index]);
        half_width = std::max(half_width, -boxes[index].x);
        bottom = std::max(bottom, boxes[index].y + boxes[index].height);
    }
    for (std::size_t index = 0; index < middles.size(); ++index) {
        draw_terms(drawing, scene.passages[index].terms, middles[index]);
    }
    drawing.add(Label{fitted(atlas.title(), 2 * half_width, 90, Face::bold), {-half_width, -130}, 90, Face::bold});
    drawing.add({Path().segment({-half_width, -80}, {half_width, -80}), colours::none, colours::ink, 6});
    bottom = draw_steps(drawing, atlas, {-half_width, bottom + 120}, 2 * half_width);
    drawing.frame = grown({-half_width, -220, 2 * half_width, bottom + 120}, 80);
    return drawing;
}

std::string text_of_graph(const scene::Scene& scene) {
    std::vector<std::string> ways(scene.areas.size());
    for (const scene::Passage& passage : scene.passages) {
        ways[passage.from] +=
            fmt::format("     {} {}{}{}\n", passage.is_one_way ? " ->" : "<->", printable(scene.areas[passage.to].name),
                        passage.terms.empty() ? "" : ": ", printable(passage.terms));
    }
    std::string out = "\n";
    for (std::size_t index = 0; index < ways.size(); ++index) {
        out += printable(scene.areas[index].name);
        for (const scene::Look& thing : scene.areas[index].things) {
            out += (&thing == scene.areas[index].things.data() ? ": " : ", ") + caption_of(thing);
        }
        out += "\n" + ways[index];
    }
    return out;
}

} // namespace lintel::pictures

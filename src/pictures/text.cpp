#include "pictures/text.hpp"

#include "pictures/drawing.hpp"
#include "pictures/graph.hpp"
#include "pictures/lettering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace lintel::pictures {
namespace {

// Every printable ASCII character may be a piece's glyph, so these marks are codes from 1, for other signs.
constexpr char route_code = 1;
constexpr char losing_code = 2;
constexpr char landing_code = 3;
constexpr char first_arrow_code = 4; ///< for north; the others follow clockwise

std::string sign_of(char glyph) {
    constexpr std::array<const char*, 7> signs{"\u2022", "\u00D7", "\u25CB", "\u2191", "\u2192", "\u2193", "\u2190"};
    return glyph < ' ' ? signs.at(glyph - 1) : std::string{glyph};
}

std::size_t characters_in(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; });
}

/// What the legend calls a kind of ground.
std::string kind_of(const scene::Look& ground) {
    return legend_of(ground) + (ground.condition.empty() ? "" : ", " + printable(ground.condition));
}

/// Each kind of furniture on a floor, and of terrain that comes and goes, gets a sign of its own. It is never a digit,
/// which would read as a room's number.
class Glyphs {
public:
    explicit Glyphs(const scene::Floor& floor) {
        std::string spare = "|'[])\\`zyxwutsrqponm";
        for (const scene::Sprite& sprite : floor.sprites) {
            if (sprite.look.traits.has(Trait::furniture)) {
                own_signs_.emplace(kind_of(sprite.look), '|');
            } else {
                std::erase(spare, sprite.look.glyph);
            }
        }
        for (const scene::Look& ground : floor.terrains) {
            if (!has_own_sign(ground)) {
                std::erase(spare, ground.facing ? '\0' : ground.glyph);
            } else if (!ground.hidden || !ground.condition.empty()) {
                own_signs_.emplace(kind_of(ground), '|');
            }
        }
        std::size_t next = 0;
        for (auto& [name, glyph] : own_signs_) {
            glyph = spare.empty() ? glyph : spare[next++ % spare.size()];
        }
    }

    char operator()(const scene::Look& look) const {
        if (look.traits.has(Trait::furniture)) {
            return own_signs_.at(kind_of(look));
        }
        return look.glyph > ' ' && look.glyph <= '~' ? look.glyph : '?';
    }

    char of_ground(const scene::Look& ground) const {
        if (ground.facing) {
            return static_cast<char>(first_arrow_code + static_cast<int>(*ground.facing));
        }
        return has_own_sign(ground) ? own_signs_.at(kind_of(ground)) : (*this)(ground);
    }

private:
    static bool has_own_sign(const scene::Look& ground) {
        return ground.traits.has(Trait::furniture) || !ground.condition.empty();
    }

    std::map<std::string, char> own_signs_;
};

/// One character for each square. Where a floor has thin walls, edges and corners get characters too.
class Lettered {
public:
    Lettered(const Atlas& atlas, const Chart& chart) : plan_(chart.plan), glyph_of_(chart.floor()) {
        const std::vector<scene::Sprite>& sprites = chart.floor().sprites;
        spread_ =
            std::any_of(sprites.begin(), sprites.end(), [](const auto& sprite) { return sprite.side.has_value(); });
        const bool cropped = atlas.view().player && chart.steps.empty();
        window_ = cropped ? grown(chart.bounds, spread_ ? 0 : 1) : chart.floor().tiles.bounds();
        cells_ = spread_ ? Grid<char>(2 * window_.width + 1, 2 * window_.height + 1, '#')
                         : Grid<char>(window_.width, window_.height, '#');
        for (const Square square : squares_of(window_)) {
            letter(square);
        }
        for (const scene::Sprite& landing : chart.landings) {
            char& cell = cells_[cell_of(landing.at)];
            cell = cell == '.' ? landing_code : cell;
        }
        for (const RoomEntry& entry : chart.rooms) {
            number(entry);
        }
        for (const int index : chart.steps) {
            trace(atlas.view().solution->steps[index], atlas.loses_at(index));
        }
    }

    std::string print(bool with_rulers) const {
        std::string out;
        if (with_rulers) {
            for (int x = 0; x < window_.width; x += 5) {
                out.resize(margin + cell_of({x, 0}).x, ' ');
                out += std::to_string(x);
            }
            out += '\n';
        }
        for (int y = 0; y < cells_.height(); ++y) {
            const bool numbered = with_rulers && (!spread_ || y % 2 == 1);
            out += numbered ? fmt::format("{:4} ", spread_ ? y / 2 : y) : std::string(margin, ' ');
            for (int x = 0; x < cells_.width(); ++x) {
                out += sign_of(cells_[{x, y}]);
            }
            out += '\n';
        }
        return out;
    }

private:
    static constexpr std::size_t margin = 5;

    Square cell_of(Square square) const {
        const Square inner{square.x - window_.x, square.y - window_.y};
        return spread_ ? Square{2 * inner.x + 1, 2 * inner.y + 1} : inner;
    }

    bool is_clear(Square square, Direction side) const {
        return plan_.joins(square, side) && plan_.between(square, side) == nullptr;
    }

    void letter(Square square) {
        const scene::Tile tile = plan_.tile(square);
        const Square cell = cell_of(square);
        if (const scene::Sprite* thing = plan_.on(square)) {
            cells_[cell] = glyph_of_(thing->look);
        } else if (tile.open) {
            cells_[cell] = tile.terrain != 0 ? glyph_of_.of_ground(plan_.floor().terrains[tile.terrain - 1]) : '.';
        }
        if (!spread_) {
            return;
        }
        for (const Direction side : all_directions) {
            const scene::Sprite* edge = plan_.between(square, side);
            cells_[step(cell, side)] = edge != nullptr && edge->is_door ? glyph_of_(edge->look)
                                       : is_clear(square, side)         ? ' '
                                                                        : '#';
        }
        const Square diagonal{square.x - 1, square.y - 1};
        if (is_clear(square, Direction::north) && is_clear(square, Direction::west) &&
            is_clear(diagonal, Direction::south) && is_clear(diagonal, Direction::east)) {
            cells_[{cell.x - 1, cell.y - 1}] = ' ';
        }
    }

    /// A number covers only bare floor.
    void number(const RoomEntry& entry) {
        const std::string digits = std::to_string(entry.room->number);
        const auto length = static_cast<int>(digits.size());
        for (int shift = 0; shift < length; ++shift) {
            const Square first = step(cell_of(entry.label_at), Direction::west, shift);
            int bare = 0;
            for (const Square cell : squares_of({first.x, first.y, length, 1})) {
                bare += cells_.get(cell) == '.' || cells_.get(cell) == ' ' ? 1 : 0;
            }
            if (bare == length) {
                std::copy(digits.begin(), digits.end(), &cells_[first]);
                return;
            }
        }
    }

    void trace(const scene::Step& step, bool loses) {
        for (const Square square : step.path) {
            if (cells_.get(cell_of(square)) == '.') {
                cells_[cell_of(square)] = route_code;
            }
        }
        if (loses && window_.contains(step.at.square)) {
            cells_[cell_of(step.at.square)] = losing_code;
        }
    }

    const scene::Plan& plan_;
    Glyphs glyph_of_;
    bool spread_ = false;
    Rect window_;
    Grid<char> cells_;
};

std::string text_legend(const Atlas& atlas, const Chart& chart) {
    const Glyphs glyph_of(chart.floor());
    std::map<std::string, std::set<char>> glyphs;
    for (const scene::Sprite& sprite : chart.floor().sprites) {
        if (!is_thin_wall(sprite) && !scene::is_marker(sprite)) {
            glyphs[name_in_legend(sprite)].insert(glyph_of(sprite.look));
        }
    }
    std::set<int> terrains;
    for (const scene::Tile& tile : chart.floor().tiles.cells()) {
        if (tile.open && tile.terrain != 0 && terrains.insert(tile.terrain).second) {
            const scene::Look& look = chart.floor().terrains[tile.terrain - 1];
            glyphs[kind_of(look)].insert(glyph_of.of_ground(look));
        }
    }
    if (!chart.landings.empty()) {
        glyphs[legend_of(chart.landings.front().look)].insert(landing_code);
    }
    std::vector<std::string> entries;
    entries.reserve(glyphs.size() + 2);
    for (const auto& [name, set] : glyphs) {
        std::string& entry = entries.emplace_back();
        std::ranges::for_each(set, [&](char glyph) { entry += sign_of(glyph); });
        entry += " " + name;
    }
    if (!chart.steps.empty()) {
        entries.push_back(fmt::format("{} Route", sign_of(route_code)));
    }
    if (!chart.steps.empty() && atlas.loses_at(chart.steps.back())) {
        entries.push_back(fmt::format("{} The {} step", sign_of(losing_code),
                                      atlas.view().solution->breaks_order ? "breaking" : "losing"));
    }
    constexpr std::size_t column_width = 24;
    std::string out;
    std::string line;
    for (const std::string& entry : entries) {
        line.append(line.empty() ? 0 : column_width - characters_in(line) % column_width, ' ');
        line += entry;
        if (characters_in(line) >= 2 * column_width || &entry == &entries.back()) {
            out += "     " + std::exchange(line, {}) + "\n";
        }
    }
    return out.empty() ? out : "\n" + out;
}

std::string text_key(const Atlas& atlas, const Chart& chart) {
    std::string out;
    for (const RoomEntry& entry : chart.rooms) {
        const std::string contents = entry.contents();
        out += fmt::format("{:4} {}{}{}\n", entry.room->number, entry.title(), contents.empty() ? "" : ": ", contents);
    }
    for (const Atlas::Lock* lock : atlas.locks_on(chart)) {
        out +=
            fmt::format("{:>4} {}\n", printable(lock->badge.label), atlas.describe_lock(*lock, chart.floor().number));
    }
    return out.empty() ? out : "\n" + out;
}

} // namespace

std::string text_map(const Atlas& atlas, const Chart& chart) {
    return Lettered(atlas, chart).print(!atlas.view().player) + text_legend(atlas, chart);
}

std::string text_diagram(const Chart& chart, const scene::Room& room) {
    const Glyphs glyph_of(chart.floor());
    std::map<char, std::string> legend;
    std::string out;
    const Rect window = grown(room.bounds, 1);
    for (const Square square : squares_of(window)) {
        const scene::Tile tile = chart.plan.tile(square);
        const scene::Sprite* thing = chart.plan.on(square);
        const scene::Look* look = thing != nullptr    ? &thing->look
                                  : tile.terrain != 0 ? &chart.floor().terrains[tile.terrain - 1]
                                                      : nullptr;
        char glyph = !tile.open         ? '#'
                     : thing != nullptr ? glyph_of(*look)
                     : look != nullptr  ? glyph_of.of_ground(*look)
                                        : '.';
        const auto mark = std::ranges::find(room.puzzle.marks, square, &scene::Puzzle::Mark::at);
        // The diagram's own letters come before those of keys.
        const bool is_taken = std::ranges::count(room.puzzle.marks, glyph, &scene::Puzzle::Mark::letter) > 0;
        glyph = mark != room.puzzle.marks.end() ? mark->letter : is_taken ? '*' : glyph;
        if (mark != room.puzzle.marks.end() && mark->is_entrance) {
            legend[glyph] = "Way in";
        } else if (look != nullptr) {
            legend[glyph] = legend_of(*look);
        }
        out += fmt::format("{} {}{}", square.x == window.x ? "    " : "", sign_of(glyph),
                           square.x + 1 == window.x + window.width ? "\n" : "");
    }
    std::map<std::string, std::string> by_name;
    for (const auto& [glyph, name] : legend) {
        by_name[name] += sign_of(glyph);
    }
    out += "\n  ";
    for (const auto& [name, glyphs] : by_name) {
        out += fmt::format("   {} {}", glyphs, name);
    }
    return out + "\n";
}

std::string text(const scene::Scene& scene, const View& view) {
    const Atlas atlas(scene, view);
    std::string out = atlas.title() + "\n";
    std::vector<int> steps;
    if (scene.is_graph()) {
        out += text_of_graph(scene);
        steps.resize(view.solution ? view.solution->steps.size() : 0);
        std::iota(steps.begin(), steps.end(), 0);
    }
    for (const Chart& chart : atlas.charts()) {
        out +=
            fmt::format("\n{}\n\n{}{}", Atlas::heading(chart.floor()), text_map(atlas, chart), text_key(atlas, chart));
        steps.insert(steps.end(), chart.steps.begin(), chart.steps.end());
    }
    std::sort(steps.begin(), steps.end());
    if (!steps.empty()) {
        out += "\n" + view.solution->title() + "\n\n";
    }
    for (const int index : steps) {
        const scene::Step& step = view.solution->steps[index];
        const std::string place = scene.is_graph() ? "" : describe(step.at) + ": ";
        out += fmt::format("{:4} {}{}{}\n", index + 1, place, printable(atlas.step_text(index)),
                           atlas.loses_at(index) ? " " + view.solution->last_words() : "");
    }
    return out;
}

} // namespace lintel::pictures

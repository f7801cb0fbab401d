#include "formats/random_sheets.hpp"

#include "base/grid.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

namespace lintel::formats {
namespace {

constexpr std::string_view random_legend = R"([floor.legend]
L = { piece = "lever", id = "lever" }
D = { piece = "door", opened_by = "lever" }
T = { piece = "door", opened_by = "lever", closes_after = 5 }
S = { piece = "door", shut_by = "lever" }
N = { piece = "door", needs_all = ["a", "lever"] }
Y = { piece = "door", needs_any = ["a", "lever"], description = "Oak, \"studded\"" }
E = { piece = "door", opens_from = "east" }
W = { piece = "door", opens_from = "west", secret = true }
G = { piece = "goal", needs = "a" }
F = { piece = "fountain", grants = "flight" }
f = { piece = "fountain", grants = "swim", props = { depth = 2, words = ["x", "y"] } }
M = { piece = "monster", kind = "goblin", carries = { piece = "small_key" } }
K = { piece = "small_key", needs = "a" }
r = { piece = "small_key", kind = "red" }
R = { piece = "door", spends = "red" }
P = { piece = "ground", name = "pit", crossed_with = ["a"] }
V = "acid"
U = { piece = "lift", line = "one" }
1 = { piece = "control", id = "valve", name = "valve", verb = "Turn", does = ["cycle water", "bombs += 1"] }
2 = { piece = "water", present_while = "water != low", leapt_with = { a = 1, flight = 2 } }
3 = { piece = "door", open_while = "alarm or (a and not lever) or bombs >= 2 and valve" }
4 = { piece = "door", costs = { bombs = 1 } }
5 = { piece = "trigger", when = "not alarm", does = "alarm = true", once = true }
6 = { piece = "one_way", toward = "east" }
7 = { piece = "pressure_plate", id = "plate" }
8 = { piece = "door", open_while = "plate or a and lever" }
9 = { piece = "chest", costs = { bombs = 1 }, ranged = { with = "a", squares = 3 }, required = true }
0 = "crate"
"-" = "ice"
";" = { piece = "ground", name = "thorns", costs = { bombs = 1 } }
)";

constexpr std::string_view random_state = R"([state]
alarm = false
water = ["low", "high"]
bombs = { start = 1, most = 2 }
)";

constexpr auto random_mechanisms =
    std::to_array<std::string_view>({"122", "13", "4", "135", "6", "078", "9", "--", ";", "Q"});

/// The glyphs of one are laid together, so that most locks have a key.
constexpr auto random_sets = std::to_array<std::string_view>(
    {"%=", "%=", "%=", "%==", "%%=", "M=", "K=",  "rR", "A", "A", "D",  "T", "S", "N", "Y", "E",
     "W",  "+",  "?",  "G",   "!",   "F",  "f~~", "~",  "V", "P", "UU", "C", "C", "^", "$"});

class SheetDealer {
public:
    SheetDealer(Random& random, bool has_mechanisms) : random_(random), has_mechanisms_(has_mechanisms) {}

    std::string run() {
        for (int count = random_.between(1, 2); count > 0; --count) {
            dig();
        }
        std::string glyphs = "@!aL";
        for (int count = random_.between(1, 5); count > 0; --count) {
            glyphs += random_.pick(random_sets);
        }
        for (int count = has_mechanisms_ ? random_.between(1, 3) : 0; count > 0; --count) {
            glyphs.insert(4, random_.pick(random_mechanisms));
        }
        for (const char glyph : glyphs) {
            put(glyph, random_.below(static_cast<int>(floors_.size())));
        }
        if (floors_.size() == 2) {
            put('>', 0);
            put('<', 1);
        }
        std::string sheet;
        if (has_mechanisms_) {
            sheet.append(random_.chance(1, 3) ? "settings.respawn = 'start'\n" : "").append(random_state);
        }
        for (const Grid<char>& floor : floors_) {
            sheet += text_of(floor);
        }
        return sheet;
    }

private:
    /// A row from side to side, and stubs and loops below it.
    void dig() {
        const int width = random_.between(9, 14);
        Grid<char>& floor = floors_.emplace_back(width, random_.between(1, 3), '#');
        for (const Square square : floor.squares()) {
            const bool is_open =
                square.y == 0 || (floor[step(square, Direction::north)] == '.' && random_.chance(2, 5));
            floor[square] = is_open ? '.' : '#';
        }
    }

    Square any_square_of(const Grid<char>& floor) {
        const int x = random_.below(floor.width());
        const Square square{x, random_.below(floor.height())};
        return floor[square] == '#' ? Square{x, 0} : square;
    }

    void put(char glyph, int number) {
        Grid<char>& floor = floors_[number];
        for (int tries = 0; tries < 20; ++tries) {
            if (const Square square = any_square_of(floor); floor[square] == '.') {
                floor[square] = glyph;
                return;
            }
        }
    }

    std::string text_of(const Grid<char>& floor) {
        const int cliff = random_.chance(1, 3) ? random_.below(floor.width()) : 0;
        std::string map;
        std::string heights;
        for (const Square square : floor.squares()) {
            const std::string_view end = square.x + 1 == floor.width() ? "\n" : "";
            (map += floor[square]) += end;
            (heights += floor[square] == '#' ? '#' : square.x < cliff ? '5' : '0') += end;
        }
        std::string text = fmt::format("[[floor]]\nmap = '''\n{}'''\n", map);
        text += cliff > 0 ? fmt::format("heights = '''\n{}'''\n", heights) : "";
        const int below = random_.below(static_cast<int>(floors_.size()));
        const Square end = any_square_of(floors_[below]);
        text +=
            fmt::format("{}C = {{ piece = \"chute\", to = [{}, {}, {}] }}\n", random_legend, below + 1, end.x, end.y);
        text += fmt::format("Q = {{ piece = 'teleporter', to = [[{}, {}, {}], [1, 0, 0]], when = 'a' }}\n", below + 1,
                            end.x, end.y);
        if (has_mechanisms_ && random_.chance(1, 3)) {
            text += "[[floor.room]]\nrects = [[2, 0, 4, 1]]\nresets = true\nseals_until = 'bombs > 0'\n";
        }
        if (random_.chance(1, 3)) {
            constexpr auto on_edges = std::to_array<std::string_view>(
                {"'wall'", "'door'", "'door'\nneeds = 'a'", "'door'\nspends = 'small'", "'door'\nopens_from = 'east'"});
            const std::string_view piece = random_.pick(on_edges);
            text += fmt::format("[[floor.thing]]\nat = [{}, 0]\nside = 'east'\npiece = {}\n",
                                random_.below(floor.width() - 1), piece);
        }
        return text;
    }

    Random& random_;
    bool has_mechanisms_;
    std::vector<Grid<char>> floors_;
};

} // namespace

std::string random_sheet(Random& random, bool has_mechanisms) {
    return SheetDealer(random, has_mechanisms).run();
}

} // namespace lintel::formats

#include "sheet/editing/floor.hpp"

#include "sheet/editing/changes.hpp"
#include "sheet/editing/rows.hpp"
#include "sheet/editing/shift.hpp"
#include "sheet/editing/typed_legend.hpp"
#include "sheet/lettering.hpp"
#include "sheet/tables.hpp"

#include <algorithm>
#include <map>

namespace lintel::sheet {
namespace {

using model::Shape;

bool is_blank_glyph(char32_t glyph) {
    return glyph == 0 || glyph == ' ';
}

/// The glyph that a square had before it moved by `shift`. A new square goes by the nearest old one, so that an indent
/// or a ragged edge carries on.
char32_t old_glyph_at(const Glyphs& old, Square square, Square shift, char32_t otherwise) {
    const Square from{square.x - shift.x, square.y - shift.y};
    if (old.contains(from) || old.cells().empty()) {
        return old.get(from, otherwise);
    }
    const char32_t nearest = old[{std::clamp(from.x, 0, old.width() - 1), std::clamp(from.y, 0, old.height() - 1)}];
    return is_blank_glyph(nearest) ? nearest : otherwise;
}

/// A row has no gaps: each 0 that has a glyph to its east becomes `filler()`.
template <typename Filler>
void close_gaps(Glyphs& glyphs, const Filler& filler) {
    for (int y = 0; y < glyphs.height(); ++y) {
        bool is_inside = false;
        for (Square square{glyphs.width() - 1, y}; square.x >= 0; --square.x) {
            is_inside = is_inside || glyphs[square] != 0;
            glyphs[square] = is_inside && glyphs[square] == 0 ? filler() : glyphs[square];
        }
    }
}

/// Gives each thing of the changed floor a place in the text. A thing stays where it was written if it can, then takes
/// the place of the thing that it was, and only then gets a new glyph or table.
class MapEditor {
public:
    MapEditor(Table& written, const model::Floor& floor, Square shift, const TypedFile& file)
        : written_(written), floor_(floor), shift_(shift), file_(file), reader_(file.catalog, {}, ignored_),
          legend_(written["legend"], reader_, file.catalog), rows_(written["map"], file.lines, legend_.has_line(U'…')),
          glyphs_(floor.tiles.width(), floor.tiles.height(), undecided) {
        legend_.count_old_uses(rows_.glyphs());
    }

    void run() {
        keep_glyphs_of_things();
        List tables = keep_tables();
        draw_things();
        draw_bare_squares();
        for (const auto& [square, each] : homeless_) {
            tables.emplace_back(table_at(square, *each.thing));
        }
        written_.set("map", rows_.redrawn(glyphs_, shift_));
        if (Table lines = legend_.finish(file_.remarked_lines); !lines.empty()) {
            written_.set("legend", std::move(lines));
        } else if (!written_["legend"].table().empty()) {
            written_.erase("legend");
        }
        set_tables(written_, "thing", std::move(tables));
    }

private:
    static constexpr char32_t undecided = 1;

    struct Homeless {
        const model::Thing* thing = nullptr;
        std::string kind;
    };
    using HomelessThings = std::multimap<Square, Homeless>;

    static Table table_at(Square square, model::Thing thing) {
        thing.at = square;
        return table_of(thing, true);
    }

    /// 0 for a square that the old map does not draw.
    char32_t old_glyph(Square square) const { return rows_.glyphs().get({square.x - shift_.x, square.y - shift_.y}); }

    bool can_keep(char32_t glyph, Square square) {
        // A space that ends a row is not read, whatever the legend says of it.
        const bool would_vanish = glyph == ' ' && legend_.has_line(glyph) && square.x == glyphs_.width() - 1 &&
                                  old_glyph({square.x + 1, square.y}) != 0;
        return legend_.meaning(glyph).shape == floor_.tiles[square].shape && !would_vanish;
    }

    template <typename Matches>
    HomelessThings::iterator find_at(Square square, const Matches& matches) {
        const auto [first, end] = homeless_.equal_range(square);
        const auto found = std::find_if(first, end, [&](const auto& each) { return matches(each.second); });
        return found != end ? found : homeless_.end();
    }

    void keep_glyphs_of_things() {
        for (const model::Thing& thing : floor_.things) {
            homeless_.emplace(thing.at, Homeless{&thing, kind_of(thing)});
        }
        std::vector<std::string> terrain_kinds;
        std::ranges::transform(floor_.terrains, std::back_inserter(terrain_kinds), kind_of);
        for (const Square square : floor_.tiles.squares()) {
            const char32_t glyph = old_glyph(square);
            const bool drew_thing = glyph != 0 && legend_.meaning(glyph).thing && can_keep(glyph, square);
            if (const model::Thing* terrain = floor_.is_open(square) ? floor_.terrain_at(square) : nullptr) {
                const std::string& kind = terrain_kinds[floor_.tiles[square].terrain - 1];
                if (drew_thing && legend_.kind(glyph) == kind) {
                    glyphs_[square] = legend_.keep(glyph);
                    continue;
                }
                homeless_.emplace_hint(homeless_.lower_bound(square), square, Homeless{terrain, kind});
            }
            const auto is_drawn = [&](const Homeless& each) { return each.kind == legend_.kind(glyph); };
            if (const auto found = drew_thing ? find_at(square, is_drawn) : homeless_.end(); found != homeless_.end()) {
                glyphs_[square] = legend_.keep(glyph);
                homeless_.erase(found);
            }
        }
    }

    struct OldTable {
        Value table;
        model::Thing thing;
        std::string kind;
        bool is_kept = false;
    };

    std::vector<OldTable> read_tables() {
        std::vector<OldTable> tables;
        for (Value& table : tables_under(written_, "thing")) {
            model::Thing thing = reader_.thing(table).value_or(model::Thing{});
            const List& at = table["at"].list();
            thing.at = at.size() == 2 ? Square{at[0].small_integer(), at[1].small_integer()} : Square{};
            thing.fields.erase("at");
            std::string kind = kind_of(thing);
            tables.push_back({std::move(table), std::move(thing), std::move(kind)});
        }
        return tables;
    }

    void move_in(OldTable& old, HomelessThings::iterator found) {
        carry_change(old.table.edit_table(), table_of(old.thing, true), table_at(found->first, *found->second.thing));
        old.is_kept = true;
        homeless_.erase(found);
    }

    /// Each `[[floor.thing]]` goes to its own thing, else to that thing with other fields, else to it on another
    /// square.
    List keep_tables() {
        std::vector<OldTable> olds = read_tables();
        for (const bool may_differ : {false, true}) {
            for (OldTable& old : olds) {
                const auto found =
                    find_at({old.thing.at.x + shift_.x, old.thing.at.y + shift_.y}, [&](const Homeless& each) {
                        return may_differ ? each.thing->piece == old.thing.piece && each.thing->side == old.thing.side
                                          : each.kind == old.kind;
                    });
                if (!old.is_kept && found != homeless_.end()) {
                    move_in(old, found);
                }
            }
        }
        std::multimap<std::string_view, OldTable*> vacant;
        for (OldTable& old : olds) {
            if (!old.is_kept) {
                vacant.emplace(old.kind, &old);
            }
        }
        for (auto next = homeless_.begin(); next != homeless_.end();) {
            const auto moved = next++;
            if (const auto old = vacant.lower_bound(moved->second.kind);
                old != vacant.end() && old->first == moved->second.kind) {
                move_in(*old->second, moved);
                vacant.erase(old);
            }
        }
        List tables;
        for (OldTable& old : olds) {
            if (old.is_kept) {
                tables.push_back(std::move(old.table));
            }
        }
        return tables;
    }

    /// For each open square that has no glyph yet, the thing that it would best show.
    std::vector<HomelessThings::iterator> things_to_draw() {
        std::vector<HomelessThings::iterator> chosen;
        const auto rank = [&](HomelessThings::iterator each) {
            return rank_on_map(*each->second.thing, file_.catalog);
        };
        for (auto each = homeless_.begin(); each != homeless_.end(); ++each) {
            const Square square = each->first;
            if (!floor_.is_open(square) || glyphs_[square] != undecided ||
                each->second.thing->fields.contains("corridor")) {
                continue;
            }
            if (chosen.empty() || chosen.back()->first != square) {
                chosen.push_back(each);
            } else if (rank(each) < rank(chosen.back())) {
                chosen.back() = each;
            }
        }
        return chosen;
    }

    void draw_things() {
        std::vector<HomelessThings::iterator> waiting = things_to_draw();
        for (const bool may_change_legend : {false, true}) {
            std::erase_if(waiting, [&](HomelessThings::iterator each) {
                const auto& [square, homeless] = *each;
                const Shape shape = floor_.tiles[square].shape;
                const char32_t glyph = may_change_legend
                                           ? legend_.new_glyph(*homeless.thing, homeless.kind, shape, old_glyph(square))
                                           : legend_.known_glyph(*homeless.thing, homeless.kind, shape);
                if (glyph != 0) {
                    glyphs_[square] = glyph;
                    homeless_.erase(each);
                }
                return glyph != 0;
            });
        }
    }

    void draw_bare_squares() {
        for (const Square square : glyphs_.squares()) {
            if (glyphs_[square] == undecided) {
                char32_t glyph = old_glyph_at(rows_.glyphs(), square, shift_, undecided);
                glyph = glyph == ' ' && old_glyph(square) == 0 && legend_.has_line(glyph) ? undecided : glyph;
                const Shape shape = floor_.tiles[square].shape;
                const bool stays = glyph == 0
                                       ? shape == Shape::rock
                                       : glyph != undecided && !legend_.meaning(glyph).thing && can_keep(glyph, square);
                glyphs_[square] = stays ? glyph : legend_.bare_glyph(shape);
            }
        }
        if (glyphs_.bounds() != rows_.glyphs().bounds() && !glyphs_.cells().empty()) {
            mark_extent({glyphs_.width() - 1, 0, 1, glyphs_.height()});
            mark_extent({0, glyphs_.height() - 1, glyphs_.width(), 1});
        }
        close_gaps(glyphs_, [&] { return legend_.bare_glyph(Shape::rock); });
    }

    /// A map is as wide and as tall as its glyphs reach, so its last column and its last row must each have one.
    void mark_extent(Rect edge) {
        for (const Square square : squares_of(edge)) {
            if (floor_.is_open(square) || !is_blank_glyph(glyphs_[square])) {
                return;
            }
        }
        glyphs_[{edge.x, edge.y}] = legend_.bare_glyph(Shape::rock);
    }

    Table& written_;
    const model::Floor& floor_;
    Square shift_;
    const TypedFile& file_;
    Diagnostics ignored_;
    Reader reader_;
    TypedLegend legend_;
    TypedRows rows_;
    Glyphs glyphs_;
    HomelessThings homeless_; ///< the things that have no place in the text yet
};

void edit_heights(Table& written, const model::Floor& before, const model::Floor& after, Square shift,
                  const TypedFile& file) {
    if (!after.has_heights) {
        written.erase("heights");
        return;
    }
    const TypedRows rows(written["heights"], file.lines, false);
    const TypedRows fresh(drawn_heights(after), document::Lines(), false);
    // Typed heights may stop short of the map's rock, or reach past it.
    const bool has_same_size = before.tiles.bounds() == after.tiles.bounds();
    const auto side = [&](int of_map, int typed) { return has_same_size ? std::max(of_map, typed) : of_map; };
    Glyphs glyphs(side(after.tiles.width(), rows.glyphs().width()), side(after.tiles.height(), rows.glyphs().height()));
    bool is_changed = !has_same_size || !before.has_heights;
    for (const Square square : glyphs.squares()) {
        const char32_t old = old_glyph_at(rows.glyphs(), square, shift, before.has_heights && has_same_size ? 0 : '#');
        const model::Tile tile = after.tiles.get(square);
        const bool is_level = old == '.' || (!tile.is_open() && (old == '#' || is_blank_glyph(old)));
        const bool stays = old == U'0' + tile.height || (is_level && tile.height == 0);
        glyphs[square] = stays ? old : fresh.glyphs().get(square, '#');
        is_changed = is_changed || !stays;
    }
    if (is_changed) {
        close_gaps(glyphs, [] { return U'#'; });
        written.set("heights", rows.redrawn(glyphs, shift));
    }
}

} // namespace

void edit_floor(Table& written, const model::Floor& before, const model::Floor& after, const TypedFile& file) {
    const auto naming = [](const model::Floor& floor) {
        return floor.name.empty() ? Table{} : Table{{"name", floor.name}};
    };
    carry_change(written, naming(before), naming(after));
    const Square shift = shift_between(before, after);
    MapEditor(written, after, shift, file).run();
    edit_heights(written, before, after, shift, file);
    carry_list_change(written, "room", tables_of(before.rooms), tables_of(after.rooms));
}

} // namespace lintel::sheet

#include "sheet/lettering.hpp"

#include "document/text.hpp"
#include "document/toml.hpp"
#include "sheet/reader.hpp"
#include "sheet/tables.hpp"

#include <algorithm>
#include <set>

namespace lintel::sheet {
namespace {

/// All the things that one glyph will stand for.
struct Kind {
    const model::Thing* thing = nullptr;
    std::string entry;
    char32_t built_in = 0;
    char32_t drawn = 0;
    bool is_terrain = false;
    char32_t glyph = 0;
};

class Letterer {
public:
    Letterer(const model::Floor& floor, const compile::Catalog& catalog)
        : floor_(floor), catalog_(catalog), shown_(floor.tiles.width(), floor.tiles.height(), nullptr),
          kind_at_(floor.tiles.width(), floor.tiles.height(), -1) {}

    Lettering run() {
        choose_things_to_show();
        sort_into_kinds();
        give_glyphs();
        return draw();
    }

private:
    /// Nothing, if the map cannot show it.
    std::optional<int> rank_of(const model::Thing& thing) const {
        if (!floor_.is_open(thing.at) || floor_.terrain_at(thing.at) != nullptr || thing.fields.contains("corridor") ||
            (catalog_.find(thing.piece) == nullptr && thing.glyph.empty()) || (thing.side && drawn_glyph(thing) == 0)) {
            return std::nullopt;
        }
        return rank_on_map(thing, catalog_);
    }

    void choose_things_to_show() {
        for (const model::Thing& thing : floor_.things) {
            if (const std::optional<int> rank = rank_of(thing)) {
                const model::Thing*& shown = shown_[thing.at];
                shown = shown == nullptr || rank < rank_of(*shown) ? &thing : shown;
            }
        }
    }

    int kind_of(const model::Thing& thing, bool in_corridor, bool is_terrain) {
        Table table = table_of(thing, false);
        if (in_corridor) {
            table.set("corridor", true);
        }
        Kind kind{&thing, document::print_toml_value(std::move(table)), 0,
                  is_terrain && in_corridor ? 0 : drawn_glyph(thing), is_terrain};
        // Equal terrains are one to the model, so they cannot keep two glyphs.
        const auto [found, is_new] =
            kind_numbers_.try_emplace({kind.entry, is_terrain ? 0 : kind.drawn}, kinds_.size());
        if (is_new) {
            if (!in_corridor && !thing.side && thing.props.empty()) {
                kind.built_in = static_cast<unsigned char>(catalog_.glyph_for(thing).value_or(0));
            }
            kinds_.push_back(std::move(kind));
        }
        return found->second;
    }

    void sort_into_kinds() {
        std::vector<std::array<int, 2>> kinds_of_terrain(floor_.terrains.size(), {-1, -1});
        for (const Square square : floor_.tiles.squares()) {
            const model::Tile tile = floor_.tiles[square];
            const bool in_corridor = tile.shape == model::Shape::corridor;
            if (tile.is_open() && tile.terrain > 0) {
                int& kind = kinds_of_terrain[tile.terrain - 1][in_corridor ? 1 : 0];
                kind = kind >= 0 ? kind : kind_of(*floor_.terrain_at(square), in_corridor, true);
                kind_at_[square] = kind;
            } else if (const model::Thing* thing = shown_[square]) {
                kind_at_[square] = kind_of(*thing, in_corridor, rank_of(*thing) == 0);
            }
        }
    }

    /// Takes the glyph unless it already stands for something else, or would be read as the id that a key lacks.
    bool claim(Kind& kind, char32_t glyph) {
        if (kind.glyph == 0 && glyph != 0 && !takes_id_from(glyph, *kind.thing, catalog_) &&
            entries_.try_emplace(glyph, kind.entry).first->second == kind.entry) {
            kind.glyph = glyph;
        }
        return kind.glyph != 0;
    }

    /// A made-up glyph must not look like the door of a key that is on the map, nor like the key of a door.
    bool would_mislead(char32_t glyph) const {
        const char32_t lower = glyph | 0x20U;
        return lower >= 'a' && lower <= 'z' && built_ins_.contains(glyph ^ 0x20U);
    }

    void make_up_glyph(Kind& kind) {
        const compile::Piece* piece = catalog_.find(kind.thing->piece);
        const char32_t preferred = piece != nullptr ? static_cast<unsigned char>(piece->preferred_glyph) : 0;
        if (preferred != 0 && !would_mislead(preferred) && claim(kind, preferred)) {
            return;
        }
        for (const char32_t glyph : spare_glyphs) {
            if (!would_mislead(glyph) && claim(kind, glyph)) {
                return;
            }
        }
        // Any other thing can be placed by its square instead, but a lake cannot.
        while (kind.is_terrain && !claim(kind, next_spare_)) {
            next_spare_ = next_rare_glyph(next_spare_);
        }
    }

    void give_glyphs() {
        for (Kind& kind : kinds_) {
            if (kind.drawn == 0 || kind.drawn == kind.built_in) {
                claim(kind, kind.built_in);
            }
        }
        for (Kind& kind : kinds_) {
            claim(kind, kind.drawn);
        }
        for (Kind& kind : kinds_) {
            if (claim(kind, kind.built_in) && kind.glyph == kind.built_in) {
                built_ins_.insert(kind.glyph);
            }
        }
        for (Kind& kind : kinds_) {
            if (kind.glyph == 0) {
                make_up_glyph(kind);
            }
        }
    }

    Lettering draw() const {
        Lettering lettering;
        lettering.map.reserve(floor_.tiles.cells().size() + floor_.tiles.height());
        for (const Square square : floor_.tiles.squares()) {
            if (const char32_t glyph = glyph_at(square); glyph != 0) {
                lettering.map += document::encode_character(glyph);
            } else {
                lettering.map += std::string_view("#.,")[static_cast<std::size_t>(floor_.tiles[square].shape)];
            }
            if (square.x == floor_.tiles.width() - 1) {
                lettering.map += '\n';
            }
        }
        for (const Kind& kind : kinds_) {
            if (kind.glyph != 0 && kind.glyph != kind.built_in) {
                lettering.legend[kind.glyph] = kind.entry;
            }
        }
        for (const model::Thing& thing : floor_.things) {
            if (shown_.get(thing.at) != &thing || glyph_at(thing.at) == 0) {
                lettering.rest.push_back(&thing);
            }
        }
        return lettering;
    }

    char32_t glyph_at(Square square) const { return kind_at_[square] >= 0 ? kinds_[kind_at_[square]].glyph : 0; }

    const model::Floor& floor_;
    const compile::Catalog& catalog_;
    Grid<const model::Thing*> shown_;
    Grid<int> kind_at_;
    std::vector<Kind> kinds_; ///< in reading order
    std::map<std::pair<std::string, char32_t>, int> kind_numbers_;
    std::map<char32_t, std::string_view> entries_;
    std::set<char32_t> built_ins_;
    char32_t next_spare_ = 0;
};

} // namespace

char32_t next_rare_glyph(char32_t glyph) {
    return glyph == 0 ? 0xC0 : glyph == 0x24F ? 0x20000 : glyph + 1;
}

char32_t drawn_glyph(const model::Thing& thing) {
    std::string_view rest = thing.glyph;
    const char32_t glyph = rest.empty() ? 0 : document::take_character(rest);
    const bool unsafe = glyph <= ' ' || (glyph >= 0x7F && glyph <= 0xA0) ||
                        std::u32string_view(U"#.,'…\uFFFD").find(glyph) != std::u32string_view::npos;
    return unsafe || !rest.empty() ? 0 : glyph;
}

int rank_on_map(const model::Thing& thing, const compile::Catalog& catalog) {
    const compile::Piece* piece = catalog.find(thing.piece);
    const compile::Layer layer = piece != nullptr ? piece->layer : compile::Layer::square;
    return thing.side ? 3 : layer == compile::Layer::terrain ? 0 : layer == compile::Layer::mark ? 2 : 1;
}

Lettering letter(const model::Floor& floor, const compile::Catalog& catalog) {
    return Letterer(floor, catalog).run();
}

} // namespace lintel::sheet

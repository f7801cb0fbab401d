#include "scene/players_view.hpp"

#include "scene/plan.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

namespace lintel::scene {
namespace {

constexpr int unreached = std::numeric_limits<int>::max();

bool is_secret_door(const Sprite* sprite) {
    return sprite != nullptr && sprite->is_door && sprite->look.hidden;
}

bool passes_secret_door(const Plan& plan, Square from, Direction side) {
    return is_secret_door(plan.between(from, side)) || is_secret_door(plan.on(step(from, side)));
}

int least_of(const Grid<int>& depths) {
    return depths.cells().empty() ? unreached : *std::min_element(depths.cells().begin(), depths.cells().end());
}

/// For each square, the fewest secret doors on a way to it.
class Secrecy {
public:
    explicit Secrecy(const Scene& scene) {
        for (const Floor& floor : scene.floors) {
            plans_.emplace_back(floor);
            depths_.emplace_back(floor.tiles.width(), floor.tiles.height(), unreached);
        }
        // There may be several starts: an adventure has one in its town, and one at each entrance.
        for (const Floor& floor : scene.floors) {
            for (const Sprite& sprite : floor.sprites) {
                if (sprite.look.traits.has(Trait::start) && is_open({floor.number, sprite.at})) {
                    reach({floor.number, sprite.at}, 0, false);
                }
            }
        }
        spread(true);
        spread_by_lift(scene);
        for (const Floor& floor : scene.floors) {
            spread_over_the_rest(floor);
        }
    }

    const Plan& plan(int floor) const { return plans_[floor - 1]; }
    const Grid<int>& depths(int floor) const { return depths_[floor - 1]; }

private:
    bool is_open(Place place) const {
        return place.floor >= 1 && place.floor <= static_cast<int>(plans_.size()) &&
               plan(place.floor).is_open(place.square);
    }

    int& depth(Place place) { return depths_[place.floor - 1][place.square]; }

    /// A stop that only a lift leads to is as secret as the best known of the stops that can be walked to.
    void spread_by_lift(const Scene& scene) {
        std::vector<Place> stops;
        int least = unreached;
        for (const Floor& floor : scene.floors) {
            for (const Sprite& sprite : floor.sprites) {
                if (sprite.look.traits.has(Trait::lift) && is_open({floor.number, sprite.at})) {
                    stops.push_back({floor.number, sprite.at});
                    least = std::min(least, depth(stops.back()));
                }
            }
        }
        for (const Place stop : stops) {
            if (depth(stop) == unreached) {
                reach(stop, least, false);
                spread(true);
            }
        }
    }

    /// What no stairs lead to is as well known as anything on its floor. It is entered by a way in, if it has one.
    void spread_over_the_rest(const Floor& floor) {
        const int least = least_of(depths(floor.number));
        const int known = least == unreached ? 0 : least;
        for (const Sprite& sprite : floor.sprites) {
            if (sprite.look.traits.has_any({Trait::arrival, Trait::lift})) {
                spread_from({floor.number, sprite.at}, known);
            }
        }
        for (const Square square : floor.tiles.squares()) {
            spread_from({floor.number, square}, known);
        }
    }

    void spread_from(Place entrance, int first_depth) {
        if (!is_open(entrance) || depth(entrance) != unreached ||
            is_secret_door(plan(entrance.floor).on(entrance.square))) {
            return;
        }
        reach(entrance, first_depth, false);
        spread(false);
    }

    void spread(bool takes_stairs) {
        while (!queue_.empty()) {
            const Place here = queue_.front();
            queue_.pop_front();
            const Plan& level = plan(here.floor);
            for (const Direction side : all_directions) {
                if (level.joins(here.square, side)) {
                    reach(step(here, side), depth(here), passes_secret_door(level, here.square, side));
                }
            }
            const Sprite* way = level.on(here.square);
            if (takes_stairs && way != nullptr && way->look.leads_to && is_open(*way->look.leads_to)) {
                reach(*way->look.leads_to, depth(here), way->look.hidden);
                for (const Place landing : way->look.landings) {
                    reach(landing, depth(here), way->look.hidden);
                }
            }
        }
    }

    void reach(Place place, int depth_before, bool by_secret) {
        const int found = depth_before + (by_secret ? 1 : 0);
        if (found >= depth(place)) {
            return;
        }
        depth(place) = found;
        if (by_secret) {
            queue_.push_back(place);
        } else {
            queue_.push_front(place);
        }
    }

    std::vector<Plan> plans_;
    std::vector<Grid<int>> depths_;
    std::deque<Place> queue_;
};

/// Fills in the passage that starts at `end`, if it is blind and holds nothing to see up to the next room or fork.
void fill_blind_passage(const Plan& plan, Grid<Tile>& tiles, Square end) {
    std::vector<Square> passage;
    for (Square here = end; tiles.get(here).open && tiles[here].room == 0;) {
        std::vector<Direction> ways;
        for (const Direction side : all_directions) {
            const Square next = step(here, side);
            const bool back = !passage.empty() && next == passage.back();
            if (!back && tiles.get(next).open && plan.joins(here, side) && !is_secret_door(plan.between(here, side))) {
                ways.push_back(side);
            }
        }
        if (ways.size() > 1) {
            break;
        }
        const Sprite* thing = plan.on(here);
        if (ways.empty() || (thing != nullptr && !thing->look.hidden) || plan.between(here, ways[0]) != nullptr) {
            return;
        }
        passage.push_back(here);
        here = step(here, ways[0]);
    }
    for (const Square square : passage) {
        tiles[square] = {};
    }
}

Grid<Tile> known_tiles(const Plan& plan, const Grid<int>& depths) {
    Grid<Tile> tiles = plan.floor().tiles;
    const int least = least_of(depths);
    for (const Square square : tiles.squares()) {
        if (depths[square] > least || is_secret_door(plan.on(square))) {
            tiles[square] = {};
        }
    }
    for (const Sprite& sprite : plan.floor().sprites) {
        if (!is_secret_door(&sprite)) {
            continue;
        }
        fill_blind_passage(plan, tiles, sprite.at);
        for (const Direction side : all_directions) {
            if (!sprite.side || *sprite.side == side) {
                fill_blind_passage(plan, tiles, step(sprite.at, side));
            }
        }
    }
    return tiles;
}

Look outward_look(const Look& look) {
    Look plain = look;
    plain.note.clear();
    plain.tell.clear();
    plain.name.clear();
    plain.description.clear();
    plain.bypass.clear();
    plain.badges.clear();
    plain.leads_to.reset();
    plain.landings.clear();
    plain.condition.clear();
    plain.kind.clear();
    plain.id.clear();
    plain.props = {};
    plain.carried.clear();
    if (plain.symbol == "door_locked") {
        plain.glyph = 'D'; // and not the letter of its key
    }
    return plain;
}

std::vector<Sprite> known_sprites(const Floor& floor, const Grid<Tile>& tiles) {
    std::vector<Sprite> sprites;
    for (const Sprite& sprite : floor.sprites) {
        const bool here = tiles.get(sprite.at).open;
        const bool beyond = sprite.side && tiles.get(step(sprite.at, *sprite.side)).open;
        if (sprite.side && (sprite.look.hidden || !sprite.is_door)) {
            if (here && beyond) {
                sprites.push_back({.at = sprite.at, .side = sprite.side, .look = {.symbol = "wall", .glyph = '|'}});
            }
        } else if ((here || beyond) && !sprite.look.hidden) {
            sprites.push_back({sprite.at, sprite.side, sprite.is_door, outward_look(sprite.look), sprite.thing});
        }
    }
    return sprites;
}

/// Rooms keep their places in the list, so that tiles still point at them, but only their light and air.
Floor known_floor(const Plan& plan, const Grid<int>& depths) {
    const Floor& floor = plan.floor();
    Floor known{floor.number, floor.name, known_tiles(plan, depths), floor.has_heights};
    known.sprites = known_sprites(floor, known.tiles);
    for (const Look& terrain : floor.terrains) {
        known.terrains.push_back(outward_look(terrain));
    }
    for (const Room& room : floor.rooms) {
        known.rooms.push_back({.light = room.light, .bounds = room.bounds, .air = room.air});
    }
    for (Tile& tile : known.tiles.cells()) {
        if (tile.terrain != 0 && floor.terrains[tile.terrain - 1].hidden) {
            tile.terrain = 0;
        }
        if (tile.room != 0) {
            ++known.rooms[tile.room - 1].squares;
        }
    }
    return known;
}

} // namespace

PlayersView players_view(const Scene& scene) {
    const Secrecy secrecy(scene);
    PlayersView view{.scene = {.name = scene.name,
                               .theme = scene.theme,
                               .palette = scene.palette,
                               .square_mm = scene.square_mm,
                               .measure = scene.measure}};
    for (const Floor& floor : scene.floors) {
        const Grid<int>& depths = secrecy.depths(floor.number);
        const int least = least_of(depths);
        (least == 0 || least == unreached ? view.known_floors : view.secret_floors).push_back(floor.number);
        view.scene.floors.push_back(known_floor(secrecy.plan(floor.number), depths));
    }
    return view;
}

} // namespace lintel::scene

#include "scene/scene.hpp"
#include "base/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::scene {

std::string account_of(const Look& look) {
    std::string account;
    add_sentence(account, look.name);
    add_sentence(account, look.note);
    if (look.opens_from) {
        add_sentence(account, fmt::format("It opens by hand only from the {}", name_of(*look.opens_from)));
    }
    add_sentence(account, look.description);
    return account;
}

std::string Scene::length(int squares) const {
    const std::int64_t thousandths = std::int64_t{squares} * square_mm * 1000 / measure.mm;
    std::string number = fmt::format("{}.{:03}", thousandths / 1000, thousandths % 1000);
    number.erase(number.find_last_not_of('0') + 1);
    return number.substr(0, number.size() - (number.back() == '.' ? 1 : 0)) + measure.sign;
}

int Scene::cells_across_square() const {
    constexpr int most = 10;
    const std::int64_t cell_mm = std::int64_t{measure.grid} * measure.mm;
    return cell_mm == 0 ? 1 : static_cast<int>(std::clamp<std::int64_t>((square_mm + cell_mm / 2) / cell_mm, 1, most));
}

int Scene::room_near(Place place) const {
    constexpr std::size_t most_squares = 200;
    if (place.floor < 1 || place.floor > std::ssize(floors) || floors[place.floor - 1].rooms.empty()) {
        return 0;
    }
    const Grid<Tile>& tiles = floors[place.floor - 1].tiles;
    // A door between a hall and a closet is the closet's.
    int smallest = tiles.get(place.square).room;
    for (const Direction side : all_directions) {
        const int room = tiles.get(place.square).room == 0 ? tiles.get(step(place.square, side)).room : 0;
        const std::vector<Room>& rooms = floors[place.floor - 1].rooms;
        smallest =
            room != 0 && (smallest == 0 || rooms[room - 1].squares < rooms[smallest - 1].squares) ? room : smallest;
    }
    if (smallest != 0) {
        return smallest;
    }
    std::vector<Square> reached{place.square};
    std::set<Square> seen{place.square};
    for (std::size_t index = 0; index < std::min(reached.size(), most_squares); ++index) {
        const Square here = reached[index];
        if (const int room = tiles.get(here).room; room != 0) {
            return room;
        }
        for (const Direction side : all_directions) {
            if (tiles.get(step(here, side)).open && seen.insert(step(here, side)).second) {
                reached.push_back(step(here, side));
            }
        }
    }
    return 0;
}

std::string Scene::where(Place place, int from_floor) const {
    if (place.floor == 0 && place.square.x < std::ssize(areas)) {
        return "in " + areas[place.square.x].name;
    }
    const int room = room_near(place);
    if (room == 0) {
        const std::string square = fmt::format("at ({}, {})", place.square.x, place.square.y);
        return place.floor == from_floor ? square : fmt::format("{} of floor {}", square, place.floor);
    }
    const bool is_within = floors[place.floor - 1].tiles.get(place.square).room != 0;
    return fmt::format("{} room {}{}", is_within ? "in" : "by",
                       place.floor == from_floor ? "" : fmt::format("{}.", place.floor), room);
}

} // namespace lintel::scene

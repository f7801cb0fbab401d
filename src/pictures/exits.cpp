#include "pictures/exits.hpp"

#include <algorithm>
#include <set>

namespace lintel::pictures {
namespace {

/// The connected stretches of corridor, doorways included.
class Corridors {
public:
    struct Network {
        std::set<int> rooms;
        int squares = 0;
    };

    explicit Corridors(const scene::Plan& plan)
        : plan_(plan), numbers_(plan.floor().tiles.width(), plan.floor().tiles.height(), -1) {}

    const Network& at(Square square) {
        if (numbers_[square] < 0) {
            explore(square);
        }
        return networks_[numbers_[square]];
    }

private:
    void explore(Square first) {
        numbers_[first] = static_cast<int>(networks_.size());
        Network& network = networks_.emplace_back();
        for (std::vector<Square> waiting{first}; !waiting.empty(); ++network.squares) {
            const Square here = waiting.back();
            waiting.pop_back();
            for (const Direction side : all_directions) {
                const Square next = step(here, side);
                if (!plan_.joins(here, side) || numbers_[next] >= 0) {
                    continue;
                }
                if (const int room = plan_.tile(next).room; room != 0) {
                    network.rooms.insert(room);
                } else {
                    numbers_[next] = numbers_[first];
                    waiting.push_back(next);
                }
            }
        }
    }

    const scene::Plan& plan_;
    Grid<int> numbers_;
    std::vector<Network> networks_;
};

const scene::Sprite* door_toward(const scene::Plan& plan, Square square, Direction side) {
    const scene::Sprite* edge = plan.between(square, side);
    return edge != nullptr ? edge : plan.doorway(step(square, side));
}

/// Whether an opening merely widens the one to its north or west.
bool widens_opening(const scene::Plan& plan, Square square, Direction side) {
    const Direction back = side == Direction::north || side == Direction::south ? Direction::west : Direction::north;
    const Square before = step(square, back);
    return door_toward(plan, square, side) == nullptr && plan.tile(before).room == plan.tile(square).room &&
           plan.joins(before, side) && door_toward(plan, before, side) == nullptr &&
           plan.tile(step(before, side)).room == plan.tile(step(square, side)).room;
}

Exit exit_through(const scene::Plan& plan, Corridors& corridors, Square square, Direction side) {
    constexpr std::size_t most_rooms = 6;
    Exit exit{side, step(square, side), door_toward(plan, square, side)};
    if (const int beyond = plan.tile(exit.at).room; beyond != 0) {
        exit.rooms = {beyond};
        return exit;
    }
    const Corridors::Network& network = corridors.at(exit.at);
    exit.by_corridor = network.squares > 1;
    for (auto room = network.rooms.begin(); room != network.rooms.end() && exit.rooms.size() < most_rooms; ++room) {
        if (*room != plan.tile(square).room) {
            exit.rooms.push_back(*room);
        }
    }
    exit.more_rooms = static_cast<int>(network.rooms.size() - 1 - exit.rooms.size());
    return exit;
}

} // namespace

std::vector<std::vector<Exit>> exits_of(const scene::Plan& plan) {
    Corridors corridors(plan);
    std::vector<std::vector<Exit>> exits(plan.floor().rooms.size());
    for (const Direction side : all_directions) {
        for (const Square square : plan.floor().tiles.squares()) {
            const int room = plan.floor().tiles[square].room;
            if (room != 0 && plan.tile(step(square, side)).room != room && plan.joins(square, side) &&
                !widens_opening(plan, square, side)) {
                exits[room - 1].push_back(exit_through(plan, corridors, square, side));
            }
        }
    }
    return exits;
}

} // namespace lintel::pictures

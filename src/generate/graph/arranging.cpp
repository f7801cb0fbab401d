#include "generate/graph/arranging.hpp"

#include "base/grid.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

constexpr int moves_a_node = 600;
constexpr int most_moves = 400'000;
constexpr int first_temperature = 14;

/// Places the nodes depth first, and then anneals them: it tries moves at random, and at first keeps even some that
/// make the corridors longer.
class Arranger {
public:
    Arranger(const Network& network, Size cells, int floors, Random& random)
        : neighbours_(network.nodes), places_(network.nodes, Place{0, {}}),
          grids_(floors, Grid<int>(cells.width, cells.height, -1)), random_(random) {
        for (const Network::Corridor& corridor : network.corridors) {
            neighbours_[corridor.from].push_back(corridor.to);
            neighbours_[corridor.to].push_back(corridor.from);
        }
        std::ranges::for_each(neighbours_, [&](std::vector<int>& nodes) { random.shuffle(nodes); });
    }

    void place_all(int first) {
        const int count = static_cast<int>(places_.size());
        int placed = 0;
        for (int root = 0; root < count; ++root) {
            std::vector<std::pair<int, Square>> waiting{{(first + root) % count, grids_.front().bounds().centre()}};
            while (!waiting.empty()) {
                const auto [node, near] = waiting.back();
                waiting.pop_back();
                if (places_[node].floor == 0) {
                    const int floor = 1 + placed++ * static_cast<int>(grids_.size()) / count;
                    put(node, {floor, free_cell_near({floor, near})});
                    for (const int next : neighbours_[node]) {
                        waiting.emplace_back(next, places_[node].square);
                    }
                }
            }
        }
    }

    std::vector<Place> anneal() && {
        const int count = static_cast<int>(places_.size());
        const int moves = std::min(most_moves, count * moves_a_node);
        const int hottest = moves < most_moves ? first_temperature : 2; // a large graph has no time to cool
        for (int move = 0; move < moves; ++move) {
            const int node = random_.below(count);
            const int anchor =
                neighbours_[node].empty() || random_.chance(1, 4) ? node : random_.pick(neighbours_[node]);
            Square to = step(places_[anchor].square, random_.pick(all_directions));
            to = random_.chance(1, 4) ? step(to, random_.pick(all_directions)) : to;
            const int temperature = hottest * (moves - move) / moves;
            try_move(node, to, random_.below(1 + random_.below(temperature + 1) * 2));
        }
        return std::move(places_);
    }

private:
    void put(int node, Place place) {
        grids_[place.floor - 1][place.square] = node;
        if (node >= 0) {
            places_[node] = place;
        }
    }

    Square free_cell_near(Place place) {
        const Grid<int>& grid = grids_[place.floor - 1];
        std::vector<Square> free;
        for (int radius = 0; free.empty(); ++radius) {
            for (int x = -radius; x <= radius; ++x) {
                for (const int sign : {-1, 1}) {
                    const Square cell{place.square.x + x, place.square.y + sign * (radius - std::abs(x))};
                    free.insert(free.end(), grid.get(cell, 0) < 0 ? 1 : 0, cell);
                }
            }
        }
        return random_.pick(free);
    }

    /// Side by side costs nothing, and each cell farther costs more than the last.
    int cost_at(int node) const {
        int cost = 0;
        for (const int other : node >= 0 ? std::span(neighbours_[node]) : std::span<const int>()) {
            const int apart = std::max(0, steps_between(places_[node].square, places_[other].square) - 1);
            cost += apart * (apart + 4);
        }
        return cost;
    }

    void try_move(int node, Square to, int allowance) {
        const Place from = places_[node];
        if (!grids_[from.floor - 1].contains(to)) {
            return;
        }
        const int other = grids_[from.floor - 1][to];
        const int before = cost_at(node) + cost_at(other);
        put(other, from);
        put(node, {from.floor, to});
        if (cost_at(node) + cost_at(other) > before + allowance) {
            put(other, {from.floor, to});
            put(node, from);
        }
    }

    std::vector<std::vector<int>> neighbours_;
    std::vector<Place> places_;
    std::vector<Grid<int>> grids_;
    Random& random_;
};

} // namespace

std::vector<Place> arrange(const Network& network, int first, Size cells, int floors, Random& random) {
    Arranger arranger(network, cells, floors, random);
    arranger.place_all(first);
    return std::move(arranger).anneal();
}

} // namespace lintel::generate

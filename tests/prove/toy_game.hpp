#pragma once

#include "prove/toy.hpp"

#include <cstdint>
#include <functional>

namespace lintel::toy {

/// The manual's account of the proof, square by square.
class Game {
public:
    struct State {
        Place at;
        std::uint64_t used = 0; ///< a bit for each thing that has been used and each door that has been unlocked
        bool is_dead = false;

        friend auto operator<=>(const State&, const State&) = default;
    };
    using Visit = std::function<void(const State& next, bool is_careful)>;

    /// The party crosses the smoke on each square for which it `holds_breath`.
    explicit Game(const Dungeon& dungeon, const std::function<bool(Place)>& holds_breath = nullptr);

    State first() const { return {dungeon_.start}; }
    bool is_won(const State& state) const;
    void each_move(const State& state, const Visit& visit) const;

    bool has(const State& state, const std::string& name) const;
    const std::vector<std::set<Place>>& rooms() const { return rooms_; }

    /// Each gives nothing if it cannot be done.
    std::optional<State> use(State state) const;
    /// With `cheats`, a timed door that might stand open does.
    std::optional<State> unlock(State state, Direction toward, bool cheats) const;
    std::optional<State> wedge(State state, Direction toward) const;
    std::optional<State> walk(State state, Direction toward, bool cheats) const;

private:
    /// All that bears on one square, looked up once.
    struct Spot {
        const Thing* thing = nullptr;
        const Thing* door = nullptr;
        std::array<const Thing*, 4> edge_doors{};
        std::array<bool, 4> adjoins{};
        std::string terrain;
        int height = 0;
        bool is_smoky = false;
        bool is_within_breath = false;
    };

    static std::uint64_t bit(const Thing& thing) { return std::uint64_t{1} << thing.number; }
    std::size_t index_of(Place place) const;
    const Spot& spot(Place place) const { return spots_[index_of(place)]; }
    void note_spot(Place place);
    const Thing* door_on(Place from, Direction toward) const;
    const Thing* door_at(Place place) const;
    bool adjoins(Place from, Direction toward) const;
    bool is_safe(const State& state, Place place, bool is_landing = false) const;
    int keys(const State& state, const std::string& kind) const;
    bool passes(const State& state, const Thing* door, Direction toward, bool cheats) const;
    void find_rooms();
    bool enters(const Thing& door, Place from, Direction toward) const;
    void find_near_side(const Thing& door);
    std::optional<State> race_step(State state, Direction toward, const Thing& door) const;
    void each_race(const State& state, const Thing& door, const Visit& visit) const;

    const Dungeon& dungeon_;
    std::vector<Spot> spots_;
    std::vector<const Thing*> key_things_; ///< those that give or take a small key
    std::map<std::string, std::uint64_t> givers_;
    std::map<const Thing*, Direction> near_sides_;
    std::vector<std::set<Place>> rooms_;
};

} // namespace lintel::toy

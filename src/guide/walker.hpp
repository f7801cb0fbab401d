#pragma once

#include "guide/guide.hpp"
#include "guide/route.hpp"

namespace lintel::guide {

/// Thrown when play has left the plan: the party has died or won, or a command has been rejected.
struct Interruption {
    std::string cause;
};

/// The bot's hands and feet: it gives commands, and gets the party along a path.
class Walker {
public:
    enum class Haste {
        none, ///< stops to fight, to rest and to trip bolt guns
        race  ///< stops only for what bars the way
    };

    Walker(run::Game& game, std::vector<std::string>& commands);

    /// These throw an `Interruption`.
    void give(std::string_view command_type, const Table& fields = {});
    void give(const Table& command);
    void wait(Milliseconds span);
    /// Does whatever the subsystems urge, until they are content.
    void heed_urges();
    /// Finds and opens the doors of a step, and clears its rubble.
    void prepare(Direction direction);

    /// From the path's first square. It stops early if the party is taken off the path, or a subsystem bars it.
    void follow(const Path& path, Haste haste);

private:
    void open(rules::GateId gate, Direction direction);
    void rest_if_hurt();
    /// The armed bolt gun on a square of the party's floor, if there is one.
    rules::TrapId gun_at(Square square) const;
    bool can_run_past(std::span<const Square> ahead) const;
    void trip_gun(rules::TrapId gun, Direction direction);
    void stride(Direction direction, Milliseconds span);

    run::Game& game_;
    const run::World& world_;
    std::vector<std::string>& commands_;
    std::string_view gait_;
    int speed_;
};

} // namespace lintel::guide

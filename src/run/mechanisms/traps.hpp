#pragma once

#include "run/world/world.hpp"

namespace lintel::run {

/// Every trap in play: it springs, does its harm for a time, and may arm itself again.
class Traps final : public Subsystem {
public:
    explicit Traps(World& host);

    bool is_armed(rules::TrapId trap) const { return !traps_[trap].sprung_at; }
    /// When a trap that has sprung stops doing harm.
    std::optional<Milliseconds> harmless_at(rules::TrapId id) const;

    void ring(Alarm alarm) override;
    bool expects(Alarm alarm) const override;
    void settle() override;
    bool watches_motion() const override;
    void on_enter(Place from) override;
    void archive(Archive& archive) override;
    void describe(Table& state, Scope scope) const override;

private:
    struct Status {
        std::optional<Milliseconds> sprung_at;
        Milliseconds breathed = 0; ///< toward the next harm, while the party is out of the room
    };

    void announce(std::string_view code, rules::TrapId id, std::string text);
    void spring(rules::TrapId id);
    void follow_breath(rules::TrapId id, bool is_breathing);
    bool is_in_line(const rules::Trap& trap) const;

    Pool<rules::Trap, Status> traps_;
    std::set<rules::TrapId> harmful_; ///< a bolt that has not yet hit, or gas that is thick enough
};

} // namespace lintel::run

#pragma once

#include "run/wire/vocabulary.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::run {

/// All of play that depends on a dungeon's format. This class plays a sheet. A plug-in whose dungeons have a
/// `Rules::script` derives its own.
class Scenario {
public:
    struct Level {
        std::string_view dungeon_id;
        int number = 1;
    };

    struct Area {
        std::string id;
        std::string name;
    };

    /// The party's next step in opening a shut door.
    struct Opening {
        std::string_view label; ///< "Open"
        Table command;
        bool is_free = false; ///< it will open in the end, and nothing is spent
    };

    explicit Scenario(World& host) : world(host) {}
    Scenario(const Scenario&) = delete;
    Scenario& operator=(const Scenario&) = delete;
    virtual ~Scenario() = default;

    // Places. Floor n of a sheet is level n of its one dungeon, and its areas are the rooms with an id or a name.

    /// For any floor but a town.
    virtual Level level_of(int floor) const;
    /// 0 if there is no such level.
    virtual int floor_of(Level level) const;
    /// A floor of one square.
    virtual std::optional<Place> town() const { return std::nullopt; }
    virtual std::optional<Area> area_entered(Place from, Place to) const;
    /// Whether the referee may put the party there.
    virtual bool can_hold_party(Place place) const;

    // Play.

    /// The outcome of a command that it has handled in place of the runtime.
    virtual std::optional<Outcome> intercept(const Command& /*command*/) { return std::nullopt; }
    virtual void on_door_change(rules::GateId /*gate*/) {}
    /// What setting a flag does to the variables.
    virtual rules::Changes setting(const std::string& key, const Value& value) const;
    /// The variable that counts the party's items of one kind, if there is one.
    virtual rules::VariableId counter_of(std::string_view /*item_id*/) const { return {}; }

    // The bot, and the offers of `get_state`.

    /// The commands that make true what the proof assumes.
    virtual std::vector<Table> preparations() const;
    /// The command that does an action on the party's square.
    virtual Table command_for(rules::ActionId action) const;
    virtual Opening opening(rules::GateId gate, Direction toward) const;
    /// If not, the game goes on after the goal that its proof assumes.
    virtual bool has_victory() const { return true; }

protected:
    World& world;
};

} // namespace lintel::run

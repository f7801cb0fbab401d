#pragma once

#include "run/wire/vocabulary.hpp"
#include "run/world/agenda.hpp"
#include "run/world/index.hpp"
#include "run/world/scenario.hpp"
#include "run/world/state.hpp"
#include "run/world/subsystem.hpp"

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace lintel::run {

class Doors;

/// A dungeon in play: its state, its clock and its subsystems. What can be done to it is in movement.hpp, party.hpp,
/// progress.hpp and doors.hpp.
class World {
public:
    /// Throws a `Refusal` for a progress that is at fault.
    World(rules::Rules rules, std::string seed, std::vector<Extension> extensions, Beginning beginning = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    const rules::Rules& rules() const { return rules_; }
    Scenario& scenario() const { return *scenario_; }
    /// For a plug-in's subsystem, as it is made.
    void set_scenario(std::unique_ptr<Scenario> scenario) { scenario_ = std::move(scenario); }
    const Index& index() const { return index_; }
    const Vocabulary& vocabulary() const { return vocabulary_; }
    const std::string& seed() const { return seed_; }

    const Beginning& beginning() const { return beginning_; }
    bool is_logic_only() const { return beginning_.logic_only; }
    State& state() { return state_; }
    const State& state() const { return state_; }
    bool is_in_town() const { return scenario_->town() == state_.at; }
    bool is_afoot() const { return afoot.contains(state_.mode); }

    /// Changes the map, as digging does. The change is saved, and hints allow for it. `place` must be on the map.
    void set_cell(Place place, rules::Cell cell);
    const std::set<Place>& changed_cells() const { return changed_cells_; }

    /// The game's stream of that name, which is saved.
    Random& random(std::string_view name);

    Doors& doors() const { return *doors_; }
    std::span<const std::unique_ptr<Subsystem>> subsystems() const { return subsystems_; }

    template <typename Kind>
    Kind& subsystem() const {
        for (const std::unique_ptr<Subsystem>& candidate : subsystems_) {
            if (auto* found = dynamic_cast<Kind*>(candidate.get())) {
                return *found;
            }
        }
        throw std::logic_error("The game has no such subsystem.");
    }

    // The clock.

    Milliseconds now() const { return now_; }
    /// The first moment whose alarms have not all been rung.
    Milliseconds first_open_moment() const { return is_settled_ ? now_ + 1 : now_; }
    /// Lets time go by with the party standing still.
    void pass_time(Milliseconds span);
    /// Fires what is waiting to fire, and rings the alarms that are due.
    void settle();
    /// The same without the alarms.
    void react();
    /// For movement: goes on to `time`, or to the next alarm if that is sooner, and rings nothing.
    void run_toward(Milliseconds time);

    // Commands and events.

    /// Checks the mode, runs the handler and settles.
    Outcome perform(const Command& command);
    /// The code must be one that an extension declares.
    void emit(std::string_view code, Table fields = {}, std::string text = {},
              std::optional<Visibility> visibility = std::nullopt);
    /// Adds a field to the result of the present command, as `get_state` does.
    void reply(std::string_view key, Value value) { replies_.set(key, std::move(value)); }
    std::vector<Event> take_events() { return std::exchange(events_, {}); }
    Table take_replies() { return std::exchange(replies_, {}); }

    void archive(Archive& archive);

private:
    friend class Subsystem;

    void resume(const Value& written);
    void archive_cells(Archive& archive);
    void archive_subsystem(Archive& archive, int number);

    rules::Rules rules_;
    Index index_;
    Vocabulary vocabulary_;
    std::string seed_;
    Beginning beginning_;
    std::unique_ptr<Scenario> scenario_;

    State state_;
    Milliseconds now_ = 0;
    bool is_settled_ = true;
    Agenda agenda_;
    std::map<std::string, Random, std::less<>> streams_;
    std::set<Place> changed_cells_;

    std::vector<std::unique_ptr<Subsystem>> subsystems_;
    std::vector<std::string_view> subsystem_names_;
    Doors* doors_ = nullptr;

    std::vector<Event> events_;
    Table replies_;
    std::int64_t happenings_ = 0; ///< counts events, so that `react` can tell when all is still
};

Rejection wrong_mode(std::string_view command, Mode mode);

} // namespace lintel::run

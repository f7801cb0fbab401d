#include "run/built_in.hpp"
#include "run/progress.hpp"

#include <algorithm>

namespace lintel::run {
namespace {

/// Fires `Rules::triggers`. An adventure's are only the proof's copy of its scripts, which story.cpp runs.
class Triggers final : public Subsystem {
public:
    explicit Triggers(World& host) : Subsystem(host) {
        for (const rules::TriggerId id : world.rules().triggers.ids()) {
            const rules::Trigger& trigger = world.rules().triggers[id];
            if (world.adventure() != nullptr) {
                break;
            }
            for (const Place place : trigger.on_entering) {
                by_place_.add(place, id);
            }
            by_variable_.add(trigger.on_setting, id);
        }
        if (!by_place_[world.state().at].empty()) {
            set_alarm({}, 0);
        }
    }

    /// The party comes to its start square from outside.
    void ring(Alarm /*alarm*/) override { wake(world.rules().start, {}); }
    bool expects(Alarm alarm) const override { return alarm == Alarm{}; }

    void on_enter(Place from) override { wake(world.state().at, by_place_[from]); }

    void on_change(rules::VariableId variable) override {
        if (world.state().values[variable] > 0) {
            fire(by_variable_[variable], depth_);
        }
    }

    void settle() override {
        while (!woken_.empty()) {
            for (const auto& [id, depth] : std::exchange(woken_, {})) {
                fire(std::span(&id, 1), depth);
            }
        }
        nested_firings_ = 0;
    }

private:
    /// Triggers that fire each other multiply at each of their five levels.
    static constexpr int most_nested_firings = 100'000;

    void wake(Place place, std::span<const rules::TriggerId> already_inside) {
        for (const rules::TriggerId id : by_place_[place]) {
            if (!std::ranges::binary_search(already_inside, id)) {
                woken_.emplace_back(id, depth_);
            }
        }
    }

    void fire(std::span<const rules::TriggerId> triggers, int depth) {
        const int outer_depth = std::exchange(depth_, depth + 1);
        for (const rules::TriggerId id : triggers) {
            if (depth >= rules::Trigger::deepest || (depth > 0 && ++nested_firings_ > most_nested_firings)) {
                break;
            }
            const rules::Trigger& trigger = world.rules().triggers[id];
            const rules::Values& values = world.state().values;
            if ((trigger.once && values[trigger.once] > 0) || !trigger.needs.holds(values)) {
                continue;
            }
            world.emit("exploration.trigger.sprung", {}, trigger.text.empty() ? "Something stirs." : trigger.text);
            change(world, rules::Change::set(trigger.once));
            change(world, trigger.changes);
            if (!trigger.leads_to.empty()) {
                carry_to(world, trigger.leads_to.front(), true);
            }
        }
        depth_ = outer_depth;
    }

    Lookup<Place, rules::TriggerId> by_place_;
    Lookup<rules::VariableId, rules::TriggerId> by_variable_;

    // Nothing here outlasts a command.
    std::vector<std::pair<rules::TriggerId, int>> woken_; ///< with the depth of what woke each
    int depth_ = 0;
    int nested_firings_ = 0;
};

} // namespace

Extension triggers_extension() {
    return {"triggers",
            {},
            {{"exploration.trigger.sprung", "One of a sheet's triggers has fired."}},
            make_subsystem<Triggers>};
}

} // namespace lintel::run

#include "run/mechanisms/ice.hpp"

#include "run/built_in.hpp"
#include "run/saves/archive.hpp"
#include "run/world/movement.hpp"

namespace lintel::run {
namespace {

class Ice final : public Subsystem {
public:
    using Subsystem::Subsystem;

    void carry(Direction toward) {
        if (!slides_on(toward)) {
            return;
        }
        if (!is_carrying_) {
            world.emit("exploration.party.slid", {{"direction", name_of(toward)}}, "You slide over the ice.");
        }
        world.state().sliding = toward;
        set_alarm({}, world.now() + step_time(world.rules().pace, Gait::run));
    }

    void finish() {
        while (const std::optional<Milliseconds> next = due({})) {
            world.pass_time(*next - world.now());
        }
    }

    void ring(Alarm /*alarm*/) override {
        const std::optional<Direction> toward = std::exchange(world.state().sliding, std::nullopt);
        if (toward && slides_on(*toward)) {
            const Square next = step(world.state().at.square, *toward);
            is_carrying_ = true;
            jump(world, next, centre_of(world.rules().pace, next));
            is_carrying_ = false;
        }
    }

    bool expects(Alarm alarm) const override { return alarm == Alarm{}; }

    Ruling rule_on_step(Place from, Direction /*direction*/) const override {
        return world.state().sliding && from == world.state().at ? Ruling::forbid : Ruling::none;
    }

    void on_enter(Place /*from*/) override {
        if (std::exchange(world.state().sliding, std::nullopt)) {
            cancel_alarm({});
        }
    }

    void archive(Archive& archive) override { archive.optional("sliding", world.state().sliding, &Archive::direction); }

    void describe(Table& state, Scope /*scope*/) const override {
        const std::optional<Direction> toward = world.state().sliding;
        state.append("sliding", toward ? Value(name_of(*toward)) : Value());
    }

private:
    bool slides_on(Direction toward) const {
        return world.is_afoot() && has_power(world, rules::slides_on(world.rules(), world.state().at, toward));
    }

    bool is_carrying_ = false; ///< only within `ring`
};

} // namespace

void slide(World& world, Direction toward) {
    world.subsystem<Ice>().carry(toward);
}

void finish_slide(World& world) {
    if (world.state().sliding) {
        world.subsystem<Ice>().finish();
    }
}

Extension ice_extension() {
    return {"ice", {}, {}, make_subsystem<Ice>};
}

} // namespace lintel::run

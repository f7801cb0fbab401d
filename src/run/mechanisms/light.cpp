#include "run/built_in.hpp"
#include "run/world/party.hpp"

namespace lintel::run {
namespace {

/// The light spell. Its one alarm is all the state that it needs.
class Light final : public Subsystem {
public:
    using Subsystem::Subsystem;

    static Outcome cast(World& host, const Table& /*command*/) {
        constexpr Milliseconds casting_time = 600;
        host.emit("exploration.light.lit", {{"character_id", leader(host).id}, {"source", "spell"}},
                  "A steady light springs up round the party.");
        host.subsystem<Light>().set_alarm({}, host.now() + lasts);
        host.pass_time(casting_time);
        return {};
    }

    void ring(Alarm /*alarm*/) override {
        world.emit("exploration.light.expired", {{"source", "spell"}}, "The light fades.");
    }

    bool expects(Alarm alarm) const override { return alarm == Alarm{}; }

    void describe(Table& state, Scope /*scope*/) const override {
        const rules::RoomId room = world.rules().cell(world.state().at).room;
        const bool is_dark = room && world.rules().rooms[room].light == 0;
        state.append("ambient_light", is_dark ? 0.025 : 0.3);
        const std::optional<Milliseconds> fades = due({});
        state.append("light", fades ? Table{{"radius_mm", radius_mm}, {"fades_at_ms", *fades}} : Value());
    }

private:
    static constexpr Milliseconds lasts = turn_time;
    static constexpr int radius_mm = 9000;
};

} // namespace

Extension light_extension() {
    const std::vector<Field> fields{Field::text("character_id").optional(), Field::text("source")};
    return {"light",
            {{"cast_light", "Lights the party's surroundings for ten minutes.", Light::cast}},
            {{"exploration.light.lit", "The light spell has been cast.", fields},
             {"exploration.light.expired", "The light spell has faded.", fields}},
            make_subsystem<Light>};
}

} // namespace lintel::run

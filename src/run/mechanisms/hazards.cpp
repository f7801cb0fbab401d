#include "run/mechanisms/hazards.hpp"

#include "run/built_in.hpp"
#include "run/saves/archive.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

/// Harms a party that stands on ground, or in air, that is not safe for it.
class Hazards final : public Subsystem {
public:
    using Subsystem::Subsystem;

    void settle() override {
        const std::span<const rules::Hazard> here = world.rules().hazards_at(world.state().at);
        if (here.empty() && next_harm_.empty()) {
            return;
        }
        std::erase_if(next_harm_, [&](const auto& exposure) { return harming(exposure.first) == nullptr; });
        for (const rules::Hazard& hazard : here) {
            if (harms(hazard) && next_harm_.try_emplace(hazard.name, world.now() + hazard.grace).second) {
                world.emit("exploration.hazard.entered", {{"hazard", hazard.name}},
                           fmt::format("You are in {}, with nothing to protect you.", hazard.name));
            }
        }
        if (next_harm_.empty() || world.is_logic_only()) {
            cancel_alarm({});
        } else {
            set_alarm({}, soonest()->second);
        }
    }

    void ring(Alarm /*alarm*/) override {
        const auto exposure = soonest();
        if (const rules::Hazard* hazard = exposure != next_harm_.end() ? harming(exposure->first) : nullptr) {
            exposure->second = world.now() + std::max<Milliseconds>(hazard->every, 1);
            const int amount = hazard->harm.amount * density_of(*hazard, world.state().at.square) / 100;
            harm_party(world, {std::max(amount, 1), hazard->harm.type});
        }
    }

    bool expects(Alarm alarm) const override { return alarm == Alarm{}; }

    void archive(Archive& archive) override {
        archive.map("exposures", next_harm_, [](Archive& one, std::string& hazard, Milliseconds& next_harm) {
            one.text("hazard", hazard);
            one.time("next_harm_ms", next_harm);
        });
    }

    void describe(Table& state, Scope /*scope*/) const override {
        List hazards;
        for (const rules::Hazard& hazard : world.rules().hazards_at(world.state().at)) {
            if (!hazard.is_present.holds(world.state().values)) {
                continue;
            }
            hazards.emplace_back(Table{{"name", hazard.name},
                                       {"percent", density_of(hazard, world.state().at.square)},
                                       {"blocks_sight", hazard.blocks_sight},
                                       {"safe", has_power(world, hazard.safe)}});
        }
        state.append("hazards", std::move(hazards));
    }

private:
    bool harms(const rules::Hazard& hazard) const {
        return hazard.harm.amount > 0 && world.is_afoot() && is_party_alive(world) && !has_power(world, hazard.safe);
    }

    /// The hazard of that name on the party's square, if it does harm.
    const rules::Hazard* harming(std::string_view name) const {
        const std::span<const rules::Hazard> here = world.rules().hazards_at(world.state().at);
        const auto found = std::ranges::find(here, name, &rules::Hazard::name);
        return found != here.end() && harms(*found) ? &*found : nullptr;
    }

    std::map<std::string, Milliseconds>::iterator soonest() {
        return std::ranges::min_element(next_harm_, {}, [](const auto& exposure) { return exposure.second; });
    }

    /// By the hazard's name, so that the count goes on from one square of it to the next.
    std::map<std::string, Milliseconds> next_harm_;
};

} // namespace

int density_of(const rules::Hazard& hazard, Square square) {
    constexpr int thinnest = 25;
    constexpr int loss_per_step = 10;
    int density = hazard.vents.empty() ? 100 : thinnest;
    for (const Square vent : hazard.vents) {
        density = std::max(density, 100 - loss_per_step * steps_between(vent, square));
    }
    return density;
}

Extension hazards_extension() {
    return {"hazards",
            {},
            {{"exploration.hazard.entered", "The party is now exposed to a hazard.", {Field::text("hazard")}}},
            make_subsystem<Hazards>};
}

} // namespace lintel::run

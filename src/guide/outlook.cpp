#include "guide/outlook.hpp"

#include "guide/chances.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <algorithm>
#include <set>

namespace lintel::guide {
namespace {

using Status = Outlook::Status;

/// The rules and the values as play has left them.
class Present {
public:
    Present(const run::World& world, bool holds_breath)
        : at_(world.state().at), rules_(world.rules()), values_(world.state().values) {
        for (const std::unique_ptr<run::Subsystem>& subsystem : world.subsystems()) {
            subsystem->amend(rules_, values_);
        }
        if (holds_breath) {
            values_[rules_.holds_breath] = 1;
        }
    }

    const rules::Values& values() const { return values_; }

    Outlook from(Place place) const {
        prove::Proof proof = prove_from(place, prove::Detail::paths, true);
        const Status status = proof.verdict == prove::Verdict::proven      ? Status::winnable
                              : proof.verdict == prove::Verdict::undecided ? Status::undecided
                                                                           : Status::lost;
        return {status, std::move(proof.walkthrough), tags_of(proof.assumes)};
    }

    /// 0 if the party can never be stranded from there, and more the worse its prospects are.
    std::ptrdiff_t risk_from(Place place) const {
        using enum prove::Verdict;
        constexpr std::array best_first{proven, softlock, undecided};
        return std::ranges::find(best_first, prove_from(place, prove::Detail::verdict, false).verdict) -
               best_first.begin();
    }

private:
    /// With the party put on that place, and so off any plate that it is on now.
    prove::Proof prove_from(Place place, prove::Detail detail, bool only_winning) const {
        prove::Situation there{place, values_};
        for (const rules::Change& change : rules_.crossing(at_, place)) {
            there.values[change.variable] = change.applied_to(there.values[change.variable]);
        }
        return prove::prove(
            rules_, {.detail = detail, .warnings = false, .only_winning = only_winning, .from = std::move(there)});
    }

    Place at_;
    rules::Rules rules_;
    rules::Values values_;
};

/// Adds the squares that are joined to one. The proof is the same from them all.
void add_region(const run::World& world, Place seed, std::set<Place>& squares) {
    std::vector<Place> stack{seed};
    squares.insert(seed);
    while (!stack.empty() && is_safe_for_good(world, seed)) {
        const Place from = stack.back();
        stack.pop_back();
        for (const Direction toward : all_directions) {
            if (rules::is_joined(world.index(), from, toward) && squares.insert(step(from, toward)).second) {
                stack.push_back(step(from, toward));
            }
        }
    }
}

/// For a game that the careful party cannot win from where it stands.
Outlook take_a_chance(const run::World& world, const Present& present) {
    int proofs_left = 64;
    Status status = Status::lost;
    std::set<Place> tried;
    add_region(world, world.state().at, tried);
    Chances chances(world, present.values());
    while (const std::optional<Chances::Chance> chance = chances.next()) {
        if (tried.contains(chance->at)) {
            continue;
        }
        if (proofs_left-- == 0) {
            return {Status::undecided};
        }
        Outlook outlook = present.from(chance->at);
        if (outlook.status == Status::winnable) {
            outlook.steps.insert(outlook.steps.begin(), chances.step_for(*chance));
            return outlook;
        }
        status = outlook.status == Status::undecided ? outlook.status : status;
        add_region(world, chance->at, tried);
    }
    return {status};
}

/// The proof would go back to the lever of a door that stands open and can still be made.
void use_open_timed_door(const run::World& world, std::vector<prove::Step>& steps) {
    const auto is_on_the_way = [&](const prove::Step& step) {
        return step.kind == prove::Step::Kind::open && opens_freely(world, step.gate, step.toward);
    };
    const auto pull = std::ranges::find_if_not(steps, is_on_the_way);
    if (steps.end() - pull < 2 || pull[1].kind != prove::Step::Kind::race || !world.doors().will_shut(pull[1].gate)) {
        return;
    }
    const prove::Step& race = pull[1];
    if (world.state().values[world.rules().gates[race.gate].countdown->pulled] == 0) {
        return; // something else may be waiting for the throw
    }
    Chances chances(world, world.state().values);
    while (const std::optional<Chances::Chance> chance = chances.next()) {
        if (chance->gate == race.gate && chance->at == race.at) {
            pull[1] = chances.step_for(*chance);
            steps.erase(steps.begin(), pull + 1);
            return;
        }
    }
}

/// Where it fell, the party may be on ground that it paid for, or that has changed under it.
bool can_revive_on(const run::World& world, Place place, const rules::Values& values) {
    const rules::Rules& rules = world.rules();
    const bool may_stay =
        place == world.state().at && !std::ranges::all_of(rules.hazards_at(place), &rules::Hazard::is_steady);
    return may_stay || rules::footing_on(rules, place).holds(values);
}

Outlook outlook_with(const run::World& world, const Present& present) {
    if (!run::is_party_alive(world)) {
        return present.from(revival_place(world));
    }
    Outlook outlook = present.from(world.state().at);
    if (outlook.status == Status::lost) {
        return take_a_chance(world, present);
    }
    use_open_timed_door(world, outlook.steps);
    return outlook;
}

} // namespace

Outlook outlook_of(const run::World& world) {
    if (world.state().mode == run::Mode::victory) {
        return {Status::won};
    }
    const Outlook careful = outlook_with(world, Present(world, false));
    return careful.status != Status::winnable && run::has_held_breath(world) ? outlook_with(world, Present(world, true))
                                                                             : careful;
}

Place revival_place(const run::World& world) {
    const run::State& state = world.state();
    const Present present(world, run::has_held_breath(world));
    Place best = state.last_safe;
    std::ptrdiff_t least_risk = 3;
    for (const Place place : {state.last_rest.value_or(world.rules().start), state.last_safe, state.at}) {
        if (least_risk > 0 && can_revive_on(world, place, present.values())) {
            if (const std::ptrdiff_t risk = present.risk_from(place); risk < least_risk) {
                best = place;
                least_risk = risk;
            }
        }
    }
    return best;
}

} // namespace lintel::guide

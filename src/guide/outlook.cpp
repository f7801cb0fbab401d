#include "guide/outlook.hpp"

#include "guide/route.hpp"
#include "run/doors.hpp"
#include "run/movement.hpp"
#include "run/party.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace lintel::guide {
namespace {

using Status = Outlook::Status;

/// Brings a gate in line with what the party and the referee have done to its door.
void amend_gate(const run::World& world, rules::GateId id, rules::Gate& gate) {
    const run::Doors& doors = world.doors();
    const run::Door& door = doors[id];
    const rules::Adventure::Door* fittings = doors.fittings(id);
    gate.secret = doors.is_hidden(id);
    if (fittings != nullptr && fittings->left_open && world.state().values[fittings->left_open] > 0) {
        return; // a script may yet shut it, and the rules say when
    }
    const bool obeys_mechanism = door.driven && !door.wedged;
    const bool stays_open = door.open && !doors.will_shut(id) && !obeys_mechanism;
    if (stays_open || (fittings == nullptr && doors.is_unlocked(id))) {
        gate.stands_open = {};
        gate.latches.clear();
        gate.countdown.reset();
    } else if (door.wedged && gate.countdown) {
        gate.countdown.reset(); // once open, it will stay so
    } else if (door.driven && !door.open) {
        gate.stands_open = rules::Condition::never();
    }
}

/// The rules and the values as play has left them.
class Present {
public:
    explicit Present(const run::World& world) : rules_(world.rules()), values_(world.state().values) {
        for (const rules::GateId gate : rules_.gates.ids()) {
            amend_gate(world, gate, rules_.gates[gate]);
        }
        for (const std::unique_ptr<run::Subsystem>& subsystem : world.subsystems()) {
            subsystem->amend(rules_, values_);
        }
    }

    Outlook from(Place place, prove::Detail detail = prove::Detail::paths) const {
        prove::Proof proof = prove::prove(
            rules_,
            {.detail = detail, .warnings = false, .only_winning = true, .from = prove::Situation{place, values_}});
        const Status status = proof.verdict == prove::Verdict::proven      ? Status::winnable
                              : proof.verdict == prove::Verdict::undecided ? Status::undecided
                                                                           : Status::lost;
        return {status, std::move(proof.walkthrough), std::move(proof.assumes)};
    }

private:
    rules::Rules rules_;
    rules::Values values_;
};

/// The chances that the party has only for now, and that the proof leaves out: a door that is about to shut, a power
/// that is lent, and a way off the unsafe ground on which it stands.
class Chances {
public:
    struct Chance {
        Place at;
        rules::GateId gate; ///< the door that it is about, if any
        Direction toward{};
    };

    explicit Chances(const run::World& world)
        : world_(world), step_time_(run::step_time(world.rules().pace, fastest_gait(world.rules().pace))),
          queue_{world.state().at}, reached_{{world.state().at, {world.now(), world.state().at}}} {}

    /// Nearest first: each square where the careful party's rules apply again.
    std::optional<Chance> next() {
        for (; found_.empty() && !queue_.empty(); queue_.pop_front()) {
            for (const Direction direction : all_directions) {
                explore(queue_.front(), direction);
            }
        }
        if (found_.empty()) {
            return std::nullopt;
        }
        const Chance chance = found_.front();
        found_.pop_front();
        return chance;
    }

    prove::Step step_for(const Chance& chance) const {
        Path path{chance.at.square};
        for (Place at = chance.at; at != world_.state().at; path.push_back(at.square)) {
            at = reached_.at(at).from;
        }
        std::ranges::reverse(path);
        return {.kind = prove::Step::Kind::race,
                .text = chance.gate ? "Get through the door before it shuts." : "Get to safe ground while you can.",
                .at = chance.at,
                .gate = chance.gate,
                .toward = chance.toward,
                .path = std::move(path)};
    }

private:
    struct Reached {
        Milliseconds time = 0;
        Place from;
        bool is_escaping = true; ///< it has not stood on safe ground since it set out
        bool is_late = false;    ///< a loan that the way needs has run out
    };

    /// Whether the loans that a step relies on last until its end. Harm does not stop a party that is escaping.
    bool loans_last(Place from, Direction direction, const Reached& end) const {
        const rules::Rules& rules = world_.rules();
        const auto lasts = [&](const rules::Condition& power) {
            return !run::has_power(world_, power) || run::keeps_power(world_, power, end.time);
        };
        const auto is_crossed = [&](const rules::Hazard& hazard) {
            return (end.is_escaping && !hazard.bars) || lasts(hazard.safe);
        };
        const auto phases = [&](const auto& subsystem) { return subsystem->phases_until() >= end.time; };
        return (rules.cell(from).open || std::ranges::any_of(world_.subsystems(), phases)) &&
               std::ranges::all_of(run::hazards_at(rules, from), is_crossed) &&
               (!rules.adjoins(from, direction) || !rules.is_cliff(from, direction) || lasts(rules.flies));
    }

    /// Empty if a loan would run out on the way, unless it leads where the party would then be flung back to anyway.
    std::optional<Reached> after_step(Place from, Direction direction) const {
        const Reached& before = reached_.at(from);
        const Place to = step(from, direction);
        // The party may be anywhere on its first square, so a whole step is allowed for reaching a door's edge.
        Reached after{before.time + time_to_prepare(world_, from, direction) + step_time_, from,
                      before.is_escaping && !is_safe_for_good(world_, from)};
        after.is_late = before.is_late || !loans_last(from, direction, after);
        const bool may_be_late = after.is_escaping && (!is_safe_for_good(world_, to) || to == world_.state().last_safe);
        return !after.is_late || may_be_late ? std::optional(after) : std::nullopt;
    }

    bool can_take(Place from, Direction direction) const {
        const Place to = step(from, direction);
        if (run::is_safe(world_, from) && !run::is_safe(world_, to)) {
            return false;
        }
        const auto opens = [&](rules::GateId gate) { return opens_freely(world_, gate, direction); };
        return run::can_step(world_, from, direction) ||
               (world_.rules().adjoins(from, direction) && !world_.rules().is_cliff(from, direction) &&
                (run::barrier_at(world_, to) == nullptr || run::is_safe(world_, to)) &&
                std::ranges::all_of(world_.doors().toward(from, direction), opens));
    }

    void explore(Place from, Direction direction) {
        const Place to = step(from, direction);
        if (reached_.contains(to) || !can_take(from, direction)) {
            return;
        }
        const std::optional<Reached> after = after_step(from, direction);
        if (!after) {
            return;
        }
        rules::GateId closing;
        for (const rules::GateId gate : world_.doors().toward(from, direction)) {
            if (gate && world_.doors().will_shut(gate)) {
                const run::Door& door = world_.doors()[gate];
                if (door.shuts_at
                        ? !world_.rules().gates[gate].countdown || (!door.held && after->time > *door.shuts_at)
                        : from != world_.state().at) {
                    return;
                }
                closing = gate;
            }
        }
        reached_[to] = *after;
        queue_.push_back(to);
        const bool was_careful =
            !closing && is_safe_for_good(world_, from) && world_.rules().adjoins(from, direction) &&
            (!world_.rules().is_cliff(from, direction) || world_.rules().flies.holds(world_.state().values));
        if (!was_careful && is_safe_for_good(world_, to)) {
            found_.push_back({to, closing, direction});
        }
    }

    const run::World& world_;
    Milliseconds step_time_;
    std::deque<Place> queue_;
    std::map<Place, Reached> reached_;
    std::deque<Chance> found_;
};

/// Adds the squares that a walk with no door, cliff or hazard joins to a square. The proof is the same from them all.
void add_stretch(const run::World& world, Place seed, std::set<Place>& squares) {
    const rules::Rules& rules = world.rules();
    std::vector<Place> stack{seed};
    squares.insert(seed);
    while (!stack.empty() && !rules.cell(seed).gate && is_safe_for_good(world, seed)) {
        const Place from = stack.back();
        stack.pop_back();
        for (const Direction direction : all_directions) {
            const Place to = step(from, direction);
            if (rules.adjoins(from, direction) &&
                world.doors().toward(from, direction) == std::array<rules::GateId, 2>{} &&
                !rules.is_cliff(from, direction) && is_safe_for_good(world, to) && squares.insert(to).second) {
                stack.push_back(to);
            }
        }
    }
}

/// For a game that the careful party cannot win from where it stands.
Outlook take_a_chance(const run::World& world, const Present& present) {
    int proofs_left = 64;
    Status status = Status::lost;
    std::set<Place> tried;
    add_stretch(world, world.state().at, tried);
    Chances chances(world);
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
        add_stretch(world, chance->at, tried);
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
    Chances chances(world);
    while (const std::optional<Chances::Chance> chance = chances.next()) {
        if (chance->gate == race.gate && chance->at == race.at) {
            pull[1] = chances.step_for(*chance);
            steps.erase(steps.begin(), pull + 1);
            return;
        }
    }
}

Place revival_place_in(const run::World& world, const Present& present) {
    const Place haven = world.state().last_rest.value_or(world.rules().start);
    const bool will_do =
        is_safe_for_good(world, haven) && present.from(haven, prove::Detail::verdict).status == Status::winnable;
    return will_do ? haven : world.state().last_safe;
}

} // namespace

Outlook outlook_of(const run::World& world) {
    if (world.state().mode == run::Mode::victory) {
        return {Status::won};
    }
    const Present present(world);
    if (!run::is_party_alive(world)) {
        return present.from(revival_place_in(world, present));
    }
    Outlook outlook = present.from(world.state().at);
    if (outlook.status == Status::lost) {
        return take_a_chance(world, present);
    }
    use_open_timed_door(world, outlook.steps);
    return outlook;
}

Place revival_place(const run::World& world) {
    return revival_place_in(world, Present(world));
}

} // namespace lintel::guide

#include "rules/lines.hpp"

#include "rules/barriers.hpp"

#include <algorithm>

namespace lintel::rules {
namespace {

/// When a line goes on from a square to the next.
Condition is_clear(const Rules& rules, Place from, Direction toward) {
    const Cell there = rules.cell(step(from, toward));
    if (!rules.adjoins(from, toward) || rules.gate_on_edge(from, toward) || there.gate) {
        return Condition::never();
    }
    return there.crate ? Condition::is_unset(there.crate) : Condition{};
}

Condition lets_shots_by(const Rules& rules, Place place) {
    Condition all;
    for (const Hazard& hazard : rules.hazards_at(place)) {
        all &= hazard.stops_shots ? !hazard.is_present : Condition{};
    }
    return all;
}

/// The hazard of a square that can be leapt, or null.
const Hazard* gap_at(const Rules& rules, Place place) {
    const std::span<const Hazard> hazards = rules.hazards_at(place);
    const auto found = std::ranges::find_if(hazards, [](const Hazard& hazard) { return !hazard.leaps.empty(); });
    return found != hazards.end() ? &*found : nullptr;
}

/// Keeps the powers that also cross one more square of a gap, each with the lesser of its widths.
void narrow(std::vector<Leap>& leaps, const Hazard& gap, int width) {
    for (Leap& leap : leaps) {
        const auto same = std::ranges::find(gap.leaps, leap.power, &Leap::power);
        leap.widest = same != gap.leaps.end() ? std::min(leap.widest, same->widest) : 0;
    }
    std::erase_if(leaps, [&](const Leap& leap) { return leap.widest < width; });
}

} // namespace

std::vector<Move> shots_at(const Rules& rules, ActionId id) {
    const Action& action = rules.actions[id];
    std::vector<Move> shots;
    if (!action.range) {
        return shots;
    }
    for (const Direction toward : all_directions) {
        Move shot = move_for(rules, id);
        shot.toward = toward;
        shot.needs &= action.range->needs;
        // From the target outward, so that each square adds to what the nearer ones need.
        for (int distance = 1; distance <= action.range->squares; ++distance) {
            shot.needs &= lets_shots_by(rules, shot.from);
            shot.from = shot.to = step(shot.from, opposite(toward));
            shot.needs &= is_clear(rules, shot.from, toward);
            if (shot.needs.is_never()) {
                break;
            }
            shots.push_back(shot);
        }
    }
    return shots;
}

std::vector<Move> leaps_from(const Rules& rules, Place from, Direction toward) {
    std::vector<Move> moves;
    Place at = step(from, toward);
    const Hazard* gap = gap_at(rules, at);
    if (gap == nullptr) {
        return moves;
    }
    const Cell start = rules.cell(from);
    const auto stays_unsealed = [&](Place place) {
        return start.room && rules.cell(place).room != start.room ? rules.rooms[start.room].lets_out : Condition{};
    };
    std::vector<Leap> leaps = gap->leaps;
    Condition over = is_clear(rules, from, toward) & stays_unsealed(at);
    for (int width = 1; gap != nullptr && !over.is_never(); ++width) {
        narrow(leaps, *gap, width);
        Condition has_power = Condition::never();
        for (const Leap& leap : leaps) {
            has_power |= leap.power;
        }
        over &= gap->is_present & is_clear(rules, at, toward);
        at = step(at, toward);
        over &= leaps.empty() ? Condition::never() : stays_unsealed(at);
        gap = gap_at(rules, at);
        const Cell end = rules.cell(at);
        const bool can_land = runs_with(start, end, toward) && !lintel::is_cliff(end.height - start.height);
        Condition needs = over & has_power & safety_of(rules, at) & (gap != nullptr ? !gap->is_present : Condition{});
        if (can_land && !needs.is_never()) {
            moves.push_back({.kind = Move::Kind::leap,
                             .arrival = Move::Arrival::walked,
                             .toward = toward,
                             .from = from,
                             .to = at,
                             .needs = std::move(needs)});
        }
    }
    return moves;
}

} // namespace lintel::rules

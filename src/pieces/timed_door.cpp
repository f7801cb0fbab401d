#include "pieces/timed_door.hpp"

#include "rules/timed_walk.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

constexpr Milliseconds turn_and_opening = rules::turning_time + rules::door_time;
constexpr int longest_timer = 600;

/// The longest walk that is made in time.
int most_steps_in(std::int64_t seconds, const model::Settings& settings) {
    return rules::most_steps_within(1000 * seconds, {settings.square_mm, settings.walk_mm_per_s});
}

std::int64_t least_timer_for(int steps, const model::Settings& settings) {
    const std::int64_t speed = std::max(settings.walk_mm_per_s, 1);
    const std::int64_t scaled = std::int64_t{1000} * steps * settings.square_mm + turn_and_opening * speed;
    return (scaled + 1000 * speed - 1) / (1000 * speed);
}

struct TimedWalk {
    enum class Outcome { found, no_way, too_much_work };

    Outcome outcome = Outcome::no_way;
    int steps = 0;
    Direction near{};
};

/// Finds each timed door's walk once, for the check and the lowering both.
class TimedWalks {
public:
    explicit TimedWalks(const Overview& overview) : overview_(&overview) {}

    const TimedWalk& walk(const Placed& door, Square lever) {
        const auto [known, is_new] = walks_.try_emplace(door.origin);
        if (is_new) {
            known->second = search(door, lever);
        }
        return known->second;
    }

private:
    /// The side from which this step enters the doorway or crosses the door's edge, if it does.
    static std::optional<Direction> arrival(const Placed& door, Square from, Direction way) {
        const Square to = step(from, way);
        const bool arrives = door.side ? (from == door.at.square && way == *door.side) ||
                                             (to == door.at.square && way == opposite(*door.side))
                                       : to == door.at.square;
        return arrives ? std::optional(opposite(way)) : std::nullopt;
    }

    /// A*, where a step either keeps the estimate of the whole walk or adds 2 to it, so two stacks are the queue.
    TimedWalk search(const Placed& door, Square lever) {
        const compile::FloorPlan& plan = overview_->plan(door.at.floor);
        if (seen_.bounds() != plan.spots().bounds()) {
            seen_ = {plan.spots().width(), plan.spots().height()};
        }
        ++search_number_;
        const Square target = door.at.square;
        TimedWalk best;
        std::vector<Square> layer{lever};
        std::vector<Square> next_layer;
        for (int estimate = steps_between(lever, target); !layer.empty(); estimate += 2) {
            while (!layer.empty()) {
                const Square at = layer.back();
                layer.pop_back();
                if (std::exchange(seen_[at], search_number_) == search_number_) {
                    continue;
                }
                if (--work_left_ < 0) {
                    return {TimedWalk::Outcome::too_much_work};
                }
                const int left = steps_between(at, target);
                for (const Direction way : all_directions) {
                    if (!plan.adjoins(at, way)) {
                        continue;
                    }
                    if (const std::optional<Direction> side = arrival(door, at, way)) {
                        keep_better(best, {TimedWalk::Outcome::found, estimate - left + 1, *side});
                    } else if (const Square to = step(at, way); seen_[to] != search_number_) {
                        (steps_between(to, target) < left ? layer : next_layer).push_back(to);
                    }
                }
            }
            // Any walk that a later layer finds has at least `estimate + 2` steps, so it is no shorter.
            if (best.outcome == TimedWalk::Outcome::found && best.steps < estimate + 2) {
                break;
            }
            layer.swap(next_layer);
        }
        return best;
    }

    static void keep_better(TimedWalk& best, const TimedWalk& found) {
        const bool wins_ties = found.near == Direction::north || found.near == Direction::west;
        if (best.outcome != TimedWalk::Outcome::found || found.steps < best.steps ||
            (found.steps == best.steps && wins_ties)) {
            best = found;
        }
    }

    const Overview* overview_;
    std::map<rules::Origin, TimedWalk> walks_;
    Grid<int> seen_; ///< the number of the last search that came to each square
    int search_number_ = 0;
    /// Squares that may still be searched. Without a limit, each of many doors could search a whole floor.
    std::int64_t work_left_ = std::int64_t{8} * limits::squares;
};

void check_walk(const Thing& door, Inspection& inspection, Square lever) {
    const model::Settings& settings = inspection.overview().settings();
    const TimedWalk& walk = inspection.overview().memo<TimedWalks>().walk(inspection.placed(), lever);
    const std::int64_t seconds = door.fields["closes_after"].integer();
    if (walk.outcome == TimedWalk::Outcome::too_much_work) {
        inspection.error("limit.timed_walks",
                         fmt::format("Finding the walks of the timed doors is over the limit of {} squares searched.",
                                     std::int64_t{8} * limits::squares),
                         "Put the levers nearer to their doors, or use fewer timed doors.");
    } else if (walk.outcome == TimedWalk::Outcome::no_way) {
        inspection.error(
            "door.timer_lever",
            fmt::format("There is no walk to this timed door from its lever at ({}, {}).", lever.x, lever.y),
            "Join the two without stairs, chutes or lifts.");
    } else if (inspection.is_sound(door, "closes_after") && walk.steps > most_steps_in(seconds, settings)) {
        const std::int64_t least = least_timer_for(walk.steps, settings);
        inspection.error("door.timer_too_short",
                         fmt::format("This door shuts after {} s, but the walk from its lever is {} and needs a timer "
                                     "of at least {} s.",
                                     seconds, counted(walk.steps, "step"), least),
                         least <= longest_timer ? fmt::format("Set closes_after = {}, or move the lever nearer.", least)
                                                : "No timer is that long: move the lever nearer.");
    }
}

} // namespace

void check_timer(const Thing& door, Inspection& inspection) {
    constexpr std::array<std::string_view, 5> forbidden{"needs", "when", "costs", "does", "ranged"};
    if (!door.fields.contains("opened_by")) {
        inspection.error("door.timer_lever", "This door has \"closes_after\", but no lever opens it.",
                         "Add \"opened_by\" with the id of a lever, or remove \"closes_after\".");
        return;
    }
    const std::string& id = door.fields["opened_by"].text();
    const compile::Part* lever = inspection.overview().part(id);
    if (lever == nullptr || (lever->thing != nullptr && !lever->is(Trait::lever))) {
        return;
    }
    if (lever->doors.size() > 1) {
        const Placed* other = lever->doors[lever->doors.front() == &inspection.placed() ? 1 : 0];
        inspection.error("door.timer_lever",
                         fmt::format("The lever \"{}\" works this timed door, but also serves the door at {}.", id,
                                     describe(other->at)),
                         "Give the timed door a lever of its own: it springs back when the door shuts.");
    }
    if (lever->thing == nullptr || lever->holder->at.floor != inspection.at().floor) {
        inspection.error("door.timer_lever", fmt::format("The lever \"{}\" is not on the floor of its timed door.", id),
                         "Move the lever to this floor, within a walk of the door.");
    } else if (const auto* const field = std::ranges::find_if(
                   forbidden, [&](std::string_view each) { return lever->thing->fields.contains(each); });
               field != forbidden.end()) {
        inspection.error("door.timer_lever", fmt::format("The lever \"{}\" of this timed door has \"{}\".", id, *field),
                         "Remove it. To guard the lever, put it behind a door.");
    } else if (inspection.plan().is_open(lever->holder->at.square)) {
        check_walk(door, inspection, lever->holder->at.square);
    }
}

void lower_timer(const Thing& door, Lowering& lowering, rules::Gate& gate) {
    const std::string& id = door.fields["opened_by"].text();
    const std::int64_t seconds = door.fields["closes_after"].integer();
    const Place lever = lowering.overview().part(id)->holder->at;
    const Direction near = lowering.overview().memo<TimedWalks>().walk(lowering.placed(), lever.square).near;
    const rules::VariableId thrown = thrown_variable(id, lowering);
    gate.label = "the timed door of " + lowering.overview().label_of(id);
    gate.stands_open = rules::Condition::is_set(thrown);
    gate.countdown = {.duration = 1000 * seconds,
                      .lever = lever,
                      .thrown = thrown,
                      .pulled = lowering.part(id),
                      .wedged = lowering.own_variable("wedged", ""),
                      .near = near};
    gate.latches.push_back({.from = opposite(near), .text = "Open the timed door from its far side."});
}

void describe_timer(const Thing& door, Staging& staging, scene::Look& look) {
    const std::string& id = door.fields["opened_by"].text();
    const compile::Part* lever = staging.overview().part(id);
    TimedWalk walk;
    if (lever != nullptr && lever->holder != nullptr && lever->holder->at.floor == staging.at().floor &&
        staging.plan().is_open(lever->holder->at.square) && staging.plan().is_open(staging.at().square)) {
        walk = staging.overview().memo<TimedWalks>().walk(staging.placed(), lever->holder->at.square);
    }
    const std::int64_t millimetres = std::int64_t{walk.steps} * staging.overview().settings().square_mm;
    look.note = fmt::format("{} opens it for {}.", capitalized(staging.label_of(id)),
                            staging.ruleset().time_to_walk(millimetres, door.fields["closes_after"].small_integer()));
    if (staging.ruleset().is_given()) { // a walkthrough counts in seconds
        staging.scene().captions.emplace(fmt::format("within {} seconds", door.fields["closes_after"].integer()),
                                         "before it shuts");
    }
    if (walk.outcome == TimedWalk::Outcome::found) {
        look.note += fmt::format(" The run is {}; a wedge holds it.", staging.scene().length(walk.steps));
        look.opens_from = opposite(walk.near);
    }
}

bool works_timed_door(const Thing& lever, const Overview& overview) {
    const compile::Part* part = overview.part(lever.fields["id"].text());
    return part != nullptr && part->doors.size() == 1 && part->doors.front()->thing->fields.contains("closes_after");
}

rules::VariableId thrown_variable(std::string_view lever_id, Lowering& lowering) {
    return lowering.variable(std::string("thrown:").append(lever_id), lowering.overview().label_of(lever_id));
}

} // namespace lintel::pieces

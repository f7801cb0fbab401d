#include "base/words.hpp"
#include "repair/edits/proposals.hpp"
#include "rules/timed_walk.hpp"
#include "rules/wording.hpp"

#include <algorithm>
#include <ranges>

namespace lintel::repair {
namespace {

using compile::Placed;

/// The fields of a thing that make the party wait or pay, each as null.
Table lock_fields_of(const Placed& placed) {
    using enum compile::Field::Type;
    Table fields;
    for (const Entry& entry : placed.thing->fields) {
        const compile::Field::Type type = placed.piece->field(entry.key)->type;
        if (type == part || type == parts || type == condition || type == compile::Field::Type::cost ||
            std::ranges::count(std::array{"spends", "opens_from", "closes_after", "door"}, entry.key) > 0) {
            fields.append(entry.key, {});
        }
    }
    return fields;
}

void propose_unlocking(Proposals& out, const Placed& placed) {
    const Table fields = lock_fields_of(placed);
    if (fields.empty()) {
        return;
    }
    const std::string subject = out.call(placed);
    const bool is_way = placed.is(Trait::lock) || placed.is(Trait::passage);
    out.add({"unlock " + subject,
             placed.is(Trait::goal) ? cost::easier_goal : cost::removed_lock,
             is_way ? fmt::format("Take the lock off {}.", subject) : fmt::format("Let {} need nothing.", subject),
             {altered(placed, fields)}});
}

/// Alters the lock of a door, or of a passage's door.
Swap with_lock(const Placed& placed, const Table& fields) {
    if (!placed.is(Trait::passage)) {
        return altered(placed, fields);
    }
    Value door = placed.thing->fields["door"];
    for (const Entry& entry : fields) {
        door.edit_table().set(entry.key, entry.value);
    }
    return altered(placed, {{"door", std::move(door)}});
}

void propose_turning(Proposals& out, const Placed& placed, const std::string& side) {
    const std::string subject = out.call(placed);
    if (const std::optional<Direction> from = direction_named(side)) {
        out.add({"turn " + subject,
                 cost::turned_door,
                 fmt::format("Let {} open from the {}, not the {}.", subject, name_of(opposite(*from)), side),
                 {with_lock(placed, {{"opens_from", name_of(opposite(*from))}})}});
        return;
    }
    const std::string_view other = side == "from" ? "to" : "from";
    out.add({"turn " + subject,
             cost::turned_door,
             fmt::format("Let the door of {} open from {}.", subject, placed.thing->fields[other].text()),
             {with_lock(placed, {{"opens_from", other}})}});
}

void propose_lower_prices(Proposals& out, const Placed& placed, const Value& costs, bool is_lock) {
    const std::string subject = out.call(placed);
    for (const Want& want : out.impasse.wants) {
        const rules::Variable& variable = out.rules.variables[want.test.variable];
        const int price = variable.kind == rules::Variable::Kind::state ? costs[variable.id].small_integer() : 0;
        const int held = out.impasse.values[want.test.variable];
        for (const int lower : {std::max(price * 3 / 4, held), std::max(price / 2, held), held}) {
            if (lower < 1 || lower >= price) {
                continue;
            }
            Value cheaper = costs;
            cheaper.edit_table().set(variable.id, lower);
            const Table fields{{"costs", std::move(cheaper)}};
            out.add({"cheapen " + subject,
                     cost::lower_price,
                     fmt::format("Let {} cost {}, not {}.", subject, rules::words_for_amount(variable, lower), price),
                     {is_lock ? with_lock(placed, fields) : altered(placed, fields)}});
        }
    }
}

void propose_more_time(Proposals& out, const Placed& door, rules::GateId id) {
    const rules::Countdown& countdown = *out.rules.gates[id].countdown;
    rules::Rules rules = out.rules;
    const rules::Index index(rules);
    const auto is_too_short = [&](int seconds) {
        rules.gates[id].countdown->duration = Milliseconds{1000} * seconds;
        return rules::timed_walk(index, id, rules::WalkEnd::through, out.impasse.values).empty();
    };
    const int old = door.thing->fields["closes_after"].small_integer();
    const int longest = static_cast<int>(door.piece->field("closes_after")->most);
    if (!is_too_short(old)) {
        return;
    }
    const std::string subject = out.call(door);
    if (!is_too_short(longest)) {
        const auto timers = std::views::iota(old, longest + 1);
        const int least = *std::ranges::partition_point(timers, is_too_short);
        out.add({"time " + subject,
                 cost::longer_timer,
                 fmt::format("Lengthen the timer of {} from {} to {} seconds.", subject, old, least),
                 {altered(door, {{"closes_after", least}})}});
    }
    const Placed& lever = *out.overview.thing_at(countdown.lever);
    out.add_each(out.sites.near(rules::near_side_of(out.rules.gates[id]).at, out.impasse.in_reach, 2), [&](Place to) {
        return Edit{"move " + out.call(lever),
                    cost::moved_thing + cost::oddity,
                    out.moving(lever, to) + ", nearer to its timed door.",
                    {moved(lever, to)}};
    });
}

/// A door has one lock, so the side on which the party is shut in gets something that this lock also accepts.
void propose_release(Proposals& out, const Placed& door, Place inside) {
    const Table& fields = door.thing->fields;
    const std::string id = out.new_name("release");
    model::Thing release = out.new_thing({Trait::lever}, {{"id", id}});
    Table lock;
    if (const Value* open = fields.find("open_while")) {
        release = out.new_thing({Trait::sensor}, {{"id", id}});
        lock.set("open_while", open->text() + " or " + id);
    } else if (const Value* shutter = fields.find("shut_by"); shutter != nullptr && out.has_conditions()) {
        lock = {{"shut_by", {}}, {"open_while", fmt::format("not {} or {}", shutter->text(), id)}};
    } else if (!fields.contains("closes_after")) {
        List parts;
        for (const char* field : {"needs", "needs_any", "opened_by"}) {
            std::ranges::copy(compile::as_list(fields[field]), std::back_inserter(parts));
            lock.append(field, {});
        }
        if (parts.empty()) {
            return;
        }
        parts.emplace_back(id);
        lock.set("needs_any", std::move(parts));
    }
    if (lock.empty()) {
        return;
    }
    // A plate holds the door only for the step off it.
    const bool is_plate = fields.contains("open_while");
    const std::vector<Place> places = is_plate ? std::vector<Place>(out.sites.is_bare(inside) ? 1 : 0, inside)
                                               : out.sites.near(inside, out.impasse.in_reach, 1);
    out.add_each(places, [&](Place at) {
        return Edit{"release " + out.call(door),
                    cost::release,
                    fmt::format("Let {} open from the far side too, by a new {} {}.", out.call(door),
                                is_plate ? "pressure plate" : "lever", out.at(at)),
                    {added(at, release), altered(door, lock)}};
    });
}

/// Whether the party came to where it stands from the other side of the door.
bool leads_back(const Proposals& out, const Obstacle& door) {
    const std::vector<Place>& route = out.diagnosis.route;
    const Nodes behind = out.left_behind();
    return std::ranges::any_of(out.rules.approaches(door.gate), [&](rules::Approach side) {
        return out.diagnosis.holds(behind, side.at) &&
               std::ranges::find(route, side.at) <= std::ranges::find(route, door.from);
    });
}

void propose_unsealing(Proposals& out) {
    for (const rules::Room& room : out.rules.rooms) {
        if (!room.lets_out.holds(out.impasse.values)) {
            const int index = out.overview.plan(room.floor).rooms()[room.number - 1].content;
            model::RoomContent content = out.overview.floor(room.floor).rooms[index];
            content.seals_until = {};
            const std::string text =
                fmt::format("Stop room {}, at {}, from sealing.", room.number, out.name({room.floor, room.first}));
            out.add({text, cost::removed_lock, text, {Redescribe{room.floor, index, std::move(content)}}});
        }
    }
}

} // namespace

void propose_locks(Proposals& out) {
    for (const Obstacle& obstacle : out.impasse.obstacles) {
        const Placed& placed = *obstacle.thing;
        const Table& fields = placed.thing->fields;
        const Table& lock = placed.is(Trait::passage) ? fields["door"].table() : fields;
        if (const Value* side = lock.find("opens_from")) {
            propose_turning(out, placed, side->text());
        }
        propose_lower_prices(out, placed, fields["costs"], false);
        propose_lower_prices(out, placed, lock["costs"], true);
        if (obstacle.gate && out.rules.gates[obstacle.gate].countdown) {
            propose_more_time(out, placed, obstacle.gate);
        } else if (obstacle.gate && leads_back(out, obstacle)) {
            propose_release(out, placed, obstacle.from);
        }
        propose_unlocking(out, placed);
    }
    if (out.diagnosis.is_softlock()) { // what the losing step was spent on
        if (const Placed* placed = out.diagnosis.thing_of(out.diagnosis.proof.counterexample.back())) {
            propose_lower_prices(out, *placed, placed->thing->fields["costs"], false);
            propose_unlocking(out, *placed);
        }
    }
    propose_unsealing(out);
}

} // namespace lintel::repair

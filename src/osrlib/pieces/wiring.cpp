#include "osrlib/pieces/wiring.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::osrlib {
namespace {

using rules::Change;
using rules::Changes;
using rules::Condition;

/// Listeners are copied for each kind of event that wakes them, so their product has a limit of its own.
constexpr std::size_t most_wiring = 4'000'000;
constexpr std::size_t trigger_size = 20;

std::string topic(Cue::Kind kind, std::string_view name = {}, int floor = 0) {
    return fmt::format("{} {} {}", static_cast<int>(kind), floor, name);
}

void extend(Changes& changes, const Changes& more) {
    changes.insert(changes.end(), more.begin(), more.end());
}

} // namespace

/// The triggers of one listener. A consequence that moves the party, or depends on a condition, needs a trigger to
/// itself, and a nested one would be a level too deep. So they are siblings: each leaves `carry_` set for the next.
class Wiring::Chain {
public:
    Chain(Wiring& wiring, const Listener& listener, const rules::Trigger& waking)
        : wiring_(wiring), waking_(waking), link_(waking), origin_(listener.origin) {
        link_.needs &= listener.needs & wiring.ledger_.holds(listener.cue->conditions);
        link_.once = listener.once;
        link_.text = listener.text;
        link_.origin = origin_;
    }

    void follow(const Consequence& consequence) {
        switch (consequence.kind) {
        case Consequence::Kind::set_flag:
            then(wiring_.adventure_.setting(consequence.name, consequence.value));
            then(wiring_.flag_set(consequence.name, consequence.value));
            break;
        case Consequence::Kind::grant_item:
            for (int member = 0; member < consequence.receivers; ++member) {
                then(wiring_.ledger_.gain(consequence.name, consequence.quantity));
                then(wiring_.acquired({consequence.name}));
            }
            break;
        case Consequence::Kind::place_party:
            aside({}, {}, {consequence.at});
            then(wiring_.pulse(wiring_.arrival_audience(consequence.at.floor, true)));
            break;
        case Consequence::Kind::set_door_state:
            work_door(consequence);
            break;
        case Consequence::Kind::spawn_monsters:
        case Consequence::Kind::other:
            break;
        }
    }

    bool does_nothing() const { return link_.changes.empty(); }
    void end() { wiring_.add(std::move(link_)); }

private:
    void then(const Changes& changes) {
        wiring_.spend(changes.size() + 1);
        extend(link_.changes, changes);
    }

    rules::Trigger sibling(const Condition& needs, Changes changes) const {
        return {.on_entering = waking_.on_entering,
                .on_setting = waking_.on_setting,
                .needs = Condition::is_set(wiring_.carry_) & needs,
                .changes = std::move(changes),
                .origin = origin_};
    }

    void aside(const Condition& needs, Changes changes, std::vector<Place> leads_to = {}) {
        link_.changes.push_back(Change::set(wiring_.carry_));
        end();
        link_ = sibling(needs, std::move(changes));
        link_.leads_to = std::move(leads_to);
        end();
        link_ = sibling({}, {Change::unset(wiring_.carry_)});
    }

    /// A door that the party has ever opened swings shut, whoever opened it last, unless it is wedged.
    void work_door(const Consequence& consequence) {
        const auto& door = wiring_.adventure_.doors.at(wiring_.rules_.gate_on_edge(consequence.at, consequence.side));
        if (!door.left_open) {
            return;
        }
        if (consequence.open == false) {
            then({Change::unset(door.left_open)});
        } else if (consequence.open == true && (!door.handled || consequence.wedged == true)) {
            then({Change::set(door.left_open)});
        } else if (consequence.open == true) {
            aside(Condition::is_unset(door.handled), {Change::set(door.left_open)});
        }
        if (consequence.wedged == false && door.handled) {
            aside(Condition::is_set(door.handled), {Change::unset(door.left_open)});
        }
    }

    Wiring& wiring_;
    const rules::Trigger& waking_;
    rules::Trigger link_;
    rules::Origin origin_;
};

Wiring::Wiring(rules::Rules& rules, const Adventure& adventure, Ledger& ledger)
    : rules_(rules), adventure_(adventure), ledger_(ledger), carry_(ledger.add("wiring:carry", "a trigger under way")) {
}

void Wiring::listen(Listener listener) {
    const Cue& cue = *listener.cue;
    spend(listener.needs.conjuncts().size());
    topics_[topic(cue.kind, cue.kind == Cue::Kind::dungeon ? cue.dungeon_id : cue.name, cue.floor)].push_back(
        static_cast<int>(listeners_.size()));
    listeners_.push_back(std::move(listener));
}

Changes Wiring::flag_set(const std::string& key, const Value& value) {
    Audience audience;
    gather(audience, topic(Cue::Kind::flag, key));
    spend(audience.size());
    std::erase_if(audience, [&](int listener) {
        const Value& wanted = listeners_[listener].cue->value;
        return !wanted.is_null() && wanted != value;
    });
    return pulse(audience);
}

Changes Wiring::acquired(const std::vector<std::string>& item_ids) {
    Audience audience;
    for (const std::string& id : std::set(item_ids.begin(), item_ids.end())) {
        gather(audience, topic(Cue::Kind::item, id));
    }
    return pulse(audience);
}

Changes Wiring::defeated(const std::string& template_id) {
    Audience audience;
    gather(audience, topic(Cue::Kind::monster, template_id));
    return pulse(audience);
}

Changes Wiring::crossing(Place from, Place to) {
    if (from.floor == to.floor) {
        return {};
    }
    const bool enters_dungeon =
        from == adventure_.town || to == adventure_.town ||
        adventure_.levels[from.floor - 1].dungeon_id != adventure_.levels[to.floor - 1].dungeon_id;
    const Audience audience = arrival_audience(to.floor, enters_dungeon);
    spend(audience.size());
    if (audience.empty()) {
        return {};
    }
    Arrival& arrival = arrivals_[audience];
    if (!arrival.pending) {
        arrival.pending = ledger_.add(fmt::format("wiring:arrival:{}", arrivals_.size()), "an arrival");
    }
    arrival.places.insert(to);
    return {Change::set(arrival.pending)};
}

void Wiring::finish() {
    // On arrival, osrlib tells of the level before the area.
    for (const auto& [audience, arrival] : arrivals_) {
        rules::Trigger waking{.on_entering = {arrival.places.begin(), arrival.places.end()},
                              .needs = Condition::is_set(arrival.pending)};
        for (const int listener : audience) {
            wire(listeners_[listener], waking);
        }
        waking.changes = {Change::unset(arrival.pending)};
        add(std::move(waking));
    }
    wire_areas();
    for (; !unwired_.empty(); unwired_.pop_front()) {
        const auto& [audience, variable] = unwired_.front();
        for (const int listener : audience) {
            wire(listeners_[listener], {.on_setting = variable});
        }
    }
}

void Wiring::gather(Audience& audience, const std::string& topic) const {
    if (const auto found = topics_.find(topic); found != topics_.end()) {
        const auto added = audience.insert(audience.end(), found->second.begin(), found->second.end());
        std::inplace_merge(audience.begin(), added, audience.end());
    }
}

Wiring::Audience Wiring::arrival_audience(int floor, bool enters_dungeon) const {
    Audience audience;
    if (floor == adventure_.town.floor) {
        gather(audience, topic(Cue::Kind::town));
        return audience;
    }
    gather(audience, topic(Cue::Kind::level, {}, floor));
    if (enters_dungeon) {
        gather(audience, topic(Cue::Kind::dungeon, adventure_.levels[floor - 1].dungeon_id));
    }
    return audience;
}

Changes Wiring::pulse(const Audience& audience) {
    spend(audience.size());
    if (audience.empty()) {
        return {};
    }
    rules::VariableId& variable = pulses_[audience];
    if (!variable) {
        variable = ledger_.add(fmt::format("wiring:event:{}", pulses_.size()), "an event");
        unwired_.emplace_back(audience, variable);
    }
    return {Change::set(variable), Change::unset(variable)};
}

void Wiring::wire_areas() {
    for (int floor = 1; floor < adventure_.town.floor; ++floor) {
        const Adventure::Level& level = adventure_.levels[floor - 1];
        std::vector<std::vector<Place>> places(level.area_ids.size());
        for (const Square square : level.areas.squares()) {
            if (level.areas[square] >= 0 && rules_.cell({floor, square}).open) {
                places[level.areas[square]].push_back({floor, square});
            }
        }
        for (std::size_t area = 0; area < places.size(); ++area) {
            Audience audience;
            gather(audience, topic(Cue::Kind::area, level.area_ids[area], floor));
            const rules::Trigger waking{.on_entering = std::move(places[area])};
            for (const int listener : audience) {
                wire(listeners_[listener], waking);
            }
        }
    }
}

void Wiring::wire(const Listener& listener, const rules::Trigger& waking) {
    spend(waking.on_entering.size() + listener.consequences.size());
    Chain chain(*this, listener, waking);
    for (const Consequence& consequence : listener.consequences) {
        chain.follow(consequence);
    }
    if (listener.once_matters || !chain.does_nothing()) {
        chain.end();
    }
}

void Wiring::add(rules::Trigger trigger) {
    spend(trigger_size + trigger.on_entering.size() + trigger.needs.conjuncts().size());
    rules_.triggers.add(std::move(trigger));
}

void Wiring::spend(std::size_t size) {
    size_ += size;
    if (size_ > most_wiring) {
        throw Refusal("limit.wiring", fmt::format("This adventure's triggers and quests make more than {} connections, "
                                                  "which is the limit.",
                                                  most_wiring));
    }
}

} // namespace lintel::osrlib

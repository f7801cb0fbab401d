#include "formats/dot/abstraction.hpp"

#include "formats/areas.hpp"
#include "formats/exchange.hpp"
#include "formats/mechanisms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::formats::dot {
namespace {

using rules::Condition;

/// The tags that one edge needs.
using Way = std::vector<std::string>;

class Abstractor {
public:
    Abstractor(const rules::Rules& rules, Diagnostics& losses)
        : rules_(rules), areas_(rules, Areas::Grain::zones), losses_(losses), tags_(rules.variables.size()) {}

    Abstraction run() {
        for (const Mechanism& mechanism : mechanisms_of(rules_)) {
            lose(mechanism.what, mechanism.at);
        }
        add_areas();
        find_small_keys();
        for (const Areas::Contact& contact : areas_.contacts()) {
            add_contact(contact);
        }
        for (auto& [gate, sides] : gate_sides_) {
            add_gate(rules_.gates[gate], sides);
        }
        for (const rules::Lift& lift : rules_.lifts) {
            add_lift(lift);
        }
        for (const rules::Action& action : rules_.actions) {
            add_action(action);
        }
        for (const rules::Trigger& trigger : rules_.triggers) {
            add_trigger(trigger);
        }
        for (const rules::Goal& goal : rules_.goals) {
            if (room_at(goal.at) < 0 || !mission().rooms[room_at(goal.at)].goal) {
                mission().rooms[add_nook(goal.at, goal.needs, "goal")].goal = true;
            }
        }
        if (!rules_.wins_when.is_never()) {
            mission().rooms[add_nook(rules_.start, rules_.wins_when, "victory")].goal = true;
        }
        mission().start = std::max(room_at(rules_.start), 0);
        give_gains();
        drop_solid_ground();
        return std::move(result_);
    }

private:
    /// Where a gate leads on one of its sides.
    struct Side {
        int room = 0;
        Direction from_gate{};
        Condition crossing; ///< either way
        Condition safe;
        int distance = 0;
    };

    Mission& mission() { return result_.mission; }

    void lose(std::string_view what, Place place) {
        if (lost_.emplace(what).second) {
            warn_lost(losses_, fmt::format("A mission graph cannot hold {}, so its verdict may differ.", what),
                      place.floor > 0 ? std::optional(place) : std::nullopt);
        }
    }

    int add_room(std::string_view kind, Place place) {
        std::string name = rules_.is_graph()
                               ? fmt::format("{}_{}", kind, rules_.areas[rules::area_at(place)].name)
                               : fmt::format("{} {}:{},{}", kind, place.floor, place.square.x, place.square.y);
        if (const int uses = ++name_uses_[name]; uses > 1) {
            name += fmt::format(" ({})", uses);
        }
        mission().rooms.push_back({.name = std::move(name)});
        return static_cast<int>(mission().rooms.size()) - 1;
    }

    /// A doorway gets no room: most become a pair of edges.
    void add_areas() {
        if (rules_.is_graph()) {
            for (const rules::AreaId area : rules_.areas.ids()) {
                rooms_.push_back(add_room("area", rules::place_of(area)));
            }
            for (const rules::Goal& goal : rules_.goals) {
                mission().rooms[room_at(goal.at)].goal |= goal.needs.is_always();
            }
        }
        for (const auto& [first, cell] : areas_.areas()) {
            const bool ends_play = areas_.ends_play(first);
            std::string kind = "corridor";
            if (ends_play) {
                kind = "goal";
            } else if (cell.ground && !rules_.grounds[cell.ground].hazards.empty()) {
                kind = rules_.grounds[cell.ground].hazards.front().name;
            } else if (cell.room) {
                kind = rules_.rooms[cell.room].name.empty() ? "room" : rules_.rooms[cell.room].name;
            }
            rooms_.push_back(cell.gate ? -1 : add_room(kind, first));
            if (!cell.gate && safe_at(first).is_never()) {
                solid_.insert(rooms_.back());
            }
            if (ends_play && !cell.gate) {
                mission().rooms.back().goal = true;
            }
        }
    }

    /// For each area, how many lie between it and the start for a party that has every key but cannot fly.
    std::vector<int> distances() const {
        if (rules_.is_graph()) {
            return {};
        }
        std::multimap<int, int> ways;
        for (const Areas::Contact& contact : areas_.contacts()) {
            if (!contact.is_cliff) {
                ways.insert({{contact.from, contact.to}, {contact.to, contact.from}});
            }
        }
        for (const rules::Action& action : rules_.actions) {
            if (action.leads_to && areas_.at(*action.leads_to) >= 0) {
                ways.emplace(areas_.at(action.at), areas_.at(*action.leads_to));
            }
        }
        const int unreached = static_cast<int>(areas_.areas().size());
        std::vector<int> distance(areas_.areas().size(), unreached);
        std::vector<int> queue{areas_.at(rules_.start)};
        distance.at(queue.front()) = 0;
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (auto [way, end] = ways.equal_range(queue[next]); way != end; ++way) {
                if (distance[way->second] == unreached) {
                    distance[way->second] = distance[way->first] + 1;
                    queue.push_back(way->second);
                }
            }
        }
        return distance;
    }

    /// -1 for rock and for a doorway.
    int room_at(Place place) const {
        const int area = rules_.is_graph() ? rules::area_at(place).index : areas_.at(place);
        return area >= 0 ? rooms_[area] : -1;
    }

    /// The kind of small key that some changes take one of, if any.
    rules::VariableId spent_by(const rules::Changes& changes) const {
        const auto found = std::ranges::find_if(changes, [&](const rules::Change& change) {
            return change.kind == rules::Change::Kind::add && change.amount < 0 &&
                   !is_state(rules_.variables[change.variable]);
        });
        return found != changes.end() ? found->variable : rules::VariableId{};
    }

    void find_small_keys() {
        const auto note = [&](rules::VariableId keys, Place place) {
            if (keys && small_keys_.insert(keys).second && small_keys_.size() > 1) {
                lose("more than one kind of small key", place);
            }
        };
        for (const rules::Gate& gate : rules_.gates) {
            for (const rules::Latch& latch : gate.latches) {
                note(spent_by(latch.changes), gate.at);
            }
        }
        for (const rules::Action& action : rules_.actions) {
            if (rules_.is_graph() && spent_by(action.changes)) {
                note(spent_by(action.changes), action.at);
                unlocked_by_key_.insert(action.once);
            }
        }
    }

    const std::string& tag_of(rules::VariableId variable) {
        if (tags_[variable].empty()) {
            result_.switches.push_back(rules_.variables[variable].label);
            tags_[variable] = fmt::format("S{}", result_.switches.size());
        }
        return tags_[variable];
    }

    /// Edges side by side say "or", and the tags of one edge say "and".
    std::vector<Way> ways_for(const Condition& condition, Place place) {
        constexpr std::size_t most_ways = 64;
        const auto holds_at_start = [&](const rules::Test& test) {
            const rules::Variable& variable = rules_.variables[test.variable];
            return test.holds(variable.story ? 1 : variable.initial);
        };
        std::vector<Way> ways(1);
        for (const Condition& conjunct : condition.conjuncts()) {
            if (!conjunct.is_monotone()) {
                lose("a way that shuts when something is done", place);
                continue;
            }
            if (conjunct.holds_if(holds_at_start)) {
                continue;
            }
            std::vector<Way> clause;
            for (const Condition& alternative : conjunct.alternatives()) {
                if (alternative.kind() == Condition::Kind::test) {
                    clause.push_back({tag_of(alternative.test().variable)});
                } else {
                    std::ranges::move(ways_for(alternative, place), std::back_inserter(clause));
                }
            }
            std::size_t options = clause.size();
            if (ways.size() > 1 && ways.size() * options > most_ways) {
                lose("so many alternatives on one way", place);
                options = 1;
            }
            const std::size_t before = ways.size();
            ways.resize(before * options);
            for (std::size_t index = ways.size(); index-- > 0;) {
                if (index >= before) {
                    ways[index] = ways[index % before];
                }
                std::ranges::copy(clause[index / before], std::back_inserter(ways[index]));
            }
        }
        return ways;
    }

    Condition safe_at(Place place) const {
        const rules::GroundId ground = rules_.cell(place).ground;
        return ground ? rules_.grounds[ground].safe() : Condition{};
    }

    void join(int from, int to, const Condition& needs, Place place, bool spends_key = false) {
        if (from < 0 || to < 0) {
            lose("a thing in a doorway", place);
            return;
        }
        if (mission().rooms[from].goal) {
            return;
        }
        for (Way& way : ways_for(needs, place)) {
            mission().passages.push_back({.from = from, .to = to, .needs = std::move(way), .spends_key = spends_key});
        }
    }

    void add_contact(const Areas::Contact& contact) {
        const Place beyond = step(contact.at, contact.toward);
        const Condition crossing = contact.is_cliff ? rules_.flies : Condition{};
        // The gates that a step passes, in order, with a room between any two.
        std::vector<rules::GateId> gates{rules_.cell(contact.at).gate, contact.gate, rules_.cell(beyond).gate};
        std::erase(gates, rules::GateId{});
        if (gates.empty()) {
            join(rooms_[contact.from], rooms_[contact.to], crossing & safe_at(beyond), beyond);
            join(rooms_[contact.to], rooms_[contact.from], crossing & safe_at(contact.at), contact.at);
            return;
        }
        int behind = rooms_[contact.from];
        for (const rules::GateId gate : gates) {
            if (behind >= 0) {
                gate_sides_[gate].push_back(
                    {behind, opposite(contact.toward), crossing, safe_at(contact.at), distances_[contact.from]});
            }
            behind = gate == gates.back() ? rooms_[contact.to] : add_room("threshold", contact.at);
            if (behind >= 0) {
                gate_sides_[gate].push_back(
                    {behind, contact.toward, crossing, safe_at(beyond), distances_[contact.to]});
            }
        }
    }

    /// An edge for each way to open the gate from one side.
    void pass(const rules::Gate& gate, const Side& from, int to, const Condition& more) {
        join(from.room, to, gate.stands_open & from.crossing & more, gate.at);
        for (const rules::Latch& latch : gate.latches) {
            const bool spends = static_cast<bool>(spent_by(latch.changes));
            if (latch.from.value_or(from.from_gate) == from.from_gate) {
                join(from.room, to, (spends ? Condition{} : latch.needs) & from.crossing & more, gate.at, spends);
            } else if (gate.unlocked) {
                join(from.room, to, Condition::is_set(gate.unlocked) & from.crossing & more, gate.at);
            }
        }
    }

    void add_gate(const rules::Gate& gate, std::vector<Side> sides) {
        if (gate.countdown) {
            lose("a door's timer", gate.at);
        }
        const bool spends = std::ranges::any_of(
            gate.latches, [&](const rules::Latch& latch) { return spent_by(latch.changes).index >= 0; });
        // The party can waste a key on a door that it cannot pass. So the side that it comes to first pays to enter
        // a room of its own, and the cliff or the hazard lies beyond that.
        if (spends && sides.size() == 1) {
            sides[0].crossing = {};
        }
        if (sides.size() == 2 && (spends || !gate.unlocked)) {
            if (spends && sides[1].distance < sides[0].distance) {
                std::swap(sides[0], sides[1]);
            }
            // All the k edges between two rooms are one lock, so a second lock there needs a room of its own too.
            const Condition crossing = sides[0].crossing & sides[1].crossing;
            const bool is_plain = sides[0].room != sides[1].room && (crossing & sides[1].safe).is_always();
            if (spends && (!is_plain || !locked_pairs_.insert(std::minmax(sides[0].room, sides[1].room)).second)) {
                const int threshold = add_room("threshold", gate.at);
                join(threshold, sides[1].room, crossing & sides[1].safe, gate.at);
                join(sides[1].room, threshold, crossing, gate.at);
                sides[0].crossing = {};
                sides[1] = {threshold, sides[1].from_gate};
            }
            pass(gate, sides[0], sides[1].room, sides[1].crossing & sides[1].safe);
            pass(gate, sides[1], sides[0].room, sides[0].crossing & sides[0].safe);
            return;
        }
        if (spends && sides.size() > 2) {
            lose("a small-key door with more than two sides", gate.at);
        }
        const int doorway = add_room("doorway", gate.at);
        for (const Side& side : sides) {
            pass(gate, side, doorway, {});
            join(doorway, side.room, side.crossing & side.safe, gate.at);
        }
        if (gate.unlocked) {
            gains_.emplace_back(doorway, rules::Change::set(gate.unlocked));
        }
    }

    void add_lift(const rules::Lift& lift) {
        const int car = lift.stops.empty() ? 0 : add_room("lift", lift.stops.front().at);
        for (const rules::Lift::Stop& stop : lift.stops) {
            join(room_at(stop.at), car, Condition::is_set(stop.awake), stop.at);
            join(car, room_at(stop.at), Condition::is_set(stop.awake) & safe_at(stop.at), stop.at);
        }
    }

    /// A room to one side, for what the party may walk past or cannot do at once.
    int add_nook(Place place, const Condition& needs, std::string_view kind) {
        const int nook = add_room(kind, place);
        join(room_at(place), nook, needs, place);
        join(nook, room_at(place), {}, place);
        return nook;
    }

    /// A graph can only let the party choose what a trigger forces on it.
    void add_trigger(const rules::Trigger& trigger) {
        const Place at = trigger.on_entering.empty() ? rules_.start : trigger.on_entering.front();
        lose("what a trigger does", at);
        if (rules_.script) {
            return;
        }
        for (const Place landing : trigger.leads_to) {
            join(room_at(at), room_at(landing), trigger.needs, at);
        }
        const int nook = trigger.changes.empty() ? -1 : add_nook(at, trigger.needs, "trigger");
        for (const rules::Change& change : trigger.changes) {
            gains_.emplace_back(nook, change);
        }
    }

    /// A passage of a graph sheet is a journey, and unlocking its door is another action. Returns whether this action
    /// is one of those two for a door that spends a small key, which makes one edge of them.
    bool add_small_key_passage(const rules::Action& action) {
        Condition rest;
        bool spends = false;
        for (const Condition& conjunct : action.needs.conjuncts()) {
            const bool is_door =
                conjunct.kind() == Condition::Kind::test && unlocked_by_key_.contains(conjunct.test().variable);
            spends |= is_door;
            rest &= is_door ? Condition{} : conjunct;
        }
        if (!spends) {
            return unlocked_by_key_.contains(action.once);
        }
        if (!rest.is_always() || !action.changes.empty()) {
            lose("a small-key door on a passage that has other terms", action.at);
        }
        join(room_at(action.at), room_at(*action.leads_to), rest, action.at, true);
        return true;
    }

    void add_action(const rules::Action& action) {
        if (rules_.is_graph() && add_small_key_passage(action)) {
            return;
        }
        if (rules_.is_graph() && action.leads_to && !action.changes.empty()) {
            lose("what a passage does", action.at);
        }
        int room = room_at(action.at);
        if (action.leads_to) {
            const bool drops = action.verb == rules::Verb::drop;
            if (drops && !safe_at(*action.leads_to).is_always()) {
                lose("a fall onto unsafe ground", action.at);
            }
            join(room, room_at(*action.leads_to), action.needs & (drops ? Condition{} : safe_at(*action.leads_to)),
                 action.at);
        }
        // In a graph, entering takes all. That hides a softlock only where the party cannot go back for it.
        if ((!action.changes.empty() || action.once) && (has_one_way_ || !action.needs.is_always() || room < 0)) {
            room = add_nook(action.at, action.needs, "thing");
        }
        for (const rules::Change& change : action.changes) {
            gains_.emplace_back(room, change);
        }
        if (action.once) {
            gains_.emplace_back(room, rules::Change::set(action.once));
        }
    }

    /// Last, when it is known which variables any edge asks for.
    void give_gains() {
        for (const auto& [number, change] : gains_) {
            Mission::Room& room = mission().rooms[number];
            const std::string& tag = tags_[change.variable];
            if (change.amount <= 0 && is_state(rules_.variables[change.variable])) {
                continue;
            }
            if (change.amount <= 0 && (!tag.empty() || small_keys_.contains(change.variable))) {
                lose("the loss of something that was gained", rules_.start);
            } else if (small_keys_.contains(change.variable)) {
                room.small_keys += change.amount;
            } else if (!tag.empty()) {
                room.gives.push_back(tag);
            }
        }
        for (const rules::VariableId keys : small_keys_) {
            mission().rooms[mission().start].small_keys += rules_.variables[keys].initial;
        }
    }

    /// Ground that nothing crosses, such as a pillar, is no room unless the party can fall onto it.
    void drop_solid_ground() {
        for (const Mission::Passage& passage : mission().passages) {
            solid_.erase(passage.to);
        }
        std::vector<int> numbers;
        std::vector<Mission::Room> kept;
        for (Mission::Room& room : mission().rooms) {
            const bool is_solid = solid_.contains(static_cast<int>(numbers.size()));
            numbers.push_back(is_solid ? -1 : static_cast<int>(kept.size()));
            if (!is_solid) {
                kept.push_back(std::move(room));
            }
        }
        mission().rooms = std::move(kept);
        std::erase_if(mission().passages, [&](const Mission::Passage& passage) { return numbers[passage.from] < 0; });
        for (Mission::Passage& passage : mission().passages) {
            passage.from = numbers[passage.from];
            passage.to = numbers[passage.to];
        }
        mission().start = std::max(numbers.at(mission().start), 0);
    }

    const rules::Rules& rules_;
    const Areas areas_;
    const std::vector<int> distances_ = distances();
    Diagnostics& losses_;
    const bool has_one_way_ = rules_.is_graph() || std::ranges::find(rules_.actions, rules::Verb::drop,
                                                                     &rules::Action::verb) != rules_.actions.end();
    Abstraction result_;
    std::vector<int> rooms_; ///< for each area
    std::set<int> solid_;    ///< the rooms of ground that is never safe
    std::set<std::pair<int, int>> locked_pairs_;
    Pool<rules::Variable, std::string> tags_;
    std::set<rules::VariableId> small_keys_;
    std::set<rules::VariableId> unlocked_by_key_; ///< in a graph sheet: one for each door that spends a small key
    std::map<rules::GateId, std::vector<Side>> gate_sides_;
    std::vector<std::pair<int, rules::Change>> gains_;
    std::map<std::string, int> name_uses_;
    std::set<std::string> lost_;
};

} // namespace

Abstraction abstract(const rules::Rules& rules, Diagnostics& losses) {
    return Abstractor(rules, losses).run();
}

} // namespace lintel::formats::dot

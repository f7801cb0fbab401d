#include "base/phrases.hpp"
#include "base/words.hpp"
#include "repair/edits/proposals.hpp"
#include "rules/barriers.hpp"
#include "rules/wording.hpp"

#include <algorithm>
#include <ranges>

namespace lintel::repair {
namespace {

using compile::Placed;

/// What the party should have had, in the two forms that a sheet can ask for it.
struct Requirement {
    std::string part; ///< empty unless one part meets it
    std::string condition;
    std::string clause; ///< "with the key a", "while the water is low"
};

std::optional<Requirement> requirement_for(const Proposals& out, rules::Test test) {
    const rules::Variable& variable = out.rules.variables[test.variable];
    const std::string clause = "while " + rules::words_for(out.rules.variables, rules::Condition(test));
    if (variable.kind == rules::Variable::Kind::state) {
        const std::string& id = variable.id;
        return Requirement{.condition = !variable.domain.names.empty()
                                            ? id + " == " + variable.domain.names.at(test.least)
                                        : !variable.domain.is_count ? (test.holds(1) ? id : "not " + id)
                                        : test.least > 0            ? fmt::format("{} >= {}", id, test.least)
                                                                    : fmt::format("{} <= {}", id, test.most),
                           .clause = clause};
    }
    if (test.holds(0) ||
        (variable.kind != rules::Variable::Kind::part && variable.kind != rules::Variable::Kind::power)) {
        return std::nullopt;
    }
    for (const std::string_view id : out.overview.part_ids()) {
        if (id == variable.id || out.overview.part(id)->thing->fields["grants"].text() == variable.id) {
            const std::string label = out.overview.label_of(id);
            return Requirement{std::string(id), std::string(id),
                               out.overview.part(id)->is(Trait::held) ? "with " + label : "once " + label + " is done"};
        }
    }
    return out.overview.has_power(variable.id) ? std::optional(Requirement{"", variable.id, clause}) : std::nullopt;
}

/// The edits that make a step of the counterexample harmless or impossible.
class Safeguards {
public:
    explicit Safeguards(Proposals& out) : out_(out), rules_(out.rules), route_(out.diagnosis.route) {
        std::vector<rules::Test> tests;
        std::ranges::transform(out.impasse.wants, std::back_inserter(tests), &Want::test);
        for (const rules::Prize& prize : rules_.prizes) {
            if (prize.is_required && out.impasse.values[prize.had] == 0) {
                tests.push_back(rules::Test::set(prize.had));
            }
        }
        for (const rules::Test test : tests) {
            if (std::optional<Requirement> found = requirement_for(out, test); found && requirements_.size() < 4) {
                requirements_.push_back(std::move(*found));
            }
        }
    }

    void run() {
        // A softlock is its last step's doing. Any step of a sequence break may be the short cut.
        const bool is_softlock = out_.diagnosis.is_softlock();
        const std::vector<prove::Step>& steps = out_.diagnosis.proof.counterexample;
        for (const prove::Step& step : steps | std::views::reverse | std::views::take(is_softlock ? 1 : 16)) {
            guard_step(step);
        }
        int doors = is_softlock ? 2 : 8;
        for (std::size_t index = route_.size(); index-- > 1 && !rules_.is_graph() && doors > 0;) {
            const std::optional<Direction> toward =
                route_[index - 1].floor == route_[index].floor
                    ? direction_between(route_[index - 1].square, route_[index].square)
                    : std::nullopt;
            doors -= toward && guard_square(route_[index], *toward) ? 1 : 0;
        }
        if (is_softlock && steps.back().kind == prove::Step::Kind::step) {
            guard_crate(step(steps.back().at, steps.back().toward));
        }
        // Where the goal lies in the open, nothing can be put in its way.
        for (const Placed& goal : out_.overview.things()) {
            if (!is_softlock && goal.is(Trait::goal) && goal.at == route_.back()) {
                require_for(goal, cost::guarded_goal);
            }
        }
    }

private:
    void add_lock(Edit edit) {
        edit.is_new_lock = true;
        out_.add(std::move(edit));
    }

    void guard_step(const prove::Step& step) {
        if (step.kind == prove::Step::Kind::leap) {
            widen_gap(step);
        }
        const Placed* placed = out_.diagnosis.thing_of(step);
        if (placed == nullptr || placed->is(Trait::start) || placed->piece->layer == compile::Layer::terrain) {
            return;
        }
        const std::string subject = out_.call(*placed);
        if (placed->is(Trait::drop) && step.arrives) {
            move_landing(*placed, *step.arrives);
        }
        if (!placed->is(Trait::lock) && !placed->is(Trait::goal)) {
            require_for(*placed, cost::new_condition);
        }
        if (placed->is(Trait::passage) && out_.diagnosis.is_sequence_break() &&
            rules_.areas[rules::area_at(step.at)].name == placed->thing->fields["from"].text()) {
            out_.add({"narrow " + subject,
                      cost::locked_door,
                      fmt::format("Make {} one-way.", subject),
                      {altered(*placed, {{"one_way", true}})}});
        }
        if (placed->piece->traits.has_any({Trait::drop, Trait::passage, Trait::automatic, Trait::control})) {
            out_.add(
                {"remove " + subject, cost::removed_thing, fmt::format("Remove {}.", subject), {removed(*placed)}});
        }
    }

    void move_landing(const Placed& link, Place landing) {
        const prove::Regions& regions = out_.diagnosis.model.regions;
        const std::string subject = out_.call(link);
        Nodes others(out_.diagnosis.on_route.size(), 1);
        if (regions.at(landing)) {
            others[regions.at(landing)] = 0;
        }
        out_.add_each(out_.sites.near(landing, others, 6), [&](Place to) {
            Value places = link.thing->fields["to"];
            const auto old = std::ranges::find(places.edit_list(), value_of(landing));
            (old != places.edit_list().end() ? *old : places) = value_of(to);
            const bool is_pointless = to.floor != landing.floor || regions.at(to) == regions.at(link.at);
            return Edit{"land " + subject,
                        is_pointless ? cost::removed_thing + 1 : cost::moved_landing,
                        fmt::format("Let {} end at {}, not at {}.", subject, out_.site(to), out_.name(landing)),
                        {altered(link, {{"to", std::move(places)}})}};
        });
        if (const model::Thing* terrain = out_.overview.terrain_at(landing)) {
            out_.add({"clear " + describe(landing),
                      cost::filled_square,
                      fmt::format("Turn the {} at {}, where the {} ends, into plain floor.", out_.noun(*terrain),
                                  out_.name(landing), out_.noun(*link.thing)),
                      {out_.cleared(landing)}});
        }
    }

    void require_for(const Placed& placed, int price) {
        const std::string subject = out_.call(placed);
        const Table& fields = placed.thing->fields;
        for (const Requirement& each : requirements_) {
            if (!each.part.empty() && placed.piece->field("needs") != nullptr && !fields.contains("needs")) {
                add_lock({"guard " + subject,
                          price,
                          fmt::format("Let {} need {}.", subject, out_.overview.label_of(each.part)),
                          {altered(placed, {{"needs", each.part}})}});
            } else if (placed.piece->field("when") != nullptr && out_.has_conditions()) {
                const std::string& old = fields["when"].text();
                const std::string both =
                    old.empty()
                        ? each.condition
                        : fmt::format(fmt::runtime(old.find(" or ") != std::string::npos ? "({}) and {}" : "{} and {}"),
                                      old, each.condition);
                add_lock({"guard " + subject,
                          price,
                          fmt::format("Let {} {} only {}.", subject, placed.is(Trait::passage) ? "open" : "work",
                                      each.clause),
                          {altered(placed, {{"when", both}})}});
            }
        }
    }

    /// Calls `add(lock, words)` for each lock that a door could have.
    template <typename Add>
    void for_each_lock(const Add& add) const {
        for (const Requirement& each : requirements_) {
            if (!each.part.empty()) {
                add(Table{{"needs", each.part}}, "needs " + out_.overview.label_of(each.part));
            } else if (out_.has_conditions()) {
                add(Table{{"open_while", each.condition}}, "is open only " + each.clause);
            }
        }
    }

    /// Whether it is a narrow place, where the route can be barred. Of a corridor, only the last square is.
    bool guard_square(Place at, Direction toward) {
        const Place before = step(at, opposite(toward));
        const rules::GateId on_edge = rules_.gate_on_edge(before, toward);
        if (const rules::GateId gate = on_edge ? on_edge : rules_.cell(at).gate) {
            const Placed* door = out_.diagnosis.thing_of(rules_.gates[gate].origin);
            if (door == nullptr || rules_.gates[gate].is_lock ||
                !rules::passing(rules_.gates[gate], opposite(toward)).is_always()) {
                return false;
            }
            for_each_lock([&](const Table& lock, const std::string& words) {
                add_lock({"bar",
                          cost::locked_door,
                          fmt::format("Lock {}, so that it {}.", out_.call(*door), words),
                          {altered(*door, lock)}});
            });
            return true;
        }
        const bool is_gap = out_.diagnosis.is_sequence_break() && close_gap(at, toward);
        const compile::FloorPlan& plan = out_.overview.plan(at.floor);
        const auto is_narrow = [&](Place place) { return out_.sites.is_bare(place) && plan.frame_of(place.square); };
        if (!is_narrow(at) || (at != route_.back() && is_narrow(step(at, toward)))) {
            return is_gap;
        }
        for_each_lock([&](const Table& lock, const std::string& words) {
            add_lock({"bar",
                      cost::new_door + (lock.contains("needs") ? 0 : cost::oddity),
                      fmt::format("Add a door at {} that {}.", out_.name(at), words),
                      {added(at, out_.new_thing({Trait::lock}, lock))}});
        });
        out_.add({"wall up",
                  cost::removed_ledge,
                  fmt::format("Wall up the way at {}.", out_.name(at)),
                  {Reshape{at, model::Shape::rock}}});
        return true;
    }

    /// Carries terrain that lies beside the route across it, as far as the rock or the terrain on the other side.
    bool close_gap(Place at, Direction toward) {
        constexpr std::size_t widest = 4;
        std::vector<Place> gap;
        const model::Thing* terrain = nullptr;
        for (const Direction across : {clockwise(toward), opposite(clockwise(toward))}) {
            Place end = at;
            for (; out_.sites.is_bare(end) && gap.size() <= widest; end = step(end, across)) {
                gap.insert(gap.end(), std::ranges::count(gap, end) == 0 ? 1 : 0, end);
            }
            if (out_.overview.terrain_at(end) != nullptr && !rules_.hazards_at(end).empty()) {
                terrain = out_.overview.terrain_at(end);
            } else if (rules_.cell(end).open && !rules_.cell(end).gate) {
                return false;
            }
        }
        if (gap.empty() || gap.size() > widest) {
            return false;
        }
        std::ranges::sort(gap);
        Edit edit{"wall up", cost::removed_ledge + cost::each_square * static_cast<int>(gap.size() - 1),
                  fmt::format("Wall up the way at {}.", out_.squares(gap))};
        for (const Place place : gap) {
            edit.changes.push_back(terrain != nullptr ? Change(Repaint{place, *terrain})
                                                      : Reshape{place, model::Shape::rock});
        }
        if (terrain != nullptr) {
            edit.idea = "close";
            edit.cost += cost::closed_gap - cost::removed_ledge;
            edit.text = fmt::format("Close the gap: carry the {} on over {}.", out_.noun(*terrain), out_.squares(gap));
        }
        if (terrain != nullptr || gap.size() > 1) {
            out_.add(std::move(edit));
        }
        if (terrain == nullptr && gap.size() > 1) {
            narrow_to_door(gap, at == gap.back() ? at : gap.front());
        }
        return terrain != nullptr;
    }

    void narrow_to_door(std::vector<Place> walls, Place doorway) {
        std::erase(walls, doorway);
        for_each_lock([&](const Table& lock, const std::string& words) {
            Edit edit{"bar",
                      cost::removed_ledge + cost::each_square * static_cast<int>(walls.size() + 1),
                      fmt::format("Wall up {}, and add a door at {} that {}.", out_.squares(walls), out_.name(doorway),
                                  words),
                      {added(doorway, out_.new_thing({Trait::lock}, lock))}};
            for (const Place wall : walls) {
                edit.changes.emplace_back(Reshape{wall, model::Shape::rock});
            }
            add_lock(std::move(edit));
        });
    }

    void widen_gap(const prove::Step& leap) {
        const model::Thing* terrain = out_.overview.terrain_at(step(leap.from, leap.toward));
        for (const Place end : {leap.at, leap.from}) {
            if (terrain != nullptr && out_.sites.is_bare(end)) {
                out_.add({"widen",
                          cost::closed_gap,
                          fmt::format("Widen the {} to {}, so that it cannot be leapt.", out_.noun(*terrain),
                                      out_.name(end)),
                          {Repaint{end, *terrain}}});
            }
        }
    }

    /// Squares of rock beside the room and nothing else, which the party could step out into. A crate could be stuck
    /// before one in a corner. Those on the edge of the map come last.
    std::vector<Reshape> nooks_of(rules::RoomId id) const {
        const rules::Room& room = rules_.rooms[id];
        const Grid<model::Tile>& tiles = out_.overview.floor(room.floor).tiles;
        std::vector<Reshape> nooks;
        for (const Square square : squares_of(room.bounds)) {
            const Place at{room.floor, square};
            for (const Direction toward : all_directions) {
                const Place nook = step(at, toward);
                const auto is_open = [&](Direction way) { return rules_.cell(step(nook, way)).open; };
                if (rules_.cell(at).room == id && tiles.contains(nook.square) && !rules_.cell(nook).open &&
                    std::ranges::count_if(all_directions, is_open) == 1 && rules_.adjoins(at, clockwise(toward)) &&
                    rules_.adjoins(at, opposite(clockwise(toward)))) {
                    nooks.push_back({nook, model::Shape::floor, tiles[square].height});
                }
            }
        }
        std::ranges::stable_partition(nooks, [&](const Reshape& nook) {
            return Rect{1, 1, tiles.width() - 2, tiles.height() - 2}.contains(nook.at.square);
        });
        nooks.resize(std::min<std::size_t>(nooks.size(), 3));
        return nooks;
    }

    /// For a crate that has been pushed to where it is lost.
    void guard_crate(Place at) {
        const rules::Cell cell = rules_.cell(at);
        if (!cell.crate) {
            return;
        }
        if (out_.sites.is_bare(at)) {
            out_.add({"fill",
                      cost::filled_square,
                      fmt::format("Fill in {} with rock, so that nothing can be pushed there.", out_.name(at)),
                      {Reshape{at, model::Shape::rock}}});
        }
        for (const Placed& crate : out_.overview.things()) {
            if (crate.is(Trait::crate) && crate.at.floor == at.floor && rules_.cell(crate.at).room == cell.room) {
                const std::string text = fmt::format("Remove {}.", out_.call(crate));
                out_.add({"remove " + out_.call(crate), cost::removed_thing, text, {removed(crate)}});
            }
        }
        if (!cell.room) {
            return;
        }
        const rules::Room& room = rules_.rooms[cell.room];
        const int index = out_.overview.plan(at.floor).room_at(at.square)->content;
        Redescribe resetting{at.floor, index,
                             index < 0 ? model::RoomContent{.at = room.first}
                                       : out_.overview.floor(at.floor).rooms[index]};
        const bool resets = std::exchange(resetting.room.resets, true);
        const std::string text = fmt::format("Let room {} reset its crates when the party leaves", room.number);
        if (!resets) {
            out_.add({"reset", cost::room_resets, text + ".", {resetting}});
        }
        for (const Reshape& nook : nooks_of(cell.room)) {
            const std::string digging = fmt::format("open a nook at {} to step out into.", out_.name(nook.at));
            out_.add({"reset",
                      cost::room_resets + cost::each_edit,
                      resets ? capitalized(digging) : fmt::format("{}, and {}", text, digging),
                      {resetting, nook}});
        }
    }

    Proposals& out_;
    const rules::Rules& rules_;
    const std::vector<Place>& route_;
    std::vector<Requirement> requirements_;
};

} // namespace

void propose_safeguards(Proposals& out) {
    Safeguards(out).run();
}

} // namespace lintel::repair

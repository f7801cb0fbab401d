#include "osrlib/pieces/lower.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "osrlib/pieces/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace lintel::osrlib {
namespace {

using rules::Change;
using rules::Condition;

using Assumed = rules::Assumption::Kind;

std::string tag(std::string_view what, Place at) {
    return fmt::format("{}:{}:{},{}", what, at.floor, at.square.x, at.square.y);
}

void append(rules::Changes& changes, const rules::Changes& more) {
    changes.insert(changes.end(), more.begin(), more.end());
}

/// The square that takes the most steps to reach from the start, were every gate open.
Place farthest_square(const rules::Rules& rules) {
    std::multimap<Place, Place> ways;
    for (const rules::Action& action : rules.actions) {
        if (action.leads_to) {
            ways.emplace(action.at, *action.leads_to);
        }
    }
    std::vector<Grid<std::uint8_t>> seen;
    seen.reserve(rules.floors.size());
    for (const Grid<rules::Cell>& floor : rules.floors) {
        seen.emplace_back(floor.width(), floor.height());
    }
    std::vector<Place> queue;
    const auto visit = [&](Place place) {
        if (std::exchange(seen[place.floor - 1][place.square], 1) == 0) {
            queue.push_back(place);
        }
    };
    visit(rules.start);
    for (std::size_t next = 0; next < queue.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const Place here = queue[next];
        for (const Direction direction : all_directions) {
            if (rules.adjoins(here, direction)) {
                visit(step(here, direction));
            }
        }
        for (auto [way, end] = ways.equal_range(here); way != end; ++way) {
            visit(way->second);
        }
    }
    return queue.back();
}

class StoryLowering {
public:
    StoryLowering(const Story& story, rules::Rules& rules, Adventure& adventure)
        : story_(story), rules_(rules), adventure_(adventure), ledger_(story, rules, adventure),
          wiring_(rules, adventure, ledger_) {}

    void lower() {
        rules_.start = adventure_.town;
        find_worked_doors();
        for (const Story::Door& door : story_.doors) {
            lower_door(door);
        }
        lower_plot(story_, adventure_, ledger_, wiring_);
        lower_travel(lower_announcements());
        for (const Story::Transition& transition : story_.transitions) {
            lower_transition(transition);
        }
        for (const Story::Cache& cache : story_.caches) {
            lower_cache(cache);
        }
        for (const Story::Encounter& encounter : story_.encounters) {
            lower_encounter(encounter);
        }
        for (const Place slide : story_.slides) {
            rules_.assumes.push_back(rules::Assumption::at(Assumed::trap, slide));
        }
        wiring_.finish();
        choose_goal();
    }

private:
    rules::ActionId add(rules::Action action, Table command) {
        const rules::ActionId id = rules_.actions.add(std::move(action));
        adventure_.commands.emplace(id, std::move(command));
        return id;
    }

    void find_worked_doors() {
        const auto note = [this](const std::vector<Consequence>& consequences) {
            for (const Consequence& worked : consequences) {
                if (worked.kind == Consequence::Kind::set_door_state && worked.open == true) {
                    opened_.emplace(worked.at, worked.side);
                    opened_.emplace(step(worked.at, worked.side), opposite(worked.side));
                }
            }
        };
        for (const Story::Script& script : story_.scripts) {
            note(script.consequences);
        }
        for (const Story::Quest& quest : story_.quests) {
            note(quest.rewards);
        }
    }

    rules::Latch latch_for(const Story::Door& door) const {
        rules::Latch latch{.changes = ledger_.charge(door.toll)};
        std::string verb = "Open the door";
        if (door.locked || door.stuck) {
            verb = !door.stuck   ? "Pick the lock and open the door"
                   : door.locked ? "Pick the lock and force the door"
                                 : "Force the door";
            latch.assumes = rules::Assumption::at(door.locked ? Assumed::lock : Assumed::stuck, door.at);
            latch.text = verb + ".";
        }
        if (const auto& demand = door.toll.demand) {
            latch.needs = ledger_.holds(*demand);
            latch.text =
                fmt::format("{}, {} {}.", verb, demand->consumes ? "giving up" : "with", ledger_.label(*demand));
        }
        return latch;
    }

    void lower_door(const Story::Door& door) {
        Adventure::Door played{.locked = door.locked,
                               .stuck = door.stuck,
                               .starts_open = door.starts_open,
                               .requirement = ledger_.requirement(door.toll)};
        rules::Latch latch = latch_for(door);
        rules::Gate gate{.at = door.at,
                         .side = door.side,
                         .label = "the door",
                         .secret = door.secret,
                         .swings_shut = true,
                         .origin = door.origin};

        const std::string name = fmt::format("{}:{}", tag("door", door.at), name_of(door.side));
        const bool is_worked = opened_.contains({door.at, door.side});
        if ((is_worked || door.starts_open) && !latch.text.empty()) {
            played.left_open = ledger_.add(name + ":open", "a trigger to open it", door.starts_open ? 1 : 0);
            gate.stands_open = Condition::is_set(played.left_open);
        }
        if (door.toll.demand) {
            gate.label = "the door that needs " + ledger_.label(*door.toll.demand);
            gate.is_lock = !played.left_open;
            gate.parts = played.left_open ? Condition() : latch.needs;
            if (is_worked) {
                played.handled = ledger_.add(name + ":handled", "the use of the door at " + describe(door.at));
                latch.changes.push_back(Change::set(played.handled));
            }
        }
        if (played.left_open && !latch.changes.empty()) {
            latch.needs &= Condition::is_unset(played.left_open); // nobody pays at an open door
        }
        gate.latches.push_back(std::move(latch));
        adventure_.doors.emplace(rules_.add_gate(std::move(gate)), std::move(played));
    }

    /// The referee sets each awaited flag before the party first leaves town, and again at any later visit.
    Condition lower_announcements() {
        Condition last_is_set;
        for (const std::string& key : ledger_.announced()) {
            for (const Adventure::FlagValue& flag : adventure_.flags.at(key)) {
                rules::Action action{.at = adventure_.town,
                                     .verb = {"read"},
                                     .needs = last_is_set,
                                     .changes = {Change::set(flag.variable)},
                                     .text =
                                         fmt::format("The referee sets {}.", rules_.variables[flag.variable].label)};
                append(action.changes, wiring_.flag_set(key, flag.value));
                add(std::move(action), set_flag_command(key, flag.value));
                last_is_set = Condition::is_set(flag.variable);
            }
        }
        return last_is_set;
    }

    void lower_travel(const Condition& ready) {
        std::set<std::string> entered;
        for (int floor = 1; floor < adventure_.town.floor; ++floor) {
            const Adventure::Level& level = adventure_.levels[floor - 1];
            if (!level.entrance) {
                continue;
            }
            const Place entrance{floor, *level.entrance};
            if (entered.insert(level.dungeon_id).second) {
                add({.at = adventure_.town,
                     .verb = rules::Verb::climb,
                     .needs = ready,
                     .changes = wiring_.crossing(adventure_.town, entrance),
                     .leads_to = entrance,
                     .text = fmt::format("Travel to the dungeon {}.", document::quoted(level.dungeon_id))},
                    {{"command_type", "enter_dungeon"}, {"dungeon_id", level.dungeon_id}});
            }
            add({.at = entrance,
                 .verb = rules::Verb::climb,
                 .changes = wiring_.crossing(entrance, adventure_.town),
                 .leads_to = adventure_.town,
                 .text = "Travel to town.",
                 .object = "out to town"},
                {{"command_type", "travel_to_town"}});
        }
    }

    void lower_transition(const Story::Transition& way) {
        // Only the first on a cell is ever taken, and a passage only through a wall.
        const bool is_first = ways_.emplace(way.at, way.side).second;
        if (!is_first || (way.side && rules_.adjoins(way.at, *way.side))) {
            return;
        }
        const Adventure::Requirement requirement = ledger_.requirement(way.toll);
        adventure_.transitions.emplace(way.at, Adventure::Transition{way.to, way.facing, way.side, requirement});

        const bool is_stairs = way.kind.starts_with("stairs_");
        rules::Action action{.at = way.at,
                             .verb = is_stairs || way.side ? rules::Verb::climb : rules::Verb::drop,
                             .needs = requirement.holds,
                             .changes = ledger_.charge(way.toll),
                             .leads_to = way.to,
                             .text = fmt::format("Take the {}.", is_stairs ? "stairs " + way.kind.substr(7) : way.kind),
                             .object = is_stairs ? "the stairs" : "the " + way.kind,
                             .origin = way.origin};
        append(action.changes, wiring_.crossing(way.at, way.to));
        Table command{{"command_type", way.side ? "move_party" : "use_stairs"}};
        if (way.side) {
            command.append("direction", name_of(*way.side));
        }
        add(std::move(action), std::move(command));
    }

    /// At least one square of each stretch of an area that walls and doors set apart: those that open neither north
    /// nor west into the same area.
    const std::vector<Place>& corners_of(Place inside) {
        const Grid<int>& areas = adventure_.levels[inside.floor - 1].areas;
        if (!corners_.contains({inside.floor, areas[inside.square]})) {
            for (const Square square : areas.squares()) {
                const Place place{inside.floor, square};
                const auto continues = [&](Direction side) {
                    return areas.get(step(square, side), -1) == areas[square] && rules_.adjoins(place, side) &&
                           !rules_.gate_on_edge(place, side);
                };
                if (areas[square] >= 0 && rules_.cell(place).open && !continues(Direction::north) &&
                    !continues(Direction::west)) {
                    corners_[{inside.floor, areas[square]}].push_back(place);
                }
            }
        }
        return corners_[{inside.floor, areas[inside.square]}];
    }

    void lower_cache(const Story::Cache& cache) {
        const std::string name = document::quoted(cache.id);
        Adventure::Feature feature{
            .id = cache.id,
            .floor = cache.at.floor,
            .item_ids = cache.item_ids,
            .coins_gp_value = cache.coins_gp_value,
            .emptied = ledger_.add(fmt::format("cache:{}:{}", cache.at.floor, cache.id), "the treasure " + name)};
        if (cache.fills_area) {
            feature.area = adventure_.levels[cache.at.floor - 1].areas[cache.at.square];
        } else {
            feature.at = cache.at.square;
        }
        rules::Action action{.once = feature.emptied, .object = "the treasure " + name, .origin = cache.origin};
        adventure_.features.push_back(std::move(feature));

        for (const std::string& id : cache.item_ids) {
            append(action.changes, ledger_.gain(id, 1));
        }
        append(action.changes, wiring_.acquired(cache.item_ids));
        if (action.changes.empty()) {
            return;
        }
        action.text = fmt::format("Take {} from {}.", listed(cache.item_ids, "and"), name);
        for (const Place at : cache.fills_area ? corners_of(cache.at) : std::vector{cache.at}) {
            wiring_.spend(action.changes.size() + action.text.size());
            action.at = at;
            add(action, {{"command_type", "take_treasure"}, {"feature_id", cache.id}});
        }
    }

    void lower_encounter(const Story::Encounter& encounter) {
        const std::string foes = listed(encounter.templates, "and");
        rules::Action action{.at = encounter.at,
                             .verb = rules::Verb::beat,
                             .needs = encounter.demand ? ledger_.holds(*encounter.demand) : Condition(),
                             .once = ledger_.add(tag("fight", encounter.at), "the defeat of " + foes),
                             .text = fmt::format("Defeat {}.", foes),
                             .object = foes,
                             .origin = encounter.origin};
        for (const std::string& id : encounter.templates) {
            append(action.changes, wiring_.defeated(id));
        }
        adventure_.encounters.emplace(add(std::move(action), {{"command_type", "use"}}), encounter.templates);
        rules_.assumes.push_back(rules::Assumption::at(Assumed::fight, encounter.at));
    }

    void choose_goal() {
        std::vector<rules::VariableId> conclusions;
        Condition all_done;
        for (const Adventure::Quest& quest : adventure_.quests) {
            all_done &= Condition::is_set(quest.done);
            if (quest.concludes) {
                conclusions.push_back(quest.done);
            }
        }
        if (!conclusions.empty()) {
            rules_.wins_when = Condition::any_set(conclusions);
        } else if (!adventure_.quests.empty()) {
            rules_.wins_when = all_done;
            rules_.assumes.push_back({Assumed::goal, "goal:quests", "a goal of completing every quest"});
        } else {
            rules_.goals.push_back({farthest_square(rules_)});
            rules_.assumes.push_back(rules::Assumption::at(Assumed::goal, rules_.goals.back().at));
        }
    }

    const Story& story_;
    rules::Rules& rules_;
    Adventure& adventure_;
    Ledger ledger_;
    Wiring wiring_;
    std::set<std::pair<Place, Direction>> opened_; ///< by a consequence, from both sides
    std::set<std::pair<Place, std::optional<Direction>>> ways_;
    std::map<std::pair<int, int>, std::vector<Place>> corners_; ///< by floor and area
};

} // namespace

void lower_story(Story story, rules::Rules& rules) {
    keep_awaited_fights(story);
    const auto adventure = std::make_shared<Adventure>(std::move(story.map));
    StoryLowering(story, rules, *adventure).lower();
    rules.script = adventure;
}

} // namespace lintel::osrlib

#include "base/words.hpp"
#include "formats/mechanisms.hpp"
#include "osrlib/format/logic.hpp"
#include "osrlib/format/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::osrlib {
namespace {

using Fact = Logic::Fact;

/// An edge by its one name in osrlib.
std::pair<Place, Direction> named_edge(Place place, Direction side) {
    return side == Direction::north || side == Direction::west ? std::pair(place, side)
                                                               : std::pair(step(place, side), opposite(side));
}

/// The variable that opening the gate takes one from, if any.
rules::VariableId spent_by(const rules::Gate& gate) {
    for (const rules::Latch& latch : gate.latches) {
        for (const rules::Change& change : latch.changes) {
            if (change.amount < 0) {
                return change.variable;
            }
        }
    }
    return {};
}

class Translation {
public:
    Translation(const rules::Rules& rules, const scene::Scene& scene)
        : rules_(rules), scene_(scene), logic_(rules), levels_(rules.floors.size()) {}

    Table payload(Diagnostics& losses) {
        for (const rules::Gate& gate : rules_.gates) {
            add_gate(gate);
        }
        for (const rules::Action& action : rules_.actions) {
            add_action(action);
        }
        for (const rules::Trap& trap : rules_.traps) {
            logic_.entering(trap.at);
            trapped_.insert(trap.at);
            ++lost_["A trap becomes osrlib's, which springs 2 times in 6 for 1d6"];
        }
        const Table quest = goal_quest();
        for (int floor = 1; floor <= static_cast<int>(levels_.size()); ++floor) {
            add_edges(floor);
        }
        List levels;
        for (const scene::Floor& floor : scene_.floors) {
            levels.emplace_back(level(floor));
        }
        report(losses);
        const std::string name = scene_.name.empty() ? rules_.id : scene_.name;
        // A list in braces would copy the levels.
        List dungeons(1, Table{{"id", rules_.id}, {"name", name}});
        dungeons.front().edit_table().append("levels", std::move(levels));
        Table adventure{{"name", name}, {"description", scene_.description}, {"town", Table{{"name", "Camp"}}}};
        adventure.append("dungeons", std::move(dungeons));
        adventure.append("items", logic_.items());
        adventure.append("triggers", logic_.triggers());
        adventure.append("quests", List{quest});
        return adventure;
    }

private:
    struct Door {
        Fact opens;
        bool secret = false;
        bool starts_open = false;
        bool consumes = false;
        std::string refusal;
    };

    struct Level {
        Table edges;
        List features;
        List transitions;
    };

    /// A door that fills a square stands on all of that square's edges but one, or on all of them if it `encloses`.
    std::vector<std::pair<Place, Direction>> edges_of(const rules::Gate& gate, bool encloses) const {
        if (gate.side) {
            return {named_edge(gate.at, *gate.side)};
        }
        std::vector<std::pair<Place, Direction>> edges;
        for (const Direction side : all_directions) {
            if (rules_.adjoins(gate.at, side)) {
                edges.push_back(named_edge(gate.at, side));
            }
        }
        if (!encloses && edges.size() > 1) {
            edges.pop_back();
        }
        return edges;
    }

    List door_commands(const rules::Gate& gate, bool encloses, const Table& state) const {
        List commands;
        for (const auto& [at, side] : edges_of(gate, encloses)) {
            Table command{{"command_type", "set_door_state"},
                          {"dungeon_id", rules_.id},
                          {"level_number", at.floor},
                          {"x", at.square.x},
                          {"y", at.square.y},
                          {"direction", name_of(side)}};
            for (const Entry& entry : state) {
                command.set(entry.key, entry.value);
            }
            commands.emplace_back(std::move(command));
        }
        return commands;
    }

    Fact opens_by_hand(const rules::Gate& gate) {
        std::vector<Fact> ways;
        for (const rules::Latch& latch : gate.latches) {
            std::vector<Fact> needs{logic_.of(latch.needs)};
            if (latch.from) {
                needs.push_back(
                    logic_.visited(gate.side && gate.side != latch.from ? gate.at : step(gate.at, *latch.from)));
            }
            ways.push_back(logic_.all(std::move(needs)));
        }
        return logic_.any(std::move(ways));
    }

    void add_gate(const rules::Gate& gate) {
        Door door{.secret = gate.secret, .refusal = capitalized(gate.label) + " will not open."};
        const rules::VariableId spent = spent_by(gate);
        const Fact stands_open = logic_.of(gate.stands_open);
        if (spent) {
            door.opens = logic_.of(spent);
            door.consumes = true;
            if (gate.side) {
                ++lost_["A small-key door on an edge takes a key at every opening"];
            } else {
                logic_.add_trigger(logic_.entering(gate.at),
                                   door_commands(gate, true, {{"open", true}, {"wedged", true}}));
                ++lost_["A small-key door is wedged open once the party steps into it, but until then takes a key at "
                        "every opening"];
            }
        } else if (stands_open.is_always()) {
            door.starts_open = true;
            add_shutting(gate);
        } else {
            door.opens = logic_.any({stands_open, opens_by_hand(gate)});
            if (!stands_open.is_never()) {
                logic_.add_trigger(stands_open.pattern, door_commands(gate, false, {{"open", true}}));
            }
        }
        if (gate.countdown) {
            ++lost_["A timed door has no timer"];
        }
        for (const auto& edge : edges_of(gate, door.consumes)) {
            doors_.emplace(edge, door);
        }
    }

    void add_shutting(const rules::Gate& gate) {
        gate.stands_open.for_each_test([&](rules::Test test) {
            if (const Fact done = logic_.of(test.variable); !test.is_lower_bound() && !done.pattern.empty()) {
                logic_.add_trigger(done.pattern, door_commands(gate, false, {{"open", false}}));
            }
        });
    }

    Table requirement(const Fact& fact, bool consumes, const std::string& refusal) {
        Table condition = fact.is_never() ? logic_.never() : fact.condition;
        if (consumes) {
            condition.set("consumes", true);
        }
        return {{"condition", std::move(condition)}, {"narrative", Table{{"refusal", refusal}}}};
    }

    void add_action(const rules::Action& action) {
        Level& level = levels_[action.at.floor - 1];
        const Fact needs = logic_.of(action.needs);
        if (const auto& to = action.leads_to) {
            const char* const kind = action.verb == rules::Verb::drop ? "chute"
                                     : to->floor < action.at.floor    ? "stairs_up"
                                                                      : "stairs_down";
            Table transition{{"kind", kind},
                             {"position", cell_value(action.at.square)},
                             {"to_dungeon_id", rules_.id},
                             {"to_level_number", to->floor},
                             {"to_position", cell_value(to->square)},
                             {"to_facing", "north"}};
            if (!needs.is_always()) {
                transition.set("requires", requirement(needs, false, "The way is barred."));
            }
            level.transitions.emplace_back(std::move(transition));
            return;
        }
        List items = logic_.items_for(action);
        if (items.empty() || needs.is_never()) {
            return;
        }
        if (action.verb != rules::Verb::take) {
            ++lost_["A lever, word, fountain, puzzle or monster that opens the way gives a token item instead"];
        }
        if (needs.is_always()) {
            level.features.emplace_back(Table{{"id", fmt::format("cache_{}", level.features.size() + 1)},
                                              {"kind", "treasure_cache"},
                                              {"description", action.text},
                                              {"cell", cell_value(action.at.square)},
                                              {"item_ids", std::move(items)}});
            return;
        }
        // A cache has no gate, so this is handed over on its square instead.
        std::transform(items.begin(), items.end(), items.begin(), [](const Value& id) { return Logic::grant(id); });
        logic_.add_trigger(logic_.entering(action.at), std::move(items), needs, action.text);
    }

    Table goal_quest() {
        List objectives;
        for (const rules::Goal& goal : rules_.goals) {
            const Fact needs = logic_.of(goal.needs);
            Table when{{"pattern", logic_.entering(goal.at)}};
            if (!needs.is_always()) {
                when.set("conditions", List{needs.is_never() ? logic_.never() : needs.condition});
            }
            objectives.emplace_back(
                Table{{"id", fmt::format("goal_{}", objectives.size() + 1)}, {"when", std::move(when)}});
        }
        return {{"id", "goal"},
                {"name", "Reach the goal"},
                {"objectives", std::move(objectives)},
                {"completion", "any"},
                {"concludes_adventure", true}};
    }

    /// What the ground asks of a step between two squares, and what to say if the party lacks it.
    std::pair<Fact, std::string> footing(Place here, Direction side) {
        const std::array grounds{rules_.cell(here).ground, rules_.cell(step(here, side)).ground};
        std::vector<Fact> needs;
        std::string obstacle = "a cliff";
        if (rules_.is_cliff(here, side)) {
            needs.push_back(logic_.of(rules_.flies));
        }
        for (const rules::GroundId ground : grounds) {
            if (ground && grounds[0] != grounds[1]) {
                needs.push_back(logic_.of(rules_.grounds[ground].safe()));
                obstacle = rules_.grounds[ground].hazards.front().name;
            }
        }
        return {logic_.all(std::move(needs)), fmt::format("The way is barred by {}.", obstacle)};
    }

    /// Null for a wall.
    Value edge(Place here, Direction side) {
        auto [safe, refusal] = footing(here, side);
        const auto found = doors_.find({here, side});
        if (!safe.is_always()) {
            ++lost_[safe.is_never() ? "An edge of ground or a cliff that nothing can cross is a wall"
                                    : "An edge of ground or a cliff that takes a power is a door that needs it"];
        } else if (found == doors_.end()) {
            return Table{{"kind", "open"}};
        }
        if (safe.is_never()) {
            return {};
        }
        const Door door =
            found != doors_.end() ? found->second : Door{.opens = {.holds = true}, .refusal = std::move(refusal)};
        const Fact opens = door.consumes ? door.opens : logic_.all({door.opens, std::move(safe)});
        Table spec{{"kind", door.secret ? "secret" : "normal"}, {"starts_open", door.starts_open}};
        if (!opens.is_always()) {
            spec.set("requires", requirement(opens, door.consumes, door.refusal));
        }
        return Table{{"kind", "door"}, {"door", std::move(spec)}};
    }

    void add_edges(int floor) {
        for (const Square square : rules_.floors[floor - 1].squares()) {
            for (const Direction side : {Direction::north, Direction::west}) {
                if (Value written = rules_.adjoins({floor, square}, side) ? edge({floor, square}, side) : Value();
                    !written.is_null()) {
                    levels_[floor - 1].edges.append(edge_key(square, side), std::move(written));
                }
            }
        }
    }

    List areas(const scene::Floor& floor) const {
        List areas;
        std::vector<List> cells(floor.rooms.size() + 1);
        for (const Square square : floor.tiles.squares()) {
            const int room = floor.tiles[square].room;
            if (logic_.spots().contains({floor.number, square})) {
                Table area{{"id", Logic::spot_id(square)},
                           {"name", room > 0 ? floor.rooms[room - 1].name : ""},
                           {"cells", List{cell_value(square)}}};
                if (trapped_.contains({floor.number, square})) {
                    area.set("trap",
                             Table{{"kind", "room"}, {"trigger", "enter"}, {"effect", Table{{"damage_dice", "1d6"}}}});
                }
                areas.emplace_back(std::move(area));
            } else if (room > 0) {
                cells[room].push_back(cell_value(square));
            }
        }
        for (const scene::Room& room : floor.rooms) {
            if (!cells[room.number].empty()) {
                areas.emplace_back(Table{{"id", fmt::format("room_{}", room.number)},
                                         {"name", room.name},
                                         {"description", room.description},
                                         {"cells", std::move(cells[room.number])}});
            }
        }
        return areas;
    }

    Table level(const scene::Floor& floor) {
        Level& level = levels_[floor.number - 1];
        for (const scene::Sprite& sprite : floor.sprites) {
            if (!sprite.side && !sprite.is_door && !sprite.look.traits.has(Trait::furniture)) {
                level.features.emplace_back(Table{{"id", fmt::format("note_{}", level.features.size() + 1)},
                                                  {"kind", "custom"},
                                                  {"description", scene::account_of(sprite.look)},
                                                  {"cell", cell_value(sprite.at)}});
            }
        }
        Table written{{"number", floor.number}, {"width", floor.tiles.width()}, {"height", floor.tiles.height()}};
        written.append("edges", std::move(level.edges));
        written.append("areas", areas(floor));
        written.append("features", std::move(level.features));
        written.append("transitions", std::move(level.transitions));
        written.append("wandering", Table{{"chance_in_six", 0}});
        if (rules_.start.floor == floor.number) {
            written.append("entrance", cell_value(rules_.start.square));
        }
        return written;
    }

    void report(Diagnostics& losses) {
        lost_["A lift is left out, and with it any way that needs it"] = rules_.lifts.size();
        lost_["A monster is only a note for the referee"] = rules_.creatures.size();
        lost_["A mechanism that works by itself is left out"] = rules_.triggers.size();
        lost_["A dark room is lit like any other"] = static_cast<int>(std::count_if(
            rules_.rooms.begin(), rules_.rooms.end(), [](const rules::Room& room) { return room.light == 0; }));
        lost_["A rest station, or a chest's gold and equipment, is only a note for the referee"] = static_cast<int>(
            std::count_if(rules_.actions.begin(), rules_.actions.end(), [](const rules::Action& action) {
                return action.verb.manner == rules::Verb::Manner::rest ||
                       (action.verb == rules::Verb::take && action.changes.empty());
            }));
        lost_["A floor's heights are levelled"] = static_cast<int>(std::count_if(
            scene_.floors.begin(), scene_.floors.end(), [](const scene::Floor& floor) { return floor.has_heights; }));
        for (const formats::Mechanism& mechanism : formats::mechanisms_of(rules_)) {
            report_loss(losses, fmt::format("osrlib cannot hold {}, so the verdict may differ.", mechanism.what));
        }
        for (const auto& [what, count] : lost_) {
            if (count > 0) {
                report_loss(losses, fmt::format("{} ({}).", what, counted(count, "time")));
            }
        }
    }

    const rules::Rules& rules_;
    const scene::Scene& scene_;
    Logic logic_;
    std::vector<Level> levels_;
    std::map<std::pair<Place, Direction>, Door> doors_;
    std::set<Place> trapped_;
    std::map<std::string_view, int> lost_;
};

} // namespace

Table translate(const rules::Rules& rules, const scene::Scene& scene, Diagnostics& losses) {
    // osrlib lists every open edge, so this many squares already make a file of some 70 MB.
    constexpr std::int64_t most_open_squares = std::int64_t{1} << 20U;
    std::int64_t open = 0;
    for (const scene::Floor& floor : scene.floors) {
        open += std::ranges::count(floor.tiles.cells(), true, &scene::Tile::open);
    }
    if (open > most_open_squares) {
        throw Refusal(
            "limit.open_squares",
            fmt::format("The dungeon has {} open squares, which is over the limit of {} for an osrlib export.", open,
                        most_open_squares));
    }
    return Translation(rules, scene).payload(losses);
}

} // namespace lintel::osrlib

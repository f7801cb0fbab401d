#include "rules/progress.hpp"

#include "base/words.hpp"
#include "rules/barriers.hpp"
#include "rules/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace lintel::rules {
namespace {

constexpr std::string_view flag_prefix = "flag:";

List numbers_of(Place place) {
    return {place.floor, place.square.x, place.square.y};
}

/// Some engines, such as Godot, write every number as 2.0.
std::optional<int> whole_number_in(const Value& value) {
    constexpr double largest = 1e9;
    const double number = value.number();
    return value.is_number() && std::abs(number) < largest && std::floor(number) == number
               ? std::optional(static_cast<int>(number))
               : std::nullopt;
}

/// Lua and PHP write an empty list and an empty table alike.
bool is_empty_collection(const Value& value) {
    return (value.is_list() || value.is_table()) && value.list().empty() && value.table().empty();
}

/// The first three items of a list, if they are whole numbers.
std::optional<Place> square_in(const List& items) {
    if (items.size() < 3) {
        return std::nullopt;
    }
    const std::optional<int> floor = whole_number_in(items[0]);
    const std::optional<int> x = whole_number_in(items[1]);
    const std::optional<int> y = whole_number_in(items[2]);
    return floor && x && y ? std::optional(Place{*floor, {*x, *y}}) : std::nullopt;
}

/// The number of a value as a sheet writes it, if the domain has that value.
std::optional<int> number_in(const Domain& domain, const Value& value) {
    if (domain.is_count) {
        const std::optional<int> count = whole_number_in(value);
        return count && *count >= 0 && *count <= domain.most ? count : std::nullopt;
    }
    if (domain.names.empty()) {
        return value.is_boolean() ? std::optional(value.boolean() ? 1 : 0) : std::nullopt;
    }
    const auto found = std::ranges::find(domain.names, value.text());
    return found != domain.names.end() ? std::optional(static_cast<int>(found - domain.names.begin())) : std::nullopt;
}

std::string words_for_domain(const Domain& domain) {
    if (domain.is_count) {
        return fmt::format("a whole number from 0 to {}", domain.most);
    }
    return domain.names.empty() ? "true or false" : listed(domain.names, "or");
}

std::string words_for_value(const Value& value) {
    if (value.is_text()) {
        return fmt::format("\"{}\"", value.text());
    }
    return value.is_integer() ? std::to_string(value.integer()) : std::string(describe(value.kind()));
}

std::string words_for_door(const Thing& door) {
    return door.id.empty() ? "the door at " + describe(door.at) : fmt::format("the door \"{}\"", door.id);
}

} // namespace

/// One call of `read`.
class ProgressReader::Reading {
public:
    explicit Reading(const ProgressReader& reader)
        : reader_(reader), rules_(reader.rules_), progress_{{rules_.start, initial_values(rules_.variables)}} {}

    Progress run(const Value& written) && {
        check_fields(written);
        if (const Value& at = written["at"]; !at.is_null()) {
            progress_.state.at = place_named(at, "at").value_or(rules_.start);
        }
        read_done(written["done"].list());
        read_values(written["values"]);
        if (written["crates"].is_list()) {
            read_crates(written["crates"].list());
        }
        arrive(written["held_breath"].boolean());
        read_respawn(written["respawn_at"]);
        if (faults_.empty()) {
            check_doors();
        }
        if (!faults_.empty()) {
            throw Refusal(std::move(faults_), Refusal::Blame::content);
        }
        return std::move(progress_);
    }

private:
    static constexpr std::size_t most_faults = 20;

    Values& values() { return progress_.state.values; }

    void fault(std::string message, std::string advice = {}, const char* code = "progress.invalid") {
        if (faults_.size() < most_faults) {
            faults_.push_back({.code = code, .message = std::move(message), .advice = std::move(advice)});
        }
    }

    void check_fields(const Value& written) {
        using Kind = Value::Kind;
        constexpr std::array<std::string_view, 6> fields{"at", "done", "values", "crates", "respawn_at", "held_breath"};
        constexpr std::array<std::pair<std::string_view, Kind>, 4> kinds{
            {{"done", Kind::list}, {"values", Kind::table}, {"crates", Kind::list}, {"held_breath", Kind::boolean}}};
        if (!written.is_table()) {
            fault(fmt::format("A progress must be an object, not {}.", words_for_value(written)),
                  R"(Write {"at": [1, 5, 1], "done": ["first_key"]}.)");
        }
        for (const Entry& entry : written.table()) {
            if (std::ranges::find(fields, entry.key) == fields.end()) {
                fault(fmt::format("A progress has no field \"{}\".", entry.key), did_you_mean(entry.key, fields));
            }
        }
        for (const auto& [field, kind] : kinds) {
            if (const Value& value = written[field];
                !value.is_null() && value.kind() != kind && (kind == Kind::boolean || !is_empty_collection(value))) {
                fault(fmt::format("The progress's \"{}\" must be {}, not {}.", field, describe(kind),
                                  words_for_value(value)));
            }
        }
    }

    /// Null after a fault.
    const Thing* thing_called(const std::string& id, std::string_view field) {
        if (const auto found = reader_.by_id_.find(id); found != reader_.by_id_.end()) {
            return found->second;
        }
        constexpr std::size_t most_candidates = 2000;
        std::vector<std::string_view> known;
        for (const Thing& thing : rules_.things) {
            if (faults_.size() < most_faults && known.size() < most_candidates && !thing.id.empty()) {
                known.emplace_back(thing.id);
            }
        }
        fault(fmt::format("The progress's \"{}\" names \"{}\", but no thing of the dungeon has that id.", field, id),
              did_you_mean(id, known), "id.unknown");
        return nullptr;
    }

    /// None after a fault.
    std::optional<Place> place_named(const Value& written, std::string_view field) {
        if (!written.is_text()) {
            return open_square(written, field);
        }
        for (const AreaId area : rules_.areas.ids()) {
            if (rules_.is_graph() && rules_.areas[area].name == written.text()) {
                return place_of(area);
            }
        }
        const Thing* thing = thing_called(written.text(), field);
        if (thing != nullptr && thing->at == nowhere) {
            fault(fmt::format("The progress's \"{}\" names the passage \"{}\", which is no place.", field, thing->id),
                  "Name the area at one of its ends.");
        }
        return thing != nullptr && thing->at != nowhere ? std::optional(thing->at) : std::nullopt;
    }

    std::optional<Place> open_square(const Value& written, std::string_view field) {
        const std::optional<Place> place = written.list().size() == 3 ? square_in(written.list()) : std::nullopt;
        if (!place) {
            fault(fmt::format("The progress's \"{}\" has {} where a place should be.", field,
                              written.is_list() ? "a list that is not three whole numbers" : words_for_value(written)),
                  "Write [floor, x, y].");
        } else if (!rules_.cell(*place).open) {
            fault(fmt::format("The progress's \"{}\" names {}, which is rock or off the map.", field, describe(*place)),
                  "Floors count from 1. x counts right and y down, both from 0.");
            return std::nullopt;
        }
        return place;
    }

    /// Null after a fault.
    const Thing* thing_on(const Value& written) {
        const List& items = written.list();
        const std::optional<Place> place = square_in(items);
        const std::optional<Direction> side = items.size() == 4 ? direction_named(items[3].text()) : std::nullopt;
        if (!place || items.size() != (side ? 4U : 3U)) {
            fault(fmt::format("The progress's \"done\" has {} where a thing should be.", words_for_value(written)),
                  R"(Write its id, or [floor, x, y], or for a door on an edge [floor, x, y, "north"].)");
            return nullptr;
        }
        const auto found = reader_.by_square_.find({*place, side});
        if (found == reader_.by_square_.end()) {
            fault(fmt::format("The progress's \"done\" names {}{}, where there is nothing to take, use or unlock.",
                              side ? fmt::format("the {} edge of ", name_of(*side)) : "", describe(*place)),
                  "A door on an edge has its side as a fourth item.");
            return nullptr;
        }
        return found->second;
    }

    bool set_flag(std::string_view name) {
        for (const VariableId id : rules_.variables.ids()) {
            if (rules_.variables[id].story && rules_.variables[id].name() == name) {
                values()[id] = 1;
                return true;
            }
        }
        return false;
    }

    /// A game may list all that the player holds, and so also what was brought from elsewhere.
    bool is_only_brought(const std::string& id) const {
        return !id.empty() && !reader_.by_id_.contains(id) &&
               std::ranges::any_of(rules_.variables, [&](const Variable& each) {
                   return (each.kind == Variable::Kind::part || each.kind == Variable::Kind::power) &&
                          each.initial > 0 && each.id == id;
               });
    }

    void read_done(const List& done) {
        std::set<VariableId> counted_already;           // a thing may be named twice, as itself and by what it carries
        std::map<VariableId, std::pair<int, int>> keys; // how many are taken, and how many spent
        for (const Value& each : done) {
            if ((each.text().starts_with(flag_prefix) && set_flag(each.text())) || is_only_brought(each.text())) {
                continue;
            }
            const Thing* thing = each.is_text() ? thing_called(each.text(), "done") : thing_on(each);
            if (thing != nullptr && !thing->done && thing->gate) {
                doors_.push_back(thing);
            }
            if (thing == nullptr || !thing->done || !counted_already.insert(thing->done).second) {
                continue;
            }
            for (const Change& gain : thing->gains) {
                if (gain.kind == Change::Kind::add) {
                    (gain.amount > 0 ? keys[gain.variable].first : keys[gain.variable].second) += std::abs(gain.amount);
                } else {
                    values()[gain.variable] = gain.amount;
                }
            }
        }
        for (const auto& [kind, counts] : keys) {
            const auto [taken, spent] = counts;
            values()[kind] = std::max(taken - spent, 0);
            if (spent > taken) {
                fault(fmt::format("The progress has spent {} on doors, but has taken {}.",
                                  counted(spent, rules_.variables[kind].id + " key"), taken),
                      "List each key that was taken under \"done\", even if it has been spent.");
            }
        }
    }

    void read_values(const Value& written) {
        for (const Entry& entry : written.table()) {
            const auto found = reader_.declared_.find(entry.key);
            if (found == reader_.declared_.end()) {
                std::vector<std::string_view> known;
                known.reserve(reader_.declared_.size());
                for (const auto& [name, variable] : reader_.declared_) {
                    known.push_back(name);
                }
                fault(fmt::format("The progress gives a value to \"{}\", which is not in the [state].", entry.key),
                      faults_.size() < most_faults ? did_you_mean(entry.key, known) : "", "id.unknown");
                continue;
            }
            const Domain& domain = rules_.variables[found->second].domain;
            if (const std::optional<int> number = number_in(domain, entry.value)) {
                values()[found->second] = *number;
            } else {
                fault(fmt::format("In the progress, \"{}\" must be {}, not {}.", entry.key, words_for_domain(domain),
                                  words_for_value(entry.value)));
            }
        }
    }

    void read_crates(const List& squares) {
        std::int64_t count = 0;
        for (const VariableId crate : reader_.crates_) {
            count += std::exchange(values()[crate], 0);
        }
        if (count != std::ssize(squares)) {
            fault(fmt::format("The progress lists {}, but the dungeon has {}.", counted(std::ssize(squares), "crate"),
                              count),
                  "List them all, moved or not, or leave \"crates\" out.");
        }
        for (const Value& square : squares) {
            const std::optional<Place> place = open_square(square, "crates");
            const VariableId crate = place ? rules_.cell(*place).crate : VariableId{};
            if (place && !crate) {
                fault(fmt::format("The progress has a crate on {}, to which none can be pushed.", describe(*place)));
            } else if (place && std::exchange(values()[crate], 1) != 0) {
                fault(fmt::format("The progress has two crates on {}.", describe(*place)));
            }
        }
    }

    /// A plate under the party is down, and each room that resets is reset unless the party is in it.
    void arrive(bool has_held_breath) {
        const Place at = progress_.state.at;
        for (const Change& change : rules_.crossing(nowhere, at)) {
            values()[change.variable] = change.applied_to(values()[change.variable]);
        }
        const Cell cell = rules_.cell(at);
        if (cell.crate && values()[cell.crate] > 0) {
            fault(fmt::format("The progress has both the party and a crate on {}.", describe(at)),
                  "Give the squares of all the crates under \"crates\".");
        }
        const bool is_in_smoke = cell.is_within_breath && !safety_of(rules_, at).holds(values());
        if (rules_.holds_breath && (has_held_breath || is_in_smoke)) {
            values()[rules_.holds_breath] = 1;
        }
    }

    void read_respawn(const Value& written) {
        const Place place =
            written.is_null() ? rules_.start : place_named(written, "respawn_at").value_or(rules_.start);
        const auto is_station = [&](const Action& action) {
            return action.at == place && action.verb.manner == Verb::Manner::rest;
        };
        if (!written.is_null() && std::ranges::any_of(rules_.actions, is_station)) {
            progress_.last_rest = place;
        } else if (place != rules_.start) {
            fault("The progress's \"respawn_at\" is neither a rest station nor the start.");
        }
        // Each place to go back to waits for one value of the same variable.
        const auto respawn = std::ranges::find(rules_.respawns, place, &Respawn::at);
        if (respawn != rules_.respawns.end()) {
            respawn->needs.for_each_test([&](Test test) { values()[test.variable] = test.least; });
        }
    }

    /// A door that waits for a key has no state of its own. To pass over one that is said to be unlocked, and is not,
    /// would be to answer for another game than the caller's.
    void check_doors() {
        Values assumed = values();
        for (const VariableId id : rules_.variables.ids()) {
            assumed[id] = std::max(assumed[id], rules_.variables[id].story ? 1 : 0);
        }
        for (const Thing* door : doors_) {
            if (const Gate& gate = rules_.gates[door->gate]; !gate.countdown && !gate.parts.holds(assumed)) {
                fault(fmt::format("The progress has {} unlocked, but not what opens it: it is {}.",
                                  words_for_door(*door), gate.label),
                      "List that under \"done\" too.");
            }
        }
    }

    const ProgressReader& reader_;
    const Rules& rules_;
    Progress progress_;
    std::vector<const Thing*> doors_; ///< those under "done" that have no state
    Diagnostics faults_;
};

ProgressReader::ProgressReader(const Rules& rules) : rules_(rules) {
    for (const Thing& thing : rules.things) {
        if (!thing.id.empty()) {
            by_id_.emplace(thing.id, &thing);
        }
        if (thing.at.floor > 0 && (thing.done || thing.gate || thing.action)) {
            by_square_.try_emplace({thing.at, thing.side}, &thing);
        }
        if (thing.side && thing.gate) {
            by_square_.try_emplace({step(thing.at, *thing.side), opposite(*thing.side)}, &thing);
        }
    }
    for (const VariableId id : rules.variables.ids()) {
        if (rules.variables[id].kind == Variable::Kind::state) {
            declared_.emplace(rules.variables[id].id, id);
        }
    }
    for (const Grid<Cell>& cells : rules.floors) {
        for (const Cell& cell : cells.cells()) {
            if (cell.crate) {
                crates_.push_back(cell.crate);
            }
        }
    }
}

Progress ProgressReader::read(const Value& written) const {
    if (rules_.script) {
        throw Refusal("call.invalid", "This dungeon is played by its own format's rules, so it takes no progress.");
    }
    return Reading(*this).run(written);
}

Table table_of(const Rules& rules, const Progress& progress, std::span<const Place> crate_squares) {
    const Values& values = progress.state.values;
    List done;
    for (const Thing& thing : rules.things) {
        if (thing.done && !thing.is_second_name && values[thing.done] > 0) {
            List square = numbers_of(thing.at);
            if (thing.side) {
                square.emplace_back(name_of(*thing.side));
            }
            done.push_back(thing.id.empty() ? Value(std::move(square)) : Value(thing.id));
        }
    }
    Table declared;
    for (const VariableId id : rules.variables.ids()) {
        if (const Variable& variable = rules.variables[id]; variable.kind == Variable::Kind::state) {
            declared.append(variable.id, value_of(variable, values[id]));
        } else if (variable.story && values[id] > 0) {
            done.emplace_back(variable.name());
        }
    }
    List crates;
    for (const Place place : crate_squares) {
        if (values[rules.cell(place).crate] > 0) {
            crates.emplace_back(numbers_of(place));
        }
    }
    Table table{{"at", numbers_of(progress.state.at)}};
    table.append("done", std::move(done));
    table.append("values", std::move(declared));
    table.append("crates", std::move(crates));
    if (progress.last_rest) {
        table.append("respawn_at", numbers_of(*progress.last_rest));
    }
    if (rules.holds_breath && values[rules.holds_breath] > 0) {
        table.append("held_breath", true);
    }
    return table;
}

} // namespace lintel::rules

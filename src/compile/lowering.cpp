#include "compile/lowering.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"
#include "compile/breath.hpp"
#include "compile/language.hpp"
#include "rules/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::compile {

Lowering::Lowering(const Overview& overview) : Pass(overview) {
    const model::Dungeon& dungeon = *overview.dungeon();
    rules_.id = dungeon.id;
    rules_.pace = {dungeon.settings.square_mm, dungeon.settings.walk_mm_per_s, dungeon.settings.run_mm_per_s};
    rules_.floors.reserve(dungeon.floors.size());
    const auto things = static_cast<int>(overview.things().size()); // most add one variable and one action
    rules_.variables.reserve(things);
    rules_.actions.reserve(things);
    rules_.things.reserve(things);
    variables_.reserve(things);
    for (int number = 1; number <= dungeon.floor_count(); ++number) {
        add_floor(number);
    }
    for (const Placed* area : overview.areas()) {
        const std::string& id = area->thing->fields["id"].text();
        const std::string& name = area->thing->fields["name"].text();
        rules_.areas.add({id, area->thing->source, name.empty() ? in_words(id) : name});
    }
    for (const Entry& entry : dungeon.state) {
        state(entry.key);
    }
    for (const std::string& name : dungeon.starts_with) {
        const rules::VariableId done = part(name);
        rules_.variables[done].initial = 1;
        if (!is_flag(name)) {
            const rules::VariableId power = granted(name);
            rules_.variables[power].initial = 1;
        }
    }
    rules_.flies = any_power(std::array{std::string_view("flight")});
}

rules::Rules Lowering::run(const Overview& overview) {
    Lowering lowering(overview);
    for (const Placed& placed : overview.things()) {
        lowering.lower_and_list(placed);
    }
    lowering.seal_rooms();
    for (int floor = 1; floor <= overview.last_floor(); ++floor) {
        lowering.lay_ground(floor);
    }
    for (const Piece& piece : overview.catalog().pieces()) {
        if (piece.lower_dungeon != nullptr) {
            piece.lower_dungeon(lowering);
        }
    }
    if (mark_within_breath(lowering.rules_)) {
        lowering.rules_.holds_breath = lowering.variable("holds_breath", "");
    }
    return std::move(lowering.rules_);
}

void Lowering::add_floor(int number) {
    const model::Floor& floor = overview().floor(number);
    const FloorPlan& rooms = overview().plan(number);
    const int rooms_before = rules_.rooms.size();
    for (const FloorPlan::Room& found : rooms.rooms()) {
        rules::Room room{.floor = number, .number = found.number, .first = found.first, .bounds = found.bounds};
        if (found.content >= 0) {
            const model::RoomContent& content = floor.rooms[found.content];
            room.id = content.id;
            room.name = content.name;
            room.light = content.light.value_or(room.light);
        }
        rules_.rooms.add(std::move(room));
    }
    const auto cells = rules_.floors.emplace_back(floor.tiles.width(), floor.tiles.height()).cells();
    const auto spots = rooms.spots().cells();
    const auto tiles = floor.tiles.cells();
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const FloorPlan::Spot spot = spots[index];
        cells[index].open = spot.open;
        cells[index].height = tiles[index].height;
        cells[index].room.index = spot.room > 0 ? rooms_before + spot.room - 1 : -1;
    }
    painted_.emplace_back(floor.terrains.size() + 1);
}

void Lowering::seal_rooms() {
    for (rules::Room& room : rules_.rooms) {
        if (const int content = overview().plan(room.floor).rooms()[room.number - 1].content; content >= 0) {
            room.lets_out = condition(overview().floor(room.floor).rooms[content].seals_until);
        }
    }
}

rules::VariableId Lowering::find_or_add(rules::Variable variable) {
    const auto [known, is_new] = variables_.try_emplace(variable.name());
    if (is_new) {
        known->second = rules_.variables.add(std::move(variable));
    }
    return known->second;
}

rules::VariableId Lowering::variable(std::string id, std::string_view label) {
    return find_or_add({.id = std::move(id), .label = std::string(label)});
}

rules::VariableId Lowering::own_variable(std::string_view prefix, std::string_view label) {
    const Square square = at().floor > 0 ? at().square : Square{origin().thing, placed().slot};
    std::string name = fmt::format("{}:{}:{},{}", prefix, at().floor, square.x, square.y);
    if (placed().side) {
        name.append(":").append(name_of(*placed().side));
    }
    return variable(std::move(name), label);
}

rules::VariableId Lowering::part(std::string_view id) {
    rules::Variable part{.kind = is_flag(id) ? rules::Variable::Kind::flag : rules::Variable::Kind::part,
                         .id = std::string(is_flag(id) ? id.substr(id.find(':') + 1) : id),
                         .story = is_flag(id)};
    if (const auto known = variables_.find(part.name()); known != variables_.end()) {
        return known->second;
    }
    part.label = overview().label_of(id);
    const Part* declared = overview().part(id);
    part.is_silent = declared != nullptr && declared->is_silent;
    return find_or_add(std::move(part));
}

rules::VariableId Lowering::granted(std::string_view power) {
    return find_or_add({.kind = rules::Variable::Kind::power,
                        .id = std::string(power),
                        .label = std::string("the power ").append(power)});
}

rules::VariableId Lowering::keys(std::string_view kind) {
    const bool has_vowel = std::string_view("aeiouAEIOU").find(kind.front()) != std::string_view::npos;
    return find_or_add({.kind = rules::Variable::Kind::keys,
                        .id = std::string(kind),
                        .label = std::string(has_vowel ? "an " : "a ").append(kind).append(" key"),
                        .domain = rules::Domain::count()});
}

rules::VariableId Lowering::position(std::string id, std::string label) {
    return find_or_add({.kind = rules::Variable::Kind::position, .id = std::move(id), .label = std::move(label)});
}

rules::VariableId Lowering::state(std::string_view name) {
    return find_or_add(*overview().state(name));
}

rules::Condition Lowering::condition(const Value& text) {
    return text.is_text() ? read_condition(text.text(), overview(), this) : rules::Condition{};
}

rules::Changes Lowering::effects(const Value& texts) {
    rules::Changes changes;
    for (const Value& text : as_list(texts)) {
        changes.push_back(read_effect(text.text(), overview(), this));
    }
    return changes;
}

rules::Toll Lowering::cost(const Value& amounts) {
    rules::Toll toll;
    for (const Entry& entry : amounts.table()) {
        if (const int amount = entry.value.small_integer(); amount > 0) {
            const rules::VariableId count = state(entry.key);
            toll.needs &= rules::Condition(rules::Test{count, amount});
            toll.changes.push_back(rules::Change::add(count, -amount, rules_.variables[count].domain.most));
        }
    }
    return toll;
}

std::string Lowering::words_for_cost(const Value& amounts) {
    std::vector<std::string> words;
    for (const rules::Change& payment : cost(amounts).changes) {
        words.push_back(rules::words_for_amount(rules_.variables[payment.variable], -payment.amount));
    }
    return words.empty() ? "" : " (" + listed(words, "and") + ")";
}

std::string Lowering::object() const {
    const model::Thing& thing = *placed().thing;
    if (const std::string& name = thing.fields["name"].text(); !name.empty()) {
        return "the " + name;
    }
    const compile::Part* named = overview().part(thing.fields["id"].text());
    return named != nullptr ? overview().label_of(thing.fields["id"].text()) : "the " + in_words(thing.piece);
}

rules::Condition Lowering::any_power(std::span<const std::string_view> powers) {
    rules::Condition any = rules::Condition::never();
    for (const std::string_view power : powers) {
        if (!is_flag(power)) {
            any |= rules::Condition::is_set(granted(power));
        }
        if (is_flag(power) || overview().part(power) != nullptr) {
            any |= rules::Condition::is_set(part(power));
        }
    }
    return any;
}

rules::Condition Lowering::needs_of(const model::Thing& thing) {
    const Value* needs = thing.fields.find("needs");
    rules::Condition all = needs != nullptr ? rules::Condition::is_set(part(needs->text())) : rules::Condition{};
    return all &= condition(thing.fields["when"]);
}

rules::ActionId Lowering::offer(rules::Action action) {
    action.at = at();
    action.origin = origin();
    action.object = object();
    const Table& fields = placed().thing->fields;
    if (const std::string& verb = fields["verb"].text(); !verb.empty()) {
        action.label = capitalized(verb);
        action.text = fmt::format("{} {}.", action.label, action.object);
    }
    if (const Value* costs = fields.find("costs"); costs != nullptr && action.text.ends_with('.')) {
        action.text.insert(action.text.size() - 1, words_for_cost(*costs));
    }
    if (placed().slot > 0) {
        action.source = placed().thing->source;
    }
    return rules_.actions.add(std::move(action));
}

rules::ActionId Lowering::offer_use(rules::Action action, rules::VariableId had) {
    const model::Thing& thing = *placed().thing;
    const rules::Toll toll = cost(thing.fields["costs"]);
    const rules::Changes does = effects(thing.fields["does"]);
    action.needs = needs_of(thing) & toll.needs;
    action.changes.insert(action.changes.begin(), toll.changes.begin(), toll.changes.end());
    action.changes.insert(action.changes.end(), does.begin(), does.end());
    if (const Value* ranged = thing.fields.find("ranged")) {
        action.range = {condition((*ranged)["with"]), (*ranged)["squares"].small_integer()};
    }
    const rules::ActionId offered = offer(std::move(action));

    const bool is_required = thing.fields["required"].boolean();
    if (is_required || placed().is(Trait::prize)) {
        rules_.prizes.push_back({had, offered, object(), is_required});
    }
    for (const Item& item : placed().items) {
        const std::string& id = item.thing.fields["id"].text();
        if (const bool must = item.thing.fields["required"].boolean(); must || item.piece->traits.has(Trait::prize)) {
            rules_.prizes.push_back({id.empty() ? had : part(id), offered,
                                     id.empty() ? "the " + in_words(item.thing.piece) : overview().label_of(id), must});
        }
    }
    return offered;
}

rules::ActionId Lowering::offer_once(rules::Verb verb, std::string text, rules::Changes changes) {
    const model::Thing& thing = *placed().thing;
    rules::VariableId done;
    rules::VariableId once;
    if (const Value* id = thing.fields.find("id")) {
        done = part(id->text());
        if (std::ranges::find(changes, done, &rules::Change::variable) == changes.end()) {
            changes.insert(changes.begin(), rules::Change::set(done));
        }
        // A part that the party brings is done from the start, but the thing may still have more to give.
        once = overview().part(id->text())->brought ? rules::VariableId{} : done;
    }
    if (!once) {
        once = own_variable("used", fmt::format("the {} {}", thing.piece, overview().where(placed())));
    }
    return offer_use({.verb = verb, .changes = std::move(changes), .once = once, .text = std::move(text)},
                     done ? done : once);
}

rules::ActionId Lowering::offer_repeatedly(rules::Verb verb, std::string text) {
    const Table& fields = placed().thing->fields;
    rules::VariableId done;
    if (fields.contains("id") || fields["required"].boolean()) {
        done = fields.contains("id") ? part(fields["id"].text()) : own_variable("used", object());
    }
    return offer_use({.verb = verb,
                      .changes = done ? rules::Changes{rules::Change::set(done)} : rules::Changes{},
                      .text = std::move(text)},
                     done);
}

Gain Lowering::carried() {
    Gain all;
    std::vector<std::string> labels;
    for (const Item& item : placed().items) {
        Gain gain = item.piece->gain(item.thing, *this);
        labels.push_back(std::move(gain.label));
        all.changes.insert(all.changes.end(), gain.changes.begin(), gain.changes.end());
    }
    all.label = listed(labels, "and");
    return all;
}

rules::Room& Lowering::own_room() {
    return rules_.rooms[rules_.cell(at()).room];
}

void Lowering::lay(rules::Hazard hazard) {
    const Table& fields = placed().thing->fields;
    if (const std::string& name = fields["name"].text(); !name.empty()) {
        hazard.name = name;
    }
    hazard.is_present = condition(fields["present_while"]);
    hazard.safe |= !hazard.is_present;
    if (const Value* costs = fields.find("costs")) {
        hazard.toll = cost(*costs);
    }
    for (const Entry& leap : fields["leapt_with"].table()) {
        hazard.leaps.push_back({any_power(std::array{std::string_view(leap.key)}), leap.value.small_integer()});
    }
    const auto [known, is_new] = grounds_.try_emplace(
        {placed().thing->piece + ':' + hazard.name, hazard.safe, hazard.is_present, hazard.toll, hazard.leaps});
    if (is_new) {
        known->second = rules_.grounds.add({{std::move(hazard)}});
    }
    if (placed().terrain > 0) {
        painted_[at().floor - 1][placed().terrain] = known->second;
    } else {
        rules_.floors[at().floor - 1][at().square].ground = known->second;
    }
}

void Lowering::fill_room(rules::Hazard hazard) {
    std::vector<rules::Hazard>& air = air_[rules_.cell(at()).room];
    const auto same = std::ranges::find(air, hazard.name, &rules::Hazard::name);
    if (same == air.end()) {
        air.push_back(std::move(hazard));
    } else {
        same->vents.insert(same->vents.end(), hazard.vents.begin(), hazard.vents.end());
    }
}

rules::GroundId Lowering::with_air(rules::GroundId ground, rules::RoomId room) {
    const auto air = air_.find(room);
    if (air == air_.end()) {
        return ground;
    }
    const auto [known, is_new] = aired_grounds_.try_emplace({ground, room});
    if (is_new) {
        rules::Ground both = ground ? rules_.grounds[ground] : rules::Ground{};
        both.hazards.insert(both.hazards.end(), air->second.begin(), air->second.end());
        known->second = rules_.grounds.add(std::move(both));
    }
    return known->second;
}

void Lowering::lay_ground(int floor) {
    const std::vector<rules::GroundId>& painted = painted_[floor - 1];
    if (painted.size() == 1 && air_.empty()) {
        return;
    }
    const auto cells = rules_.floors[floor - 1].cells();
    const auto tiles = overview().floor(floor).tiles.cells();
    for (std::size_t index = 0; index < cells.size(); ++index) {
        rules::Cell& cell = cells[index];
        if (tiles[index].terrain != 0) {
            cell.ground = painted[tiles[index].terrain];
        }
        if (cell.room && !air_.empty()) {
            cell.ground = with_air(cell.ground, cell.room);
        }
    }
}

} // namespace lintel::compile

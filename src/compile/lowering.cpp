#include "compile/lowering.hpp"

#include "compile/breath.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::compile {

Lowering::Lowering(const Survey& survey) : Pass(survey) {
    const model::Dungeon& dungeon = *survey.dungeon();
    rules_.id = dungeon.id;
    rules_.pace = {dungeon.settings.square_mm, dungeon.settings.walk_mm_per_s, dungeon.settings.run_mm_per_s};
    rules_.floors.reserve(dungeon.floors.size());
    const auto things = static_cast<int>(survey.things().size()); // most add one variable and one action
    rules_.variables.reserve(things);
    rules_.actions.reserve(things);
    variables_.reserve(things);
    for (int number = 1; number <= dungeon.floor_count(); ++number) {
        add_floor(number);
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

rules::Rules Lowering::run(const Survey& survey) {
    Lowering lowering(survey);
    for (const Placed& placed : survey.things()) {
        if (placed.piece->lower != nullptr) {
            lowering.move_to(placed);
            placed.piece->lower(*placed.thing, lowering);
        }
    }
    for (int floor = 1; floor <= survey.last_floor(); ++floor) {
        lowering.lay_ground(floor);
    }
    for (const Piece& piece : survey.catalog().pieces()) {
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
    const model::Floor& floor = survey().floor(number);
    const FloorPlan& rooms = survey().plan(number);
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
    std::string name = fmt::format("{}:{}:{},{}", prefix, at().floor, at().square.x, at().square.y);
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
    part.label = survey().label_of(id);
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

rules::Condition Lowering::any_power(std::span<const std::string_view> powers) {
    rules::Condition any = rules::Condition::never();
    for (const std::string_view power : powers) {
        if (!is_flag(power)) {
            any |= rules::Condition::is_set(granted(power));
        }
        if (is_flag(power) || survey().part(power) != nullptr) {
            any |= rules::Condition::is_set(part(power));
        }
    }
    return any;
}

rules::Condition Lowering::needs_of(const model::Thing& thing) {
    const Value* needs = thing.fields.find("needs");
    return needs != nullptr ? rules::Condition::is_set(part(needs->text())) : rules::Condition{};
}

rules::ActionId Lowering::offer(rules::Action action) {
    action.at = at();
    action.origin = origin();
    if (action.object.empty()) {
        const model::Thing& thing = *placed().thing;
        const Value* id = thing.fields.find("id");
        action.object = id != nullptr ? survey().label_of(id->text()) : "the " + thing.piece;
        std::replace(action.object.begin(), id != nullptr ? action.object.begin() : action.object.end(), '_', ' ');
    }
    return rules_.actions.add(std::move(action));
}

rules::ActionId Lowering::offer_once(rules::Verb verb, std::string text, rules::Changes changes) {
    const model::Thing& thing = *placed().thing;
    rules::VariableId once;
    if (const Value* id = thing.fields.find("id")) {
        const rules::VariableId done = part(id->text());
        if (std::ranges::find(changes, done, &rules::Change::variable) == changes.end()) {
            changes.insert(changes.begin(), rules::Change::set(done));
        }
        // A part that the party brings is done from the start, but the thing may still have more to give.
        once = survey().part(id->text())->brought ? rules::VariableId{} : done;
    }
    if (!once) {
        once = own_variable("used", fmt::format("the {} at {}", thing.piece, describe(at())));
    }
    return offer(
        {.verb = verb, .needs = needs_of(thing), .changes = std::move(changes), .once = once, .text = std::move(text)});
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
    const auto [known, is_new] = grounds_.try_emplace({placed().thing->piece + ':' + hazard.name, hazard.safe});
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
    const auto tiles = survey().floor(floor).tiles.cells();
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

#include "osrlib/pieces/plot.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

namespace lintel::osrlib {
namespace {

using rules::Condition;

std::set<std::string> awaited_templates(const Story& story) {
    std::set<std::string> templates;
    const auto note = [&](const std::optional<Cue>& cue) {
        if (cue && cue->kind == Cue::Kind::monster) {
            templates.insert(cue->name);
        }
    };
    for (const Story::Script& script : story.scripts) {
        note(script.when);
    }
    for (const Story::Quest& quest : story.quests) {
        note(quest.activation);
        for (const Story::Objective& objective : quest.objectives) {
            note(objective.when);
            note(objective.reveal_when);
        }
    }
    return templates;
}

/// The first square of each area, by floor and id.
std::map<std::pair<int, std::string_view>, Place> first_squares(const Adventure& map) {
    std::map<std::pair<int, std::string_view>, Place> firsts;
    for (int floor = 1; floor < map.town.floor; ++floor) {
        for (const Square square : map.levels[floor - 1].areas.squares()) {
            if (const std::string_view area = map.area_at({floor, square}); !area.empty()) {
                firsts.try_emplace({floor, area}, Place{floor, square});
            }
        }
    }
    return firsts;
}

Adventure::Pattern pattern_for(const Cue& cue, const Ledger& ledger) {
    Adventure::Pattern pattern{.event_type = "location_entered", .conditions = ledger.holds(cue.conditions)};
    switch (cue.kind) {
    case Cue::Kind::area:
        pattern.fields = {{"location_kind", "area"},
                          {"location_id", cue.name},
                          {"dungeon_id", cue.dungeon_id},
                          {"level_number", cue.level_number}};
        break;
    case Cue::Kind::level: // by the stairs or from the town, but an area's event names its dungeon
        pattern.fields = {{"location_id", cue.dungeon_id}, {"level_number", cue.level_number}, {"dungeon_id", Value()}};
        break;
    case Cue::Kind::dungeon:
        pattern.fields = {{"location_kind", "dungeon"}, {"location_id", cue.dungeon_id}};
        break;
    case Cue::Kind::town:
        pattern.fields = {{"location_kind", "town"}};
        break;
    case Cue::Kind::item:
        pattern.event_type = "item_acquired";
        pattern.fields = {{"item_id", cue.name}};
        break;
    case Cue::Kind::monster:
        pattern.event_type = "monster_defeated";
        pattern.fields = {{"template_id", cue.name}};
        break;
    case Cue::Kind::flag:
        pattern.event_type = "flag_set";
        pattern.fields = {{"key", cue.name}};
        if (!cue.value.is_null()) {
            pattern.fields.set("value", cue.value);
        }
        break;
    }
    return pattern;
}

std::optional<Adventure::Pattern> pattern_for(const std::optional<Cue>& cue, const Ledger& ledger) {
    return cue ? std::optional(pattern_for(*cue, ledger)) : std::nullopt;
}

List commands_of(const std::vector<Consequence>& consequences) {
    List commands;
    commands.reserve(consequences.size());
    for (const Consequence& consequence : consequences) {
        commands.push_back(consequence.command);
    }
    return commands;
}

std::string title(const std::string& name, const std::string& id) {
    return document::quoted(name.empty() ? id : name);
}

Adventure::Quest quest_for(const Story::Quest& quest, Ledger& ledger) {
    const std::string label = "the quest " + title(quest.name, quest.id);
    Adventure::Quest lowered{.id = quest.id,
                             .name = quest.name,
                             .activation = pattern_for(quest.activation, ledger),
                             .needs_all = quest.needs_all,
                             .concludes = quest.concludes,
                             .rewards = commands_of(quest.rewards),
                             .narrative = quest.narrative};
    lowered.active = ledger.add("started:" + quest.id, "the start of " + label, quest.activation ? 0 : 1);
    lowered.done = ledger.add("quest:" + quest.id, label);
    for (const Story::Objective& objective : quest.objectives) {
        lowered.objectives.push_back({.id = objective.id,
                                      .name = objective.name,
                                      .when = pattern_for(objective.when, ledger),
                                      .hidden = objective.hidden,
                                      .reveal_when = pattern_for(objective.reveal_when, ledger),
                                      .done = ledger.add(fmt::format("objective:{}:{}", quest.id, objective.id),
                                                         "the objective " + title(objective.name, objective.id)),
                                      .narrative = objective.narrative});
    }
    return lowered;
}

void wire_quest(const Story::Quest& quest, const Adventure::Quest& lowered, Wiring& wiring) {
    const std::string name = title(quest.name, quest.id);
    if (quest.activation) {
        wiring.listen({.cue = &*quest.activation,
                       .once = lowered.active,
                       .text = fmt::format("The quest {} begins.", name),
                       .origin = quest.origin});
    }
    Condition all_done;
    for (const Adventure::Objective& objective : lowered.objectives) {
        all_done &= Condition::is_set(objective.done);
    }
    for (std::size_t index = 0; index < quest.objectives.size(); ++index) {
        const Story::Objective& objective = quest.objectives[index];
        const rules::VariableId done = lowered.objectives[index].done;
        wiring.listen({.cue = &objective.when,
                       .needs = Condition::is_set(lowered.active) & Condition::is_unset(lowered.done),
                       .once = done,
                       .text = fmt::format("The objective {} is met.", title(objective.name, objective.id)),
                       .origin = quest.origin});
        // Nothing that follows a victory bears on the proof.
        wiring.listen({.cue = &objective.when,
                       .needs = quest.needs_all ? all_done : Condition::is_set(done),
                       .once = lowered.done,
                       .consequences = quest.concludes ? std::span<const Consequence>() : quest.rewards,
                       .text = fmt::format("The quest {} is complete.", name),
                       .origin = quest.origin});
    }
}

} // namespace

void keep_awaited_fights(Story& story) {
    const std::set<std::string> awaited = awaited_templates(story);
    for (Story::Encounter& encounter : story.encounters) {
        std::erase_if(encounter.templates, [&](const std::string& id) { return !awaited.contains(id); });
    }
    std::erase_if(story.encounters, [](const Story::Encounter& encounter) { return encounter.templates.empty(); });
    if (awaited.empty()) {
        return;
    }

    const auto convert = [&](std::vector<Consequence>& consequences, Place at, rules::Origin origin) {
        for (Consequence& spawn : consequences) {
            if (spawn.kind == Consequence::Kind::spawn_monsters && awaited.contains(spawn.name)) {
                const Demand spawned{.name = "spawned:" + spawn.name, .value = true};
                story.encounters.push_back({.at = at, .templates = {spawn.name}, .demand = spawned, .origin = origin});
                spawn = {.kind = Consequence::Kind::set_flag,
                         .name = spawned.name,
                         .value = true,
                         .command = set_flag_command(spawned.name, true)};
            }
        }
    };
    // The fight is where the area's trigger fires, or else at the first entrance.
    const auto firsts = first_squares(story.map);
    Place entrance{1, {}};
    while (!story.map.levels[entrance.floor - 1].entrance) {
        ++entrance.floor;
    }
    entrance.square = *story.map.levels[entrance.floor - 1].entrance;
    for (Story::Script& script : story.scripts) {
        const auto area = firsts.find({script.when.floor, script.when.name});
        convert(script.consequences, area != firsts.end() ? area->second : entrance, script.origin);
    }
    for (Story::Quest& quest : story.quests) {
        convert(quest.rewards, entrance, quest.origin);
    }
}

void lower_plot(const Story& story, Adventure& adventure, Ledger& ledger, Wiring& wiring) {
    for (const Story::Script& script : story.scripts) {
        const std::string name = "trigger " + document::quoted(script.id);
        const auto fired = script.repeatable ? rules::VariableId() : ledger.add("fired:" + script.id, "the " + name);
        adventure.scripts.push_back({.id = script.id,
                                     .when = pattern_for(script.when, ledger),
                                     .fired = fired,
                                     .consequences = commands_of(script.consequences),
                                     .narrative = script.narrative});
        wiring.listen({.cue = &script.when,
                       .once = fired,
                       .once_matters = false,
                       .consequences = script.consequences,
                       .text = fmt::format("The {} fires.", name),
                       .origin = script.origin});
    }
    for (const Story::Quest& quest : story.quests) {
        adventure.quests.push_back(quest_for(quest, ledger));
        wire_quest(quest, adventure.quests.back(), wiring);
    }
}

} // namespace lintel::osrlib

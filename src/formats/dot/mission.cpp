#include "formats/dot/mission.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <map>

namespace lintel::formats {
namespace {

class MissionLowering {
public:
    explicit MissionLowering(const Mission& mission)
        : mission_(mission),
          keys_(rules_.variables.add({rules::Variable::Kind::keys, "small", "a small key", rules::Domain::count()})) {}

    rules::Rules run() && {
        for (const std::string& name : mission_.starts_with) {
            const rules::VariableId brought = tag(name);
            rules_.variables[brought].initial = 1;
        }
        rules_.start = rules::place_of({mission_.start});
        rules_.opening = fmt::format("Start in room {}.", mission_.rooms[mission_.start].name);
        for (const Mission::Room& room : mission_.rooms) {
            add_room(room);
        }
        for (const Mission::Passage& passage : mission_.passages) {
            add_passage(passage);
        }
        return std::move(rules_);
    }

private:
    rules::VariableId tag(const std::string& name) {
        rules::VariableId& variable = tags_[name];
        return variable ? variable : variable = rules_.variables.add({rules::Variable::Kind::part, name, name});
    }

    void add_room(const Mission::Room& room) {
        const Place place = rules::place_of(rules_.areas.add({room.name, room.source, "room " + room.name}));
        if (room.goal) {
            rules_.goals.push_back({place});
            return;
        }
        rules::Changes loot;
        std::vector<std::string> names;
        if (room.small_keys > 0) {
            loot.push_back(rules::Change::add(keys_, room.small_keys));
            names.push_back(room.small_keys == 1 ? "a small key" : counted(room.small_keys, "small key"));
        }
        for (const std::string& name : room.gives) {
            loot.push_back(rules::Change::set(tag(name)));
            names.push_back(name);
        }
        if (loot.empty()) {
            return;
        }
        std::string text = fmt::format("Take {}.", listed(names, "and"));
        if (place != rules_.start) {
            rules_.triggers.add({.on_entering = {place},
                                 .changes = std::move(loot),
                                 .once = rules_.variables.add({.id = fmt::format("entered:{}", place.square.x)}),
                                 .text = std::move(text)});
            return;
        }
        rules_.opening += " " + text;
        for (const rules::Change& change : loot) {
            int& initial = rules_.variables[change.variable].initial;
            initial = change.applied_to(initial);
        }
    }

    /// A key is spent only by going through, and the passages between the two rooms are then unlocked for good.
    void add_passage(const Mission::Passage& passage) {
        const auto text_with = [&](const std::vector<std::string>& used) {
            return fmt::format("Go to room {}{}{}.", mission_.rooms[passage.to].name, used.empty() ? "" : " with ",
                               listed(used, "and"));
        };
        rules::Action going{.at = rules::place_of({passage.from}),
                            .verb = rules::Verb::climb,
                            .leads_to = rules::place_of({passage.to}),
                            .text = text_with(passage.needs),
                            .source = passage.source};
        for (const std::string& name : passage.needs) {
            going.needs &= rules::Condition::is_set(tag(name));
        }
        if (passage.spends_key) {
            const auto [first, second] = std::minmax(passage.from, passage.to);
            rules::VariableId& unlocked = doors_[{first, second}];
            unlocked = unlocked ? unlocked : rules_.variables.add({.id = fmt::format("unlocked:{},{}", first, second)});
            std::vector<std::string> used = passage.needs;
            used.emplace_back("a small key");
            rules::Action unlocking = going;
            unlocking.needs &= rules::Condition::is_set(keys_);
            unlocking.changes = {rules::Change::add(keys_, -1)};
            unlocking.once = unlocked;
            unlocking.text = text_with(used);
            rules_.actions.add(std::move(unlocking));
            going.needs &= rules::Condition::is_set(unlocked);
        }
        rules_.actions.add(std::move(going));
    }

    const Mission& mission_;
    rules::Rules rules_;
    rules::VariableId keys_;
    std::map<std::string, rules::VariableId> tags_;
    std::map<std::pair<int, int>, rules::VariableId> doors_;
};

} // namespace

rules::Rules lower(const Mission& mission) {
    return MissionLowering(mission).run();
}

} // namespace lintel::formats

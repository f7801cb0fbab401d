#include "prove/mission_network.hpp"

#include <algorithm>
#include <map>

namespace lintel::prove {
namespace {

using rules::Mission;

class MissionBuilder {
public:
    explicit MissionBuilder(MissionNetwork& result)
        : mission_(result.mission), network_(result.network), labels_(result.labels),
          keys_(add_variable("a small key")) {}

    void build() {
        for (const Mission::Room& room : mission_.rooms) {
            network_.nodes.add({.wins = room.goal ? Condition{} : Condition::never()});
            loot_.push_back(room.goal ? std::vector<ReactionId>{} : add_loot(room));
        }
        for (const Mission::Passage& passage : mission_.passages) {
            between_.emplace(std::pair(passage.from, passage.to), &passage);
        }
        for (int index = 0; index < std::ssize(mission_.passages); ++index) {
            add_passage(index);
        }
        for (const std::string& name : mission_.starts_with) {
            const VariableId brought = tag(name);
            network_.start.values[brought] = 1;
        }
        network_.start.at = {mission_.start};
        Journal unused;
        perform(network_, {.fires = loot_[mission_.start]}, network_.start.values, unused);
        forget_unread(network_, {});
    }

private:
    VariableId add_variable(std::string label) {
        labels_.add(std::move(label));
        return network_.add_variable(0);
    }

    VariableId tag(const std::string& name) {
        VariableId& variable = tags_[name];
        return variable ? variable : variable = add_variable(name);
    }

    std::vector<ReactionId> add_loot(const Mission::Room& room) {
        std::vector<ReactionId> loot;
        if (room.small_keys > 0) {
            loot.push_back(
                network_.reactions.add({.changes = {Change::add(keys_, room.small_keys)}, .once = add_variable({})}));
        }
        for (const std::string& name : room.gives) {
            loot.push_back(network_.reactions.add({.changes = {Change::set(tag(name))}}));
        }
        return loot;
    }

    bool has_way_back(const Mission::Passage& passage) const {
        const auto [first, last] = between_.equal_range({passage.to, passage.from});
        return std::any_of(first, last, [&](const auto& back) {
            return std::ranges::all_of(back.second->needs, [&](const std::string& name) {
                return std::ranges::find(passage.needs, name) != passage.needs.end();
            });
        });
    }

    void add_passage(int index) {
        const Mission::Passage& passage = mission_.passages[index];
        if (mission_.rooms[passage.from].goal) {
            return;
        }
        Move move{.from = {passage.from}, .to = {passage.to}, .fires = loot_[passage.to], .source = {.index = index}};
        for (const std::string& name : passage.needs) {
            move.needs &= Condition::is_set(tag(name));
        }
        if (passage.spends_key) {
            VariableId& unlocked = doors_[std::minmax(passage.from, passage.to)];
            unlocked = unlocked ? unlocked : add_variable({});
            add_unlocking(move, unlocked);
            move.needs &= Condition::is_set(unlocked);
        }
        network_.add_move(std::move(move));
    }

    /// Here a key is spent only by going through. Where the party can come straight back, that is the same as
    /// unlocking the door and fetching what lies behind it, which is the form that the search for wasted keys takes.
    void add_unlocking(Move move, VariableId unlocked) {
        const Mission::Passage& passage = mission_.passages[move.source.index];
        move.needs &= Condition::is_set(keys_);
        move.changes = {Change::add(keys_, -1)};
        move.once = unlocked;
        move.source.kind = Source::Kind::unlock;
        if (mission_.rooms[passage.to].goal) {
            network_.wins_when |= Condition::is_set(unlocked);
            move.to = move.from;
        } else if (has_way_back(passage)) {
            move.to = move.from;
        }
        network_.add_move(std::move(move));
    }

    const Mission& mission_;
    Network& network_;
    Pool<Variable, std::string>& labels_;
    VariableId keys_;
    std::map<std::string, VariableId> tags_;
    std::map<std::pair<int, int>, VariableId> doors_;
    std::multimap<std::pair<int, int>, const Mission::Passage*> between_;
    std::vector<std::vector<ReactionId>> loot_;
};

} // namespace

MissionNetwork::MissionNetwork(const Mission& subject) : mission(subject) {
    MissionBuilder(*this).build();
}

} // namespace lintel::prove

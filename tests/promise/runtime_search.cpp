#include "promise/runtime_search.hpp"

#include "creatures/monsters.hpp"
#include "guide/outlook.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/saves/archive.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lintel::promise {
namespace {

constexpr Milliseconds grain = 2000;

std::vector<Table> players_commands(const rules::Rules& rules, bool strides) {
    std::vector<Table> all;
    for (const char* type : {"use", "attack", "pay", "reset_puzzle", "revive", "respawn"}) {
        all.push_back({{"command_type", type}});
    }
    all.push_back({{"command_type", "ride_lift"}, {"level_number", 1}});
    all.push_back({{"command_type", "advance_time"}, {"n", 1500}, {"unit", "millisecond"}});
    for (const Direction toward : all_directions) {
        for (const char* type : {"open_door", "close_door", "wedge_door", "clear_rubble", "leap"}) {
            all.push_back({{"command_type", type}, {"direction", name_of(toward)}});
        }
        const Square vector = step(Square{}, toward);
        all.push_back(strides ? Table{{"command_type", "stride"},
                                      {"toward", List{vector.x, vector.y}},
                                      {"gait", "run"},
                                      {"ms", run::step_time(rules.pace, run::Gait::run)}}
                              : Table{{"command_type", "move_party"}, {"direction", name_of(toward)}, {"gait", "run"}});
    }
    for (const rules::Action& action : rules.actions) {
        if (action.range) {
            all.push_back({{"command_type", "shoot"}, {"x", action.at.square.x}, {"y", action.at.square.y}});
        }
    }
    return all;
}

class Search {
public:
    Search(const rules::Rules& rules, std::vector<run::Extension> extensions, bool strides)
        : world_(rules, "1", std::move(extensions)), monsters_(world_.subsystem<creatures::Monsters>()) {
        for (const Table& command : players_commands(rules, strides)) {
            commands_.push_back(world_.vocabulary().parse(command));
        }
        world_.settle();
    }

    /// It plays on from whichever state a command leads to, and goes back to a saved one only when it has to.
    Searched run() {
        int current = find_or_add();
        while (!is_lost_) {
            if (current < 0 || nodes_[current].next_choice > std::ssize(commands_)) {
                current = restore_unfinished();
            }
            if (current < 0) {
                return {static_cast<int>(nodes_.size())};
            }
            if (choose(nodes_[current].next_choice++)) {
                current = follow_events() ? find_or_add() : -1;
            }
        }
        return {static_cast<int>(nodes_.size()), play_so_far()};
    }

private:
    using Key = std::vector<std::int64_t>;

    /// What the search follows by events, since the runtime does not show it.
    struct Memory {
        Milliseconds breath_drawn = 0;
        std::set<Square> blocks_moved; ///< the squares that a block has either left or come to
        int last_choice = -1;          ///< in `trail_`
    };

    struct Node {
        Value saved;
        Memory memory;
        int next_choice = 0; ///< a command, or after the last of them the loss of a fight
    };

    struct Choice {
        int number = 0;
        int previous = -1;
    };

    bool choose(int choice) {
        if (choice < std::ssize(commands_)) {
            if (!is_worth_giving(commands_[choice]) || !give(commands_[choice])) {
                return false;
            }
        } else if (monsters_.is_hunting() && !monsters_.in_reach().empty() && world_.is_afoot()) {
            run::kill_party(world_, "melee");
            world_.settle();
        } else {
            return false;
        }
        trail_.push_back({choice, std::exchange(memory_.last_choice, static_cast<int>(trail_.size()))});
        return true;
    }

    /// A wedge is of use only in a door that would shut.
    bool is_worth_giving(const run::Command& command) const {
        if (command.type->name != "wedge_door") {
            return true;
        }
        const rules::GateId gate = world_.doors().meant(run::direction_of(command.fields["direction"])).gate;
        return gate && world_.rules().gates[gate].shuts_again();
    }

    /// First finds each door that the command is about, and opens those that cost nothing. So whether such a door is
    /// open need not tell two states apart. False if nothing has been done.
    bool give(const run::Command& command) {
        bool has_acted = false;
        const auto send = [&](const Table& each) { has_acted |= !world_.perform(world_.vocabulary().parse(each)); };
        const List& vector = command.fields["toward"].list();
        const std::optional<Direction> toward =
            vector.empty() ? direction_named(command.fields["direction"].text())
                           : direction_between({}, {vector[0].small_integer(), vector[1].small_integer()});
        const bool moves = command.type->name == "move_party" || !vector.empty();
        for (const rules::GateId gate :
             toward ? world_.doors().toward(world_.state().at, *toward) : std::array<rules::GateId, 2>{}) {
            if (gate && world_.doors().is_hidden(gate)) {
                send({{"command_type", "search"}});
            }
            if (gate && moves && !world_.doors()[gate].open) {
                if (const run::Scenario::Opening opening = world_.scenario().opening(gate, *toward); opening.is_free) {
                    send(opening.command);
                }
            }
        }
        return !world_.perform(command) || has_acted;
    }

    /// False if the play is not to be followed further.
    bool follow_events() {
        bool is_harmed = false;
        for (const run::Event& event : world_.take_events()) {
            if (event.code() == "exploration.hazard.entered") {
                memory_.breath_drawn = event.time;
            } else if (event.code() == "exploration.puzzle.reset") {
                memory_.blocks_moved.clear();
            } else if (event.code() == "exploration.block.pushed") {
                toggle({event.fields["x"].small_integer(), event.fields["y"].small_integer()});
                toggle({event.fields["to_x"].small_integer(), event.fields["to_y"].small_integer()});
            }
            is_harmed = is_harmed || event.code() == "exploration.party.damaged";
        }
        return world_.state().mode != run::Mode::victory && (!is_harmed || !run::is_party_alive(world_));
    }

    void toggle(Square square) {
        if (memory_.blocks_moved.erase(square) == 0) {
            memory_.blocks_moved.insert(square);
        }
    }

    /// All that the hint is a function of.
    Key position() const {
        const run::State& state = world_.state();
        const bool is_alive = run::is_party_alive(world_);
        Key key(state.values.begin(), state.values.end());
        for (const Place place : {state.at, state.last_rest.value_or(Place{}), is_alive ? state.at : state.last_safe}) {
            key.push_back(place.square.y * 100 + place.square.x);
        }
        key.push_back(is_alive ? 1 : 0);
        key.push_back(state.sliding ? static_cast<int>(*state.sliding) : -1);
        for (const rules::GateId gate : world_.rules().gates.ids()) {
            const run::Door& door = world_.doors()[gate];
            const bool is_driven_open = door.open && world_.rules().gates[gate].has_mechanism;
            for (const bool flag : {is_driven_open, door.opening, door.wedged, door.held}) {
                key.push_back(flag ? 1 : 0);
            }
            key.push_back(door.shuts_at && !door.held ? (*door.shuts_at - world_.now()) / grain : -1);
        }
        return key;
    }

    Key with_surroundings(Key key) const {
        for (const creatures::MonsterId id : world_.rules().creatures.ids()) {
            const creatures::Monster& monster = monsters_[id];
            const bool is_near = steps_between(monster.at.square, world_.state().at.square) <= 1 &&
                                 (monster.is_alive() || monsters_.remains_at(monster.at));
            key.push_back(is_near ? monster.at.square.y * 100 + monster.at.square.x : -1);
            key.push_back(monster.is_alive() ? 1 : 0);
        }
        const auto chokes = [&](const rules::Hazard& hazard) {
            return hazard.grace > 0 && !run::has_power(world_, hazard.safe);
        };
        const bool is_choking =
            run::is_party_alive(world_) && std::ranges::any_of(world_.rules().hazards_at(world_.state().at), chokes);
        key.push_back(is_choking ? (world_.now() - memory_.breath_drawn) / grain : -1);
        key.push_back(std::ssize(world_.state().cleared));
        for (const Square square : memory_.blocks_moved) {
            key.push_back(square.y * 100 + square.x);
        }
        return key;
    }

    int find_or_add() {
        Key here = position();
        const auto [known, is_new] = numbers_.try_emplace(with_surroundings(here), static_cast<int>(nodes_.size()));
        if (is_new) {
            run::Archive archive(run::Archive::Purpose::write, world_.rules());
            world_.archive(archive);
            nodes_.push_back({archive.take(), memory_});
            unfinished_.push_back(known->second);
            is_lost_ = hinted_.insert(std::move(here)).second &&
                       guide::outlook_of(world_).status == guide::Outlook::Status::lost;
        }
        return known->second;
    }

    int restore_unfinished() {
        while (!unfinished_.empty() && nodes_[unfinished_.back()].next_choice > std::ssize(commands_)) {
            unfinished_.pop_back();
        }
        if (unfinished_.empty()) {
            return -1;
        }
        const Node& node = nodes_[unfinished_.back()];
        run::Archive archive(run::Archive::Purpose::read, world_.rules(), &node.saved);
        world_.archive(archive);
        memory_ = node.memory;
        return unfinished_.back();
    }

    std::vector<std::string> play_so_far() const {
        std::vector<std::string> play;
        for (int index = memory_.last_choice; index >= 0; index = trail_[index].previous) {
            const int number = trail_[index].number;
            play.push_back(number < std::ssize(commands_) ? commands_[number].to_json()
                                                          : "(the party loses its fight)");
        }
        std::ranges::reverse(play);
        return play;
    }

    run::World world_;
    const creatures::Monsters& monsters_;
    std::vector<run::Command> commands_;
    Memory memory_;
    std::vector<Choice> trail_;
    std::vector<Node> nodes_;
    std::vector<int> unfinished_;
    std::map<Key, int> numbers_;
    std::set<Key> hinted_;
    bool is_lost_ = false;
};

} // namespace

Searched search_runtime(const rules::Rules& rules, std::vector<run::Extension> extensions, bool strides) {
    return Search(rules, std::move(extensions), strides).run();
}

} // namespace lintel::promise

#include "formats/dot/mission.hpp"
#include "prove/dealing.hpp"
#include "prove/state_graph.hpp"
#include "support/trials.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

namespace lintel::toy {
namespace {

using formats::Mission;

/// A mission graph's rules, room by room.
struct MissionGame {
    struct State {
        int room = 0;
        int keys = 0;
        std::uint32_t looted = 0;
        std::array<std::uint16_t, 16> unlocked{}; ///< for each room, a bit for each later one

        friend auto operator<=>(const State&, const State&) = default;
    };

    const Mission& mission;

    State entering(State state, int room) const {
        const Mission::Room& entered = mission.rooms[room];
        if (entered.small_keys > 0 || !entered.gives.empty()) {
            state.keys += ((state.looted >> room) & 1U) == 0 ? entered.small_keys : 0;
            state.looted |= 1U << room;
        }
        state.room = room;
        return state;
    }

    bool has(const State& state, const std::string& tag) const {
        for (int room = 0; room < std::ssize(mission.rooms); ++room) {
            if (((state.looted >> room) & 1U) != 0 && std::ranges::count(mission.rooms[room].gives, tag) > 0) {
                return true;
            }
        }
        return false;
    }

    State first() const { return entering({}, mission.start); }
    bool is_won(const State& state) const { return mission.rooms[state.room].goal; }

    template <typename Visit>
    void each_move(const State& state, Visit visit) const {
        for (const Mission::Passage& passage : mission.passages) {
            if (passage.from != state.room ||
                !std::ranges::all_of(passage.needs, [&](const std::string& tag) { return has(state, tag); })) {
                continue;
            }
            State next = state;
            const auto [low, high] = std::minmax(passage.from, passage.to);
            if (passage.spends_key && ((next.unlocked.at(low) >> high) & 1U) == 0) {
                next.unlocked.at(low) |= 1U << high;
                --next.keys;
            }
            if (next.keys >= 0) {
                visit(entering(next, passage.to), true);
            }
        }
    }

    /// The states after each step.
    std::vector<State> play(const std::vector<prove::Step>& steps) const {
        std::vector<State> states{first()};
        for (const prove::Step& told : std::span(steps).subspan(1)) {
            const std::size_t before = states.size();
            each_move(State(states.back()), [&](const State& next, bool /*is_careful*/) {
                if (mission.rooms[next.room].name == told.room && states.size() == before) {
                    states.push_back(next);
                }
            });
            EXPECT_GT(states.size(), before) << told.text;
        }
        return states;
    }
};

/// A tree of mostly locked doors, with a few loops and, in every other one, one-way passages.
Mission random_mission(Random& random) {
    Mission mission;
    const int count = random.between(3, 13);
    const int one_way_in_ten = random.pick(std::array{0, 0, 1, 3});
    const auto tag = [&] { return fmt::format("S{}", random.below(3)); };
    std::set<std::pair<int, int>> joined;
    const auto join = [&](int from, int to) {
        if (from == to || !joined.insert(std::minmax(from, to)).second) {
            return;
        }
        Mission::Passage passage{.from = from, .to = to, .spends_key = random.chance(1, 2)};
        if (random.chance(1, 6)) {
            passage.needs = {tag()};
        }
        mission.passages.push_back(passage);
        std::swap(passage.from, passage.to);
        if (!random.chance(one_way_in_ten, 10)) {
            mission.passages.push_back(passage);
        } else if (random.chance(1, 2)) {
            passage.spends_key = random.chance(1, 3);
            passage.needs = random.chance(1, 2) ? std::vector{tag()} : std::vector<std::string>{};
            mission.passages.push_back(passage);
        }
    };
    for (int room = 0; room < count; ++room) {
        Mission::Room& added = mission.rooms.emplace_back();
        added.name = std::to_string(room);
        added.small_keys = random.weighted(std::array{5, 4, 1}) + (room == 0 ? 1 : 0);
        if (random.chance(1, 3)) {
            added.gives = {tag()};
        }
        if (room > 0) {
            join(random.below(room), room);
        }
    }
    for (int loops = random.below(4); loops > 0; --loops) {
        const int from = random.below(count);
        join(from, random.below(count));
    }
    mission.rooms.back().goal = true;
    if (random.chance(1, 5)) {
        mission.rooms[random.between(1, count - 1)].goal = true;
    }
    return mission;
}

std::string describe_mission(const Mission& mission) {
    std::string text;
    for (const Mission::Room& room : mission.rooms) {
        text += fmt::format("{}: {} keys {}{}\n", room.name, room.small_keys, room.gives.empty() ? "" : room.gives[0],
                            room.goal ? " goal" : "");
    }
    for (const Mission::Passage& passage : mission.passages) {
        text += fmt::format("{} -> {} {} {}\n", passage.from, passage.to, passage.spends_key ? "k" : "",
                            passage.needs.empty() ? "" : passage.needs[0]);
    }
    return text;
}

void expect_true_report(const MissionGame& game, const StateGraph<MissionGame>& truth, const prove::Proof& proof) {
    if (proof.verdict != prove::Verdict::unfinishable) {
        EXPECT_TRUE(game.is_won(game.play(proof.walkthrough).back()));
    }
    if (proof.verdict == prove::Verdict::softlock) {
        const auto states = game.play(proof.counterexample);
        EXPECT_FALSE(truth.can_win(states.back()));
        EXPECT_TRUE(truth.can_win(states.at(states.size() - 2)));
    }
    int unreached = 0;
    for (int room = 0; room < std::ssize(game.mission.rooms); ++room) {
        unreached += truth.reaches([&](const MissionGame::State& state) { return state.room == room; }) ? 0 : 1;
    }
    EXPECT_EQ(std::ranges::count(proof.diagnostics, "room.unreachable", &Diagnostic::code), unreached);
}

/// A step names only the room that it enters, so with such passages only the verdict can be checked.
TEST(RandomMissions, WithPassagesSideBySideGetTheVerdictOfABruteForceSearch) {
    for_each_case(1500, [](Random& random) {
        Mission mission = random_mission(random);
        for (int count = random.between(1, 3); count > 0; --count) {
            Mission::Passage twin = random.pick(mission.passages);
            twin.to = random.chance(1, 10) ? twin.from : twin.to;
            twin.spends_key = random.chance(1, 2);
            twin.needs.assign(random.below(2), "S0");
            mission.passages.push_back(twin);
        }
        EXPECT_EQ(name_of(prove::prove(formats::lower(mission)).verdict),
                  name_of(StateGraph(MissionGame{mission}).verdict()))
            << describe_mission(mission);
    });
}

TEST(RandomMissions, GetTheVerdictOfABruteForceSearch) {
    std::map<prove::Verdict, int> verdicts;
    for_each_case(6500, [&](Random& random) {
        const Mission mission = random_mission(random);
        SCOPED_TRACE(describe_mission(mission));
        const MissionGame game{mission};
        const StateGraph truth(game);
        const prove::Proof proof = prove::prove(formats::lower(mission));
        ASSERT_EQ(name_of(proof.verdict), name_of(truth.verdict()));
        expect_true_report(game, truth, proof);
        ++verdicts[proof.verdict];
    });
    EXPECT_EQ(verdicts.size(), 3);
    for (const auto& [verdict, count] : verdicts) {
        EXPECT_GT(count, support::trials(200)) << name_of(verdict);
    }
}

} // namespace
} // namespace lintel::toy

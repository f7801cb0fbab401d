#include "base/random.hpp"
#include "prove/key_search.hpp"
#include "prove/random_locks.hpp"
#include "prove/shortcuts.hpp"
#include "prove/solve.hpp"
#include "prove/state_graph.hpp"
#include "support/trials.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

/// The reductions must hold for whatever pieces may come to lower to: triggers, tolls, flags that fall again.
namespace lintel::prove {
namespace {

class NetworkGame {
public:
    struct State {
        NodeId at;
        std::array<std::uint64_t, 3> values{}; ///< four bits each

        friend auto operator<=>(const State&, const State&) = default;
    };

    explicit NetworkGame(const Network& network) : network_(network), values_(network.start.values) {}

    State first() const { return packed(network_.start.at, network_.start.values); }
    bool is_won(const State& state) const { return network_.is_won(state.at, unpacked(state)); }

    template <typename Visit>
    void each_move(const State& state, Visit visit) const {
        Values& values = unpacked(state);
        for (const MoveId id : network_.nodes[state.at].moves) {
            if (const Move& move = network_.moves[id]; network_.allows(move, values)) {
                const NodeId at = perform(network_, move, values, journal_);
                visit(journal_.empty() ? State{at, state.values} : packed(at, values), move.careful);
                roll_back(values, journal_, 0);
            }
        }
    }

private:
    static State packed(NodeId at, const Values& values) {
        State state{at};
        for (const VariableId id : values.ids()) {
            const auto value = static_cast<std::uint64_t>(std::min(values[id], 15));
            state.values.at(id.index / 16) |= value << (id.index % 16 * 4);
        }
        return state;
    }

    Values& unpacked(const State& state) const {
        for (const VariableId id : values_.ids()) {
            values_[id] = static_cast<int>((state.values.at(id.index / 16) >> (id.index % 16 * 4)) & 15U);
        }
        return values_;
    }

    const Network& network_;
    mutable Values values_;
    mutable Journal journal_;
};

class NetworkDealer {
public:
    explicit NetworkDealer(Random& random)
        : random_(random), oddness_(random.pick(std::array{0, 1, 3, 6})), shutting_(random.pick(std::array{0, 1, 4})) {}

    Network deal() && {
        for (int count = 0; count < flags + 2; ++count) {
            network_.add_variable(count == flags ? random_.below(2) : 0);
        }
        for (int count = random_.between(3, 7); count > 0; --count) {
            const NodeId node = network_.nodes.add({});
            if (node.index > 0) {
                join({random_.below(node.index)}, node);
            }
        }
        for (int count = random_.below(3); count > 0; --count) {
            const NodeId from = any_node();
            join(from, any_node());
        }
        for (int count = random_.between(2, 6); count > 0; --count) {
            const NodeId at = any_node();
            Move action{.from = at, .to = at, .needs = condition(5)};
            deal_effects(action.changes, action.once);
            network_.add_move(std::move(action));
        }
        if (is_odd()) {
            const ReactionId added = reaction();
            network_.on_setting[any_flag()].push_back(added);
        }
        if (is_odd()) {
            network_.wins_when = Condition::is_set(any_flag());
        } else {
            network_.nodes[{network_.nodes.size() - 1}].wins = condition(3);
        }
        if (random_.chance(1, 4)) {
            const NodeId second_goal = any_node();
            network_.nodes[second_goal].wins = condition(2);
        }
        for (int count = random_.below(3); count > 0; --count) {
            make_doorway({random_.between(1, network_.nodes.size() - 1)});
        }
        network_.start.at = {0};
        return std::move(network_);
    }

private:
    static constexpr int flags = 4; ///< the two variables after them count keys

    bool is_odd() { return random_.chance(oddness_, 24); }
    NodeId any_node() { return {random_.below(network_.nodes.size())}; }
    VariableId any_flag() { return {random_.below(flags)}; }
    VariableId any_key() { return {flags + (is_odd() ? 1 : 0)}; }

    Condition condition(int one_time_in) {
        Condition dealt;
        while (random_.chance(1, one_time_in)) {
            Condition clause = Condition::never();
            do {
                const VariableId variable = is_odd() ? any_key() : any_flag();
                clause |= random_.chance(shutting_, 8) ? Condition::is_unset(variable) : Condition::is_set(variable);
            } while (random_.chance(1, 5));
            dealt &= clause;
        }
        return dealt;
    }

    void deal_effects(Changes& changes, VariableId& once) {
        const bool gives_key = random_.chance(1, 3);
        if (gives_key || random_.chance(1, 2)) {
            once = !gives_key && is_odd() ? any_flag() : network_.add_variable(0);
        }
        changes.push_back(gives_key ? Change::add(any_key(), 1) : Change::set(any_flag()));
        if (is_odd()) {
            changes.push_back(Change::unset(any_flag()));
        }
    }

    ReactionId reaction() {
        Reaction dealt{.needs = condition(4)};
        deal_effects(dealt.changes, dealt.once);
        dealt.leads_to = is_odd() ? any_node() : NodeId{};
        return network_.reactions.add(std::move(dealt));
    }

    void make_doorway(NodeId node) {
        if (std::ranges::count(network_.reactions, node, &Reaction::leads_to) > 0) {
            return;
        }
        const Condition door = condition(2);
        network_.nodes[node].entered_with &= door;
        for (Move& move : network_.moves) {
            move.needs &= move.to == node && move.from != node ? door : Condition{};
        }
    }

    void join(NodeId one, NodeId other) {
        Move move{.needs = condition(4)};
        const VariableId key = any_key();
        const VariableId unlocked = random_.chance(1, 3) ? network_.add_variable(0) : VariableId{};
        if (unlocked) {
            move.needs &= Condition::is_set(unlocked);
        } else if (is_odd()) {
            move.needs &= Condition::is_set(key);
            move.changes = {Change::add(key, -1)};
        }
        for (const auto& [from, to] : {std::pair{one, other}, std::pair{other, one}}) {
            if (from == other && is_odd()) {
                return;
            }
            if (from == other && !unlocked && move.changes.empty() && random_.chance(1, 4)) {
                move.needs = condition(4); // as for a doorway, which is free to leave
            }
            move.from = from;
            move.to = to;
            move.careful = !is_odd();
            move.fires = is_odd() ? std::vector{reaction()} : std::vector<ReactionId>{};
            network_.add_move(move);
            if (unlocked) {
                network_.add_move({.from = from,
                                   .to = from,
                                   .needs = Condition::is_set(key),
                                   .changes = {Change::add(key, -1)},
                                   .once = unlocked,
                                   .careful = !is_odd()});
            }
        }
    }

    Random& random_;
    int oddness_;
    int shutting_; ///< how many tests in eight wait for a variable to be unset
    Network network_;
};

std::string spell(const Condition& condition) {
    std::string text;
    for (const Condition& clause : condition.conjuncts()) {
        text += "(";
        clause.for_each_test(
            [&](Test test) { text += fmt::format(" {}v{}", test.is_lower_bound() ? "" : "!", test.variable.index); });
        text += " )";
    }
    return text;
}

std::string spell(const Condition& needs, const Changes& changes, VariableId once) {
    std::string text = fmt::format("if {} once v{}", spell(needs), once.index);
    for (const Change& change : changes) {
        text += fmt::format(" v{}{}{}", change.variable.index, change.kind == Change::Kind::add ? "+=" : "=",
                            change.amount);
    }
    return text;
}

std::string spell(const Network& network) {
    std::string text = fmt::format("v4={} wins when {}\n", network.start.values[{4}], spell(network.wins_when));
    for (const NodeId id : network.nodes.ids()) {
        const Node& node = network.nodes[id];
        text += fmt::format("{} entered with {} wins if {}\n", id.index, spell(node.entered_with), spell(node.wins));
    }
    const auto add_reactions = [&](const std::vector<ReactionId>& reactions, const std::string& cause) {
        for (const ReactionId id : reactions) {
            const Reaction& each = network.reactions[id];
            text +=
                fmt::format("  {} {} to {}\n", cause, spell(each.needs, each.changes, each.once), each.leads_to.index);
        }
    };
    for (const Move& move : network.moves) {
        text += fmt::format("{} -> {} {}{}\n", move.from.index, move.to.index,
                            spell(move.needs, move.changes, move.once), move.careful ? "" : " (dash)");
        add_reactions(move.fires, "fires");
    }
    for (const VariableId id : network.on_setting.ids()) {
        add_reactions(network.on_setting[id], fmt::format("on v{}", id.index));
    }
    return text;
}

/// Returns the verdict. `--gtest_random_seed=N` deals other networks.
Verdict expect_true_verdict(const Network& network) {
    Network reduced = network;
    forget_unread(reduced, {});
    const Analysis analysis(reduced);
    const Verdict verdict = solve(analysis, {}).verdict;
    EXPECT_EQ(name_of(verdict), name_of(toy::StateGraph(NetworkGame(network)).verdict())) << spell(network);
    // With no walkthrough to play out, nothing would catch a win that is not there.
    EXPECT_EQ(solve(analysis, {.detail = Detail::verdict}).verdict, verdict) << spell(network);
    return verdict;
}

TEST(RandomNetworks, GetTheVerdictOfABruteForceSearch) {
    std::map<Verdict, int> verdicts;
    for (int number = 0; number < support::trials(20'000) && !HasFailure(); ++number) {
        Random random = Random::stream(std::to_string(GTEST_FLAG_GET(random_seed)), "network", number);
        ++verdicts[expect_true_verdict(NetworkDealer(random).deal())];
    }
    for (const Verdict verdict : {Verdict::proven, Verdict::softlock, Verdict::unfinishable}) {
        EXPECT_GT(verdicts[verdict], support::trials(1000)) << name_of(verdict);
    }
}

/// Each shortcut that can be taken in a network that can be won.
std::vector<std::string> shortcuts_in(const Network& network) {
    const Analysis analysis(network);
    Budget budget(Options{}.budget);
    const std::string cuts = analysis.cuts().empty() ? "" : " with cuts";
    std::vector<std::string> taken;
    if (CalmJudge(analysis, budget).examine(network.start) != Calm::no) {
        return {"key search"};
    }
    if (seal_safe_cuts(analysis, budget)) {
        taken.emplace_back("sealing");
    }
    if (prop_needless_doors(analysis, budget)) {
        taken.emplace_back("propping");
    }
    if (unlock_affordable_doors(analysis, budget)) {
        taken.push_back("unlocking" + cuts);
    }
    return taken.empty() ? std::vector<std::string>{"none"} : taken;
}

TEST(RandomLocks, GetTheVerdictOfABruteForceSearchByEveryShortcut) {
    std::map<std::string, std::map<Verdict, int>> met;
    for (int number = 0; number < support::trials(2000) && !HasFailure(); ++number) {
        Random random = Random::stream(std::to_string(GTEST_FLAG_GET(random_seed)), "locks", number);
        const Network network = toy::random_locks(random);
        if (const Verdict verdict = expect_true_verdict(network); verdict != Verdict::unfinishable) {
            for (const std::string& shortcut : shortcuts_in(network)) {
                ++met[shortcut][verdict];
            }
        }
    }
    if (support::is_sampled) {
        return;
    }
    for (const char* shortcut : {"key search", "sealing", "unlocking with cuts", "none"}) {
        EXPECT_GT(met[shortcut][Verdict::softlock], 3) << shortcut;
    }
    for (const char* shortcut : {"key search", "sealing", "propping", "unlocking", "unlocking with cuts", "none"}) {
        EXPECT_GT(met[shortcut][Verdict::proven], 10) << shortcut;
    }
}

} // namespace
} // namespace lintel::prove

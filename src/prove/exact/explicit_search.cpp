#include "prove/exact/explicit_search.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <unordered_set>

namespace lintel::prove {
namespace {

void append_number(std::string& bytes, int number) {
    bytes.append(sizeof number, '\0');
    std::memcpy(&bytes[bytes.size() - sizeof number], &number, sizeof number);
}

std::string pack_state(const State& state, Budget& budget) {
    std::string bytes = pack(state.values);
    append_number(bytes, state.at.index);
    budget.count_work(8 + state.values.size() / 2);
    return bytes;
}

class StateGraph {
public:
    StateGraph(const Network& network, Budget& budget) : network_(network), budget_(budget) {}

    Solution solve(Question question) {
        number(network_.start);
        for (int index = 0; index < std::ssize(vertices_); ++index) {
            expand(index, question.only_winning);
        }
        mark_winning();
        if (!vertices_.front().can_win) {
            return {.verdict = Verdict::unfinishable};
        }
        const auto lost = std::ranges::find(vertices_, false, &Vertex::can_win);
        if (question.only_winning || lost == vertices_.end()) {
            return {.verdict = Verdict::proven, .win = way_to_win()};
        }
        // The first in breadth-first order was reached from a state that can still be won.
        return {.verdict = Verdict::softlock, .win = way_to_win(), .loss = way_to(*lost)};
    }

private:
    /// A move to or from the vertex with that number.
    struct Edge {
        int vertex = 0;
        MoveId move;
    };
    struct Vertex {
        State state; ///< its values are let go once it has been expanded
        std::vector<Edge> arrivals;
        bool can_win = false;
        Edge onward; ///< toward a win; it has no move once the game is won
    };

    int number(const State& state) {
        const auto [known, is_new] =
            numbers_.try_emplace(pack_state(state, budget_), static_cast<int>(numbers_.size()));
        if (is_new) {
            budget_.count_state();
            budget_.count_work(std::int64_t{4} * state.values.size());
            vertices_.push_back({.state = state});
        }
        return known->second;
    }

    void expand(int index, bool only_careful) {
        State state = std::move(vertices_[index].state);
        if (network_.is_won(state.at, state.values)) {
            vertices_[index].can_win = true;
            winning_.push_back(index);
            return;
        }
        Journal journal;
        for (const MoveId id : network_.nodes[state.at].moves) {
            const Move& move = network_.moves[id];
            budget_.count_work(1);
            if ((move.is_careful || !only_careful) && move.is_open(state.values)) {
                state.at = perform(network_, move, state.values, journal);
                const int reached = number(state);
                vertices_[reached].arrivals.push_back({index, id});
                roll_back(state.values, journal, 0);
            }
        }
    }

    void mark_winning() {
        for (std::size_t next = 0; next < winning_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
            for (const auto [from, move] : vertices_[winning_[next]].arrivals) {
                if (network_.moves[move].is_careful && !std::exchange(vertices_[from].can_win, true)) {
                    vertices_[from].onward = {winning_[next], move};
                    winning_.push_back(from);
                }
            }
        }
    }

    Play way_to_win() const {
        Play play;
        for (Edge edge = vertices_.front().onward; edge.move; edge = vertices_[edge.vertex].onward) {
            play.push_back(edge.move);
        }
        return play;
    }

    Play way_to(const Vertex& end) const {
        Play play;
        for (const Vertex* at = &end; at != &vertices_.front(); at = &vertices_[at->arrivals.front().vertex]) {
            play.push_back(at->arrivals.front().move);
        }
        std::ranges::reverse(play);
        return play;
    }

    const Network& network_;
    Budget& budget_;
    std::unordered_map<std::string, int> numbers_;
    std::vector<Vertex> vertices_;
    std::vector<int> winning_;
};

} // namespace

std::string pack(const Values& values) {
    std::string bytes((values.size() + 7) / 8, '\0');
    for (const VariableId id : values.ids()) {
        if (values[id] > 0) {
            bytes[id.index / 8] = static_cast<char>(bytes[id.index / 8] | 1 << (id.index % 8));
        }
        if (values[id] > 1) {
            append_number(bytes, id.index);
            append_number(bytes, values[id]);
        }
    }
    return bytes;
}

Solution solve_explicitly(const Network& network, Question question, Budget& budget) {
    return StateGraph(network, budget).solve(question);
}

std::optional<Play> find_play(const Network& network, bool only_careful, const StateTest& is_allowed,
                              const StateTest& is_end, Budget& budget) {
    struct Fork {
        std::size_t journal = 0;
        std::vector<MoveId> untried;
    };
    State state = network.start;
    Journal journal;
    std::unordered_set<std::string> seen;
    Pool<Move, int> times_made(network.moves.size());
    std::vector<Fork> forks;
    Play play;
    for (;;) {
        if (seen.insert(pack_state(state, budget)).second && is_allowed(state)) {
            if (is_end(state)) {
                return play;
            }
            budget.count_state();
            Fork& fork = forks.emplace_back(Fork{journal.size(), network.nodes[state.at].moves});
            budget.count_work(4 * std::ssize(fork.untried));
            std::erase_if(fork.untried, [&](MoveId id) {
                const Move& move = network.moves[id];
                return (only_careful && !move.is_careful) || !move.is_open(state.values);
            });
            // The least used is tried first, so that the search moves on and does not flip one switch for ever.
            std::ranges::stable_sort(fork.untried, std::greater{}, [&](MoveId id) { return times_made[id]; });
            if (network.is_won(state.at, state.values)) {
                fork.untried.clear();
            }
        }
        while (!forks.empty() && forks.back().untried.empty()) {
            forks.pop_back();
        }
        if (forks.empty()) {
            return std::nullopt;
        }
        roll_back(state.values, journal, forks.back().journal);
        play.resize(forks.size());
        play.back() = forks.back().untried.back();
        forks.back().untried.pop_back();
        ++times_made[play.back()];
        state.at = perform(network, network.moves[play.back()], state.values, journal);
    }
}

} // namespace lintel::prove

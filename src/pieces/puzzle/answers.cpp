#include "pieces/puzzle/answers.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"
#include "puzzles/shortest.hpp"

#include <algorithm>
#include <map>

namespace lintel::pieces {
namespace {

/// The last three letters are for the ways in.
constexpr std::string_view piece_letters = "abcdefghjkmnpqrstuvwABCDEFGHJKMNPQRSTUVWXYZL";
constexpr std::string_view entrance_letters = "xyz";
static_assert(piece_letters.size() == rules::Board::most_blocks + rules::Board::most_switches);

class Explainer {
public:
    explicit Explainer(const rules::Puzzle& puzzle)
        : puzzle_(puzzle), board_(puzzle.board), has_ice_(std::ranges::any_of(board_.tiles, &rules::Board::Tile::ice)) {
        for (const int block : board_.blocks) {
            blocks_.emplace(block, piece_letters[blocks_.size()]);
        }
        for (const rules::Board::Switch& each : board_.switches) {
            switches_.emplace(each.at, 0);
        }
        // In reading order, so that the letters do not give the answer away.
        std::size_t next = blocks_.size();
        for (auto& [square, letter] : switches_) {
            letter = piece_letters[next++];
        }
    }

    scene::Puzzle explain(std::int64_t& budget) const {
        scene::Puzzle told{.rules = rules_text()};
        for (const auto* letters : {&blocks_, &switches_}) {
            for (const auto& [square, letter] : *letters) {
                told.marks.push_back({puzzle_.place_of(square).square, letter});
            }
        }
        std::vector<scene::Puzzle::Mark> entrances;
        for (const int entrance :
             std::span(board_.entrances).first(std::min(board_.entrances.size(), entrance_letters.size()))) {
            const std::int64_t granted = std::clamp<std::int64_t>(budget, 0, puzzles::usual_budget);
            std::int64_t left = granted;
            const std::optional<puzzles::Shortest> found = puzzles::shortest_solution(board_, entrance, left);
            budget -= granted - left;
            if (found && !found->moves.empty()) {
                entrances.push_back({puzzle_.place_of(entrance).square, entrance_letters[entrances.size()], true});
                told.answers.push_back(
                    {found->is_proven ? "Shortest solution" : "A solution", moves_text(found->moves)});
            }
        }
        const auto is_as_first = [&](const scene::Puzzle::Answer& each) {
            return each.moves == told.answers.front().moves;
        };
        if (!tells_steps() && std::ranges::all_of(told.answers, is_as_first)) {
            told.answers.resize(std::min<std::size_t>(told.answers.size(), 1));
            return told;
        }
        for (std::size_t index = 0; index < entrances.size(); ++index) {
            told.answers[index].lead += fmt::format(" from {}", entrances[index].letter);
            told.marks.push_back(entrances[index]);
        }
        return told;
    }

private:
    /// Between pushes and presses on plain floor, anyone can find the way.
    bool tells_steps() const { return has_ice_ || board_.aim == rules::Board::Aim::reach_stone; }

    std::string switches_in(std::uint32_t set) const {
        std::vector<std::string> letters;
        for (std::size_t index = 0; index < board_.switches.size(); ++index) {
            if ((set >> index & 1U) != 0) {
                letters.emplace_back(1, switches_.at(board_.switches[index].at));
            }
        }
        std::ranges::sort(letters);
        return listed(letters, "and");
    }

    std::string wiring_text() const {
        if (board_.in_order) {
            return "Each switch lights when it is pressed in its turn. A press out of turn puts them all out.";
        }
        std::string text = "A press flips that switch";
        const auto flips_neighbours = [&](const rules::Board::Switch& pressed) {
            std::uint32_t near = 0;
            for (std::size_t index = 0; index < board_.switches.size(); ++index) {
                const int steps = steps_between(puzzle_.place_of(pressed.at).square,
                                                puzzle_.place_of(board_.switches[index].at).square);
                near |= steps <= 1 ? 1U << index : 0;
            }
            return near == pressed.flips;
        };
        if (std::ranges::all_of(board_.switches, flips_neighbours)) {
            text += " and any that share a side with it";
        } else {
            for (std::size_t index = 0; index < board_.switches.size(); ++index) {
                if (const std::uint32_t others = board_.switches[index].flips & ~(1U << index); others != 0) {
                    text += fmt::format("; {} also flips {}", switches_in(1U << index), switches_in(others));
                }
            }
        }
        return text +
               (board_.lit == 0 ? ". All are out at first." : ". Lit at first: " + switches_in(board_.lit) + ".");
    }

    std::string rules_text() const {
        std::string text;
        add_sentence(text, blocks_.empty() ? "" : "A push moves one block one square. None can be pulled or climbed");
        add_sentence(text, has_ice_ ? "Whatever steps or is pushed onto the ice slides straight on, to the first "
                                      "obstacle or the first square without ice"
                                    : "");
        add_sentence(text, switches_.empty() ? "" : wiring_text());
        add_sentence(text,
                     blocks_.empty() && switches_.empty() ? "" : "It sets itself back when the room is left empty");
        return text.empty() ? "A touch on the stone solves it." : text;
    }

    /// "push block a north 2, block b east 1."
    std::string moves_text(const std::vector<puzzles::Move>& moves) const {
        std::map<int, char> blocks = blocks_;
        std::vector<std::pair<std::string, int>> deeds; // each with the squares that it covers, or 0
        for (const puzzles::Move& move : moves) {
            if (!move.way) {
                deeds.emplace_back(fmt::format("press {}", switches_.at(move.party)), 0);
                continue;
            }
            const int next = *puzzles::next_square(board_, move.party, *move.way);
            const bool pushes = move.setting.blocks.holds(next);
            bool slides = puzzles::slides_on(board_, move.setting.blocks, next, *move.way);
            std::string deed = fmt::format("{} {}", slides ? "slide" : "walk", name_of(*move.way));
            if (pushes) {
                const int rest = *puzzles::pushed_to(board_, move.setting.blocks, next, *move.way);
                const char letter = blocks.extract(next).mapped();
                blocks[rest] = letter;
                deed = fmt::format("push block {} {}", letter, name_of(*move.way));
                slides = has_ice_;
            } else if (!tells_steps()) {
                continue;
            }
            if (slides || deeds.empty() || deeds.back().first != deed) {
                deeds.emplace_back(std::move(deed), 0);
            }
            deeds.back().second += slides ? 0 : 1;
        }
        // A verb that is the same as the last is left out.
        std::string text;
        std::string_view last_verb;
        for (const auto& [deed, squares] : deeds) {
            const std::string_view verb = std::string_view(deed).substr(0, deed.find(' ') + 1);
            text += verb == last_verb ? ", " + deed.substr(verb.size()) : (text.empty() ? "" : "; ") + deed;
            text += squares > 0 ? fmt::format(" {}", squares) : "";
            last_verb = verb;
        }
        return text + ".";
    }

    const rules::Puzzle& puzzle_;
    const rules::Board& board_;
    bool has_ice_;
    std::map<int, char> blocks_; ///< the letter on each square
    std::map<int, char> switches_;
};

} // namespace

void stage_puzzles(Staging& staging) {
    if (staging.lowered() == nullptr || !staging.lowered()->puzzles) {
        return;
    }
    std::int64_t budget = 25 * puzzles::usual_budget;
    for (const auto& [id, puzzle] : staging.lowered()->puzzles->by_room) {
        const rules::Room& room = staging.lowered()->rooms[id];
        if (puzzle.board.aim != rules::Board::Aim::beat_monsters) {
            staging.scene().floors[room.floor - 1].rooms[room.number - 1].puzzle = Explainer(puzzle).explain(budget);
        }
    }
}

} // namespace lintel::pieces

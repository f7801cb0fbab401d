#pragma once

#include "repair/trial.hpp"

#include <map>
#include <set>

namespace lintel::repair {

int cost_of(std::span<const Edit> edits);

/// The fixes that have been found. Each is ranked by its edits, by the locks that a win no longer needs, and by its
/// blemishes. An unfinishable level does not show which locks are meant to be needed, so there each fix is held to
/// what the others achieve.
class Ranking {
public:
    Ranking(const Trial& original, Trials& trials);

    void add(std::vector<Edit> edits, Trial mended);

    /// The score of the nth best, from 1, or the largest `int` if there are fewer.
    int score_of_best(int nth) const;
    /// Whether a fix with no penalty has none but these ideas, so that they can lead to no better one.
    bool has_flawless(std::span<const Edit> edits) const;

    std::vector<Fix> best(int most) const;

private:
    struct Found {
        std::vector<Edit> edits;
        model::Dungeon dungeon;
        std::set<std::string> needed;
        int blemishes = 0;
        int places = 0; ///< within reach
    };

    /// Notes the locks without which there is no win.
    Found examine(const Trial& trial, bool has_everything);
    int penalty_of(const Found& found) const;
    int score_of(const Found& found) const { return cost_of(found.edits) + penalty_of(found); }
    /// Best first, without those that have all the ideas of a better one.
    std::vector<const Found*> distinct() const;
    std::string text_of(const Found& found) const;

    Trials& trials_;
    bool is_winnable_;
    std::map<std::string, std::string> locks_; ///< the original's, each with its words if it has any
    std::set<std::string> needed_;
    int places_ = 0; ///< within reach in the original, if it can be won
    std::set<std::string> powers_;
    int fewest_blemishes_;
    std::vector<Found> found_;
};

} // namespace lintel::repair

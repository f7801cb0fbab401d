#pragma once

#include "generate/mission/beats.hpp"
#include "generate/mission/outline.hpp"

#include <array>
#include <vector>

namespace lintel::generate {

/// What one floor's part of the mission may have.
struct Brief {
    int floor = 1;
    bool is_last = false;
    int areas = 2; ///< the most
    int locks = 0; ///< about so many
    bool wants_tool = false;
    bool wants_far_key = false;
    bool wants_seal = false;      ///< a plain passage before the end, for the wings of a vast floor to lock
    bool may_change_back = false; ///< see `MissionCard::changes_back`
};

/// One floor's part of the mission, at the end of an outline.
struct Draft {
    int entrance = 0;
    int exit = 0;
    int seal = -1; ///< the area behind that passage
    bool has_tool = false;
};

/// The areas that a card adds to its own floor.
int size_of(const cards::MissionCard& card);

/// Draws mission cards, and joins them into drafts.
class Drafter {
public:
    Drafter(const Plan& plan, std::string_view theme, Outline& outline);

    /// What is left of a brief's areas after the entrance and its hall.
    static int areas_for_cards(int areas);

    Draft draft(const Brief& brief, Random& random);
    /// Throws a `Refusal` if the deck has no card for one of the beats.
    Draft draft_beats(const Brief& brief, const std::vector<Beat>& beats, Random& random);
    /// A card or two that hang on any room of a floor. Gives the area at their end, which is free for a key.
    int draft_wing(int floor, Random& random);

    /// Later drafts go on from this one.
    void keep(const Draft& draft);
    bool is_after_tool() const { return after_tool_; }

private:
    using Part = cards::MissionCard::Beat;

    /// What is left of a brief, and what the next card must be like.
    struct Hand {
        Brief left;
        bool has_tool = false;
        bool reaches_above = false;
        std::vector<const cards::MissionCard*> drawn;
    };

    const cards::MissionCard* draw(Part part, Hand& hand, int spared, Random& random) const;
    int weight_of(const cards::MissionCard& card, const Hand& hand) const;
    const cards::MissionCard& card_for(const Beat& beat, Hand& hand, Random& random) const;
    int add_beat(const Beat& beat, int tip, Hand& hand, Random& random);
    void deal_locks(Hand& hand, std::vector<const cards::MissionCard*>& line, Random& random) const;
    int begin(const Brief& brief);
    int end_with(Use use, int tip, Outline::Mark mark);

    const Plan& plan_;
    Outline& outline_;
    std::array<cards::Pile<cards::MissionCard>, cards::beat_names.size()> piles_;
    std::vector<const cards::MissionCard*> recent_; ///< the last few that were kept
    std::size_t kept_cards_ = 0;
    int changing_cards_ = 0;
    bool after_tool_ = false;
};

} // namespace lintel::generate

#pragma once

#include "generate/plan.hpp"

#include <vector>

namespace lintel::generate {

/// The shape of a mission, while it is dealt and embedded. It only points to its cards, so a draft that does not fit
/// its floor is cheap to take back. Its areas and passages have the same numbers as the finished mission's.
struct Outline {
    /// As a passage's `from`: some room that the floor of its `to` has already, which the embedding chooses.
    static constexpr int anywhere = -1;

    struct Area {
        Use use = Use::plain;
        int floor = 1;
        bool after_tool = false;
        bool is_beat = false; ///< one of the rooms that the setting `beats` counts
        bool is_host = true;  ///< what is dealt later may hang on it
        const cards::Graph::Area* drawn = nullptr;
        int card = -1; ///< an index into `cards`
        RoomId plot;   ///< its own room, once it is embedded

        /// Whether it is one room, which no way may lead round.
        bool stands_alone() const { return is_beat || use == Use::mid_boss || use == Use::arena || use == Use::boss; }
        bool is_bare() const { return use == Use::plain && (drawn == nullptr || drawn->things.empty()); }
    };

    struct Passage {
        int from = 0;
        int to = 0;
        int card = -1;
        int number = 0; ///< among its card's passages
    };

    /// Where a draft starts.
    struct Mark {
        int areas = 0;
        int passages = 0;
        int cards = 0;
    };

    std::vector<Area> areas;
    std::vector<Passage> passages;
    std::vector<const cards::MissionCard*> cards;

    Mark mark() const;
    void take_back(Mark mark);

    /// Null for a plain passage of no card's.
    const cards::Graph::Passage* drawn(const Passage& passage) const;
    /// As `Graph::Passage::leads_from`.
    bool leads_from(const Passage& passage, int area) const;
    int passages_of(int area, Mark since) const;
    /// The fewest passages that lead from one area to another. There must be a way.
    std::vector<int> way_between(int from, int to, Mark since) const;

    int add(Area area);
    /// Adds an area at the end of a plain passage.
    int add_after(int area, Use use = Use::plain);
    /// Goes on from an area with a card, and gives the area of its exit. Its areas `above` lie so many floors up.
    int append(const cards::MissionCard& card, int area, int floors_up = 1);

    /// The passages that another card may take the place of.
    std::vector<int> slots(Mark since) const;
    void fill_slot(int slot, const cards::MissionCard& card, int floors_up = 1);

private:
    int splice(const cards::MissionCard& card, int from, int to, int floors_up);
};

} // namespace lintel::generate

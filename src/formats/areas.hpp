#pragma once

#include "rules/rules.hpp"

#include <set>
#include <vector>

namespace lintel::formats {

/// A dungeon's open squares, divided into rooms, corridors and doorways, and how those touch.
class Areas {
public:
    enum class Grain {
        rooms, ///< a room is one area
        zones  ///< the party can cross all of an area or none: ground, cliffs, thin walls and goals divide it too
    };

    struct Area {
        Place first;      ///< in reading order
        rules::Cell cell; ///< of that square: its room, its gate and its ground
    };

    /// Two areas meet here, or at least first meet here in this way.
    struct Contact {
        int from = 0;
        int to = 0;
        Place at;
        Direction toward{};
        rules::GateId gate; ///< on the edge between them
        bool is_cliff = false;
    };

    Areas(const rules::Rules& rules, Grain grain);

    /// Numbered from 0, by floor and then in reading order.
    const std::vector<Area>& areas() const { return areas_; }
    /// Each is given once, in one direction.
    const std::vector<Contact>& contacts() const { return contacts_; }
    /// -1 for rock.
    int at(Place place) const;
    /// Whether a goal that needs nothing is here. Such a square is a zone of its own.
    bool ends_play(Place place) const { return endings_.contains(place); }
    /// For each square of a floor: its area's number plus 1, or 0.
    const Grid<int>& labels(int floor) const { return labels_[floor - 1]; }

private:
    void flood(const rules::Rules& rules, Grain grain, Place first, int label);
    void find_contacts(const rules::Rules& rules, int floor);

    std::set<Place> endings_;
    std::vector<Area> areas_;
    std::vector<Contact> contacts_;
    std::vector<Grid<int>> labels_;
};

} // namespace lintel::formats

#include "formats/areas.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace lintel::formats {

Areas::Areas(const rules::Rules& rules, Grain grain) {
    for (const rules::Goal& goal : rules.goals) {
        if (grain == Grain::zones && goal.needs.is_always()) {
            endings_.insert(goal.at);
        }
    }
    Pool<rules::Room, int> room_labels(rules.rooms.size());
    for (const Grid<rules::Cell>& cells : rules.floors) {
        Grid<int>& labels = labels_.emplace_back(cells.width(), cells.height());
        const int floor = static_cast<int>(labels_.size());
        for (const Square square : cells.squares()) {
            const rules::Cell& cell = cells[square];
            if (!cell.open || labels[square] != 0) {
                continue;
            }
            const bool is_whole_room = grain == Grain::rooms && cell.room && !cell.gate;
            int label = is_whole_room ? room_labels[cell.room] : 0;
            if (label == 0) {
                areas_.push_back({{floor, square}, cell});
                label = static_cast<int>(areas_.size());
            }
            if (is_whole_room) {
                room_labels[cell.room] = label;
            }
            flood(rules, grain, {floor, square}, label);
        }
        find_contacts(rules, floor);
    }
}

int Areas::at(Place place) const {
    return place.floor >= 1 && place.floor <= std::ssize(labels_) ? labels(place.floor).get(place.square) - 1 : -1;
}

void Areas::flood(const rules::Rules& rules, Grain grain, Place first, int label) {
    Grid<int>& labels = labels_[first.floor - 1];
    const rules::Cell own = rules.cell(first);
    labels[first.square] = label;
    for (std::vector<Place> open{first}; !open.empty() && !own.gate && !ends_play(first);) {
        const Place from = open.back();
        open.pop_back();
        for (const Direction way : all_directions) {
            const Place to = step(from, way);
            if (!rules.adjoins(from, way) || labels[to.square] != 0 || rules.gate_on_edge(from, way)) {
                continue;
            }
            const rules::Cell cell = rules.cell(to);
            const bool is_alike = grain == Grain::rooms || (cell.ground == own.ground && !rules.is_cliff(from, way));
            if (is_alike && cell.room == own.room && !cell.gate && !ends_play(to)) {
                labels[to.square] = label;
                open.push_back(to);
            }
        }
    }
}

void Areas::find_contacts(const rules::Rules& rules, int floor) {
    std::set<std::tuple<int, int, bool>> known;
    for (const Square square : labels(floor).squares()) {
        for (const Direction way : {Direction::east, Direction::south}) {
            const Place from{floor, square};
            if (at(from) < 0 || !rules.adjoins(from, way)) {
                continue;
            }
            const Contact contact{at(from), at(step(from, way)),           from,
                                  way,      rules.gate_on_edge(from, way), rules.is_cliff(from, way)};
            const auto [low, high] = std::minmax(contact.from, contact.to);
            // A doorway may have one area on two sides, and may open from only one of them.
            const bool is_doorway = areas_[low].cell.gate || areas_[high].cell.gate;
            if (contact.gate || is_doorway || (low != high && known.emplace(low, high, contact.is_cliff).second)) {
                contacts_.push_back(contact);
            }
        }
    }
}

} // namespace lintel::formats

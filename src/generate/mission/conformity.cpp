#include "generate/mission/conformity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace lintel::generate {
namespace {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    int add() { return leaders_.emplace_back(static_cast<int>(leaders_.size())); }
    int leader_of(int member) {
        while (leaders_[member] != member) {
            member = leaders_[member] = leaders_[leaders_[member]];
        }
        return member;
    }
    void join(int one, int other) { leaders_[leader_of(one)] = leader_of(other); }

private:
    std::vector<int> leaders_;
};

/// The parts into which the barriers cut the map. All else counts as open.
class Enclosures {
public:
    static constexpr int none = -1;

    Enclosures(const Mission& mission, const rules::Rules& rules) {
        for (const Grid<rules::Cell>& cells : rules.floors) {
            labels_.emplace_back(cells.width(), cells.height(), none);
        }
        for (const Mission::Connection& connection : mission.connections) {
            for (const Place place : connection.squares) {
                labels_[place.floor - 1][place.square] = barred;
            }
        }
        for (std::size_t floor = 0; floor < labels_.size(); ++floor) {
            label(rules.floors[floor], labels_[floor]);
        }
        for (const rules::Action& action : rules.actions) {
            if (action.leads_to && at(action.at) != none && at(*action.leads_to) != none) {
                sets_.join(at(action.at), at(*action.leads_to));
            }
        }
    }

    int at(Place place) {
        const int label = place.floor > 0 ? labels_[place.floor - 1].get(place.square, none) : none;
        return label < 0 ? none : sets_.leader_of(label);
    }

private:
    static constexpr int barred = -2;

    void label(const Grid<rules::Cell>& cells, Grid<int>& labels) {
        for (int y = 0; y < cells.height(); ++y) {
            int west = none;
            for (Square at{0, y}; at.x < cells.width(); ++at.x) {
                if (!cells[at].open || labels[at] == barred) {
                    west = none;
                    continue;
                }
                const int north = y > 0 ? labels[{at.x, y - 1}] : none;
                if (west >= 0 && north >= 0 && north != west) {
                    sets_.join(west, north);
                }
                west = labels[at] = north >= 0 ? north : west >= 0 ? west : sets_.add();
            }
        }
    }

    std::vector<Grid<int>> labels_;
    DisjointSets sets_;
};

bool is_the_same_barrier(const model::Thing& wanted, const model::Thing* found) {
    return found != nullptr && found->piece == wanted.piece &&
           std::ranges::all_of(wanted.fields,
                               [&](const Entry& field) { return found->fields[field.key] == field.value; });
}

class ConformityCheck {
public:
    ConformityCheck(const Plan& plan, const rules::Rules& rules)
        : plan_(plan), mission_(plan.mission), enclosures_(mission_, rules) {}

    Diagnostics run() && {
        check_barriers_stand();
        DisjointSets open(mission_.spots.size());
        for (const Mission::Connection& connection : mission_.connections) {
            if (connection.barriers.empty()) {
                open.join(connection.from, connection.to);
            }
            check_joins_its_ends(connection);
        }
        std::map<int, int> first_spots; // by enclosure
        for (int spot = 0; spot < std::ssize(mission_.spots); ++spot) {
            const int first = first_spots.try_emplace(enclosure_of(spot), spot).first->second;
            if (open.leader_of(first) != open.leader_of(spot)) {
                fault("has a way with no lock", first, spot, place_of(spot));
            }
        }
        return std::move(faults_);
    }

private:
    Place place_of(int spot) const {
        const Mission::Spot& found = mission_.spots[spot];
        return {found.floor, plan_.floors[found.floor - 1].rooms[found.room].focus};
    }

    int enclosure_of(int spot) { return enclosures_.at(place_of(spot)); }

    void fault(const char* what, int from, int to, Place place) {
        const auto name = [&](int spot) {
            return spot < std::ssize(mission_.graph.areas) ? mission_.graph.areas[spot].id : "a fork";
        };
        faults_.push_back(
            {.code = std::string(off_mission_code),
             .message = fmt::format("The map {} between {} and {}, unlike its mission.", what, name(from), name(to)),
             .place = place});
    }

    void check_barriers_stand() {
        std::map<Place, const model::Thing*> standing;
        for (int floor = 1; floor <= plan_.dungeon.floor_count(); ++floor) {
            for (const model::Thing& thing : plan_.dungeon.floor(floor).things) {
                if (enclosures_.at({floor, thing.at}) == Enclosures::none) {
                    standing.emplace(Place{floor, thing.at}, &thing);
                }
            }
        }
        for (const Mission::Connection& connection : mission_.connections) {
            for (const auto& [at, thing] : connection.barriers) {
                const auto found = standing.find(at);
                if (!is_the_same_barrier(thing, found != standing.end()
                                                    ? found->second
                                                    : plan_.dungeon.floor(at.floor).terrain_at(at.square))) {
                    fault("lacks a barrier", connection.from, connection.to, at);
                }
            }
        }
    }

    void check_joins_its_ends(const Mission::Connection& connection) {
        const int from = enclosure_of(connection.from);
        const int to = enclosure_of(connection.to);
        bool meets_from = connection.squares.empty() && from == to;
        bool meets_to = meets_from;
        for (const Place place : connection.squares) {
            for (const Direction side : all_directions) {
                const int beside = enclosures_.at(step(place, side));
                meets_from = meets_from || beside == from;
                meets_to = meets_to || beside == to;
                if (beside != Enclosures::none && beside != from && beside != to) {
                    fault("has a third way into the passage", connection.from, connection.to, place);
                }
            }
        }
        if (!meets_from || !meets_to) {
            fault("has no way", connection.from, connection.to, place_of(connection.from));
        }
    }

    const Plan& plan_;
    const Mission& mission_;
    Enclosures enclosures_;
    Diagnostics faults_;
};

} // namespace

void note_connections(Plan& plan) {
    Mission& mission = plan.mission;
    for (const cards::Graph::Passage& passage : mission.graph.passages) {
        mission.connections.push_back({passage.from, passage.to});
    }
    for (const FloorPlan& floor : plan.floors) {
        for (const Link& link : floor.links) {
            if (link.kind == Link::Kind::shortcut) {
                mission.connections.push_back({floor.rooms[link.outer].area, floor.rooms[link.inner].area});
            } else if (link.passage < 0 || mission.graph.passages[link.passage].is_free()) {
                continue;
            }
            Mission::Connection& connection =
                link.passage >= 0 ? mission.connections[link.passage] : mission.connections.back();
            for (const Square square : link.barred) {
                connection.barriers.push_back(
                    {connection.squares.emplace_back(Place{floor.number, square}), *link.door});
            }
        }
    }
}

Diagnostics check_against_mission(const Plan& plan, const rules::Rules& rules) {
    return ConformityCheck(plan, rules).run();
}

} // namespace lintel::generate

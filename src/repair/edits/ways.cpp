#include "base/words.hpp"
#include "repair/edits/proposals.hpp"
#include "rules/barriers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

namespace lintel::repair {
namespace {

using compile::Placed;

/// A line of squares from one that is in reach to one that is not. Those between are to be changed.
struct Breach {
    Place from;
    std::vector<Place> between;
    Place to;
};

/// The ways out of what the party can reach on one floor.
class WayFinder {
public:
    WayFinder(Proposals& out, int floor)
        : out_(out), rules_(out.rules), floor_(floor), tiles_(out.overview.floor(floor).tiles) {
        for (const Square square : tiles_.squares()) {
            const prove::NodeId node = tiles_[square].is_open() ? node_at({floor, square}) : prove::NodeId{};
            if (node && out.impasse.in_reach[node] != 0 && !out.diagnosis.model.network.nodes[node].wins.is_always()) {
                reached_.push_back({floor, square});
            }
        }
    }

    void run() {
        for (const Place from : reached_) {
            for (const Direction toward : all_directions) {
                if (rules_.cell(step(from, toward)).open && !out_.is_in_reach(step(from, toward))) {
                    cross_border(from, toward);
                }
            }
        }
        for (const int margin : {1, 0}) {
            for (const Breach& tunnel : breaches([&](Place at) { return can_dig(at, margin); })) {
                dig(tunnel, margin > 0 ? cost::tunnel : cost::last_resort);
            }
        }
        std::ranges::for_each(breaches([&](Place at) { return bars(at); }), [&](const Breach& each) { bridge(each); });
        thaw();
    }

private:
    static constexpr std::size_t longest_breach = 12;
    static constexpr std::size_t most_breaches = 5;
    static constexpr std::size_t most_thawed = 48;

    prove::NodeId node_at(Place place) const { return out_.diagnosis.model.regions.at(place); }
    int height_at(Place place) const { return tiles_[place.square].height; }
    bool is_safe(Place place) const { return rules::safety_of(rules_, place).holds(out_.impasse.values); }
    std::string purpose(Place to) const {
        return out_.diagnosis.is_softlock() && out_.diagnosis.holds(out_.diagnosis.on_route, to) ? ", as a way back"
                                                                                                 : "";
    }

    /// One edit of a kind is enough between two regions.
    bool is_first(std::string_view kind, Place from, Place to) {
        return borders_.emplace(kind, node_at(from), node_at(to)).second;
    }

    void cross_border(Place from, Direction toward) {
        const Place to = step(from, toward);
        if (!rules_.adjoins(from, toward)) {
            if (is_first("wall", from, to)) {
                open_wall(from, toward);
            }
            return;
        }
        if (rules_.is_cliff(from, toward) && is_first("cliff", from, to)) {
            level(from, toward);
            level(to, opposite(toward));
        }
        if (!rules::runs_with(rules_.cell(from), rules_.cell(to), toward)) {
            remove_ledge(rules_.cell(to).one_way == rules::side_bit(opposite(toward)) ? to : from, toward);
        }
        const Placed* thing = out_.overview.thing_at(to);
        if (thing != nullptr &&
            (thing->is(Trait::crate) || thing->piece->traits.has_all({Trait::automatic, Trait::drop}))) {
            clear_away(*thing);
        }
        for (const rules::Hazard& hazard : rules_.hazards_at(to)) {
            if (!hazard.vents.empty() && !hazard.safe.holds(out_.impasse.values)) {
                remove_vents(hazard);
            }
        }
    }

    void open_wall(Place from, Direction toward) {
        const Place to = step(from, toward);
        const auto wall = std::ranges::find_if(out_.overview.things(), [&](const Placed& each) {
            return (each.at == from && each.side == toward) || (each.at == to && each.side == opposite(toward));
        });
        if (wall == out_.overview.things().end()) {
            return;
        }
        const std::string subject = out_.call(*wall);
        const auto door_with = [&](Table fields) {
            Swap swap = altered(*wall, {});
            swap.after->thing = out_.new_thing({Trait::lock}, std::move(fields));
            swap.after->thing.side = wall->thing->side;
            return swap;
        };
        if (!purpose(to).empty()) {
            out_.add({"open " + subject,
                      cost::opened_wall,
                      fmt::format("Replace {} with a door that opens from the {}, as a way back.", subject,
                                  name_of(opposite(toward))),
                      {door_with({{"opens_from", name_of(opposite(toward))}})}});
        }
        // Without a door, two rooms would become one.
        const bool parts_rooms = rules_.cell(from).room && rules_.cell(to).room;
        out_.add({"open " + subject,
                  cost::opened_wall,
                  parts_rooms ? fmt::format("Replace {} with a door.", subject) : fmt::format("Remove {}.", subject),
                  {parts_rooms ? door_with({}) : removed(*wall)}});
    }

    /// Cuts a ramp into the squares ahead of one that stays as it is.
    void level(Place fixed, Direction toward) {
        const Place first = step(fixed, toward);
        const int slope = height_at(first) > height_at(fixed) ? 1 : -1;
        std::vector<Place> ramp{fixed};
        std::vector<int> heights;
        std::vector<Change> changes;
        for (int height = height_at(fixed); is_cliff(height_at(step(ramp.back(), toward)) - height);) {
            const Place at = ramp.emplace_back(step(ramp.back(), toward));
            changes.emplace_back(Reshape{at, tiles_[at.square].shape, heights.emplace_back(height += slope)});
            const std::array ways{toward, clockwise(toward), opposite(clockwise(toward))};
            const auto* const way = std::ranges::find_if(ways, [&](Direction each) {
                return rules_.adjoins(at, each) && std::ranges::count(ramp, step(at, each)) == 0;
            });
            if (way == ways.end() || (height_at(step(at, *way)) - height) * slope < 0) {
                break;
            }
            toward = *way;
        }
        ramp.erase(ramp.begin());
        if (ramp.back() < ramp.front()) { // as the squares are named
            std::ranges::reverse(heights);
        }
        const std::string step_name = out_.squares({std::min(fixed, first), std::max(fixed, first)});
        out_.add(
            {"level " + step_name, cost::level_step + cost::each_square * static_cast<int>(ramp.size() - 1),
             fmt::format("Level the step between {}: {} {} to height{} {}.", step_name, slope > 0 ? "lower" : "raise",
                         out_.squares(ramp), ramp.size() > 1 ? "s" : "", fmt::join(heights, ", ")),
             std::move(changes)});
    }

    void remove_ledge(Place at, Direction toward) {
        const model::Thing& ledge = *out_.overview.terrain_at(at);
        const std::string subject = fmt::format("the {} at {}", out_.noun(ledge), out_.name(at));
        if (!out_.diagnosis.is_softlock()) {
            model::Thing turned = ledge;
            turned.fields.set("toward", name_of(toward));
            turned.glyph.clear();
            out_.add({"turn " + subject,
                      cost::turned_door,
                      fmt::format("Turn {} to the {}.", subject, name_of(toward)),
                      {out_.cleared(at), Repaint{at, std::move(turned)}}});
        }
        out_.add({"remove " + subject,
                  cost::removed_ledge,
                  fmt::format("Turn {} into plain floor, which leads both ways.", subject),
                  {out_.cleared(at)}});
    }

    void clear_away(const Placed& thing) {
        const std::string subject = out_.call(thing);
        out_.add_each(out_.sites.away_from(thing.at, out_.impasse.in_reach, 2), [&](Place to) {
            return Edit{"move " + subject,
                        cost::moved_creature,
                        out_.moving(thing, to) + ", out of the way.",
                        {moved(thing, to)}};
        });
        out_.add({"remove " + subject, cost::removed_thing, fmt::format("Remove {}.", subject), {removed(thing)}});
    }

    void remove_vents(const rules::Hazard& gas) {
        std::vector<Change> changes;
        changes.reserve(gas.vents.size());
        for (const Square vent : gas.vents) {
            changes.emplace_back(removed(*out_.overview.thing_at({floor_, vent})));
        }
        const std::string text =
            fmt::format("Remove the {} at {}, which fills its room with {}.", gas.vents.size() > 1 ? "vents" : "vent",
                        out_.name({floor_, gas.vents.front()}), gas.name);
        out_.add({text, is_lock(gas) ? cost::removed_lock : cost::removed_thing, text, std::move(changes)});
    }

    /// Whether the level offers a way over it, so that it is meant to be crossed that way.
    bool is_lock(const rules::Hazard& hazard) const {
        bool has_key = !hazard.is_steady() || !hazard.leaps.empty();
        hazard.safe.for_each_test(
            [&](rules::Test test) { has_key |= out_.overview.grants(rules_.variables[test.variable].id); });
        return has_key;
    }

    /// A margin round the map stays rock, and so does the frame of a door.
    bool can_dig(Place at, int margin) const {
        return Rect{margin, margin, tiles_.width() - 2 * margin, tiles_.height() - 2 * margin}.contains(at.square) &&
               !rules_.cell(at).open && std::ranges::none_of(all_directions, [&](Direction way) {
                   return bool(rules_.cell(step(at, way)).gate);
               });
    }

    bool bars(Place at) const { return out_.overview.terrain_at(at) != nullptr && !is_safe(at); }

    /// The shortest way through squares of one sort to each region that is out of reach, for the nearest few.
    template <typename IsBetween>
    std::vector<Breach> breaches(const IsBetween& is_between) const {
        std::vector<Breach> queue;
        for (const Place from : reached_) {
            if (!is_between(from)) {
                queue.push_back({from, {}, from});
            }
        }
        Grid<std::uint8_t> is_seen(tiles_.width(), tiles_.height());
        std::map<prove::NodeId, Breach> found;
        for (std::size_t next = 0; next < queue.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
            const Breach here = queue[next];
            for (const Direction toward : all_directions) {
                const Place to = step(here.to, toward);
                if (!tiles_.contains(to.square) || (rules_.cell(here.to).walls & rules::side_bit(toward)) != 0) {
                    continue;
                }
                if (!is_between(to)) {
                    if (!here.between.empty() && node_at(to) && !out_.is_in_reach(to)) {
                        found.try_emplace(node_at(to), Breach{here.from, here.between, to});
                    }
                } else if (here.between.size() < longest_breach && std::exchange(is_seen[to.square], 1) == 0) {
                    queue.emplace_back(Breach{here.from, here.between, to}).between.push_back(to);
                }
            }
        }
        std::vector<Breach> best;
        std::ranges::transform(found, std::back_inserter(best), [](const auto& each) { return each.second; });
        std::ranges::stable_sort(
            best, {}, [&](const Breach& each) { return std::pair(purpose(each.to).empty(), each.between.size()); });
        best.resize(std::min(best.size(), most_breaches));
        return best;
    }

    void dig(const Breach& tunnel, int least_price) {
        const std::vector<Place>& squares = tunnel.between;
        const auto is_open = [&](Place at) { return rules_.cell(at).open || std::ranges::count(squares, at) > 0; };
        std::vector<Change> changes;
        int height = height_at(tunnel.from);
        for (const Place at : squares) {
            const bool joins_room = std::ranges::any_of(all_directions, [&](Direction way) {
                return is_open(step(at, way)) && is_open(step(at, clockwise(way))) &&
                       is_open(step(step(at, way), clockwise(way)));
            });
            height += std::clamp(height_at(tunnel.to) - height, -1, 1);
            changes.emplace_back(Reshape{at, joins_room ? model::Shape::corridor : model::Shape::floor, height});
        }
        const std::string text =
            fmt::format(fmt::runtime(squares.size() > 1 ? "Dig a passage through {}{}" : "Open the wall at {}{}"),
                        out_.squares(squares), purpose(tunnel.to));
        const int price = least_price + cost::each_square * static_cast<int>(squares.size() - 1);
        out_.add({"tunnel", price + cost::new_piece + 1, text + ".", changes});
        if (out_.diagnosis.is_softlock()) { // a door that is barred on the far side leaves the way in as it was
            const std::string_view side = name_of(*direction_between(squares.front().square, tunnel.from.square));
            changes.emplace_back(added(squares.front(), out_.new_thing({Trait::lock}, {{"opens_from", side}})));
            out_.add(
                {"tunnel", price, fmt::format("{}, with a door that opens only from the {}.", text, side), changes});
        }
    }

    void bridge(const Breach& crossing) {
        const std::vector<Place>& gap = crossing.between;
        const rules::Hazard& hazard = rules_.hazards_at(gap.front()).front();
        const auto clearing = [&](std::size_t count, int price, std::string_view lead) {
            const std::vector<Place> squares(gap.end() - static_cast<std::ptrdiff_t>(count), gap.end());
            Edit edit{"clear " + describe(gap.front()), price + cost::each_square * static_cast<int>(count - 1),
                      fmt::format("{}: turn {} into plain floor.", lead, out_.squares(squares))};
            std::ranges::transform(squares, std::back_inserter(edit.changes),
                                   [&](Place at) { return out_.cleared(at); });
            out_.add(std::move(edit));
        };
        for (std::size_t count = 1; count < gap.size() && (hazard.toll || !hazard.leaps.empty()); ++count) {
            clearing(count, cost::narrower_gap,
                     fmt::format("Narrow the {} to {}", hazard.name,
                                 counted(std::ssize(gap) - static_cast<int>(count), "square")));
        }
        clearing(gap.size(), is_lock(hazard) ? cost::removed_lock : cost::bridge,
                 (hazard.is_cleared || hazard.stops_shots ? "Clear away the " : "Bridge the ") + hazard.name);
    }

    /// A square of floor stops a slide.
    void thaw() {
        std::vector<Place> queue = reached_;
        std::set<Place> seen;
        for (std::size_t next = 0; next < queue.size() && seen.size() < most_thawed; ++next) {
            for (const Direction toward : all_directions) {
                if (const Place at = step(queue[next], toward); rules_.cell(at).is_ice && seen.insert(at).second) {
                    queue.push_back(at);
                    out_.add({"thaw",
                              cost::thawed_ice,
                              fmt::format("Turn the ice at {} into plain floor, so that a slide can stop there.",
                                          out_.name(at)),
                              {out_.cleared(at)}});
                }
            }
        }
    }

    Proposals& out_;
    const rules::Rules& rules_;
    int floor_;
    const Grid<model::Tile>& tiles_;
    std::vector<Place> reached_;
    std::set<std::tuple<std::string_view, prove::NodeId, prove::NodeId>> borders_;
};

} // namespace

void propose_ways(Proposals& out) {
    for (int floor = 1; floor <= out.diagnosis.dungeon.floor_count(); ++floor) {
        WayFinder(out, floor).run();
    }
}

} // namespace lintel::repair

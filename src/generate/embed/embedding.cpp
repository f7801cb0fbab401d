#include "generate/embed/embedding.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// Plots on the way that closes a ring of the mission.
constexpr int longest_way_round = 3;
constexpr int unfit_room = -1000;

} // namespace

Embedding::Embedding(const FloorSketch& floor, int number, Outline& outline)
    : floor_(floor), number_(number), outline_(outline), to_exit_(floor.distances_from(floor.exit)),
      nodes_(floor.sketch.plots.size()), join_at_(floor.sketch.borders.size(), -1) {}

void Embedding::begin() {
    taken_at_begin_ = taken_.size();
    joins_at_begin_ = joins_.size();
    spare_rooms_ = 1;
}

void Embedding::undo() {
    for (; joins_.size() > joins_at_begin_; joins_.pop_back()) {
        const Link& border = sketch().borders[joins_.back().border];
        --nodes_[border.outer].links;
        --nodes_[border.inner].links;
        join_at_[joins_.back().border] = -1;
    }
    for (; taken_.size() > taken_at_begin_; taken_.pop_back()) {
        const RoomId plot = taken_.back();
        if (is_own_room(plot)) {
            outline_.areas[nodes_[plot].area].plot = {};
        }
        nodes_[plot].area = -1;
    }
}

void Embedding::take(RoomId plot, int area) {
    nodes_[plot].area = area;
    taken_.push_back(plot);
}

void Embedding::open(int border, RoomId from, int passage) {
    join_at_[border] = static_cast<int>(joins_.size());
    joins_.push_back({border, from, passage});
    ++nodes_[sketch().borders[border].outer].links;
    ++nodes_[sketch().borders[border].inner].links;
}

int Embedding::free_neighbours(RoomId plot) const {
    return static_cast<int>(std::ranges::count_if(
        floor_.neighbours(plot), [&](const Neighbour& next) { return !next.is_tight && is_free(next.plot); }));
}

/// A room with a key stays a dead end if it can, which more puzzles fit.
bool Embedding::may_be_ordinary_host(RoomId plot) const {
    const Outline::Area& area = outline_.areas[nodes_[plot].area];
    return !is_own_room(plot) || area.use == Use::entrance || area.is_bare();
}

template <typename IsEnd>
std::vector<Embedding::Neighbour> Embedding::route(std::span<const RoomId> sources, int most_between, bool takes_tight,
                                                   IsEnd is_end) {
    ++searches_;
    waiting_.clear();
    for (const RoomId source : sources) {
        nodes_[source].search = searches_;
        nodes_[source].came_from = {};
        waiting_.emplace_back(source, 0);
    }
    for (std::size_t index = 0; index < waiting_.size(); ++index) { // NOLINT(modernize-loop-convert): it grows
        const auto [here, between] = waiting_[index];
        for (const Neighbour& next : floor_.neighbours(here)) {
            if (join_at_[next.border] >= 0 || nodes_[next.plot].search == searches_ ||
                (next.is_tight && !takes_tight)) {
                continue;
            }
            if (is_end(next.plot, between)) {
                std::vector<Neighbour> way(between + 2, next);
                RoomId back = here;
                for (int step = between; step >= 0; --step, back = nodes_[back].came_from.plot) {
                    way[step] = {nodes_[back].came_from.border, back};
                }
                return way;
            }
            if (is_free(next.plot) && between < most_between) {
                nodes_[next.plot].search = searches_;
                nodes_[next.plot].came_from = {next.border, here};
                waiting_.emplace_back(next.plot, between + 1);
            }
        }
    }
    return {};
}

/// One of the shortest ways, with detours until it has about so many plots. They are left marked as taken.
std::vector<Embedding::Neighbour> Embedding::way_to_exit(int length, Random& random) {
    std::vector<Neighbour> way;
    way.reserve(length + longest_way_round);
    way.push_back({0, sketch().entrance});
    while (way.back().plot != floor_.exit) {
        const Neighbour* best = nullptr;
        int best_rank = 0;
        for (const Neighbour& next : floor_.neighbours(way.back().plot)) {
            const int rank = 1 + random.below(100) + (next.is_tight ? 0 : 1000) + (is_cavern(next.plot) ? 100 : 0);
            if (to_exit_[next.plot] < to_exit_[way.back().plot] && rank > best_rank) {
                best = &next;
                best_rank = rank;
            }
        }
        if (best == nullptr) {
            return {};
        }
        way.push_back(*best);
    }
    const auto reserve = [&](const Neighbour& step) { nodes_[step.plot].area = 0; };
    std::ranges::for_each(way, reserve);
    for (int failures = 0; std::ssize(way) < length && failures < 2 * std::ssize(way);) {
        const int at = random.below(static_cast<int>(way.size()) - 1);
        const RoomId end = way[at + 1].plot;
        const std::vector<Neighbour> detour =
            route(std::array{way[at].plot}, longest_way_round, false,
                  [&](RoomId plot, int between) { return plot == end && between > 0; });
        failures += detour.empty() ? 1 : 0;
        if (!detour.empty()) {
            std::ranges::for_each(detour, reserve);
            way[at + 1] = detour.back();
            way.insert(way.begin() + at + 1, detour.begin() + 1, detour.end() - 1);
        }
    }
    return way;
}

/// A hub wants free plots beside it, and a room with a key or a fight wants space.
int Embedding::worth_as_room(RoomId plot, int area, int branches) const {
    const Outline::Area& wanted = outline_.areas[area];
    if (is_cavern(plot) && (!wanted.is_bare() || wanted.is_beat)) {
        return unfit_room;
    }
    const Rect bounds = sketch().plots[plot].plot;
    const int space = std::min(bounds.width, 8) * std::min(bounds.height, 8);
    return 60 * std::min(free_neighbours(plot), branches) + (wanted.use == Use::plain ? space / 4 : space);
}

/// Opens a way between the two areas of a passage, from its end `start`. The lock stands where the way leaves the
/// first area, so that it is seen from there; but right before a room that stands alone.
void Embedding::lay_along(std::span<const Neighbour> way, int passage, int start, bool ends_in_own_room) {
    const Outline::Passage& laid = outline_.passages[passage];
    const int end = laid.from == start ? laid.to : laid.from;
    const std::size_t lock_at = outline_.areas[end].stands_alone() ? way.size() - 1 : 1;
    for (std::size_t index = 1; index < way.size(); ++index) {
        if (index + 1 < way.size() || ends_in_own_room) {
            take(way[index].plot, index < lock_at ? start : end);
        }
        open(way[index].border, way[laid.from == start ? index - 1 : index].plot, index == lock_at ? passage : -1);
    }
    if (ends_in_own_room) {
        outline_.areas[end].plot = way.back().plot;
    }
}

bool Embedding::lay_main_way(Outline::Mark mark, const Draft& draft, std::span<const int> passages, Fit fit,
                             Random& random) {
    const int steps = static_cast<int>(passages.size());
    const auto areas =
        std::ranges::count(std::span(outline_.areas).subspan(mark.areas), number_, &Outline::Area::floor);
    const int spare = fit == Fit::easy ? std::max(0, sketch().rooms + sketch().junctions - static_cast<int>(areas)) : 0;
    const std::vector<Neighbour> way = way_to_exit(steps + 1 + random.between(0, std::min(spare / 2, 4)), random);
    for (const Neighbour& step : way) {
        nodes_[step.plot].area = draft.entrance;
    }
    const int last = static_cast<int>(way.size()) - 1;
    if (last < steps) {
        std::ranges::for_each(way, [&](const Neighbour& step) { nodes_[step.plot].area = -1; });
        return false;
    }
    take(way.front().plot, draft.entrance);
    outline_.areas[draft.entrance].plot = way.front().plot;
    bool fits = true;
    for (int index = 0, at = 0, start = draft.entrance; index < steps; ++index) {
        const Outline::Passage& passage = outline_.passages[passages[index]];
        const int area = passage.from == start ? passage.to : passage.from;
        const int farthest = last - (steps - 1 - index);
        const bool is_before_boss = index + 2 == steps && outline_.areas[draft.exit].use == Use::boss;
        const int fair = at + (last - at) / (steps - index);
        std::pair<int, int> best{2 * unfit_room, farthest};
        for (int own = index + 1 == steps ? last : std::max(at + 1, fair - 2); own <= farthest; ++own) {
            const int worth = worth_as_room(way[own].plot, area, outline_.passages_of(area, mark) - 2) +
                              random.below(40) - (is_before_boss ? 25 * (farthest - own) : 10 * std::abs(own - fair));
            best = std::max(best, {worth, own});
        }
        fits = fits && worth_as_room(way[best.second].plot, area, 0) != unfit_room;
        lay_along(std::span(way).subspan(at, best.second - at + 1), passages[index], start, true);
        at = best.second;
        start = area;
    }
    main_way_ = taken_.size();
    spare_rooms_ = (spare - (last - steps)) * 2 / 3;
    return fits;
}

/// Those that the present draft has given it, with its own room first.
std::vector<RoomId> Embedding::plots_of(int area) const {
    std::vector<RoomId> plots{outline_.areas[area].plot};
    for (std::size_t index = taken_at_begin_; index < taken_.size() && !outline_.areas[area].stands_alone(); ++index) {
        if (nodes_[taken_[index]].area == area && taken_[index] != plots.front()) {
            plots.push_back(taken_[index]);
        }
    }
    return plots;
}

/// A room with a free plot beside it: for a floor below, on the main way if it can be, so that it is passed; for a
/// wing, near the last one.
RoomId Embedding::draw_host(Random& random) const {
    constexpr int most_tries = 24;
    constexpr std::size_t recent = 30;
    const std::span<const RoomId> all = std::span(taken_).first(taken_at_begin_);
    const bool has_wings = all.size() > main_way_ + recent;
    for (int tries = 0; tries < most_tries; ++tries) {
        const RoomId plot = random.pick(2 * tries >= most_tries ? all
                                        : has_wings             ? all.last(recent)
                                                                : all.first(main_way_));
        const Outline::Area& area = outline_.areas[nodes_[plot].area];
        if (area.is_host && may_be_ordinary_host(plot) && free_neighbours(plot) > 0) {
            return plot;
        }
    }
    return {};
}

template <typename Visit>
void Embedding::each_way_from(RoomId host, bool may_be_long, Visit visit) const {
    for (const Neighbour& first : floor_.neighbours(host)) {
        if (!is_free(first.plot)) {
            continue;
        }
        visit({{0, host}, first});
        for (const Neighbour& second : floor_.neighbours(first.plot)) {
            if (is_free(second.plot) && (may_be_long || is_cavern(first.plot))) {
                visit({{0, host}, first, second});
            }
        }
    }
}

/// Gives the far end of a passage a room, one or two plots from the area `start`.
bool Embedding::grow(Outline::Mark mark, int passage, int start, Fit fit, Random& random) {
    Outline::Passage& laid = outline_.passages[passage];
    const int area = laid.from == start ? laid.to : laid.from;
    std::vector<RoomId> hosts = start == Outline::anywhere ? std::vector{draw_host(random)} : plots_of(start);
    if (!hosts.front()) {
        return false;
    }
    if (start == Outline::anywhere) {
        laid.from = start = nodes_[hosts.front()].area;
    }
    const int branches = outline_.passages_of(area, mark) - 1;
    const auto closes_ring = [&](const Neighbour& next) {
        const int other = nodes_[next.plot].area;
        return other >= 0 && other != start &&
               std::any_of(outline_.passages.begin() + mark.passages, outline_.passages.end(), [&](const auto& each) {
                   return std::minmax(each.from, each.to) == std::minmax(area, other);
               });
    };
    std::vector<Neighbour> best;
    int best_worth = unfit_room / 2;
    const auto consider = [&](std::initializer_list<Neighbour> way, int bonus) {
        const RoomId plot = std::rbegin(way)->plot;
        const bool is_tight = std::ranges::any_of(way, &Neighbour::is_tight);
        const int worth = worth_as_room(plot, area, branches) + bonus + random.below(30) - (is_tight ? 200 : 0) +
                          (branches > 0 && std::ranges::any_of(floor_.neighbours(plot), closes_ring) ? 80 : 0);
        if (worth > best_worth) {
            best = way;
            best_worth = worth;
        }
    };
    const bool wants_length = spare_rooms_ > 0 && !outline_.areas[start].stands_alone() && random.chance(2, 3);
    const int bonus_for_length = wants_length ? 40 : -150;
    for (const RoomId host : hosts) {
        const int bonus = host == hosts.front() ? 100 : 0;
        each_way_from(host, wants_length || fit == Fit::forced, [&](std::initializer_list<Neighbour> way) {
            consider(way, bonus + (way.size() > 2 ? bonus_for_length : 0));
        });
    }
    if (!best.empty()) {
        spare_rooms_ -= static_cast<int>(best.size()) - 2;
        lay_along(best, passage, start, true);
    }
    return !best.empty();
}

/// Closes a ring.
bool Embedding::connect(int passage, Fit fit) {
    const Outline::Passage& laid = outline_.passages[passage];
    const std::vector<RoomId> ends = plots_of(laid.to);
    const std::vector<Neighbour> way =
        route(plots_of(laid.from), longest_way_round, fit == Fit::forced,
              [&](RoomId plot, int /*between*/) { return std::ranges::count(ends, plot) > 0; });
    if (!way.empty()) {
        lay_along(way, passage, laid.from, false);
    }
    return !way.empty();
}

/// Joins each plot that the layout must keep to the nearest room.
void Embedding::keep_the_layouts_rooms() {
    for (const RoomId kept : sketch().kept) {
        for (const bool is_choosy : {true, false}) {
            const auto is_host = [&](RoomId plot, int /*between*/) {
                return !is_free(plot) && (!is_choosy || may_be_ordinary_host(plot));
            };
            const std::vector<Neighbour> way =
                is_free(kept) ? route(std::array{kept}, nodes_.size(), !is_choosy, is_host) : std::vector<Neighbour>{};
            for (std::size_t index = way.size(); index > 1; --index) {
                take(way[index - 2].plot, nodes_[way.back().plot].area);
                open(way[index - 1].border, way[index - 1].plot);
            }
        }
    }
}

int Embedding::most_corridors(Fit fit) const {
    const int most = fit == Fit::forced ? nodes_.size() : sketch().junctions;
    int count = 0;
    for (auto plot = taken_.begin(); plot != taken_.end() && count < most; ++plot) {
        count += can_be_junction(*plot) ? 1 : 0;
    }
    return count;
}

bool Embedding::lay_branches(Outline::Mark mark, Fit fit, Random& random) {
    std::vector<int> waiting;
    waiting.reserve(outline_.passages.size() - mark.passages);
    for (int index = mark.passages; index < std::ssize(outline_.passages); ++index) {
        const auto is_laid = [&](const Join& join) { return join.passage == index; };
        if (outline_.areas[outline_.passages[index].to].floor == number_ &&
            std::none_of(joins_.begin() + static_cast<std::ptrdiff_t>(joins_at_begin_), joins_.end(), is_laid)) {
            waiting.push_back(index);
        }
    }
    const auto is_placed = [&](int area) { return area == Outline::anywhere || outline_.areas[area].plot; };
    while (!waiting.empty()) {
        // Rings are closed as soon as they can be, before other branches are in the way.
        const auto next = std::ranges::max_element(waiting, {}, [&](int index) {
            return (is_placed(outline_.passages[index].from) ? 1 : 0) +
                   (is_placed(outline_.passages[index].to) ? 1 : 0);
        });
        const int index = *next;
        waiting.erase(next);
        Outline::Passage& passage = outline_.passages[index];
        const bool closes_ring = is_placed(passage.from) && is_placed(passage.to);
        if (closes_ring && passage.from == Outline::anywhere) { // a second passage up starts where the first does
            passage.from = nodes_[joins_[joins_at_begin_].from].area;
        }
        if (!(closes_ring ? connect(index, fit)
                          : grow(mark, index, is_placed(passage.from) ? passage.from : passage.to, fit, random))) {
            return false;
        }
    }
    if (taken_.size() == taken_at_begin_) {
        return true;
    }
    // The rooms that the layout keeps are joined last, so that they are still free for a later draft.
    const auto unjoined = std::ranges::count_if(sketch().kept, [&](RoomId kept) { return is_free(kept); });
    const auto excess = std::ssize(taken_) + unjoined - sketch().rooms;
    return excess <= 0 || excess <= most_corridors(fit) ||
           (outline_.areas.size() - mark.areas == 2 && fit == Fit::forced);
}

} // namespace lintel::generate

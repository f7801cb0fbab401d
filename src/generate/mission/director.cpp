#include "generate/mission/director.hpp"

#include "base/words.hpp"
#include "generate/embed/embedding.hpp"
#include "generate/embed/loops.hpp"
#include "generate/embed/stairwells.hpp"
#include "generate/mission/drafter.hpp"
#include "generate/mission/locksmith.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

constexpr int usual_squares_a_room = 135;
/// A floor with more rooms has wings besides its main line.
constexpr int most_rooms_without_wings = 26;
constexpr int most_areas_in_a_draft = 13;
constexpr int drafts_of_one_size = 2;
constexpr int embeddings_of_a_draft = 4;
constexpr int drafts_of_beats = 100;
/// In a larger dungeon, state that changes back would make the proof slow.
constexpr int most_rooms_for_changes = 100;

/// A small floor has few rooms to spare, and a floor with the tool needs more than another.
int most_areas_on(int rooms, bool has_tool) {
    return std::min(most_areas_in_a_draft, std::max(std::min(rooms, 4), has_tool ? rooms * 4 / 5 : rooms * 3 / 4));
}

class Director {
public:
    Director(Plan& plan, const Furnisher& furnisher, Ids& ids)
        : plan_(plan), tool_(furnisher.tool()), drafter_(plan, furnisher.theme(), outline_),
          locksmith_(plan, outline_, tool_, ids) {}

    void sketch_floors(std::span<const cards::LayoutCard* const> layouts, Size size) {
        const int floors = static_cast<int>(layouts.size());
        if (!plan_.settings.beats.empty()) {
            beats_ = beats_by_floor(plan_.settings.beats, floors, plan_.request.cards());
        }
        Commission commission{.size = size,
                              .rooms = plan_.settings.rooms,
                              .squares_a_room =
                                  std::max(usual_squares_a_room, floors * size.width * size.height / most_rooms),
                              .cell = plan_.settings.cell_size(),
                              .least = plot_sizes_for(plan_.request.cards(), plan_.settings)};
        Random gate = plan_.random("entrance");
        const Direction front = gate.pick(all_directions);
        const Rect whole{0, 0, size.width, size.height};
        commission.arrival = on_edge(whole, front, gate.between(0, span_of(whole, axis_along(front)).last));

        floors_.reserve(floors);
        for (int number = 1; number <= floors; ++number) {
            plan_.floors.push_back(
                {.number = number, .layout = layouts[number - 1], .door_width = plan_.settings.door_width});
            if (has_only_beats(number)) {
                commission.rooms = std::min(most_rooms_for(beats_, number, plan_.request.cards()),
                                            most_rooms_on(size, plan_.settings));
            }
            commission.has_boss = number == floors;
            Random random = plan_.random("layout", number);
            FloorSketch& site = floors_.emplace_back(lay_out(*layouts[number - 1], commission, random));
            if (number > 1) {
                join_floors(floors_[number - 2], site, number == floors, random);
            }
            site.exit = site.sketch.exit ? site.sketch.exit : site.remotest(reach_for(number));
            commission.arrival = site.sketch.plots[site.exit].plot.centre();
            all_rooms_ += site.sketch.rooms;
        }
    }

    void deal() {
        embeddings_.reserve(floors_.size());
        int last_exit = -1;
        for (int number = 1; number <= std::ssize(floors_); ++number) {
            embeddings_.emplace_back(floors_[number - 1], number, outline_);
            Random random = plan_.random("mission", number);
            const Draft draft = beats_.empty() ? deal_floor(number, random) : deal_beats(number, random);
            drafter_.keep(draft);
            if (last_exit >= 0) {
                outline_.passages.push_back({last_exit, draft.entrance});
                plan_.mission.graph.passages.push_back({last_exit, draft.entrance});
            }
            last_exit = draft.exit;
            if (draft.seal >= 0) {
                add_wings(number, draft, random);
            }
            if (draft.has_tool && beats_.empty()) {
                show_obstacle_above(number, random);
            }
        }
    }

    /// Only now are the plots that are left given away, since a floor's mission may reach up to those above it.
    void finish() {
        plan_.mission.spots.resize(outline_.areas.size());
        for (FloorPlan& floor : plan_.floors) {
            Random random = plan_.random("side rooms", floor.number);
            Embedding& embedding = embeddings_[floor.number - 1];
            embedding.fill(has_only_beats(floor.number), random);
            std::vector<Link> borders = embedding.write(plan_.mission, floor);
            Random for_loops = plan_.random("loops", floor.number);
            add_loops(floor, std::move(borders), plan_.settings, for_loops);
        }
    }

    Diagnostics unfit_cards() const {
        Diagnostics warnings;
        for (const auto& card : plan_.request.cards().missions) {
            if (const std::string reason = card->built_in ? "" : misfit_of(*card); !reason.empty()) {
                warnings.push_back(
                    {.code = "card.no_fit",
                     .severity = Severity::warning,
                     .message = "This mission card is not dealt. " + reason,
                     .advice = "Give the dungeon more floors or larger ones, or name the card in `beats`.",
                     .source = card->source,
                     .file = card->file});
            }
        }
        return warnings;
    }

private:
    std::string misfit_of(const cards::MissionCard& card) const {
        if (!beats_.empty() || !locksmith_.has_locks() || std::ranges::count(outline_.cards, &card) > 0) {
            return {};
        }
        if (card.reaches_above && floors_.size() == 1) {
            return "It needs a floor above, and the dungeon has only one.";
        }
        const int rooms = std::ranges::max_element(floors_, {}, [](const FloorSketch& each) {
                              return each.sketch.rooms;
                          })->sketch.rooms;
        const int most_locks = (rooms - 1) / plan_.settings.rooms_per_lock + 2;
        if (size_of(card) >
                Drafter::areas_for_cards(most_areas_on(rooms, card.beat == cards::MissionCard::Beat::tool)) ||
            (card.beat == cards::MissionCard::Beat::lock && card.locks > most_locks)) {
            return fmt::format("It has {} and {}, and no floor has more than {}.",
                               counted(std::ssize(card.graph.areas), "area"), counted(card.locks, "lock"),
                               counted(rooms, "room"));
        }
        return {};
    }

    bool has_only_beats(int floor) const {
        return !beats_.empty() && plan_.settings.rooms == 0 &&
               plan_.floors[floor - 1].layout->formula == cards::LayoutCard::Formula::halls;
    }

    /// How far from its entrance a floor's exit may lie. With beats, no farther than their rooms are sure to reach.
    int reach_for(int floor) const {
        int steps = has_only_beats(floor) ? 1 : most_rooms;
        for (const Beat& beat : has_only_beats(floor) ? std::span(beats_[floor - 1]) : std::span<const Beat>()) {
            steps += beat.fewest;
        }
        return steps;
    }

    /// Embeds all of the outline that lies past the mark, and fills it in; or else takes it back.
    bool settle(Outline::Mark mark, const Draft* draft, Embedding::Fit fit, Random& random) {
        const int floor = outline_.areas[mark.areas].floor;
        const std::span<Embedding> reached = std::span(embeddings_).first(floor).last(std::min(floor, 3));
        const std::vector<Outline::Passage> loose(outline_.passages.begin() + mark.passages, outline_.passages.end());
        const std::vector<int> main_way =
            draft != nullptr ? outline_.way_between(draft->entrance, draft->exit, mark) : std::vector<int>{};
        for (int tries = 0; tries < embeddings_of_a_draft; ++tries) {
            std::ranges::for_each(reached, &Embedding::begin);
            const bool fits = (draft == nullptr || reached.back().lay_main_way(mark, *draft, main_way, fit, random)) &&
                              std::all_of(reached.rbegin(), reached.rend(),
                                          [&](Embedding& each) { return each.lay_branches(mark, fit, random); });
            if (fits && locksmith_.fill_in(mark, random)) {
                return true;
            }
            std::ranges::for_each(reached, &Embedding::undo);
            std::ranges::copy(loose, outline_.passages.begin() + mark.passages);
        }
        outline_.take_back(mark);
        return false;
    }

    Brief brief_for(int floor) const {
        const int floors = static_cast<int>(floors_.size());
        return {.floor = floor,
                .is_last = floor == floors,
                .wants_tool = tool_ != nullptr && !drafter_.is_after_tool() && (2 * floor >= floors || !beats_.empty()),
                .may_change_back = all_rooms_ <= most_rooms_for_changes};
    }

    /// Tries ever smaller drafts until one fits.
    std::optional<Draft> largest_draft(Brief brief, Embedding::Fit fit, bool only_with_tool, Random& random) {
        const int most = most_areas_on(floors_[brief.floor - 1].sketch.rooms, brief.wants_tool);
        for (int size = most * drafts_of_one_size + 1; size >= 2 * drafts_of_one_size; --size) {
            brief.areas = size / drafts_of_one_size;
            const Outline::Mark mark = outline_.mark();
            const Draft draft = drafter_.draft(brief, random);
            if (only_with_tool && !draft.has_tool) {
                outline_.take_back(mark);
                break;
            }
            if (settle(mark, &draft, fit, random)) {
                return draft;
            }
        }
        return std::nullopt;
    }

    Draft deal_floor(int floor, Random& random) {
        const int rooms = floors_[floor - 1].sketch.rooms;
        Brief brief = brief_for(floor);
        if (locksmith_.has_locks()) {
            brief.locks = (rooms + random.below(plan_.settings.rooms_per_lock)) / plan_.settings.rooms_per_lock;
            brief.wants_far_key = floor > 1 && plan_.settings.far_keys.roll(random);
            brief.wants_seal = rooms > most_rooms_without_wings && brief.locks > 4;
            // The last floor is the last chance for the tool, which is worth a few more corridors.
            const bool owes_tool = brief.wants_tool && brief.is_last;
            std::optional<Draft> draft = largest_draft(brief, Embedding::Fit::easy, owes_tool, random);
            if (!draft && owes_tool) {
                draft = largest_draft(brief, Embedding::Fit::forced, true, random);
                draft = draft ? draft : largest_draft(brief, Embedding::Fit::easy, false, random);
            }
            if (draft) {
                return *draft;
            }
        }
        const Outline::Mark mark = outline_.mark();
        const Draft draft = drafter_.draft_beats(brief, {}, random);
        if (!settle(mark, &draft, Embedding::Fit::forced, random)) {
            throw Misfit({.code = "request.no_fit",
                          .message = fmt::format("Floor {} has no way from its entrance to its exit.", floor)});
        }
        return draft;
    }

    Draft deal_beats(int floor, Random& random) {
        Brief brief = brief_for(floor);
        brief.may_change_back = true;
        for (int tries = 0; tries < drafts_of_beats; ++tries) {
            brief.areas = most_rooms;
            const Outline::Mark mark = outline_.mark();
            const Draft draft = drafter_.draft_beats(brief, beats_[floor - 1], random);
            if (settle(mark, &draft, Embedding::Fit::forced, random)) {
                return draft;
            }
        }
        throw Misfit({.code = "request.beats",
                      .message = fmt::format("The beats of floor {} do not fit in its {} rooms, with the kinds of lock "
                                             "that the settings allow.",
                                             floor, floors_[floor - 1].sketch.rooms),
                      .advice = "Make the floor larger, or add the beat \"stairs\"."});
    }

    /// Each wing ends in the key to the next, and the last in the key to the seal.
    void add_wings(int floor, const Draft& draft, Random& random) {
        constexpr int most_failures = 12;
        cards::Graph& graph = plan_.mission.graph;
        const auto seal =
            std::ranges::find(graph.passages, draft.seal, &cards::Graph::Passage::to) - graph.passages.begin();
        const int end = static_cast<int>(outline_.areas.size());
        for (int area = draft.seal; area < end; ++area) {
            outline_.areas[area].is_host = false;
        }
        const int rooms = floors_[floor - 1].sketch.rooms;
        Value door;
        int locks = 4;
        for (int failures = 0; failures < most_failures && locks < rooms / plan_.settings.rooms_per_lock;) {
            const Outline::Mark mark = outline_.mark();
            const int last = drafter_.draft_wing(floor, random);
            if (!settle(mark, nullptr, Embedding::Fit::easy, random)) {
                ++failures;
                continue;
            }
            failures = 0;
            if (!door.is_null()) {
                graph.passages[mark.passages].fields.set("door", door);
            }
            for (int area = mark.areas; area < std::ssize(outline_.areas); ++area) {
                outline_.areas[area].after_tool = outline_.areas[outline_.passages[mark.passages].from].after_tool;
            }
            door = locksmith_.hide_key(last, random);
            locks += 1 + static_cast<int>(outline_.cards.size()) - mark.cards;
        }
        if (!door.is_null()) {
            graph.passages[seal].fields.set("door", door);
        }
        for (int area = draft.seal; area < end; ++area) {
            outline_.areas[area].is_host = outline_.areas[area].floor == floor;
        }
    }

    /// An obstacle that is met long before the tool shows what the tool will be for.
    void show_obstacle_above(int floor, Random& random) {
        const auto lies_above = [&](const Outline::Area& area) { return area.floor < floor && area.after_tool; };
        if (floor == 1 || std::ranges::any_of(outline_.areas, lies_above)) {
            return;
        }
        static const cards::Graph::Area vault{.id = "vault", .things = {{.piece = "chest"}}};
        const Outline::Mark mark = outline_.mark();
        const int area = outline_.add({.floor = floor - 1, .after_tool = true, .is_host = false, .drawn = &vault});
        outline_.passages.push_back({Outline::anywhere, area});
        if (settle(mark, nullptr, Embedding::Fit::easy, random)) {
            locksmith_.bar_with_tool(plan_.mission.graph.passages.back());
        }
    }

    Plan& plan_;
    const cards::ToolCard* tool_;
    Outline outline_;
    Drafter drafter_;
    Locksmith locksmith_;
    std::vector<std::vector<Beat>> beats_; ///< for each floor; none unless the setting is given
    std::vector<FloorSketch> floors_;
    std::vector<Embedding> embeddings_;
    int all_rooms_ = 0;
};

} // namespace

Diagnostics deal_mission(Plan& plan, std::span<const cards::LayoutCard* const> layouts, Size size,
                         const Furnisher& furnisher, Ids& ids) {
    Director director(plan, furnisher, ids);
    director.sketch_floors(layouts, size);
    director.deal();
    director.finish();
    return director.unfit_cards();
}

} // namespace lintel::generate

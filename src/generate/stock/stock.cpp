#include "generate/stock/stock.hpp"

#include "base/words.hpp"
#include "compile/compile.hpp"
#include "compile/overview.hpp"
#include "generate/generate.hpp"
#include "generate/stock/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

struct StockingStep {
    std::string_view name;
    void (*run)(Stocking& stocking);
    bool changes_ground = false;  ///< which `cards_only` leaves to the cards
    bool changes_mission = false; ///< with a lock, a room or a way, which a user's graph must not get
};

/// A new step goes last, where it moves nothing that the others lay.
constexpr std::array all_steps{
    StockingStep{"hazard_cave", stock_hazard_cave, true, true},
    StockingStep{"water", stock_water, true},
    StockingStep{"rubble", stock_rubble, true},
    StockingStep{"rest_station", stock_rest_station},
    StockingStep{"lift", stock_lift, false, true},
    StockingStep{"timed_door", stock_timed_door, false, true},
    StockingStep{"needs_all_door", stock_needs_all_door, false, true},
    StockingStep{"spikes", stock_spikes},
    StockingStep{"key_master", stock_key_masters, false, true},
    StockingStep{"bolt_gun", stock_bolt_guns},
    StockingStep{"gas_trap", stock_gas_trap},
};

constexpr auto step_names = [] {
    std::array<std::string_view, all_steps.size() + 1> names;
    names.back() = story_step;
    std::ranges::transform(all_steps, names.begin(), &StockingStep::name);
    return names;
}();

/// Every square that a thing's field names, such as the end of a chute.
void note_landings(const std::vector<model::Thing>& things, const compile::Catalog& catalog,
                   std::vector<Site::Outside>& floors) {
    for (const model::Thing& thing : things) {
        for (const compile::Field& field : catalog.find(thing.piece)->fields) {
            using Type = compile::Field::Type;
            if (field.type != Type::place && field.type != Type::places) {
                continue;
            }
            for (const Place place : compile::places_in(thing.fields[field.name])) {
                floors.at(place.floor - 1).landings.push_back(place.square);
            }
        }
    }
}

class Stocker {
public:
    Stocker(Plan& plan, const Furnisher& furnisher, const compile::Catalog& catalog, Ids& ids)
        : plan_(plan), furnisher_(furnisher), catalog_(catalog), ids_(ids),
          outsides_(plan.dungeon.floors.size(), {.is_drawn = plan.request.has_floors()}) {
        for (const FloorPlan& floor : plan.floors) {
            for (const Room& room : floor.rooms) {
                if (room.reserved || room.use == Use::boss || room.use == Use::mid_boss) {
                    outsides_[floor.number - 1].reserved.push_back(room.bounds);
                }
            }
        }
        if (plan.request.has_floors()) {
            note_landings(plan.dungeon.definitions, catalog, outsides_);
            for (const model::Floor& floor : plan.dungeon.floors) {
                note_landings(floor.things, catalog, outsides_);
            }
        }
    }

    Site site_of(int floor) { return {plan_.dungeon.floor(floor), catalog_, outsides_[floor - 1]}; }

    /// On a floor that the generator dug, a step breaks no rule by design. On a drawn one the checker has the last
    /// word.
    void run(const StockingStep& step, Site& site, int floor) {
        if (std::ranges::count(plan_.request.without, step.name) > 0 ||
            (step.changes_ground && plan_.settings.cards_only) || (step.changes_mission && plan_.request.has_graph())) {
            return;
        }
        Stocking stocking{site, floor, plan_.random(step.name, floor), plan_, furnisher_, ids_};
        if (!site.is_drawn()) {
            step.run(stocking);
            return;
        }
        const Snapshot before(site);
        step.run(stocking);
        if (site.floor().things.size() > before.floor.things.size() &&
            std::ranges::any_of(compile::check_floor(site.floor(), floor, catalog_, plan_.dungeon.settings),
                                [](const Diagnostic& found) { return found.severity != Severity::note; })) {
            before.restore(site);
        }
    }

    /// Halves the floors until it has found those that the step spoils, so few proofs are needed.
    int run_warily(const StockingStep& step, std::span<Site> sites, int first, const std::function<bool()>& is_sound) {
        {
            const std::vector<Snapshot> before(sites.begin(), sites.end());
            for (int index = 0; index < std::ssize(sites); ++index) {
                run(step, sites[index], first + index);
            }
            if (is_sound()) {
                return 0;
            }
            for (std::size_t index = 0; index < sites.size(); ++index) {
                before[index].restore(sites[index]);
            }
        }
        const std::size_t half = sites.size() / 2;
        if (half == 0) {
            return 1;
        }
        const int undone = run_warily(step, sites.first(half), first, is_sound);
        return undone + run_warily(step, sites.subspan(half), first + static_cast<int>(half), is_sound);
    }

private:
    struct Snapshot {
        explicit Snapshot(const Site& present) : site(present), floor(present.floor()) {}

        void restore(Site& present) const {
            present = site;
            present.floor() = floor;
        }

        Site site;
        model::Floor floor;
    };

    Plan& plan_;
    const Furnisher& furnisher_;
    const compile::Catalog& catalog_;
    Ids& ids_;
    std::vector<Site::Outside> outsides_;
};

} // namespace

std::vector<const Site::Chamber*> Stocking::open_chambers() {
    std::vector<const Site::Chamber*> chambers;
    for (const Site::Chamber& chamber : site.chambers()) {
        if (!chamber.closed) {
            chambers.push_back(&chamber);
        }
    }
    random.shuffle(chambers);
    return chambers;
}

std::span<const std::string_view> stocking_steps() {
    return step_names;
}

bool step_changes_mission(std::string_view name) {
    return std::ranges::any_of(all_steps,
                               [&](const StockingStep& step) { return step.name == name && step.changes_mission; });
}

void require_known_steps(const Request& request) {
    for (const std::string& name : request.without) {
        if (std::ranges::find(step_names, name) == step_names.end()) {
            const std::string guess = did_you_mean(name, step_names);
            const std::vector<std::string> names(step_names.begin(), step_names.end());
            throw Refusal({{.code = "request.step",
                            .message = fmt::format("There is no stocking step called \"{}\".", name),
                            .advice = guess.empty() ? fmt::format("The steps are {}.", listed(names, "and")) : guess}});
        }
    }
}

void stock(Plan& plan, const Furnisher& furnisher, const compile::Catalog& catalog, Ids& ids) {
    Stocker stocker(plan, furnisher, catalog, ids);
    for (int floor = 1; floor <= plan.dungeon.floor_count(); ++floor) {
        Site site = stocker.site_of(floor);
        for (const StockingStep& step : all_steps) {
            stocker.run(step, site, floor);
        }
    }
}

int stock_warily(Plan& plan, const Furnisher& furnisher, const compile::Catalog& catalog, Ids& ids,
                 const std::function<bool()>& is_sound) {
    Stocker stocker(plan, furnisher, catalog, ids);
    std::vector<Site> sites;
    for (int floor = 1; floor <= plan.dungeon.floor_count(); ++floor) {
        sites.push_back(stocker.site_of(floor));
    }
    int undone = 0;
    for (const StockingStep& step : all_steps) {
        undone += stocker.run_warily(step, sites, 1, is_sound);
    }
    return undone;
}

} // namespace lintel::generate

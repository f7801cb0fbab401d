#include "generate/graph/graph_layout.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "generate/dig/dig.hpp"
#include "generate/graph/arranging.hpp"
#include "generate/layout/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>

namespace lintel::generate {
namespace {

constexpr std::size_t most_graph_areas = 1000;
constexpr std::size_t most_graph_passages = 2000;
constexpr std::size_t most_things_in_an_area = 24;
constexpr int usual_plot_side = 9;
/// For a graph that does not otherwise fit the floors that were asked for.
constexpr int small_plot_side = 5;
/// Each step of slack gives the corridors more lanes, and more floors to pass under each other by. They then take
/// stairs sooner, since a long detour is in the way of many others.
constexpr int most_slack = 4;
constexpr std::array<int, most_slack + 1> longest_detours{180, 120, 40, 20, 12};
constexpr int drawings_tried = 6;
/// If more corridors than this are left without a way, no other drawing is tried with so little slack.
constexpr int most_near_miss = 20;
/// Of squares looked at, which takes a few seconds.
constexpr std::int64_t most_routing_work = 12'000'000;

int rounded_up(int number, int unit) {
    return (number + unit - 1) / unit * unit;
}

/// With `cell`, each room fills a screen of the grid, and the corridors run through the screens between.
RoomGrid lattice_for(const Plan& plan, int side, int slack) {
    const std::optional<Size> cell = plan.settings.cell_size();
    const Size own = plot_sizes_for(plan.request.cards(), plan.settings).some;
    const int mouth = plan.settings.door_width > 1 ? 1 : 0;
    RoomGrid lattice{.plot = cell.value_or(Size{std::max(side, own.width), std::max(side, own.height)}),
                     .has_side_doors = mouth == 0,
                     .has_porches = slack >= 2,
                     .longest_detour = longest_detours.at(slack)};
    const auto measure = [&](int plot, int& reach, int& pitch, int& origin) {
        const int screen = cell ? plot + 1 : 1;
        reach = rounded_up(plot / 2 + mouth, 2);
        pitch = rounded_up(2 * reach + 6 + 2 * slack, screen % 2 == 0 ? screen : 2 * screen);
        origin = rounded_up(reach - plot / 2 + 2 + 2 * slack, screen) + 1 + plot / 2;
    };
    measure(lattice.plot.width, lattice.reach.width, lattice.pitch.width, lattice.origin.x);
    measure(lattice.plot.height, lattice.reach.height, lattice.pitch.height, lattice.origin.y);
    return lattice;
}

/// The floor that holds so many cells, and the cells that a floor holds.
Size size_for(const RoomGrid& lattice, Size cells) {
    const Square last = lattice.middle_of({cells.width - 1, cells.height - 1});
    return {last.x + lattice.origin.x + lattice.plot.width % 2, last.y + lattice.origin.y + lattice.plot.height % 2};
}

Size cells_for(const RoomGrid& lattice, Size size) {
    const Size one = size_for(lattice, {1, 1});
    if (size.width < one.width || size.height < one.height) {
        return {0, 0};
    }
    return {1 + (size.width - one.width) / lattice.pitch.width, 1 + (size.height - one.height) / lattice.pitch.height};
}

std::size_t most_things_in(Size plot) {
    return std::min<std::size_t>(most_things_in_an_area, plot.width * plot.height / 3);
}

bool holds(const cards::Graph::Area& area, Trait trait) {
    return std::ranges::any_of(area.things,
                               [&](const model::Thing& thing) { return cards::traits_of(thing).has(trait); });
}

Use use_for(const cards::Graph::Area& area) {
    if (holds(area, Trait::start) || area.has_tag(cards::arena_tag)) {
        return holds(area, Trait::start) ? Use::entrance : Use::arena;
    }
    const bool has_a_key = !area.things.empty() && !holds(area, Trait::goal) &&
                           !area.things.front().fields.contains("needs") &&
                           cards::traits_of(area.things.front()).has_any({Trait::held, Trait::lever, Trait::password});
    return has_a_key ? Use::key : Use::plain;
}

/// The condition under which an area's goals do not win. Empty if one always does.
std::string while_not_won(const cards::Graph::Area& area) {
    std::string condition;
    for (const model::Thing& goal : area.things) {
        const std::string& when = goal.fields["when"].text();
        const std::string& needs = goal.fields["needs"].text();
        if (!cards::traits_of(goal).has(Trait::goal)) {
            continue;
        }
        if (when.empty() && needs.empty()) {
            return {};
        }
        condition += fmt::format("{}not (({}) and ({}))", condition.empty() ? "" : " and ", when.empty() ? needs : when,
                                 needs.empty() ? when : needs);
    }
    return condition;
}

/// For a thing by which the party could undo a win that it has walked past.
void allow_only_while(const std::string& condition, model::Thing& thing) {
    if (!is_trigger(thing) && (thing.fields.contains("does") || thing.fields.contains("costs"))) {
        const std::string& own = thing.fields["when"].text();
        thing.fields.set("when", own.empty() ? condition : fmt::format("({}) and {}", own, condition));
    }
}

/// The square of a way that each fitting takes: in straight stretches, if there are enough. A trigger stands right
/// between its two ledges, or the party could step off it and on again.
std::vector<std::size_t> slots_along(const std::vector<Place>& way, std::span<const model::Thing> fittings) {
    const auto is_free = [&](std::size_t at) {
        return at < way.size() && (at == 0 || way[at - 1].floor == way[at].floor) &&
               (at + 1 == way.size() || way[at + 1].floor == way[at].floor);
    };
    std::vector<std::size_t> slots;
    for (const bool is_choosy : {true, false}) {
        slots.clear();
        for (std::size_t at = 0; at < way.size() && slots.size() < fittings.size(); ++at) {
            const std::span<const model::Thing> rest = fittings.subspan(slots.size());
            const bool is_between_turns = steps_between(way[at].square, way[0].square) % 2 == 0;
            if (!is_free(at) || (is_choosy && !is_between_turns)) {
                continue;
            }
            if (rest.size() < 2 || !is_trigger(rest[1])) {
                slots.push_back(at);
            } else if (is_free(at + 1) && is_free(at + 2)) {
                slots.insert(slots.end(), {at, at + 1, at + 2});
                at += 2;
            }
        }
        if (slots.size() == fittings.size()) {
            break;
        }
    }
    assert(slots.size() == fittings.size());
    return slots;
}

} // namespace

GraphLayout::GraphLayout(Plan& plan, Ids& ids) : plan_(plan) {
    Mission& mission = plan.mission;
    mission.graph = cards::graph_in(*plan.request.from);
    mission.state = plan.dungeon.state;
    for (const model::Thing* expectation : plan.dungeon.definitions_of("expect")) {
        mission.expectations.push_back(*expectation);
    }
    std::erase_if(plan.dungeon.definitions, [](const model::Thing& each) {
        return cards::traits_of(each).has_any({Trait::area, Trait::passage});
    });
    require_within_limits();
    for (cards::Graph::Area& area : mission.graph.areas) {
        for (model::Thing& thing : area.things) {
            if (cards::traits_of(thing).has(Trait::spent) && !thing.fields.contains("id")) {
                thing.fields.append("id", ids.next(thing.piece));
            }
        }
    }
    const Size small = lattice_for(plan, small_plot_side, 0).plot;
    const bool may_shrink =
        plan.request.size && small != lattice_for(plan, usual_plot_side, 0).plot && overfilling(small) == nullptr;
    if (!find_drawing(usual_plot_side) && !(may_shrink && find_drawing(small_plot_side))) {
        refuse(drawing_);
    }
    add_rooms();
}

void GraphLayout::require_within_limits() const {
    const cards::Graph& graph = plan_.mission.graph;
    if (graph.areas.size() > most_graph_areas || graph.passages.size() > most_graph_passages) {
        throw Refusal("limit.rooms", fmt::format("A graph of {} and {} is over the limit of {} and {} for a layout.",
                                                 counted(std::ssize(graph.areas), "area"),
                                                 counted(std::ssize(graph.passages), "passage"), most_graph_areas,
                                                 most_graph_passages));
    }
    const Size plot = lattice_for(plan_, usual_plot_side, 0).plot;
    if (const cards::Graph::Area* area = overfilling(plot)) {
        throw Refusal("request.no_fit",
                      fmt::format("The area {} has {} things, and a room holds {}.", document::quoted(area->id),
                                  area->things.size(), most_things_in(plot)),
                      area->source);
    }
}

const cards::Graph::Area* GraphLayout::overfilling(Size plot) const {
    const std::vector<cards::Graph::Area>& areas = plan_.mission.graph.areas;
    const auto found =
        std::ranges::find_if(areas, [&](const auto& area) { return area.things.size() > most_things_in(plot); });
    return found != areas.end() ? &*found : nullptr;
}

/// It has no middles if the rooms do not fit.
GraphLayout::Drawing GraphLayout::draw(const RoomGrid& lattice, int spare_floors, Random random) {
    const Request& request = plan_.request;
    Drawing drawing{.lattice = lattice};
    const int nodes = network_.nodes;
    Size cells = cells_for(drawing.lattice, request.size.value_or(Size{limits::floor_side, limits::floor_side}));
    const int capacity = cells.width * cells.height;
    const int roomy = std::max(1, capacity * 4 / 5);
    const int floors = std::min(nodes, request.floors.value_or(std::min(limits::floors, (nodes + roomy - 1) / roomy)));
    const int on_a_floor = (nodes + floors - 1) / floors;
    if (on_a_floor > capacity) {
        return drawing;
    }
    for (Size fewer{cells}; !request.size && fewer.width * fewer.height >= 3 * on_a_floor;) {
        cells = fewer;
        --(fewer.width > fewer.height ? fewer.width : fewer.height);
    }
    const auto start =
        std::ranges::find_if(plan_.mission.graph.areas, [](const auto& area) { return holds(area, Trait::start); });
    std::vector<Place> places =
        arrange(network_, static_cast<int>(start - plan_.mission.graph.areas.begin()), cells, floors, random);

    const auto [left, right] = std::ranges::minmax(places, {}, [](Place place) { return place.square.x; });
    const auto [top, bottom] = std::ranges::minmax(places, {}, [](Place place) { return place.square.y; });
    drawing.size = request.size.value_or(
        size_for(drawing.lattice, {right.square.x - left.square.x + 1, bottom.square.y - top.square.y + 1}));
    for (Place& place : places) {
        place.square = drawing.lattice.middle_of({place.square.x - left.square.x, place.square.y - top.square.y});
    }
    const int most_floors = std::min(limits::floors, limits::squares / (drawing.size.width * drawing.size.height));
    if (floors <= most_floors) {
        drawing.middles = std::move(places);
        drawing.routes = route_corridors(network_, drawing.middles, drawing.lattice, drawing.size,
                                         std::min(most_floors, request.floors.value_or(floors + spare_floors)), work_);
    }
    return drawing;
}

void GraphLayout::refuse(const Drawing& failed) const {
    if (failed.middles.empty()) {
        const Size size = plan_.request.size.value_or(Size{limits::floor_side, limits::floor_side});
        const Size cells = cells_for(failed.lattice, size);
        const int floors = plan_.request.floors.value_or(limits::floors);
        const std::ptrdiff_t forks = network_.nodes - std::ssize(plan_.mission.graph.areas);
        const Size small = lattice_for(plan_, small_plot_side, 0).plot;
        std::string message = fmt::format(
            "The graph needs {}{}, and there is space for {} of {} x {} squares on {} of {} x {}.",
            counted(network_.nodes, "room"), forks > 0 ? fmt::format(", with {} where corridors meet", forks) : "",
            floors * cells.width * cells.height, failed.lattice.plot.width, failed.lattice.plot.height,
            counted(floors, "floor"), size.width, size.height);
        if (const cards::Graph::Area* area = overfilling(small)) {
            message += fmt::format(" The area {} has {} things, and a smaller room holds {}.",
                                   document::quoted(area->id), area->things.size(), most_things_in(small));
        }
        throw Refusal(
            {{.code = "request.no_fit",
              .message = std::move(message),
              .advice = "Allow larger floors or more of them, or leave out the size and the number of floors."}});
    }
    const Network::Corridor& corridor = network_.corridors[failed.routes.blocked];
    const cards::Graph& graph = plan_.mission.graph;
    const cards::Graph::Passage* passage = corridor.passage >= 0 ? &graph.passages[corridor.passage] : nullptr;
    throw Refusal(
        {{.code = "request.no_fit",
          .message = passage == nullptr ? fmt::format("No room is left for the corridors round the area {}.",
                                                      document::quoted(graph.areas[corridor.area].id))
                                        : fmt::format("No room is left for the passage from {} to {}.",
                                                      document::quoted(graph.areas[passage->from].id),
                                                      document::quoted(graph.areas[passage->to].id)),
          .advice = plan_.request.size ? "Allow larger floors, or more of them, since passages cross by way of stairs."
                    : plan_.request.floors ? "Passages cross by way of stairs, so allow more floors."
                                           : "Too many passages cross each other. Take some out.",
          .source = passage != nullptr ? passage->source : graph.areas[corridor.area].source}});
}

/// Drawings that do not depend on the seed decide whether the graph fits. The seed's own are taken if they are as good.
bool GraphLayout::find_drawing(int side) {
    const RoomGrid tightest = lattice_for(plan_, side, 0);
    const bool has_many_doors = tightest.has_side_doors && std::min(tightest.plot.width, tightest.plot.height) >= 7;
    network_ = network_of(plan_.mission.graph, has_many_doors ? 8 : 4, plan_.request.dot_rules != nullptr);
    work_ = most_routing_work;
    std::optional<Drawing> best;
    int slack = 0;
    const auto draw_with = [&](Random random) {
        return draw(lattice_for(plan_, side, slack), 1 + slack * slack, random);
    };
    const auto is_whole = [](const Drawing& each) { return !each.middles.empty() && each.routes.blocked < 0; };
    for (; slack <= most_slack && !best && work_ > 0; slack += best ? 0 : 1) {
        for (int tries = 0; tries < drawings_tried && work_ > 0 && !(best && best->routes.stairs == 0); ++tries) {
            Drawing drawing = draw_with(Random::stream("", "drawing", tries));
            const bool is_hopeless = drawing.routes.unrouted > most_near_miss;
            if (is_whole(drawing) && (!best || drawing.routes.stairs < best->routes.stairs)) {
                best = std::move(drawing);
            } else if (!is_whole(drawing) && (slack == 0 || !drawing.middles.empty())) {
                drawing_ = std::move(drawing);
            }
            if (is_hopeless && !best) {
                break;
            }
        }
    }
    if (!best) {
        return false;
    }
    work_ = most_routing_work / 4;
    for (int tries = 0; tries < drawings_tried && work_ > 0; ++tries) {
        if (Drawing own = draw_with(plan_.random("drawing", tries));
            is_whole(own) && own.routes.stairs <= best->routes.stairs) {
            best = std::move(own);
            break;
        }
    }
    drawing_ = std::move(*best);
    return true;
}

void GraphLayout::add_rooms() {
    const cards::LayoutCard& halls = layout_named(cards::built_in_deck(), "halls");
    for (int number = 1; number <= drawing_.routes.floors; ++number) {
        plan_.floors.push_back({.number = number, .layout = &halls, .door_width = plan_.settings.door_width});
        plan_.floors.back().zones.add({});
        plan_.dungeon.floors.push_back({.tiles = {drawing_.size.width, drawing_.size.height}});
    }
    Mission& mission = plan_.mission;
    for (int node = 0; node < network_.nodes; ++node) {
        const Place middle = drawing_.middles[node];
        const Use use = node < std::ssize(mission.graph.areas) ? use_for(mission.graph.areas[node]) : Use::junction;
        mission.spots.push_back(
            {middle.floor,
             plan_.floors[middle.floor - 1].rooms.add(
                 {.plot = drawing_.lattice.plot_round(middle.square), .use = use, .area = node, .zone = {0}})});
    }
    // Each corridor starts at a junction of one square, so that the room is fitted and dug like any other.
    const auto add_port = [&](int node, Place outside, Place port) {
        FloorPlan& floor = plan_.floors[port.floor - 1];
        const Direction toward = *direction_between(outside.square, port.square);
        const int along = span_of(rect_of(port.square), axis_along(toward)).first;
        const RoomId room = mission.spots[node].room;
        const RoomId end = floor.rooms.add({.plot = rect_of(port.square), .use = Use::junction, .zone = {0}});
        const LinkId link = floor.links.add({Link::Kind::port, room, end, toward, 0, along, along});
        floor.rooms[room].links.push_back(link);
        floor.rooms[end].links.push_back(link);
    };
    for (std::size_t index = 0; index < network_.corridors.size(); ++index) {
        const std::vector<Place>& way = drawing_.routes.ways[index];
        add_port(network_.corridors[index].from, way[0], way[1]);
        add_port(network_.corridors[index].to, way[way.size() - 1], way[way.size() - 2]);
    }
}

void GraphLayout::seal_rooms(Ids& ids) {
    Mission& mission = plan_.mission;
    std::string never;
    for (std::size_t index = 0; index < mission.graph.areas.size(); ++index) {
        cards::Graph::Area& area = mission.graph.areas[index];
        std::string& seal = plan_.floors[mission.spots[index].floor - 1].rooms[mission.spots[index].room].seals_until;
        if (holds(area, Trait::goal)) {
            seal = while_not_won(area);
            never = never.empty() && seal.empty() ? ids.fresh("way_back") : never;
            seal = seal.empty() ? never : seal;
            std::ranges::for_each(area.things, [&](model::Thing& thing) { allow_only_while(seal, thing); });
            continue;
        }
        for (const model::Thing& thing : area.things) {
            if (plan_.request.dot_rules != nullptr && thing.fields.contains("id")) {
                seal += (seal.empty() ? "" : " and ") + thing.fields["id"].text();
            }
        }
    }
    if (!never.empty()) {
        plan_.dungeon.state.append(never, false);
    }
}

void GraphLayout::dig_corridor(const Network::Corridor& corridor, const std::vector<Place>& way, Random& random,
                               Ids& ids) {
    for (std::size_t at = 0; at < way.size(); ++at) {
        plan_.dungeon.floor(way[at].floor).tiles[way[at].square].shape = model::Shape::floor;
        if (at > 0 && way[at].floor != way[at - 1].floor) {
            const std::string link = ids.next("flight");
            const auto [upper, lower] = std::minmax(way[at - 1], way[at]);
            plan_.dungeon.floor(upper.floor)
                .things.push_back({.piece = "stairs_down", .at = upper.square, .fields = {{"link", link}}});
            plan_.dungeon.floor(lower.floor)
                .things.push_back({.piece = "stairs_up", .at = lower.square, .fields = {{"link", link}}});
        }
    }
    Mission::Connection& connection =
        plan_.mission.connections.emplace_back(Mission::Connection{corridor.from, corridor.to});
    if (corridor.fittings.empty()) {
        if (plan_.settings.doors.roll(random) && corridor.to < std::ssize(plan_.mission.graph.areas)) {
            put_barrier({.piece = "door"}, way.back().square, plan_.dungeon.floor(way.back().floor));
        }
        return;
    }
    const std::vector<std::size_t> slots = slots_along(way, corridor.fittings);
    for (std::size_t index = 0; index < corridor.fittings.size(); ++index) {
        const std::size_t at = slots[index];
        const std::size_t from = std::min(at, way.size() - 2);
        const model::Thing fitting =
            facing(corridor.fittings[index], *direction_between(way[from].square, way[from + 1].square));
        put_barrier(fitting, way[at].square, plan_.dungeon.floor(way[at].floor));
        connection.barriers.push_back({way[at], fitting});
    }
    connection.squares.assign(way.begin(),
                              way.begin() + static_cast<std::ptrdiff_t>(slots[corridor.fittings.size() - 1]) + 1);
}

void GraphLayout::dig_corridors(Ids& ids) {
    Random random = plan_.random("corridors");
    for (std::size_t index = 0; index < network_.corridors.size(); ++index) {
        dig_corridor(network_.corridors[index], drawing_.routes.ways[index], random, ids);
    }
}

} // namespace lintel::generate

#include "base/limits.hpp"
#include "pieces/puzzle/rooms.hpp"

#include <set>

// Crates are all alike, so their state is one variable for each square that a crate can be on.
namespace lintel::pieces {
namespace {

/// Each square that a crate can be pushed to, with a `side_bit` for each way that it can be pushed on.
class CrateSquares {
public:
    explicit CrateSquares(const Overview& overview) : overview_(overview) {
        std::vector<Place> queue;
        for (const Placed& placed : overview.things()) {
            if (placed.is(Trait::crate) && overview.has_floor(placed.at.floor) && pushes.emplace(placed.at, 0).second) {
                queue.push_back(placed.at);
            }
        }
        if (!queue.empty()) {
            note_taken_squares();
        }
        while (!queue.empty() && std::ssize(pushes) <= limits::crate_squares) {
            const Place at = queue.back();
            queue.pop_back();
            for (const Direction toward : all_directions) {
                if (can_be_pushed(at, toward)) {
                    pushes[at] |= rules::side_bit(toward);
                    if (pushes.emplace(step(at, toward), 0).second) {
                        queue.push_back(step(at, toward));
                    }
                }
            }
        }
    }

    std::map<Place, std::uint8_t> pushes;

private:
    void note_taken_squares() {
        for (const Placed& placed : overview_.things()) {
            const bool bears_crates =
                placed.is(Trait::crate) ||
                (placed.piece != nullptr && (placed.piece->holds != nullptr || placed.piece->is_inert()));
            if (placed.terrain == 0 && !placed.side && !bears_crates) {
                taken_.insert(placed.at);
            }
            if (placed.is(Trait::drop)) {
                const std::vector<Place> landings = landings_of(*placed.thing);
                taken_.insert(landings.begin(), landings.end());
            }
        }
    }

    bool keeps_crates(Place place) const {
        const compile::FloorPlan::Room* room = overview_.plan(place.floor).room_at(place.square);
        if (room == nullptr || room->content < 0) {
            return false;
        }
        const model::RoomContent& content = overview_.floor(place.floor).rooms[room->content];
        return content.resets || content.seals_until.is_text();
    }

    /// A puzzle's room is its solver's, which knows no crate.
    bool is_in_puzzle(Place place) const { return overview_.memo<PuzzleRooms>().room_at(place) != nullptr; }

    bool can_be_pushed(Place at, Direction toward) const {
        const compile::FloorPlan& plan = overview_.plan(at.floor);
        const Grid<model::Tile>& tiles = overview_.floor(at.floor).tiles;
        const Place to = step(at, toward);
        if (!plan.adjoins(at.square, toward) || !plan.adjoins(at.square, opposite(toward)) ||
            plan.has_door_on_edge(at.square, toward)) {
            return false;
        }
        const bool changes_room = plan.spot(at.square).room != plan.spot(to.square).room;
        return !taken_.contains(to) && tiles[to.square].terrain == 0 &&
               tiles[to.square].height == tiles[at.square].height &&
               !(changes_room && (keeps_crates(at) || keeps_crates(to) || is_in_puzzle(to)));
    }

    const Overview& overview_;
    std::set<Place> taken_;
};

rules::VariableId crate_variable(Place place, Lowering& lowering) {
    return lowering.position(fmt::format("crate:{}:{},{}", place.floor, place.square.x, place.square.y),
                             "a crate is on " + describe(place));
}

void check_crates(Inspection& inspection) {
    if (std::ssize(inspection.overview().memo<CrateSquares>().pushes) > limits::crate_squares) {
        inspection.report(
            {"limit.crates", Severity::error,
             fmt::format("The crates can be pushed to more than the limit of {} squares.", limits::crate_squares),
             "Keep them in rooms that have doors, or that reset."});
    }
}

void lower_crates(Lowering& lowering) {
    rules::Rules& rules = lowering.rules();
    const Overview& overview = lowering.overview();
    for (const auto& [place, pushes] : overview.memo<CrateSquares>().pushes) {
        const rules::VariableId variable = crate_variable(place, lowering);
        const Placed* first = overview.thing_at(place);
        const int initial = first != nullptr && first->is(Trait::crate) ? 1 : 0;
        rules.variables[variable].initial = initial;
        rules::Cell& cell = rules.floors[place.floor - 1][place.square];
        cell.crate = variable;
        cell.pushes = pushes;
        const compile::FloorPlan::Room* room = overview.plan(place.floor).room_at(place.square);
        if (room != nullptr && room->content >= 0 && overview.floor(place.floor).rooms[room->content].resets) {
            rules.rooms[cell.room].on_leaving.push_back(rules::Change::assign(variable, initial));
        }
    }
}

rules::VariableId standing_variable(const Placed& plate, Lowering& lowering) {
    const std::string& id = plate.thing->fields["id"].text();
    return lowering.position("standing:" + id, "you stand on " + describe(plate.at));
}

void lower_pressure_plate(const Thing& /*thing*/, Lowering& lowering) {
    const rules::VariableId standing = standing_variable(lowering.placed(), lowering);
    lowering.rules().sensors[lowering.at()] = {{rules::Change::set(standing)},
                                               {rules::Change::unset(standing)},
                                               fmt::format("Step on {}.", lowering.object())};
}

rules::Condition is_plate_down(const Placed& plate, Lowering& lowering) {
    rules::Condition any = rules::Condition::is_set(standing_variable(plate, lowering));
    if (lowering.overview().memo<CrateSquares>().pushes.contains(plate.at)) {
        any |= rules::Condition::is_set(crate_variable(plate.at, lowering));
    }
    return any;
}

scene::Look pressure_plate_look(const Thing& thing, Staging& staging) {
    const std::string& id = thing.fields["id"].text();
    const std::string askers = staging.askers_of(id);
    std::string note = "It is down while anyone or a crate is on it.";
    add_sentence(note, askers.empty() ? "" : "It works " + askers);
    return {
        .legend = "Pressure plate", .note = std::move(note), .badges = {staging.named_badge(id)}, .is_control = true};
}

} // namespace

Piece pressure_plate() {
    return {
        .name = "pressure_plate",
        .summary = "It is down while the party or a crate is on it.",
        .traits = {Trait::walkable, Trait::automatic, Trait::sensor},
        .fields = {{"id", Type::label, "The name by which conditions ask whether it is down. It is no part.", true}},
        .preferred_glyph = '_',
        .lower = lower_pressure_plate,
        .look = pressure_plate_look,
        .holds = is_plate_down};
}

Piece crate() {
    return {.name = "crate",
            .summary = "Walking into it pushes it one square, onto bare floor or a pressure plate.",
            .traits = {Trait::crate},
            .preferred_glyph = '0',
            .look =
                [](const Thing&, Staging&) {
                    return scene::Look{.legend = "Crate",
                                       .note = "It can be pushed over bare, level floor, but never pulled."};
                },
            .check_dungeon = check_crates,
            .lower_dungeon = lower_crates};
}

} // namespace lintel::pieces

#include "pieces/creatures/accounts.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

void check_starts(Inspection& inspection) {
    const Placed* first = nullptr;
    for (const Placed& placed : inspection.overview().things()) {
        if (!placed.is(Trait::start)) {
            continue;
        }
        if (first == nullptr) {
            first = &placed;
            continue;
        }
        inspection.move_to(placed);
        inspection.error("start.duplicate",
                         fmt::format("The party already starts {}.", inspection.overview().where(*first)),
                         "Keep one start.");
    }
    if (first == nullptr) {
        inspection.report({"start.missing", Severity::error, "The dungeon has no start.",
                           "Put an @ on the square where the party begins."});
    }
}

void check_goals(Inspection& inspection) {
    if (std::ranges::none_of(inspection.overview().things(), [](const Placed& each) { return each.is(Trait::goal); })) {
        inspection.report({"goal.missing", Severity::error, "The dungeon has no goal.",
                           "Put a ! on the square that the party must reach."});
    }
}

scene::Look goal_look(const Thing& thing, Staging& staging) {
    const int worth = thing.fields["worth"].small_integer();
    std::string note = thing.fields.contains("name") ? "This is the goal." : "";
    add_sentence(note, worth > 0 ? "Worth " + gold_text(worth, staging) : "");
    return staging.with_parts(thing, {.legend = "Goal", .note = std::move(note)});
}

} // namespace

Piece start() {
    return {.name = "start",
            .summary = "Where the party begins. A dungeon has one.",
            .traits = {Trait::walkable, Trait::squareless, Trait::start, Trait::arrival},
            .glyphs = {{'@'}},
            .lower = [](const Thing&, Lowering& lowering) { lowering.rules().start = lowering.at(); },
            .look =
                [](const Thing&, Staging& staging) {
                    staging.scene().start = staging.at();
                    return scene::Look{.legend = "Start", .note = "The party comes in here."};
                },
            .check_dungeon = check_starts};
}

Piece goal() {
    return {.name = "goal",
            .summary = "Stepping on it wins. A dungeon has at least one.",
            .traits = {Trait::squareless, Trait::goal},
            .fields = {needs_field(),
                       {"when", Type::condition, "It wins only while this holds."},
                       {"worth", Type::integer, "What the prize is worth in gold, for the referee's notes.", false, 0,
                        0, 1'000'000'000}},
            .glyphs = {{'!'}},
            .lower =
                [](const Thing& thing, Lowering& lowering) {
                    lowering.rules().goals.push_back({lowering.at(), lowering.needs_of(thing)});
                },
            .look = goal_look,
            .check_dungeon = check_goals};
}

} // namespace lintel::pieces

#include "base/words.hpp"
#include "pieces/puzzle/answers.hpp"
#include "pieces/puzzle/rooms.hpp"
#include "puzzles/solver.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

using rules::Board;

/// What a puzzle of its kind lacks, or nothing.
std::string lack_of(const PuzzleRoom& room, std::string_view kind) {
    if (kind == "blocks" && (room.plates.empty() || room.blocks.size() < room.plates.size())) {
        return fmt::format("it has {} and {}", counted(std::ssize(room.blocks), "block"),
                           counted(std::ssize(room.plates), "plate"));
    }
    const bool lacks = (kind == "ice" && !room.has_ice) || (kind == "switches" && room.switches.empty()) ||
                       (kind == "monsters" && room.monsters.empty());
    return lacks ? fmt::format("it has no {}", kind) : "";
}

/// What a puzzle of its kind cannot have in its room, or nothing.
std::string excess_of(const PuzzleRoom& room, std::string_view kind, Rect bounds) {
    if (bounds.width > Board::longest_side || bounds.height > Board::longest_side) {
        return fmt::format("is over the limit of {0} x {0} squares", Board::longest_side);
    }
    if (std::ssize(room.blocks) > Board::most_blocks || std::ssize(room.switches) > Board::most_switches) {
        return fmt::format("is over the limit of {} blocks or {} switches", Board::most_blocks, Board::most_switches);
    }
    if (room.inner_door != nullptr) {
        return fmt::format("has a door inside it, at {}", describe(room.inner_door->at));
    }
    if (room.mechanism != nullptr) {
        return fmt::format("has a {} in it, which its solver cannot allow for", in_words(room.mechanism->piece));
    }
    if (kind != "blocks" && !room.plates.empty()) {
        return "has a plate, which only a \"blocks\" puzzle uses";
    }
    if (kind != "switches" && !room.switches.empty()) {
        return "has a switch, which only a \"switches\" puzzle uses";
    }
    const bool bars_way = room.has_ice || !room.blocks.empty();
    return kind == "monsters" && bars_way ? "has blocks or ice, which a \"monsters\" puzzle cannot have" : "";
}

/// The party may solve a puzzle by accident, or only to cross its room. So solving one must never shut a door.
void check_shuts_no_door(const Thing& thing, Inspection& inspection) {
    const std::string& id = thing.fields["id"].text();
    const compile::Part* part = inspection.overview().part(id);
    if (part == nullptr) {
        return;
    }
    const auto shuts = [&](const Placed* door) { return door->thing->fields["shut_by"].text() == id; };
    if (const auto door = std::ranges::find_if(part->doors, shuts); door != part->doors.end()) {
        inspection.error(
            "puzzle.shuts_door",
            fmt::format("Solving this puzzle would shut the door at {}, but the party cannot always choose "
                        "when to solve it.",
                        describe((*door)->at)),
            "Let the door be shut by a prize on a square of its own, which \"needs\" the puzzle.");
    }
}

void check_puzzle(const Thing& thing, Inspection& inspection) {
    check_shuts_no_door(thing, inspection);
    for (const compile::Item& item : inspection.placed().items) {
        check_shuts_no_door(item.thing, inspection);
    }
    if (!inspection.require_room("puzzle")) {
        return;
    }
    const PuzzleRoom& room = *inspection.overview().memo<PuzzleRooms>().room_at(inspection.at());
    if (room.stone != &inspection.placed()) {
        inspection.error("puzzle.duplicate",
                         fmt::format("This room already has a puzzle, at {}.", describe(room.stone->at)),
                         "Keep one, or part the room in two with a door or with \"rects\".");
        return;
    }
    if (!inspection.is_sound(thing, "kind")) {
        return;
    }
    const std::string& kind = thing.fields["kind"].text();
    if (const std::string lack = lack_of(room, kind); !lack.empty()) {
        inspection.error("puzzle.incomplete",
                         fmt::format("The room of this \"{}\" puzzle is not complete: {}.", kind, lack),
                         "Add what it lacks, or change its \"kind\".");
    }
    if (const std::string excess = excess_of(room, kind, inspection.room()->bounds); !excess.empty()) {
        inspection.error("puzzle.bad_room", fmt::format("The room of this puzzle {}.", excess),
                         "Change the room, or mark off a part of it for the puzzle with \"rects\".");
    } else {
        check_switches(room, inspection);
    }
}

std::string_view task_of(const Thing& thing) {
    switch (aim_of(thing)) {
    case Board::Aim::cover_plates:
        return "push a block onto every plate";
    case Board::Aim::light_switches:
        return "light every switch";
    case Board::Aim::beat_monsters:
        return "clear the room of monsters";
    case Board::Aim::reach_stone:
        break;
    }
    return thing.fields["kind"].text() == "ice" ? "cross the ice to the stone" : "thread the maze to the stone";
}

constexpr rules::Verb solving{"solve", rules::Verb::Manner::earn};

void lower_stone(const Thing& thing, Lowering& lowering) {
    Gain gain = lowering.carried();
    lowering.offer_once(solving,
                        capitalized(task_of(thing)) + (gain.label.empty() ? "." : ", and take " + gain.label + "."),
                        std::move(gain.changes));
}

/// What has been lowered so far, by room.
struct RoomPrimitives {
    std::vector<Place> arrivals; ///< where stairs, chutes, lifts and revival can put the party
    std::vector<rules::VariableId> monsters_beaten;
    rules::ActionId solve;
};

std::map<rules::RoomId, RoomPrimitives> primitives_by_room(const rules::Rules& rules) {
    std::map<rules::RoomId, RoomPrimitives> rooms;
    const auto arrive = [&](Place place) { rooms[rules.cell(place).room].arrivals.push_back(place); };
    arrive(rules.start);
    for (const rules::ActionId id : rules.actions.ids()) {
        const rules::Action& action = rules.actions[id];
        if (action.leads_to) {
            arrive(*action.leads_to);
        }
        // A party that a chute has killed may revive at its top.
        if (action.leads_to || action.verb.manner == rules::Verb::Manner::rest) {
            arrive(action.at);
        } else if (action.verb == rules::Verb::beat) {
            rooms[rules.cell(action.at).room].monsters_beaten.push_back(action.once);
        } else if (action.verb == solving) {
            rooms[rules.cell(action.at).room].solve = id;
        }
    }
    for (const rules::Lift& lift : rules.lifts) {
        for (const rules::Lift::Stop& stop : lift.stops) {
            arrive(stop.at);
        }
    }
    for (const rules::Trigger& trigger : rules.triggers) {
        std::ranges::for_each(trigger.leads_to, arrive);
    }
    return rooms;
}

/// A puzzle cannot be solved until its `needs` is done. Until then its blocks and ice are obstacles, both to the proof
/// and in play.
void bar_until_awake(const rules::Puzzle& puzzle, rules::Rules& rules) {
    std::map<std::pair<rules::GroundId, bool>, rules::GroundId> barred;
    for (int square = 0; square < std::ssize(puzzle.board.tiles); ++square) {
        const bool is_ice = puzzle.board.tiles[square].ice;
        if (!is_ice && !std::ranges::binary_search(puzzle.board.blocks, square)) {
            continue;
        }
        const Place place = puzzle.place_of(square);
        rules::GroundId& ground = rules.floors[place.floor - 1][place.square].ground;
        const auto [known, is_new] = barred.try_emplace({ground, is_ice});
        if (is_new) {
            rules::Ground more = ground ? rules.grounds[ground] : rules::Ground{};
            more.hazards.push_back({.name = is_ice ? "sheer ice" : "heavy block", .safe = puzzle.needs, .bars = true});
            known->second = rules.grounds.add(std::move(more));
        }
        ground = known->second;
    }
}

void lower_puzzles(Lowering& lowering) {
    if (!lowering.overview().uses("puzzle")) {
        return;
    }
    rules::Rules& rules = lowering.rules();
    std::map<rules::RoomId, RoomPrimitives> primitives = primitives_by_room(rules);
    rules::Puzzles puzzles;
    for (const auto& [where, room] : lowering.overview().memo<PuzzleRooms>().all()) {
        const rules::RoomId id = rules.cell(room.stone->at).room;
        const RoomPrimitives& held = primitives[id];
        rules::Puzzle& puzzle = puzzles.by_room[id] = puzzle_in(room, held.arrivals, lowering);
        puzzle.solve = held.solve;
        if (puzzle.board.aim == Board::Aim::beat_monsters) {
            for (const rules::VariableId beaten : held.monsters_beaten) {
                rules.actions[held.solve].needs &= rules::Condition::is_set(beaten);
            }
        }
    }
    // This changes cells, so it waits until every board has been read from them.
    for (const auto& [id, puzzle] : puzzles.by_room) {
        if (!puzzle.needs.is_always()) {
            bar_until_awake(puzzle, rules);
        }
    }
    rules.puzzles = std::make_shared<const rules::Puzzles>(std::move(puzzles));
}

void report_judgement(const rules::Puzzle& puzzle, const puzzles::Judgement& judgement, Inspection& inspection) {
    const Square entrance = puzzle.place_of(judgement.entrance).square;
    if (judgement.outcome == puzzles::Outcome::too_hard) {
        inspection.error("puzzle.too_hard", "The search for this puzzle's solution ran over its limit.",
                         "Use fewer blocks or switches, or a smaller room.");
    } else if (judgement.outcome == puzzles::Outcome::impossible) {
        inspection.error(
            "puzzle.unsolvable",
            fmt::format("A party that comes in at ({}, {}) cannot {}.", entrance.x, entrance.y,
                        judgement.stone_cut_off ? "get to this puzzle's stone" : task_of(*inspection.placed().thing)),
            "Change the puzzle, or close that way in. If it takes a tool, name the tool in \"needs\".");
    }
}

/// Returns whether no block stands on an entrance.
bool check_entrances(const rules::Puzzle& puzzle, Inspection& inspection) {
    bool are_clear = true;
    for (const int block : puzzle.board.blocks) {
        if (std::ranges::binary_search(puzzle.board.entrances, block)) {
            inspection.move_to(*inspection.overview().thing_at(puzzle.place_of(block)));
            inspection.error("puzzle.entrance_blocked", "This block stands where the party comes into the room.",
                             "Move it a square further in. If that way is only a nook, draw the room with \"rects\".");
            are_clear = false;
        }
    }
    return are_clear;
}

void check_solvable(const rules::Rules& rules, Inspection& inspection) {
    if (!rules.puzzles) {
        return;
    }
    const auto by_content = [](const Board* left, const Board* right) { return *left < *right; };
    std::map<const Board*, puzzles::Judgement, decltype(by_content)> judged;
    std::int64_t dungeon_budget = 25 * puzzles::usual_budget;
    for (const auto& [room, puzzle] : rules.puzzles->by_room) {
        if (!check_entrances(puzzle, inspection)) {
            continue;
        }
        const auto [known, is_new] = judged.try_emplace(&puzzle.board);
        if (is_new) {
            const std::int64_t granted = std::min(dungeon_budget, puzzles::usual_budget);
            std::int64_t left = granted;
            known->second = puzzles::judge(puzzle.board, left);
            dungeon_budget -= granted - left;
        }
        inspection.move_to(*inspection.overview().thing_at(puzzle.place_of(puzzle.board.stone)));
        report_judgement(puzzle, known->second, inspection);
    }
}

scene::Look stone_look(const Thing& thing, Staging& staging) {
    const std::string& hint = thing.fields["hint"].text();
    std::string note;
    add_sentence(note, hint.empty() ? "" : fmt::format("It reads \"{}\"", hint));
    add_sentence(note, fmt::format("To solve it, {}", task_of(thing)));
    return staging.with_parts(thing, {.legend = "Puzzle stone", .note = std::move(note)});
}

} // namespace

Piece puzzle() {
    return {.name = "puzzle",
            .summary = "A stone that makes its room a puzzle. The checker solves it from every way in.",
            .traits = {Trait::walkable, Trait::puzzle},
            .fields = {{.name = "kind",
                        .type = Type::choice,
                        .summary = "What solves it: covering the plates, coming to the stone over ice or through a "
                                   "maze, lighting the switches, or beating the monsters.",
                        .required = true,
                        .choices = {"blocks", "ice", "maze", "switches", "monsters"}},
                       id_field(false),
                       carries_field(),
                       needs_field(),
                       {"hint", Type::text, "What the stone says."}},
            .preferred_glyph = 'P',
            .check = check_puzzle,
            .lower = lower_stone,
            .look = stone_look,
            .lower_dungeon = lower_puzzles,
            .stage_dungeon = stage_puzzles,
            .check_lowered = check_solvable};
}

} // namespace lintel::pieces

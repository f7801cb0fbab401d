#include "compile/inspection.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace lintel::compile {
namespace {

/// Why a piece cannot be written the way it is, or nothing.
std::string_view misuse_of(const Placed& placed) {
    const Layer layer = placed.piece->layer;
    if ((placed.origin.floor == 0) != (layer == Layer::dungeon)) {
        return layer == Layer::dungeon ? "belongs to the whole dungeon, and stands on no square"
                                       : "stands on a square, and cannot belong to the whole dungeon";
    }
    if (placed.terrain > 0 && layer != Layer::terrain) {
        return "stands on one square, and cannot be painted over many";
    }
    if (placed.side && layer != Layer::edge && layer != Layer::square_or_edge) {
        return "takes no \"side\": only walls and doors stand on an edge";
    }
    return {};
}

} // namespace

void Inspection::error(std::string code, std::string message, std::string advice) {
    report({std::move(code), Severity::error, std::move(message), std::move(advice), place(), source_of(placed())});
}

void Inspection::warning(std::string code, std::string message, std::string advice) {
    report({std::move(code), Severity::warning, std::move(message), std::move(advice), place(), source_of(placed())});
}

void Inspection::note(std::string code, std::string message, std::string advice) {
    report({std::move(code), Severity::note, std::move(message), std::move(advice), place(), source_of(placed())});
}

void Inspection::invalid(const model::Thing& thing, std::string_view field, std::string message, std::string advice) {
    report({"field.invalid", Severity::error, std::move(message), std::move(advice), place(),
            source_of(thing, thing.fields[field].source)});
}

void Inspection::report(Diagnostic diagnostic) {
    const SourcePosition source = diagnostic.source;
    if (!source || reported_.emplace(source.line, source.column, diagnostic.message).second) {
        diagnostics_.push_back(std::move(diagnostic));
    }
}

bool Inspection::require_room(std::string_view noun) {
    if (room() == nullptr) {
        error(fmt::format("{}.in_corridor", placed().piece->name),
              fmt::format("This {} acts on its room, but it is in a {}.", noun,
                          plan().is_doorway(at().square) ? "doorway" : "corridor"),
              "Move it into a room: any 2 x 2 block of floor, or the \"rects\" of a [[floor.room]].");
    }
    return room() != nullptr;
}

const Placed* Inspection::earlier_in_room() {
    const auto [first, is_new] =
        first_in_room_.try_emplace({at().floor, room()->number, placed().piece->name}, &placed());
    return is_new ? nullptr : first->second;
}

SourcePosition Inspection::source_of(const Placed& placed) const {
    if (placed.thing->source || !overview().has_floor(placed.origin.floor)) {
        return placed.thing->source;
    }
    const model::Floor& floor = overview().floor(placed.origin.floor);
    return floor.tiles.contains(placed.at.square) ? floor.source_of(placed.at.square) : SourcePosition{};
}

SourcePosition Inspection::source_of(const model::Thing& thing, SourcePosition within) const {
    if (within) {
        return within;
    }
    return thing.definition ? thing.definition : source_of(placed());
}

std::optional<Place> Inspection::place() const {
    return placed().origin.floor > 0 ? std::optional(at()) : std::nullopt;
}

/// Each suggestion is a search, and nobody reads past the first few.
bool Inspection::may_suggest() {
    constexpr int most_suggestions = 100;
    return ++suggestions_ <= most_suggestions;
}

std::string Inspection::suggest(std::string_view typed, std::span<const std::string_view> known) {
    constexpr std::size_t most_candidates = 2000;
    if (!may_suggest()) {
        return {};
    }
    return did_you_mean(typed, known.first(std::min(known.size(), most_candidates)));
}

void Inspection::check_all() {
    check_settings();
    if (overview().dungeon() != nullptr) {
        check_state();
    }
    for (const Placed& placed : overview().things()) {
        inspect(placed);
    }
    for (int floor = overview().first_floor(); floor <= overview().last_floor(); ++floor) {
        check_terrain_tiles(floor);
        check_rooms(floor);
    }
    for (const Piece& piece : overview().catalog().pieces()) {
        if (piece.check_dungeon != nullptr && overview().dungeon() != nullptr) {
            piece.check_dungeon(*this);
        }
    }
}

void Inspection::check_lowered(const rules::Rules& rules) {
    for (const Piece& piece : overview().catalog().pieces()) {
        if (piece.check_lowered != nullptr) {
            piece.check_lowered(rules, *this);
        }
    }
}

Diagnostics Inspection::take_diagnostics() {
    std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& diagnostic) {
        const SourcePosition source = diagnostic.source;
        return std::pair{source ? source.line : std::numeric_limits<int>::max(), source.column};
    });
    return std::move(diagnostics_);
}

void Inspection::inspect(const Placed& placed) {
    move_to(placed);
    if (placed.piece == nullptr) {
        report_unknown_piece(*placed.thing);
        return;
    }
    check_fields(*placed.thing, *placed.piece);
    check_items(placed);
    if (check_placement(placed) && placed.piece->check != nullptr) {
        placed.piece->check(*placed.thing, *this);
    }
}

/// Returns whether the piece's own checks can make sense of where it stands.
bool Inspection::check_placement(const Placed& placed) {
    const std::string_view name = placed.piece->name;
    const Layer layer = placed.piece->layer;
    if (placed.slot > 0) {
        if (!placed.is(Trait::squareless)) {
            error("field.invalid", fmt::format("The piece \"{}\" needs a square, so it cannot be in an area.", name),
                  R"(What it does on a map, a [[passage]] does with "when", "costs" and "door".)");
        } else if (placed.thing->fields.contains("ranged")) {
            invalid(*placed.thing, "ranged", "An area has no lines to shoot along.", R"(Put the condition in "when".)");
        }
        return placed.is(Trait::squareless);
    }
    if (const std::string_view misuse = misuse_of(placed); !misuse.empty()) {
        error("field.invalid", fmt::format("The piece \"{}\" {}.", name, misuse),
              layer == Layer::dungeon ? fmt::format("Write it as a [[{}]] table at the top of the sheet.", name)
                                      : "Place it with a glyph, or with a [[floor.thing]] that has only \"at\".");
        return false;
    }
    if (layer == Layer::dungeon || placed.terrain > 0) {
        return true;
    }
    if (layer == Layer::edge && !placed.side) {
        error("field.missing", fmt::format("A {} needs a \"side\", to say which edge of its square it is on.", name),
              "Add side = \"north\", \"east\", \"south\" or \"west\".");
        return false;
    }
    const model::Floor& floor = overview().floor(at().floor);
    if (!floor.is_open(at().square)) {
        error("thing.bad_ground",
              fmt::format("This {} is {}.", name,
                          floor.tiles.contains(at().square) ? "in the rock" : "in the rock beyond the edge of the map"),
              "Move it to a floor square. In \"at\", x counts right and y down, both from 0.");
        return false;
    }
    const model::Thing* under = placed.rival != nullptr ? placed.rival->thing : nullptr;
    if (under == nullptr && layer != Layer::mark && !placed.side) {
        under = floor.terrain_at(at().square);
    }
    if (under != nullptr) {
        error("thing.bad_ground",
              fmt::format("This {} is on {} that already holds another piece: {}.", name,
                          placed.side ? "an edge" : "a square", under->piece),
              placed.side ? "Keep one of the two. The squares on both sides of an edge name the same edge."
                          : "Move it to a square of plain floor.");
    }
    return true;
}

void Inspection::check_items(const Placed& placed) {
    for (const Item& item : placed.items) {
        if (item.piece == nullptr) {
            report_unknown_piece(item.thing);
        } else if (item.piece->gain == nullptr) {
            std::vector<std::string> portable;
            for (const Piece& piece : overview().catalog().pieces()) {
                if (piece.gain != nullptr) {
                    portable.emplace_back(piece.name);
                }
            }
            invalid(item.thing, "piece", fmt::format("The piece \"{}\" cannot be carried.", item.piece->name),
                    fmt::format("Use a {}.", listed(portable, "or")));
        } else {
            check_fields(item.thing, *item.piece);
            for (const std::string_view field : {"needs", "when", "costs", "does", "ranged"}) {
                if (item.thing.fields.contains(field)) {
                    invalid(item.thing, field, fmt::format("What is carried takes no \"{}\" of its own.", field),
                            fmt::format("Put \"{}\" on the {} that holds it.", field, placed.piece->name));
                }
            }
        }
    }
}

void Inspection::check_terrain_tiles(int floor) {
    const model::Floor& drawn = overview().floor(floor);
    const auto tiles = drawn.tiles.cells();
    const auto buried =
        std::ranges::find_if(tiles, [](model::Tile tile) { return tile.terrain != 0 && !tile.is_open(); });
    if (buried != tiles.end()) {
        const auto index = static_cast<int>(buried - tiles.begin());
        const Square square{index % drawn.tiles.width(), index / drawn.tiles.width()};
        report({"thing.bad_ground", Severity::error,
                fmt::format("This {} is in the rock.", drawn.terrain_at(square)->piece), "Move it to a floor square.",
                Place{floor, square}, drawn.source_of(square)});
    }
}

void Inspection::check_rooms(int floor) {
    const std::vector<model::RoomContent>& contents = overview().floor(floor).rooms;
    const FloorPlan& rooms = overview().plan(floor);
    std::vector<int> numbers(contents.size()); // 0 for content that is not used
    for (const FloorPlan::Room& room : rooms.rooms()) {
        if (room.content >= 0) {
            numbers[room.content] = room.number;
        }
    }
    std::set<std::string_view> ids;
    for (std::size_t index = 0; index < contents.size(); ++index) {
        const model::RoomContent& content = contents[index];
        const Rect first = content.rects.empty() ? Rect{} : content.rects.front();
        const Place at{floor, content.at.value_or(Square{first.x, first.y})};
        if (!content.id.empty() && !ids.insert(content.id).second) {
            report({"id.duplicate", Severity::error,
                    fmt::format("Two rooms of floor {} have the id \"{}\".", floor, content.id),
                    "Give each room an id of its own.", at, content.source});
        }
        if (content.seals_until.is_text()) {
            check_text(content.seals_until, Field::Type::condition, at, content.source);
        }
        if (numbers[index] == 0 && (content.resets || content.seals_until.is_text())) {
            report({"field.invalid", Severity::error, "This [[floor.room]] resets or seals, but no room is its own.",
                    "Point \"at\" at a square of a room that no other table speaks of, or give \"rects\".", at,
                    content.source});
        } else if (numbers[index] != 0) {
            if (content.number.value_or(numbers[index]) != numbers[index]) {
                report(
                    {"room.number", Severity::warning,
                     fmt::format("This room cannot have the number {}, so it has {}.", *content.number, numbers[index]),
                     fmt::format("Give each room of this floor its own number, from 1 to {}.", rooms.rooms().size()),
                     at, content.source});
            }
            continue;
        }
        if (content.resets || content.seals_until.is_text()) {
            continue;
        }
        if (content.rects.empty() && content.at && rooms.room_at(at.square) != nullptr) {
            report({"room.duplicate", Severity::warning,
                    "Another [[floor.room]] already speaks of this room, so this one is not used.",
                    "Merge the two, part the room with a door, or draw each with \"rects\".", at, content.source});
        } else {
            report({"room.misplaced", Severity::warning, "This [[floor.room]] names no room, so it is not used.",
                    "Point \"at\" at a square of a room, or give \"rects\" that hold open squares of their own.", at,
                    content.source});
        }
    }
}

void Inspection::check_settings() {
    const model::Settings& settings = overview().settings();
    if (settings.square_mm < 1 || settings.walk_mm_per_s < 1 || settings.run_mm_per_s < 1) {
        report({"field.invalid", Severity::error, "The size of a square and both speeds must be above 0.",
                "Correct them under [settings], or leave them out."});
    }
}

} // namespace lintel::compile

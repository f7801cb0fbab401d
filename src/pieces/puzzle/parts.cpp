#include "base/words.hpp"
#include "pieces/puzzle/rooms.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

void check_belongs(const Thing& /*thing*/, Inspection& inspection) {
    if (inspection.overview().memo<PuzzleRooms>().room_at(inspection.at()) == nullptr) {
        inspection.error(
            "puzzle.missing",
            fmt::format("This {} is not in a room that has a puzzle.", inspection.placed().piece->name),
            "Put a \"puzzle\" in its room. To make narrow ways part of that room, draw it with \"rects\".");
    }
}

/// The switch with that label, as a number in `switches`.
std::optional<std::size_t> labelled(std::span<const Placed* const> switches, const Value& label) {
    const auto found =
        std::ranges::find_if(switches, [&](const Placed* each) { return each->thing->fields["label"] == label; });
    return found != switches.end() ? std::optional<std::size_t>(found - switches.begin()) : std::nullopt;
}

void check_ordered_switch(const PuzzleRoom& room, const Thing& thing, Inspection& inspection) {
    const Value& order = thing.fields["order"];
    for (const std::string_view field : {"lit", "flips"}) {
        if (thing.fields.contains(field)) {
            inspection.invalid(thing, field, fmt::format("A switch cannot have both \"order\" and \"{}\".", field),
                               "Switches are pressed in order, or else they toggle.");
        }
    }
    const auto same = [&](const Placed* each) { return each->thing->fields["order"] == order; };
    if ((*std::ranges::find_if(room.switches, same))->thing != &thing) {
        inspection.invalid(thing, "order", fmt::format("Two switches of this room have order = {}.", order.integer()),
                           "Give each switch a number of its own.");
    }
}

void check_toggling_switch(const PuzzleRoom& room, const Thing& thing, Inspection& inspection) {
    const Value& label = thing.fields["label"];
    if (label.is_text() && room.switches[*labelled(room.switches, label)]->thing != &thing) {
        inspection.invalid(thing, "label",
                           fmt::format("Two switches of this room have the label \"{}\".", label.text()),
                           "Give each switch a label of its own.");
    }
    for (const Value& other : thing.fields["flips"].list()) {
        if (other.is_text() && !labelled(room.switches, other)) {
            inspection.invalid(thing, "flips",
                               fmt::format("No switch of this room has the label \"{}\".", other.text()),
                               "Give that \"label\" to the switch that this one is to flip.");
        }
    }
}

std::uint32_t flips_of(std::span<const Placed* const> switches, std::size_t pressed) {
    std::uint32_t flips = 1U << pressed;
    const Value* named = switches[pressed]->thing->fields.find("flips");
    if (named != nullptr) {
        for (const Value& label : named->list()) {
            flips |= 1U << *labelled(switches, label);
        }
        return flips;
    }
    for (std::size_t other = 0; other < switches.size(); ++other) {
        if (steps_between(switches[other]->at.square, switches[pressed]->at.square) == 1) {
            flips |= 1U << other;
        }
    }
    return flips;
}

scene::Look switch_look(const Thing& thing, Staging& /*staging*/) {
    if (const Value* order = thing.fields.find("order")) {
        return {.legend = "Switch", .note = fmt::format("Number {} in the order.", order->integer())};
    }
    std::vector<std::string> others;
    for (const Value& label : thing.fields["flips"].list()) {
        others.push_back(label.text());
    }
    if (!thing.fields.contains("flips")) {
        others.emplace_back("those beside it");
    }
    others.insert(others.begin(), "itself");
    const std::string& label = thing.fields["label"].text();
    return {.legend = "Switch",
            .note = fmt::format("{} at first. It flips {}.", thing.fields["lit"].boolean() ? "Lit" : "Out",
                                listed(others, "and")) +
                    (label.empty() ? "" : " The others call it " + label + ".")};
}

} // namespace

void check_switches(const PuzzleRoom& room, Inspection& inspection) {
    const auto has_order = [](const Placed* each) { return each->thing->fields.contains("order"); };
    const bool in_order = std::ranges::any_of(room.switches, has_order);
    for (const Placed* each : room.switches) {
        inspection.move_to(*each);
        if (has_order(each)) {
            check_ordered_switch(room, *each->thing, inspection);
        } else if (in_order) {
            inspection.error("field.missing", "This switch has no \"order\", but others of its room have.",
                             "Give every switch of the room an \"order\", or none.");
        } else {
            check_toggling_switch(room, *each->thing, inspection);
        }
    }
    inspection.move_to(*room.stone);
}

void add_switches(const PuzzleRoom& room, rules::Puzzle& puzzle) {
    std::vector<const Placed*> switches = room.switches;
    std::ranges::sort(switches, {},
                      [](const Placed* each) { return std::pair{each->thing->fields["order"].integer(), each->at}; });
    rules::Board& board = puzzle.board;
    for (std::size_t index = 0; index < switches.size(); ++index) {
        const Table& fields = switches[index]->thing->fields;
        board.in_order = fields.contains("order");
        board.switches.push_back(
            {puzzle.square_of(switches[index]->at), board.in_order ? 0 : flips_of(switches, index)});
        board.lit |= fields["lit"].boolean() ? 1U << index : 0;
    }
}

Piece block() {
    return {.name = "block",
            .summary = "Part of a puzzle. Walking into it pushes it one square, or on over ice.",
            .traits = {Trait::puzzle_part, Trait::pushable},
            .fields = {{"on_plate", Type::boolean, "It starts on a plate.", false, false}},
            .preferred_glyph = '0',
            .check = check_belongs,
            .look =
                [](const Thing& thing, Staging&) {
                    const bool on_plate = thing.fields["on_plate"].boolean();
                    return scene::Look{.legend = "Block",
                                       .note = on_plate ? "It starts on a plate." : "It can be pushed."};
                },
            .own_traits =
                [](const Thing& thing) {
                    return thing.fields["on_plate"].boolean() ? TraitSet{Trait::plate} : TraitSet{};
                }};
}

Piece plate() {
    return {
        .name = "plate",
        .summary = "Part of a `blocks` puzzle, which is solved when every plate holds a block.",
        .traits = {Trait::walkable, Trait::puzzle_part, Trait::plate},
        .preferred_glyph = '_',
        .check = check_belongs,
        .look = [](const Thing&, Staging&) { return scene::Look{.legend = "Plate", .note = "It waits for a block."}; }};
}

Piece puzzle_switch() {
    return {.name = "switch",
            .summary = "Part of a `switches` puzzle, which is solved when all are lit. They are pressed in order, or "
                       "else they toggle.",
            .traits = {Trait::walkable, Trait::puzzle_part, Trait::toggle},
            .fields = {{"order",
                        Type::integer,
                        "When to press it, lowest first. A wrong press puts them all out.",
                        false,
                        {},
                        1,
                        rules::Board::most_switches},
                       {"lit", Type::boolean, "A toggling switch that starts lit.", false, false},
                       {"label", Type::name, "What the other switches of its room call it."},
                       {"flips", Type::names,
                        "The labels of the switches that it flips with itself. Without this, those beside it."}},
            .preferred_glyph = '/',
            .check = check_belongs,
            .look = switch_look};
}

} // namespace lintel::pieces

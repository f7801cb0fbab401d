#include "base/words.hpp"
#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

Gain gain_part(const Thing& thing, Lowering& lowering) {
    const rules::VariableId done = lowering.part(thing.fields["id"].text());
    return {lowering.rules().variables[done].label, {rules::Change::set(done)}};
}

Gain gain_small_key(const Thing& thing, Lowering& lowering) {
    const std::string& kind = lowering.value(thing, "kind").text();
    const std::string& name = thing.fields["name"].text();
    Gain gain{"the " + (name.empty() ? kind + " key" : name), {rules::Change::add(lowering.keys(kind), 1)}};
    if (const Value* id = thing.fields.find("id")) {
        gain.changes.push_back(rules::Change::set(lowering.part(id->text())));
    }
    return gain;
}

Gain gain_tool(const Thing& thing, Lowering& lowering) {
    Gain gain = gain_part(thing, lowering);
    if (const Value* power = thing.fields.find("grants")) {
        gain.changes.push_back(rules::Change::set(lowering.granted(power->text())));
    }
    return gain;
}

void lower_item(const Thing& thing, Lowering& lowering) {
    Gain gain = lowering.placed().piece->gain(thing, lowering);
    lowering.offer_once(rules::Verb::take, "Take " + gain.label + ".", std::move(gain.changes));
}

std::string doors_note(std::string_view verb, const Thing& thing, const Staging& staging) {
    const std::string doors = staging.doors_of(thing.fields["id"].text());
    return doors.empty() ? "" : fmt::format("{} {}.", verb, doors);
}

scene::Look key_look(const Thing& thing, Staging& staging) {
    return staging.with_parts(thing, {.legend = "Key", .note = doors_note("It opens", thing, staging), .hidden = true});
}

scene::Look small_key_look(const Thing& thing, Staging& staging) {
    const std::string& kind = staging.value(thing, "kind").text();
    const scene::Badge badge = staging.small_key_badge(kind);
    return staging.with_parts(thing, {.legend = "Small key",
                                      .note = fmt::format("It opens any one door marked {}.", badge.label),
                                      .badges = {badge},
                                      .hidden = true,
                                      .name = in_words(kind) + " key"});
}

scene::Look tool_look(const Thing& thing, Staging& staging) {
    const std::string& power = thing.fields["grants"].text();
    std::string note = power.empty() ? "" : fmt::format("It grants {}.", power_text(power));
    add_sentence(note, doors_note("It opens", thing, staging));
    return staging.with_parts(thing, {.legend = "Tool", .note = std::move(note), .hidden = true});
}

void check_word(const Thing& thing, Inspection& inspection) {
    if (inspection.is_sound(thing, "text") &&
        thing.fields["text"].text().find_first_not_of(" \t\r\n") == std::string::npos) {
        inspection.invalid(thing, "text", "A word with no text cannot be spoken.", "Write what the inscription says.");
    }
}

void lower_word(const Thing& thing, Lowering& lowering) {
    constexpr rules::Verb reading{"read", rules::Verb::Manner::revisit, "exploration.word.read"};
    lowering.offer_once(reading, fmt::format("Read the inscription: \"{}\".", thing.fields["text"].text()));
}

scene::Look word_look(const Thing& thing, Staging& staging) {
    std::string note;
    add_sentence(note, fmt::format("It reads \"{}\"", thing.fields["text"].text()));
    add_sentence(note, doors_note("Spoken there, this opens", thing, staging));
    return staging.with_parts(thing, {.legend = "Inscription", .note = note, .hidden = true});
}

} // namespace

Piece key() {
    Piece piece{.name = "key",
                .summary = "Kept for good. It opens every door that needs it.",
                .traits = {Trait::walkable, Trait::squareless, Trait::held, Trait::key},
                .fields = with_use_fields({id_field(true), needs_field()}),
                .preferred_glyph = 'k',
                .lower = lower_item,
                .look = key_look,
                .gain = gain_part};
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        piece.glyphs.push_back({letter, {{"id", std::string{letter}}}});
    }
    return piece;
}

Piece small_key() {
    return {.name = "small_key",
            .summary = "Opens any one door that spends its kind.",
            .traits = {Trait::walkable, Trait::squareless, Trait::held, Trait::spent},
            .fields = with_use_fields(
                {{"kind", Type::name, "Which doors it fits.", false, "small"}, id_field(false), needs_field()}),
            .glyphs = {{'%'}},
            .lower = lower_item,
            .look = small_key_look,
            .gain = gain_small_key};
}

Piece tool() {
    return {.name = "tool",
            .summary = "Kept for good. Its id counts as a power, and it may grant another.",
            .traits = {Trait::walkable, Trait::prize, Trait::squareless, Trait::held},
            .fields = with_use_fields(
                {id_field(true),
                 {.name = "grants", .type = Type::name, .summary = "The power that it gives.", .grants = true},
                 needs_field()}),
            .preferred_glyph = '(',
            .lower = lower_item,
            .look = tool_look,
            .called = [](const Thing& thing, const Overview&) { return in_words(thing.fields["id"].text()); },
            .gain = gain_tool};
}

Piece word() {
    return {.name = "word",
            .summary = "An inscription. Once it is read, a door that needs it opens when the text is spoken there.",
            .traits = {Trait::walkable, Trait::squareless, Trait::password},
            .fields = with_use_fields({id_field(true), {"text", Type::text, "What it says.", true}, needs_field()}),
            .preferred_glyph = 'W',
            .check = check_word,
            .lower = lower_word,
            .look = word_look,
            .called = [](const Thing&, const Overview&) { return std::string("inscription"); },
            .gain = gain_part};
}

} // namespace lintel::pieces

#include "base/words.hpp"
#include "document/fields.hpp"
#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

void check_theme(const Thing& thing, Inspection& inspection) {
    if (!inspection.is_sound(thing, "palette")) {
        return;
    }
    Diagnostics faults;
    document::Fields palette(thing.fields["palette"], "a palette", faults);
    for (const std::string_view surface : {"rock", "floor", "liquid", "accent"}) {
        if (const std::optional<std::string> colour = palette.text(surface); colour && !is_colour(*colour)) {
            palette.invalid(surface, "This is not a colour.", "Write it as \"#rrggbb\".");
        }
    }
    palette.finish();
    for (Diagnostic& fault : faults) {
        inspection.report(std::move(fault));
    }
}

std::string fixture_name(const Thing& thing, const compile::Pass& pass) {
    const std::string& name = thing.fields["name"].text();
    return name.empty() ? pass.value(thing, "shape").text() : name;
}

void lower_fixture(const Thing& thing, Lowering& lowering) {
    lowering.lay(
        {.name = fixture_name(thing, lowering), .safe = lowering.any_power({}), .bars = true, .stops_shots = true});
}

scene::Look fixture_look(const Thing& thing, Staging& staging) {
    const bool comes_and_goes = thing.fields.contains("present_while");
    return {.symbol = lower_case(staging.value(thing, "shape").text()),
            .legend = capitalized(fixture_name(thing, staging)),
            .note = comes_and_goes ? "It bars the way." : "",
            .solid = !comes_and_goes};
}

} // namespace

bool is_colour(std::string_view text) {
    return text.size() == 7 && text.front() == '#' &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

Piece theme() {
    return {.name = "theme",
            .summary = "How the dungeon looks in a front end. It changes no rule.",
            .layer = Layer::dungeon,
            .fields = {{"id", Type::name, "Such as \"crypt\", \"fire\", \"ice\", \"water\" or \"grove\".", true},
                       {"name", Type::text, "What the player sees it called."},
                       {"palette", Type::data, "Colours as \"#rrggbb\" for `rock`, `floor`, `liquid` and `accent`."}},
            .check = check_theme};
}

Piece fixture() {
    return {.name = "fixture",
            .summary = "Furniture that fills its square. The party can see past it, but never enter it.",
            .layer = Layer::terrain,
            .traits = {Trait::furniture},
            .fields = {{"name", Type::text, "What it is called, if not by its shape."},
                       {.name = "shape",
                        .type = Type::choice,
                        .summary = "What it looks like.",
                        .fallback = "pillar",
                        .choices = {"pillar", "statue", "torch", "altar"}},
                       present_while_field()},
            .preferred_glyph = '1',
            .lower = lower_fixture,
            .look = fixture_look};
}

} // namespace lintel::pieces

#include "compile/language.hpp"
#include "support/sheets.hpp"

#include <cstdlib>

namespace lintel {
namespace {

constexpr std::string_view language_sheet = R"(
state = { alarm = false, water = ["low", "mid", "high"], bombs = { start = 2, most = 5 } }
[[floor]]
map = "@a_C!"
legend = { _ = { piece = "pressure_plate", id = "plate" }, C = "control" }
)";

/// Any text, as a condition or as an effect, either has a slip that lies within it, or can be lowered. The notes can
/// word it either way.
template <typename Read>
void exercise_field(std::string_view field, std::string_view text, Read read) {
    static const model::Dungeon plain = support::dungeon_from(language_sheet);
    model::Dungeon dungeon = plain;
    std::ranges::find(dungeon.floor(1).things, Square{3, 0}, &model::Thing::at)->fields.set(field, text);
    bool is_sound = true;
    try {
        read(compile::Overview(dungeon, support::catalog()));
    } catch (const compile::Slip& slip) {
        is_sound = false;
        if (slip.offset > text.size()) {
            std::abort();
        }
    }
    if (compile::compile(dungeon, support::catalog()).rules.has_value() != is_sound) {
        std::abort();
    }
    compile::stage(dungeon, support::catalog());
}

} // namespace
} // namespace lintel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace lintel;
    const std::string_view text(data, size);
    exercise_field("when", text,
                   [&](const compile::Overview& overview) { compile::read_condition(text, overview, nullptr); });
    exercise_field("does", text,
                   [&](const compile::Overview& overview) { compile::read_effect(text, overview, nullptr); });
    return 0;
}

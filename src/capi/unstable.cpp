#include "capi/unstable.hpp"

#include "capi/options.hpp"
#include "document/json.hpp"
#include "guide/guide.hpp"

#include <algorithm>
#include <array>

namespace lintel::capi {
namespace {

Value list_formats(const Call& /*call*/) {
    List formats;
    for (const kit::Format& format : kit::export_formats()) {
        formats.emplace_back(Table{{"name", format.name}, {"extension", format.extension}});
    }
    return formats;
}

/// Lets the bot play the game to its end. To watch it, solve a copy and send the commands to the original.
Value solve_game(const Call& call) {
    const guide::Playthrough playthrough = guide::solve(call.game());
    List commands;
    for (const std::string& command : playthrough.commands) {
        commands.push_back(document::parse_json(command));
    }
    return Table{{"won", playthrough.won}, {"failure", playthrough.failure}, {"commands", std::move(commands)}};
}

struct NamedCall {
    std::string_view name;
    Value (*answer)(const Call& call);
};

constexpr auto named_calls = std::to_array<NamedCall>({
    {"formats", list_formats},
    {"solve", solve_game},
});

Value answer_call(std::string_view name, const Call& call) {
    const auto* const found = std::ranges::find(named_calls, name, &NamedCall::name);
    if (found == named_calls.end()) {
        throw Refusal("call.invalid", "There is no call " + document::quoted(name) + ".");
    }
    return found->answer(call);
}

} // namespace
} // namespace lintel::capi

lintel_result* lintel_unstable_call(const char* name, const char* arguments, const lintel_dungeon* dungeon,
                                    lintel_game* game) {
    using namespace lintel::capi;
    return result_of([&] {
        const Call call{parse_options(arguments), dungeon, game};
        return lintel_result{lintel::document::print_json(answer_call(required(name, "The name"), call))};
    });
}

#include "capi/options.hpp"

#include "document/fields.hpp"
#include "document/json.hpp"
#include "document/text.hpp"

namespace lintel::capi {
namespace {

using document::Fields;

template <typename Read>
auto options_from(const Value& value, const char* call, const Read& read) {
    Diagnostics faults;
    Fields fields(value, std::string("a call to ") + call, faults);
    auto options = read(fields);
    fields.finish();
    if (has_errors(faults)) {
        for (Diagnostic& fault : faults) {
            // Or it would be taken for a line of the dungeon.
            fault.source = {};
        }
        throw Refusal(std::move(faults));
    }
    return options;
}

std::optional<std::string> seed_in(Fields& fields) {
    const Value& seed = fields.any("seed");
    return seed.is_integer() ? std::to_string(seed.integer()) : fields.text("seed");
}

std::map<std::string, std::string> files_in(Fields& fields) {
    std::map<std::string, std::string> files;
    for (const Entry& file : fields.table("files").table()) {
        if (!file.value.is_text()) {
            fields.invalid("files", "The content of " + document::quoted(file.key) + " must be text.");
        }
        files.emplace(file.key, file.value.text());
    }
    return files;
}

} // namespace

Value parse_options(const char* json) {
    return json == nullptr || *json == '\0' ? Value(Table{}) : document::parse_json(json);
}

ReadOptions read_options(const Value& options) {
    return options_from(options, "read",
                        [](Fields& fields) { return ReadOptions{fields.text("mapping").value_or("")}; });
}

GenerateOptions generate_options(const Value& options) {
    return options_from(options, "generate", [](Fields& fields) {
        return GenerateOptions{.seed = seed_in(fields).value_or(""),
                               .floors = fields.integer("floors"),
                               .size = fields.text("size").value_or(""),
                               .layout = fields.text("layout").value_or(""),
                               .theme = fields.text("theme").value_or(""),
                               .deck = fields.text("deck").value_or(""),
                               .set = fields.texts("set"),
                               .without = fields.texts("without"),
                               .have = fields.texts("have"),
                               .base = fields.text("base").value_or(""),
                               .files = files_in(fields),
                               .reroll = fields.text("reroll").value_or(""),
                               .mission = fields.boolean("mission").value_or(false),
                               .mapping = fields.text("mapping").value_or("")};
    });
}

DraftOptions draft_options(const Value& options) {
    return options_from(options, "draft a mapping",
                        [](Fields& fields) { return DraftOptions{fields.texts("paths"), files_in(fields)}; });
}

CheckOptions check_options(const Value& options) {
    return options_from(options, "check", [](Fields& fields) {
        fields.any("progress"); // it goes to the core as it was written
        return CheckOptions{
            .have = fields.texts("have"), .budget = fields.integer("budget", 1), .require = fields.texts("require")};
    });
}

FixOptions fix_options(const Value& options) {
    return options_from(options, "fix", [](Fields& fields) {
        return FixOptions{
            .have = fields.texts("have"), .budget = fields.integer("budget", 1), .require = fields.texts("require")};
    });
}

ExportOptions export_options(const Value& options) {
    return options_from(options, "export", [](Fields& fields) {
        return ExportOptions{.name = fields.text("name").value_or(ExportOptions{}.name),
                             .floor = fields.integer("floor"),
                             .player = fields.boolean("player").value_or(false),
                             .solution = fields.boolean("solution").value_or(false),
                             .battle_map = fields.boolean("battle_map").value_or(false),
                             .paper = fields.text("paper").value_or(""),
                             .rules = fields.text("rules").value_or(""),
                             .level = fields.integer("level"),
                             .party = fields.integer("party"),
                             .one_page = fields.boolean("one_page").value_or(false),
                             .room = fields.integer("room"),
                             .hide = fields.texts("hide"),
                             .tileset = fields.text("tileset").value_or(""),
                             .tileset_path = fields.text("tileset_path").value_or("")};
    });
}

GameOptions game_options(const Value& options) {
    return options_from(options, "start a game", [](Fields& fields) {
        fields.any("progress"); // as for a check
        return GameOptions{.seed = seed_in(fields).value_or(GameOptions{}.seed),
                           .party = fields.text("party").value_or(""),
                           .logic_only = fields.boolean("logic_only").value_or(false)};
    });
}

} // namespace lintel::capi

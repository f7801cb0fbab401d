#include "capi/unstable.hpp"

#include "backend/draft.hpp"
#include "backend/faces.hpp"
#include "backend/route.hpp"
#include "backend/scenery.hpp"
#include "backend/upkeep.hpp"
#include "capi/options.hpp"
#include "cards/collection.hpp"
#include "cards/read.hpp"
#include "compile/compile.hpp"
#include "compile/description.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "generate/settings.hpp"
#include "guide/guide.hpp"
#include "kit/catalog.hpp"

#include <algorithm>
#include <array>

namespace lintel::capi {
namespace {

Value list_formats(const Call& /*call*/) {
    List formats;
    for (const kit::Format& format : kit::export_formats()) {
        if (format.name != "html") { // which is made from a file on the disk
            formats.emplace_back(Table{{"name", format.name}, {"extension", format.extension}});
        }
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

Value describe_catalog(const Call& /*call*/) {
    List settings;
    for (const generate::Setting& setting : generate::declared_settings()) {
        settings.emplace_back(Table{{"name", setting.name},
                                    {"summary", setting.summary},
                                    {"is_rate", setting.rate != nullptr},
                                    {"is_flag", setting.flag != nullptr},
                                    {"least", setting.least},
                                    {"most", setting.most},
                                    {"default", setting.value_in({})}});
    }
    return Table{{"pieces", compile::description_of(kit::catalog())["pieces"]}, {"settings", std::move(settings)}};
}

Value find_figures(const Call& call) {
    Table figures;
    for (const Value& name : call.arguments["names"].list()) {
        figures.set(name.text(), backend::figure_named(name.text()));
    }
    return figures;
}

/// The report, with the paths between its steps and what each step changes.
Value examine(const Call& call) {
    const kit::Checked checked = kit::check(call.reading(), check_options(call.arguments), prove::Detail::paths);
    Table report = kit::to_table(checked);
    if (checked.proof) {
        const rules::Rules* rules = checked.rules ? &*checked.rules : nullptr;
        report.set("walkthrough", backend::route_of(checked.proof->walkthrough, rules));
        report.set("counterexample", backend::route_of(checked.proof->counterexample, rules));
        report.set("counts_on", kit::words_for_assumptions(*checked.proof));
        report.set("needs_fight", checked.needs_fight());
    }
    if (checked.rules) {
        report.set("opening", backend::opening_of(*checked.rules));
    }
    return report;
}

Value stage_scene(const Call& call) {
    return backend::value_of(compile::stage(kit::completed(kit::dungeon_of(call.reading())), kit::catalog()));
}

/// `whole` is false if part of the file did not reach the model, so that writing it again would lose that part.
Value describe_reading(const Call& call) {
    const kit::Reading& reading = call.reading();
    return Table{{"format", reading.format},
                 {"text", reading.text},
                 {"has_squares", reading.dungeon.has_value()},
                 {"whole", !has_errors(reading.diagnostics)},
                 {"diagnostics", kit::to_value(reading.diagnostics)}};
}

/// An editor's project as a sheet. It is the first of `paths`, among the `files`.
Value import_project(const Call& call) {
    const DraftOptions project = draft_options(call.arguments["project"]);
    const std::string& path = project.paths.at(0);
    formats::ReadOptions options = kit::in_memory({call.arguments["mapping"].text()}, path, project.files);
    options.mapping_path = "lintel.toml";
    const kit::Reading reading = formats::read(project.files.at(path), kit::catalog(), options);
    return Table{{"text", kit::export_as(reading, kit::export_format("sheet", {}), {}).files.front().bytes},
                 {"notes", kit::to_value(reading.diagnostics)}};
}

Value make_draft(const Call& call) {
    return backend::draft_of(kit::dungeon_of(call.reading()));
}

/// The text that the draft was made from, changed in place to hold it. If the draft had to be mended, it comes back.
Value write_draft(const Call& call) {
    model::Dungeon edited = backend::dungeon_from(call.arguments["draft"]);
    const backend::Upkeep upkeep = backend::keep_ties(kit::dungeon_of(call.reading()), edited);
    Table written{{"text", kit::sheet_of(edited, call.reading())},
                  {"notes", List(upkeep.notes.begin(), upkeep.notes.end())}};
    if (upkeep.changed) {
        written.append("mended", backend::draft_of(edited));
    }
    return written;
}

/// Written afresh, so without the comments of the text that it was read from.
Value fresh_sheet(const Call& call) {
    return kit::sheet_of(kit::dungeon_of(call.reading()), {});
}

Value parse_value(const Call& call) {
    return backend::sealed(backend::parse_toml_value(call.arguments["text"].text()));
}

Value print_value(const Call& call) {
    return document::print_toml_value(backend::unsealed(call.arguments["value"]));
}

Value parse_file(const Call& call) {
    return document::parse_toml(document::decode_text(call.arguments["text"].text()));
}

Value print_file(const Call& call) {
    return document::print_toml(call.arguments["table"].table());
}

/// The `thing` of each event and each part of the state counts in this sheet.
Value sheet_of_game(const Call& call) {
    return call.game().sheet();
}

Value list_cards(const Call& /*call*/) {
    List starter;
    for (const auto& card : cards::starter_cards()) {
        starter.emplace_back(card->reference());
    }
    return Table{{"cards", backend::faces_of(cards::built_in_cards().cards)}, {"starter", std::move(starter)}};
}

/// A card on its own. What it needs from other cards is checked when it is in a deck. The `files` that it names are
/// found by their paths, or else by name alone, and are listed under `uses`.
Value show_card(const Call& call) {
    const Table& given = call.arguments["files"].table();
    List used;
    const auto list = [&](const std::string& /*folder*/) {
        std::vector<std::string> names;
        for (const Entry& file : given) {
            names.push_back(file.key.substr(file.key.rfind('/') + 1));
        }
        return names;
    };
    const auto read_by_name = [&](const std::string& path) {
        const std::string ending = path.substr(path.rfind('/') + 1);
        const Entry* const namesake = std::ranges::find_if(
            given, [&](const Entry& file) { return file.key.substr(file.key.rfind('/') + 1) == ending; });
        const Entry* const exact = std::ranges::find(given, path, &Entry::key);
        const Entry* const found = exact != given.end() ? exact : namesake;
        if (found == given.end()) {
            return std::optional<std::string>();
        }
        used.emplace_back(found->key);
        return std::optional(found->value.text());
    };
    Diagnostics faults;
    const auto card =
        cards::read_card(call.arguments["text"].text(), call.arguments["path"].text(), faults, {read_by_name, list});
    if (card == nullptr) {
        throw Refusal(std::move(faults));
    }
    Value face = backend::face_of(*card);
    face.edit_table().append("uses", std::move(used));
    return face;
}

Value summarize_deck(const Call& call) {
    const GenerateOptions options = generate_options(call.arguments);
    Diagnostics faults;
    const cards::Deck deck = cards::read_deck(options.deck, cards::files_in_memory(options.files), faults);
    return backend::summary_of(deck, faults);
}

/// Reads a collection, and writes it again. Given the name of a `game`, it first claims that game's `rewards`.
Value update_collection(const Call& call) {
    const std::string& text = call.arguments["text"].text();
    cards::Collection collection = text.empty() ? cards::Collection{} : cards::read_collection(text);
    if (const Value& game = call.arguments["game"]; game.is_text()) {
        std::vector<std::string> rewards;
        for (const Value& reward : call.arguments["rewards"].list()) {
            rewards.push_back(reward.text());
        }
        collection.claim(game.text(), rewards, kit::dungeon_of(call.reading()));
    }
    return Table{{"text", cards::write_collection(collection)}};
}

struct NamedCall {
    std::string_view name;
    Value (*answer)(const Call& call);
};

constexpr auto named_calls = std::to_array<NamedCall>({
    {"card", show_card},
    {"cards", list_cards},
    {"catalog", describe_catalog},
    {"collection", update_collection},
    {"deck", summarize_deck},
    {"draft", make_draft},
    {"examine", examine},
    {"figures", find_figures},
    {"formats", list_formats},
    {"import", import_project},
    {"parse_file", parse_file},
    {"parse_value", parse_value},
    {"print_file", print_file},
    {"print_value", print_value},
    {"reading", describe_reading},
    {"scene", stage_scene},
    {"sheet_of_game", sheet_of_game},
    {"solve", solve_game},
    {"write_draft", write_draft},
    {"fresh_sheet", fresh_sheet},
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

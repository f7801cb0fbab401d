#include "capi/handles.hpp"
#include "capi/options.hpp"
#include "document/json.hpp"
#include "kit/fix.hpp"
#include "kit/mapping.hpp"
#include "kit/play.hpp"
#include "kit/version.hpp"

namespace lintel::capi {
namespace {

std::string_view bytes_at(const char* bytes, std::size_t size) {
    return size == 0 ? std::string_view() : std::string_view(required(bytes, "The data"), size);
}

/// Sets `*handle` to what `make` gives, or to null. `answer_for` runs first, so that a failure leaks nothing.
template <typename Handle, typename Make>
lintel_result* hand_over(Handle** handle, const Make& make, Table (*answer_for)(const Handle&) = nullptr) {
    if (handle != nullptr) {
        *handle = nullptr;
    }
    return result_of([&] {
        required(handle, "The place for the handle");
        auto made = std::make_unique<Handle>(Handle{make()});
        lintel_result result{document::print_json(answer_for != nullptr ? answer_for(*made) : Table{})};
        *handle = made.release();
        return result;
    });
}

Table seed_answer(const lintel_dungeon& dungeon) {
    return {{"seed", dungeon.opened.seed}, {"warnings", kit::to_value(dungeon.opened.warnings)}};
}

} // namespace
} // namespace lintel::capi

namespace capi = lintel::capi;
namespace document = lintel::document;
namespace kit = lintel::kit;

const char* lintel_version() {
    return kit::version();
}

lintel_result* lintel_dungeon_read(const char* bytes, size_t size, const char* options, lintel_dungeon** dungeon) {
    return capi::hand_over(dungeon, [&] {
        return kit::Opened::from_bytes(capi::bytes_at(bytes, size), capi::read_options(capi::parse_options(options)));
    });
}

lintel_result* lintel_dungeon_open(const char* path, const char* options, lintel_dungeon** dungeon) {
    return capi::hand_over(dungeon, [&] {
        return kit::Opened::from_file(capi::required(path, "The path"),
                                      capi::read_options(capi::parse_options(options)));
    });
}

lintel_result* lintel_dungeon_generate(const char* options, lintel_dungeon** dungeon) {
    const auto make = [&] { return kit::Opened::generated(capi::generate_options(capi::parse_options(options))); };
    return capi::hand_over(dungeon, make, capi::seed_answer);
}

lintel_result* lintel_dungeon_check(const lintel_dungeon* dungeon, const char* options) {
    return capi::result_of([&] {
        const kit::Opened& opened = capi::required(dungeon, "The dungeon")->opened;
        const lintel::Value chosen = capi::parse_options(options);
        const kit::Checked checked = opened.check(capi::check_options(chosen), chosen["progress"]);
        lintel::Table answer = kit::to_table(checked);
        answer.append("text", kit::describe(checked, opened.name, opened.reading.text));
        return lintel_result{document::print_json(std::move(answer))};
    });
}

lintel_result* lintel_dungeon_fix(const lintel_dungeon* dungeon, const char* options) {
    return capi::result_of([&] {
        const std::vector<kit::Fix> fixes = kit::fixes_for(capi::required(dungeon, "The dungeon")->opened.reading,
                                                           capi::fix_options(capi::parse_options(options)));
        return lintel_result{document::print_json(lintel::Table{{"fixes", kit::to_value(fixes)}})};
    });
}

lintel_result* lintel_dungeon_export(const lintel_dungeon* dungeon, const char* format, const char* options) {
    return capi::result_of([&] {
        const lintel::ExportOptions chosen = capi::export_options(capi::parse_options(options));
        kit::Exported exported =
            kit::export_as(capi::required(dungeon, "The dungeon")->opened.reading,
                           kit::export_format(capi::required(format, "The format"), chosen), chosen);
        const lintel::Table answer{{"diagnostics", kit::to_value(exported.diagnostics)}};
        return lintel_result{document::print_json(answer), std::move(exported.files)};
    });
}

void lintel_dungeon_free(lintel_dungeon* dungeon) {
    delete dungeon;
}

lintel_result* lintel_mapping_draft(const char* options) {
    return capi::result_of([&] {
        const lintel::DraftOptions chosen = capi::draft_options(capi::parse_options(options));
        const kit::Draft draft = kit::draft_mapping(chosen.paths, chosen.files);
        return lintel_result{document::print_json(
            lintel::Table{{"text", draft.text}, {"guesses", draft.guesses}, {"questions", draft.questions}})};
    });
}

lintel_result* lintel_game_start(const lintel_dungeon* dungeon, const char* options, lintel_game** game) {
    return capi::hand_over(game, [&] {
        const lintel::Value chosen = capi::parse_options(options);
        return kit::start_game(capi::required(dungeon, "The dungeon")->opened.reading, capi::game_options(chosen),
                               "party", chosen["progress"]);
    });
}

lintel_result* lintel_game_load(const char* save, size_t size, lintel_game** game) {
    return capi::hand_over(game, [&] { return kit::load_game(capi::bytes_at(save, size)); });
}

lintel_result* lintel_game_send(lintel_game* game, const char* command) {
    return capi::result_of([&] {
        return lintel_result{
            capi::required(game, "The game")->game.send_line(capi::required(command, "The command")).to_json()};
    });
}

lintel_result* lintel_game_save(const lintel_game* game) {
    return capi::result_of([&] { return lintel_result{capi::required(game, "The game")->game.save()}; });
}

void lintel_game_free(lintel_game* game) {
    delete game;
}

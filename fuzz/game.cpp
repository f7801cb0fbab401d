#include "document/json.hpp"
#include "document/text.hpp"
#include "kit/play.hpp"
#include "run/saves/archive.hpp"
#include "support/random_play.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>

#include <cstdlib>

// The input is lines of commands, a save, or the state of a save. Run it from the top of the project.
namespace lintel {
namespace {

struct Subject {
    rules::Rules rules;
    std::string sheet;
};

const std::vector<Subject>& subjects() {
    static const std::vector<Subject> all = [] {
        std::vector<Subject> read;
        for (const char* path : {"fuzz/game.toml", "tests/cases/osrlib/levers.adventure.json",
                                 "tests/cases/osrlib/tower.adventure.json"}) {
            const run::Game game = kit::start_game(kit::read(support::file_text(path)));
            read.push_back({game.world().rules(), game.sheet()});
        }
        return read;
    }();
    return all;
}

/// Whatever the commands, the game must save, load and replay.
void play_lines(const Subject& subject, std::string_view lines) {
    const auto compile = [&](const std::string& /*sheet*/) { return subject.rules; };
    run::Game game({subject.rules, subject.sheet}, kit::extensions());
    for (const std::string_view line : document::split(lines, '\n')) {
        document::parse_json(game.send_line(line).to_json());
    }
    const std::string save = game.save();
    const run::Game loaded = run::Game::load(save, compile, kit::extensions());
    loaded.replay(compile);
    if (loaded.save() != save) {
        fmt::print(stderr, "Loading changes the save:\n{}\n", save);
        std::abort();
    }
}

/// No mutation gets past the checksum, so this goes round it: any state that is taken must be safe to play on from.
void play_on_from(const Value& state) {
    run::World world(subjects().front().rules, "1", kit::extensions());
    run::Archive archive(run::Archive::Purpose::read, world.rules(), &state);
    world.archive(archive);
    support::RandomPlayer player(Random(), support::RandomPlayer::Manner::reckless);
    for (int count = 0; count < 40; ++count) {
        const Table query{{"command_type", count == 0 ? "get_hint" : "get_state"}};
        world.perform(world.vocabulary().parse(count % 20 == 0 ? query : player.next(world)));
    }
}

void take(std::string_view input) {
    if (input.find("\"state\"") == std::string_view::npos) {
        for (const Subject& subject : subjects()) {
            play_lines(subject, input);
        }
        return;
    }
    try {
        play_on_from(document::parse_json(input)["state"]);
        kit::load_game(input);
    } catch (const Refusal&) { // NOLINT(bugprone-empty-catch): a refusal is a good answer
    }
}

} // namespace
} // namespace lintel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    lintel::take({data, size});
    return 0;
}

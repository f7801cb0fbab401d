#include "base/words.hpp"
#include "cli/collection.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/overwriting.hpp"
#include "cli/serve.hpp"
#include "cli/terminal.hpp"
#include "guide/guide.hpp"
#include "kit/play.hpp"

#include <fmt/format.h>

// `run`, `solve` and `replay`: the commands that play.
namespace lintel::cli {
namespace {

Option game_seed_option() {
    return {"--seed", "SEED", "The seed of the game's dice; 1 by default"};
}

Option progress_option() {
    return {"--progress", "FILE", "Start from this progress, in JSON, as get_state gives it"};
}

Option party_option() {
    return {"--party", "FILE", "What the party brings from earlier games"};
}

Status with_new_game(const Arguments& arguments, const std::function<Status(run::Game&)>& use) {
    GameOptions options{.party = read_option(arguments, "--party")};
    options.seed = arguments.text("--seed").value_or(options.seed);
    options.logic_only = arguments.has("--logic-only");
    const Value progress = read_progress(arguments);
    std::optional<run::Game> game;
    const Status status = with_dungeon(arguments, [&](const kit::Reading& reading) {
        game = kit::start_game(reading, options, arguments.text("--party").value_or(""), progress);
        return Status::done;
    });
    return game ? use(*game) : status;
}

Status with_saved_game(const std::string& path, const std::function<Status(run::Game&)>& use) {
    std::optional<run::Game> game;
    try {
        game = kit::load_game(read_input(path, run::most_save_bytes));
    } catch (const Refusal& refusal) {
        return complain(refusal, path);
    }
    return use(*game);
}

bool is_loadable(std::string_view save) {
    try {
        kit::load_game(save);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

Status serve_game(run::Game& game, const std::optional<std::string>& save,
                  const std::optional<std::string>& collection) {
    const auto keep = [&] {
        if (save) {
            write_whole(*save, game.save());
        }
        if (collection) {
            bank_rewards(game, *collection);
        }
    };
    if (save) {
        require_writable(*save);
    }
    if (collection) {
        require_collection(*collection);
    }
    if (save || collection) {
        platform::end_input_on_stop();
    }
    try {
        serve_lines([&](std::string_view line) { return game.send_line(line).to_json(); });
    } catch (const ClosedPipe&) {
        keep();
        throw;
    } catch (const Refusal&) {
        keep();
        throw;
    }
    keep();
    return Status::done;
}

Status run_game(const Arguments& arguments) {
    const std::optional<std::string> file = arguments.text("FILE");
    const std::optional<std::string> load = arguments.text("--load");
    const std::optional<std::string> save = arguments.text("--save");
    for (const std::string_view input : {"FILE", "--load", "--party", "--mapping", "--progress"}) {
        const std::optional<std::string> path = arguments.text(input);
        if (path == "-") {
            refuse_call(fmt::format("Standard input carries the commands, so {} must name a file.", input));
        }
        if (path && input != "--load" && load) {
            refuse_call(fmt::format("A save holds its own dungeon and party, so --load has no use for {}.", input));
        }
        if (path && input != "--load" && save && is_same_file(*path, *save)) {
            refuse_call(fmt::format("The save would replace {}.", *path), "Name another file with --save.");
        }
    }
    const std::optional<std::string> collection = arguments.text("--collection");
    if (collection && save && (*collection == *save || is_same_file(*collection, *save))) {
        refuse_call(fmt::format("The save would replace {}.", *collection), "Name another file with --save.");
    }
    if (load && arguments.has("--seed")) {
        refuse_call("A save holds its own dice, so --load has no use for --seed.");
    }
    if (load && arguments.has("--logic-only")) {
        refuse_call("A save knows whether it is of logic only, so --load has no use for --logic-only.");
    }
    if (!load && !file) {
        refuse_call("There is nothing to run.", "Name a dungeon, or a save with --load.");
    }
    // The save that the game is loaded from is judged by loading it.
    if (save && !(load && is_same_file(*load, *save))) {
        require_replaceable(arguments, {*save}, "a save that this Lintel can load", is_loadable);
    }
    const auto serve = [&](run::Game& game) { return serve_game(game, save, collection); };
    return load ? with_saved_game(*load, serve) : with_new_game(arguments, serve);
}

Status solve_game(const Arguments& arguments) {
    return with_new_game(arguments, [&](run::Game& game) {
        const guide::Playthrough playthrough = guide::solve(game);
        if (!playthrough.won) {
            report({{.code = "solve.failed", .message = playthrough.failure}}, arguments.text("FILE").value());
            return Status::at_fault;
        }
        std::string lines;
        for (const std::string& command : playthrough.commands) {
            lines += command + "\n";
        }
        print_json_lines(lines);
        return Status::done;
    });
}

Status replay_save(const Arguments& arguments) {
    const std::string path = arguments.text("SAVE").value();
    return with_saved_game(path, [&](const run::Game& game) {
        try {
            kit::replay(game);
        } catch (const Refusal& refusal) {
            return complain(refusal, path);
        }
        print(fmt::format("{}: confirmed: its log of {} gives the saved state.\n", kit::printable(path),
                          counted(game.commands_logged(), "command")));
        return Status::done;
    });
}

} // namespace

Command run_command() {
    return {"run",
            "Run a game: a line of JSON in for each command, and a line out for its result",
            {{"FILE", "", "A dungeon in any format"},
             game_seed_option(),
             party_option(),
             progress_option(),
             {"--logic-only", "", "Leave harm and monsters to the host: see the command complete"},
             {"--load", "SAVE", "Go on with a saved game"},
             {"--save", "SAVE", "Save at the end of the input, and on SIGINT, SIGTERM or SIGHUP"},
             {"--collection", "FILE", "At the same moment, add the cards that the game has won to this collection"},
             mapping_option(),
             force_option()},
            run_game};
}

Command solve_command() {
    return {"solve",
            "Play a dungeon to the end, and print the commands, which run accepts",
            {{.name = "FILE", .help = "A dungeon in any format, or - for standard input", .required = true},
             game_seed_option(),
             party_option(),
             progress_option(),
             mapping_option()},
            solve_game};
}

Command replay_command() {
    return {"replay",
            "Run a save's log again, and confirm its state",
            {{.name = "SAVE", .help = "A save, or - for standard input", .required = true}},
            replay_save};
}

} // namespace lintel::cli

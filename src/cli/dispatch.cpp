#include "base/words.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "kit/version.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <fmt/format.h>
#include <sstream>

namespace lintel::cli {
namespace {

void declare_option(CLI::App& app, const Option& option) {
    const std::string names =
        option.letter != 0 ? fmt::format("-{},{}", option.letter, option.name) : std::string(option.name);
    if (!option.is_operand() && option.value.empty()) {
        app.add_flag(names)->description(std::string(option.help))->disable_flag_override();
        return;
    }
    CLI::Option* const declared = app.add_option(names)->description(std::string(option.help));
    declared->type_name(std::string(option.value))->required(option.required);
    if (option.repeats && option.is_operand()) {
        declared->expected(1, -1)->allow_extra_args();
    } else if (option.repeats) {
        declared->take_all();
    }
}

void declare_command(CLI::App& app, const Command& command) {
    // What is left over is refused below, with a suggestion.
    app.allow_extras();
    app.require_subcommand(0, 1);
    app.set_help_flag("-h,--help", "Print this help");
    for (const Option& option : command.options) {
        declare_option(app, option);
    }
    for (const Command& subcommand : command.subcommands) {
        CLI::App* const declared = app.add_subcommand(std::string(subcommand.name), std::string(subcommand.summary));
        declare_command(*declared->group("Commands"), subcommand);
    }
}

void refuse_leftovers(const CLI::App& app, const Command& command, const std::string& call) {
    for (const std::string& word : app.remaining()) {
        if (word == "--") {
            continue;
        }
        const bool is_option = word.size() > 1 && word.starts_with("-");
        std::vector<std::string_view> known;
        known.reserve(command.options.size() + command.subcommands.size());
        for (const Option& option : command.options) {
            known.push_back(option.name);
        }
        for (const Command& subcommand : command.subcommands) {
            known.push_back(subcommand.name);
        }
        const std::string suggestion = did_you_mean(word, known);
        const std::string_view kind = is_option ? "option" : command.subcommands.empty() ? "use for" : "command";
        refuse_call(fmt::format("{} has no {} \"{}\".", call, kind, word),
                    suggestion.empty() ? fmt::format("See {} --help.", call) : suggestion);
    }
}

Status run_parsed(const CLI::App& app, const Command& command, const std::string& call) {
    refuse_leftovers(app, command, call);
    for (const Command& subcommand : command.subcommands) {
        const std::string name(subcommand.name);
        if (app.got_subcommand(name)) {
            return run_parsed(*app.get_subcommand(name), subcommand, fmt::format("{} {}", call, name));
        }
    }
    if (command.run == nullptr) {
        print_message(app.help(call.substr(0, call.size() - std::min(call.size(), command.name.size() + 1))));
        return Status::wrong_call;
    }
    Arguments arguments;
    for (const Option& option : command.options) {
        const CLI::Option* const parsed = app.get_option(std::string(option.name));
        // An unset shell variable should not quietly choose the default.
        if (std::ranges::count(parsed->results(), "") > 0) {
            refuse_call(fmt::format("{} cannot be empty.", option.name));
        }
        if (parsed->count() > 0) {
            arguments.add(option.name, parsed->results());
        }
    }
    return command.run(arguments);
}

/// Last first, as the parser takes them. `lintel help check` is `lintel check --help`.
std::vector<std::string> arguments_in(std::span<const char* const> words) {
    std::vector<std::string> arguments(words.rbegin(), words.rend() - (words.empty() ? 0 : 1));
    if (!arguments.empty() && arguments.back() == "help") {
        arguments.pop_back();
        arguments.insert(arguments.begin(), "--help");
    }
    return arguments;
}

Status parse_and_run(int count, const char* const* words) {
    const Command root = program();
    CLI::App app{std::string(root.summary), std::string(root.name)};
    app.allow_windows_style_options(false); // a path may start with a slash
    app.set_version_flag("--version", fmt::format("lintel {}", kit::version()), "Print the version");
    declare_command(app, root);
    try {
        app.parse(arguments_in({words, static_cast<std::size_t>(count)}));
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        app.exit(request, answer);
        print(answer.str());
        return Status::done;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> named = app.get_subcommands();
        refuse_call(fmt::format("{}.", error.what()),
                    fmt::format("See lintel {}--help.", named.empty() ? "" : named.front()->get_name() + " "));
    }
    return run_parsed(app, root, std::string(root.name));
}

} // namespace

Status dispatch(int count, const char* const* words) {
    try {
        return parse_and_run(count, words);
    } catch (const Refusal& refusal) {
        return complain(refusal);
    } catch (const ClosedPipe&) {
        return Status::wrong_call;
    } catch (const std::bad_alloc&) {
        return complain(Refusal("memory.exhausted", "The machine ran out of memory."));
    } catch (const std::exception& error) {
        return complain(Refusal("internal", fmt::format("Lintel itself is at fault: {}", error.what())));
    }
}

} // namespace lintel::cli

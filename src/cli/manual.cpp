#include "cli/manual.hpp"

#include "kit/version.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace lintel::cli {
namespace {

/// A command with the words that call it: "lintel deck check".
struct Call {
    std::string words;
    const Command* command;
};

void gather_calls(const Command& command, const std::string& words, std::vector<Call>& calls) {
    calls.push_back({words, &command});
    for (const Command& subcommand : command.subcommands) {
        gather_calls(subcommand, fmt::format("{} {}", words, subcommand.name), calls);
    }
}

std::vector<Call> calls_of(const Command& root) {
    std::vector<Call> calls;
    gather_calls(root, std::string(root.name), calls);
    return calls;
}

/// Puts `prefix` before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special, std::string_view prefix = "\\") {
    std::string result;
    for (const char character : text) {
        result += special.find(character) == std::string_view::npos ? "" : prefix;
        result += character;
    }
    return result;
}

std::string roff(std::string_view text) {
    return escaped(text, "-\\");
}

std::string shell_quoted(std::string_view text) {
    return '"' + escaped(text, "\"$`\\") + '"';
}

std::string suggestions_of(const Option& option) {
    std::string words;
    for (const std::string_view word : option.suggestions) {
        words += fmt::format("{}{}", words.empty() ? "" : " ", word);
    }
    return words;
}

bool takes_path(const Option& option) {
    const auto is = [&](std::string_view kind) { return option.value == kind; };
    return option.is_operand() || is("FILE") || is("PATH") || is("SHEET") || is("SAVE");
}

std::string man_section(const Call& call) {
    std::string heading = roff(call.words);
    std::string entries;
    for (const Option& option : call.command->options) {
        const std::string_view more = option.repeats ? "..." : "";
        if (option.is_operand() || option.required) {
            const std::string form =
                option.is_operand() ? roff(option.name) : fmt::format("{} {}", roff(option.name), option.value);
            heading += option.required ? fmt::format(" {}{}", form, more) : fmt::format(" [{}]{}", form, more);
        }
        const std::string letter = option.letter != 0 ? fmt::format("\\-{}, ", option.letter) : "";
        entries += fmt::format(".TP\n\\fB{}{}\\fR \\fI{}\\fR\n{}.\n", letter, roff(option.name), option.value,
                               roff(option.help));
    }
    return fmt::format(".SS \"{}\"\n{}.\n{}", heading, roff(call.command->summary), entries);
}

std::string bash_case(const Call& call) {
    std::string words = "--help";
    std::string values;
    for (const Command& subcommand : call.command->subcommands) {
        words += fmt::format(" {}", subcommand.name);
    }
    for (const Option& option : call.command->options) {
        if (!option.is_operand()) {
            words += fmt::format(" {}", option.name);
        }
        if (!option.suggestions.empty()) {
            values += fmt::format("        [[ $previous == {} ]] && words='{}'\n", option.name, suggestions_of(option));
        }
    }
    const std::string_view guard = call.command->subcommands.empty() ? "[[ $current == -* ]] && " : "";
    return fmt::format("    '{} '*)\n        {}words='{}'\n{}        ;;\n", call.words, guard, words, values);
}

std::string zsh_specification(const Option& option) {
    const std::string action = takes_path(option)           ? "_files"
                               : option.suggestions.empty() ? " "
                                                            : fmt::format("({})", suggestions_of(option));
    const std::string_view star = option.repeats ? "*" : "";
    if (option.is_operand()) {
        return fmt::format("{}:{}:{}", star, option.name, action);
    }
    const std::string value = option.value.empty() ? "" : fmt::format(":{}:{}", option.value, action);
    return fmt::format("{}{}[{}]{}", star, option.name, escaped(option.help, "[]:"), value);
}

std::string zsh_case(const Call& call) {
    std::string text = fmt::format("'{} '*)\n", call.words);
    if (call.command->subcommands.empty()) {
        const auto depth = std::ranges::count(call.words, ' ');
        text += fmt::format("    shift {0} words\n    (( CURRENT -= {0} ))\n    _arguments '--help[Print the help]'",
                            depth);
        for (const Option& option : call.command->options) {
            text += " \\\n        " + shell_quoted(zsh_specification(option));
        }
    } else {
        text += "    _values command";
        for (const Command& subcommand : call.command->subcommands) {
            text += " \\\n        " +
                    shell_quoted(fmt::format("{}[{}]", subcommand.name, escaped(subcommand.summary, "[]:")));
        }
    }
    return text + "\n    ;;\n";
}

/// The longest calls first, since a shell's `case` takes the first that fits.
std::string shell_cases(const Command& root, std::string (*write)(const Call&)) {
    std::string text;
    for (const Call& call : calls_of(root)) {
        text.insert(0, write(call));
    }
    return text;
}

} // namespace

std::string man_page(const Command& root) {
    std::string commands;
    for (const Call& call : calls_of(root)) {
        commands += call.command->run != nullptr ? man_section(call) : "";
    }
    return fmt::format(R"(.TH LINTEL 1 "" "Lintel {}" "User Commands"
.SH NAME
lintel \- {}
.SH SYNOPSIS
\fBlintel\fR \fICOMMAND\fR [\fIOPTION\fR]... [\fIFILE\fR]...
.SH DESCRIPTION
Lintel generates a dungeon or reads one that you drew, proves that it can be finished whatever the player does,
runs it, and exports it.
A file's format is told from its content, and \fB\-\fR is standard input.
Results go to standard output and messages to standard error.
Files are written whole or not at all.
.SH COMMANDS
{}.SH EXIT STATUS
.IP 0
Done, or proven.
.IP 1
The dungeon or the deck is at fault.
.IP 2
The call is wrong, or a file cannot be read or written.
.IP 3
Undecided: the proof's budget ran out.
.SH ENVIRONMENT
.IP NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in \fIshare/doc/lintel\fR under the prefix where Lintel is installed.
)",
                       kit::version(), roff(root.summary), commands);
}

std::string bash_completions(const Command& root) {
    return fmt::format(R"(_lintel() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words=
    case "lintel ${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}    esac
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _lintel lintel
)",
                       shell_cases(root, bash_case));
}

std::string zsh_completions(const Command& root) {
    return fmt::format("#compdef lintel\ncase \"lintel ${{words[2,CURRENT-1]}} \" in\n{}esac\n",
                       shell_cases(root, zsh_case));
}

std::string fish_completions(const Command& root) {
    std::string text;
    for (const Call& call : calls_of(root)) {
        const std::string called = fmt::format("string match -qr '^\\S+{} +", call.words.substr(root.name.size()));
        for (const Command& subcommand : call.command->subcommands) {
            text += fmt::format("complete -c lintel -f -n {} -a {} -d {}\n",
                                shell_quoted(called + "\\S*$' (commandline -cp)"), subcommand.name,
                                shell_quoted(subcommand.summary));
        }
        for (const Option& option : call.command->options) {
            if (!option.is_operand()) {
                const std::string value = option.value.empty() ? ""
                                          : takes_path(option) ? " -r"
                                                               : " -x -a " + shell_quoted(suggestions_of(option));
                text += fmt::format("complete -c lintel -n {} -l {}{} -d {}\n",
                                    shell_quoted(called + "' (commandline -cp)"), option.name.substr(2), value,
                                    shell_quoted(option.help));
            }
        }
    }
    return text;
}

} // namespace lintel::cli

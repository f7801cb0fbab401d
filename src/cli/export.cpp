#include "kit/export.hpp"

#include "base/paths.hpp"
#include "cards/read.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/overwriting.hpp"
#include "cli/terminal.hpp"
#include "kit/authorship.hpp"
#include "kit/disk.hpp"
#include "kit/systems.hpp"

#include <filesystem>
#include <fmt/format.h>

namespace lintel::cli {
namespace {

/// Where an export goes: standard output, a file with its companions beside it, or a folder.
struct Target {
    std::string path;
    bool is_folder = false;

    std::string path_of(const kit::Exported::File& file, bool is_main) const {
        if (is_main && !is_folder) {
            return path;
        }
        const std::filesystem::path given = native_path(path);
        return path_text((is_folder ? given : given.parent_path()) / native_path(file.name));
    }
};

Target target_of(const Arguments& arguments, const kit::Format& format) {
    const std::string path = arguments.text("--output").value_or("-");
    if (path != "-") {
        return {path, format.has(kit::Format::folder) || with_slashes(path).ends_with('/') || is_folder(path)};
    }
    if (format.has(kit::Format::folder)) {
        refuse_call(fmt::format("The {} format has a file for each floor.", format.name), "Name a folder with -o.");
    }
    if (format.has(kit::Format::binary) && output_is_terminal()) {
        refuse_call(fmt::format("A {} file is not for a terminal.", format.name), "Name a file with -o.");
    }
    return {path};
}

/// Files are named after the output file, or else after the input.
std::string stem_for(const Target& target, const std::string& input) {
    const std::string& path = target.is_folder || target.path == "-" ? input : target.path;
    return path == "-" ? ExportOptions{}.name : path_text(native_path(path).stem());
}

/// How a map that is written to the target finds another file. Empty for standard input.
std::string path_from_map(const Target& target, const std::string& path) {
    if (path == "-") {
        return {};
    }
    const std::filesystem::path map = absolute_path(native_path(target.path_of({"map"}, true)));
    std::error_code error;
    const std::filesystem::path way = std::filesystem::proximate(native_path(path), map.parent_path(), error);
    return error ? path : path_text(way);
}

std::vector<Output> outputs_of(kit::Exported& exported, const Target& target) {
    const bool takes_companions = target.is_folder || is_file(destination_of(target.path));
    std::vector<Output> outputs;
    for (const kit::Exported::File& file : exported.files) {
        if (outputs.empty() || takes_companions) {
            outputs.push_back({target.path_of(file, outputs.empty()), file.bytes});
        } else {
            exported.diagnostics.push_back({.code = "export.companion",
                                            .severity = Severity::warning,
                                            .message = fmt::format("{} goes with it, and was not written.", file.name),
                                            .advice = "Name a file with -o to get them all."});
        }
    }
    return outputs;
}

void require_no_loss(const Arguments& arguments, const Output& output, std::string_view format, bool is_named) {
    if (format == "sheet") {
        require_replaceable(arguments, output, unedited_sheet, kit::is_unedited_sheet);
        return;
    }
    require_replaceable(arguments, output, fmt::format("Lintel's own {} export", format), [&](std::string_view old) {
        return kit::is_own_export(format, old) || (is_named && kit::is_picture_in(format, old));
    });
}

/// The name of a built-in system, or else the content of the file that `--rules` names.
std::string rules_named(const Arguments& arguments) {
    std::string name = arguments.text("--rules").value_or("");
    if (name.empty() || kit::system_text(name) ||
        (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(native_path(name)))) {
        return name;
    }
    std::string text = read_option(arguments, "--rules");
    try {
        kit::read_system(text);
    } catch (const Refusal& refusal) {
        throw cards::refusal_in_file(refusal, name);
    }
    return text;
}

Status export_file(const Arguments& arguments) {
    const std::string input = arguments.text("FILE").value();
    ExportOptions options{.floor = arguments.integer("--floor", 1, limits::floors),
                          .player = arguments.has("--player"),
                          .solution = arguments.has("--solution"),
                          .battle_map = arguments.has("--battle-map"),
                          .paper = arguments.text("--paper").value_or(""),
                          .rules = rules_named(arguments),
                          .level = arguments.integer("--level", 1, 1000),
                          .party = arguments.integer("--party", 1, 1000),
                          .one_page = arguments.has("--one-page"),
                          .room = arguments.integer("--room", 1, limits::squares),
                          .hide = arguments.texts("--hide"),
                          .tileset = read_option(arguments, "--tileset")};
    const kit::Format& format = kit::export_format(arguments.text("--to").value(), options);
    const Target target = target_of(arguments, format);
    options.name = stem_for(target, input);
    options.tileset_path = path_from_map(target, arguments.text("--tileset").value_or("-"));
    return with_dungeon(arguments, [&](const kit::Reading& reading) {
        kit::Exported exported =
            kit::export_as(reading, format, options, kit::folder_of(target.path_of({"any"}, true)));
        const std::vector<Output> outputs = outputs_of(exported, target);
        for (const Output& output : outputs) {
            // A sheet that is exported as a sheet keeps its text.
            if (is_same_file(output.path, input) && !(format.name == "sheet" && reading.format == "sheet")) {
                refuse_call("The export would replace the file that it was made from.", "Name another file with -o.");
            }
            require_no_loss(arguments, output, format.name, output.path == target.path);
        }
        if (target.is_folder) {
            make_folder(target.path);
        }
        write_whole(outputs);
        report(exported.diagnostics, input, reading.text, reading.origins);
        return has_errors(exported.diagnostics) ? Status::at_fault : Status::done;
    });
}

} // namespace

Command export_command() {
    static const std::string formats = [] {
        std::string names = "One of:";
        for (const std::string_view name : kit::export_format_names()) {
            names += fmt::format(" {}", name);
        }
        return names;
    }();
    return {
        "export",
        "Draw a dungeon, or write it for an engine, an editor or a tabletop",
        {{.name = "FILE", .help = "A dungeon in any format, or - for standard input", .required = true},
         {.name = "--to",
          .value = "FORMAT",
          .help = formats,
          .required = true,
          .suggestions = kit::export_format_names()},
         {"--output", "PATH", "The file or the folder to write, in place of standard output", 'o'},
         {"--floor", "N", "Only this floor, counted from 1"},
         {"--player", "", "Hide secrets, traps and keys"},
         {.name = "--hide",
          .value = "WHAT",
          .help = "With --player: also hide the goal, or the doors' mechanisms",
          .repeats = true,
          .suggestions = {"goal", "mechanisms"}},
         {"--solution", "", "Draw the walkthrough, or the counterexample"},
         {.name = "--rules",
          .value = "SYSTEM",
          .help = "Give the figures for bx, 5e, or a system's file",
          .suggestions = kit::system_names()},
         {"--level", "N", "With --rules: the party's level; 1 by default"},
         {"--party", "N", "With --rules: how many characters it has; 4 by default"},
         {"--one-page", "", "A PDF of a single page, for up to 15 rooms"},
         {"--battle-map", "", "A PDF of one-inch squares, tiled over pages"},
         {"--room", "N", "With --battle-map: only this room, of --floor or of floor 1"},
         {.name = "--paper", .value = "SIZE", .help = "a4 (the default) or letter", .suggestions = {"a4", "letter"}},
         {"--tileset", "FILE", "Paint a Tiled map with your own .tsx or .tsj, by its terrain sets"},
         mapping_option(),
         force_option()},
        export_file};
}

} // namespace lintel::cli

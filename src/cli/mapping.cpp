#include "kit/mapping.hpp"

#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/finding.hpp"
#include "cli/output.hpp"
#include "cli/overwriting.hpp"
#include "kit/disk.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace lintel::cli {
namespace {

Status draft_mapping(const Arguments& arguments) {
    std::vector<std::string> paths;
    Finder finder(Finder::Sought::projects);
    for (const Found& file : finder.find(arguments.texts("FILE"))) {
        paths.push_back(file.path);
    }
    const std::string output = arguments.text("--output").value_or("-");
    const kit::Draft draft = kit::draft_mapping(paths, {}, kit::folder_of(output));
    if (std::ranges::any_of(paths, [&](const std::string& path) { return is_same_file(path, output); })) {
        refuse_call("The mapping would replace a map that it was made from.", "Name another file with -o.");
    }
    require_replaceable(arguments, {output, draft.text}, "this very draft", [](std::string_view) { return false; });
    write_whole(output, draft.text);
    print_message(fmt::format("From {}: {} guessed, and {} left for you.\n", counted(std::ssize(paths), "file"),
                              counted(draft.guesses, "line"), draft.questions));
    return Status::done;
}

} // namespace

Command mapping_command() {
    return {"mapping",
            "Draft the mapping for a Tiled or LDtk project",
            {{.name = "FILE", .help = "A map or a project, or a folder of them", .required = true, .repeats = true},
             {"--output", "FILE", "The file to write, such as lintel.toml, in place of standard output", 'o'},
             force_option()},
            draft_mapping};
}

} // namespace lintel::cli

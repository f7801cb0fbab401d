#include "base/paths.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/overwriting.hpp"
#include "cli/terminal.hpp"
#include "kit/authorship.hpp"
#include "kit/disk.hpp"
#include "kit/export.hpp"
#include "kit/page.hpp"

#include <cstdlib>
#include <fmt/format.h>

namespace lintel::cli {
namespace {

Option no_open_option() {
    return {"--no-open", "", "Only print the page's path"};
}

/// Prints the path, and leaves a browser running on it.
void show_page(const Arguments& arguments, const std::string& path) {
    const std::string page = kit::whole_path(path);
    print(kit::printable(page) + '\n');
    if (arguments.has("--no-open")) {
        return;
    }
    const char* chosen = std::getenv("BROWSER"); // NOLINT(concurrency-mt-unsafe): there is one thread.
    const std::string browser = chosen != nullptr ? chosen : "";
    if (!platform::open_page(page, browser)) {
        print_message(fmt::format("{} could not be started. Open that file in a browser.\n",
                                  browser.empty() ? "Your browser" : kit::printable(browser)));
    }
}

Status open_studio(const Arguments& arguments) {
    show_page(arguments, kit::studio_path());
    return Status::done;
}

std::string page_path_for(const std::string& input) {
    return (input == "-" ? "dungeon" : path_text(native_path(input).stem())) + ".html";
}

Status play_in_browser(const Arguments& arguments) {
    const std::string input = arguments.text("FILE").value();
    const std::string path = arguments.text("--output").value_or(page_path_for(input));
    if (path == "-" || is_same_file(path, input)) {
        refuse_call("The page needs a file of its own.", "Name another with -o.");
    }
    return with_dungeon(arguments, [&](const kit::Reading& reading) {
        const kit::Exported exported = kit::export_as(reading, kit::export_format("html", {}), {});
        const std::string& page = exported.files.front().bytes;
        require_replaceable(arguments, {path, page}, "a page that Lintel made",
                            [](std::string_view old) { return kit::is_own_export("html", old); });
        write_whole(path, page);
        report(exported.diagnostics, input, reading.text, reading.origins);
        show_page(arguments, path);
        return Status::done;
    });
}

} // namespace

Command studio_command() {
    return {"studio", "Design, generate and play dungeons in a browser", {no_open_option()}, open_studio};
}

Command play_command() {
    return {"play",
            "Make one HTML file that plays a dungeon, and open it",
            {{.name = "FILE", .help = "A dungeon in any format, or - for standard input", .required = true},
             {"--output", "PATH", "The page to write, in place of FILE's name with .html in this folder", 'o'},
             no_open_option(),
             mapping_option(),
             force_option()},
            play_in_browser};
}

} // namespace lintel::cli

#include "cli/input.hpp"

#include "cli/platform/platform.hpp"
#include "cli/terminal.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "kit/check.hpp"
#include "kit/disk.hpp"

#include <thread>

namespace lintel::cli {

Option mapping_option() {
    return {"--mapping", "FILE",
            "Names the tiles, entities and fields of a Tiled or LDtk project, in place of lintel.toml; or none"};
}

Option require_option() {
    return {
        .name = "--require", .value = "ID", .help = "A thing that the party must never lose for good", .repeats = true};
}

CheckOptions check_options_of(const Arguments& arguments) {
    constexpr std::int64_t most_budget = 2'000'000'000;
    return {.have = arguments.texts("--have"),
            .budget = arguments.integer("--budget", 1, most_budget),
            .require = arguments.texts("--require")};
}

CheckOptions with_configured(CheckOptions options, const CheckOptions& configured) {
    options.have.insert(options.have.end(), configured.have.begin(), configured.have.end());
    options.require.insert(options.require.end(), configured.require.begin(), configured.require.end());
    options.budget = options.budget ? options.budget : configured.budget;
    return options;
}

void refuse_mistyped_have(const Arguments& arguments, const kit::Reading& reading) {
    std::vector<std::string> have = arguments.texts("--have");
    // "key1" is no slip in a level that has only "key2".
    std::erase_if(have, [](const std::string& name) { return name.find_first_of("0123456789") != std::string::npos; });
    Diagnostics slips = kit::slips_among(have, reading);
    for (Diagnostic& slip : slips) {
        slip.code = "id.unknown";
        slip.severity = Severity::error;
        slip.advice += " If it is meant for other levels, list it in have under [check] in lintel.toml.";
    }
    if (!slips.empty()) {
        throw Refusal(std::move(slips), Refusal::Blame::content);
    }
}

Option jobs_option() {
    return {"--jobs", "N", "How many threads; one for each processor by default", 'j'};
}

int jobs_of(const Arguments& arguments) {
    constexpr int most_jobs = 256;
    return static_cast<int>(arguments.integer("--jobs", 1, most_jobs).value_or(std::thread::hardware_concurrency()));
}

std::optional<NamedMapping> mapping_named(const Arguments& arguments) {
    const std::optional<std::string> path = arguments.text("--mapping");
    if (!path) {
        return std::nullopt;
    }
    return *path == "none" ? NamedMapping{} : NamedMapping{read_option(arguments, "--mapping"), *path};
}

kit::Config config_with(const std::optional<NamedMapping>& mapping, const std::string& file) {
    kit::Config config = kit::config_for(file);
    if (mapping) {
        config.mapping = mapping->text;
        config.mapping_path = mapping->path;
    }
    return config;
}

Option have_option() {
    return {.name = "--have", .value = "PART", .help = "A part or a power that the party brings", .repeats = true};
}

std::string_view read_block(std::span<char> block) {
    std::error_code error;
    const std::size_t count = platform::read_input(block, error);
    if (error) {
        throw Refusal("file.unreadable", "Cannot read standard input: " + error.message() + ".");
    }
    return {block.data(), count};
}

std::string read_input(const std::string& path, std::size_t most_bytes) {
    return path == "-" ? kit::read_standard_input(read_block, most_bytes) : kit::read_file(path, most_bytes);
}

std::string read_option(const Arguments& arguments, std::string_view option) {
    const std::optional<std::string> path = arguments.text(option);
    if (!path) {
        return {};
    }
    std::string bytes = read_input(*path);
    if (bytes.empty()) {
        throw Refusal({{.code = "file.empty", .message = "The file is empty.", .file = *path}});
    }
    return bytes;
}

Value read_progress(const Arguments& arguments) {
    const std::optional<std::string> path = arguments.text("--progress");
    if (!path) {
        return {};
    }
    try {
        Value progress = document::parse_json(document::decode_text(read_input(*path)));
        if (progress.is_null()) {
            throw Refusal("progress.invalid", "A progress must be an object, not null.");
        }
        return progress;
    } catch (const Refusal& refusal) {
        throw kit::about_file(refusal, *path);
    }
}

Status with_dungeon(const Arguments& arguments, const std::function<Status(const kit::Reading&)>& use) {
    const std::string path = arguments.text("FILE").value();
    const kit::Config config = config_with(mapping_named(arguments), path);
    const std::string bytes = read_input(path);
    kit::Reading reading;
    try {
        reading = kit::read(bytes, {config.mapping}, path, config.mapping_path);
        return use(reading);
    } catch (const Refusal& refusal) {
        return complain(refusal, path, kit::quotable(bytes), reading.origins);
    }
}

} // namespace lintel::cli

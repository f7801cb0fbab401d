// The program of the npm package. Each function hands over to its namesake in js/program/platform.ts.
#include "cli/platform/platform.hpp"

#include <emscripten.h>

#include <cstdlib>

// A failure comes back as a negative `errno`.
// clang-format off
EM_JS_DEPS(lintel_node, "$ERRNO_CODES,$UTF8ToString");
EM_JS(int, lintel_ask_node, (const char* name, const char* first, const char* second, const char* bytes, size_t size), {
    try {
        const words = {first: UTF8ToString(first), second: UTF8ToString(second)};
        return Number(Module.platform[UTF8ToString(name)]({...words, bytes: HEAPU8.subarray(bytes, bytes + size)}) ?? 0);
    } catch (error) {
        if (!error.code) throw error;
        return -(ERRNO_CODES[error.code] ?? ERRNO_CODES.EIO);
    }
})
// clang-format on

namespace lintel::cli::platform {
namespace {

int ask(const char* name, const std::string& first = {}, const std::string& second = {}, std::string_view bytes = {}) {
    return lintel_ask_node(name, first.c_str(), second.c_str(), bytes.data(), bytes.size());
}

std::error_code error_in(int answer) {
    return answer < 0 ? std::error_code(-answer, std::generic_category()) : std::error_code();
}

std::string descriptor_of(Stream stream) {
    return std::to_string(static_cast<int>(stream));
}

} // namespace

// Emscripten's own copy of the environment would hold only ASCII.
void prepare_process() {
    std::string block(static_cast<std::size_t>(ask("environment")), '\0');
    ask("environment", {}, {}, block);
    for (std::size_t name = 0; name < block.size();) {
        const std::size_t value = block.find('\0', name) + 1;
        ::setenv(&block[name], &block[value], 1); // NOLINT(concurrency-mt-unsafe): there is one thread
        name = block.find('\0', value) + 1;
    }
}

bool is_terminal(Stream stream) {
    return ask("isTerminal", descriptor_of(stream)) > 0;
}

bool takes_escapes(Stream stream) {
    return is_terminal(stream);
}

std::error_code write(Stream stream, std::string_view bytes) {
    return error_in(ask("write", descriptor_of(stream), {}, bytes));
}

std::size_t read_input(std::span<char> block, std::error_code& error) {
    const int count = ask("readInput", {}, {}, {block.data(), block.size()});
    error = error_in(count);
    return error ? 0 : static_cast<std::size_t>(count);
}

void end_input_on_stop() {
    ask("endInputOnStop");
}

bool was_stopped() {
    return ask("wasStopped") > 0;
}

Hold hold_back_stops() {
    ask("holdBackStops");
    return {nullptr, [](void*) { ask("releaseStops"); }};
}

Destination inspect(const Path& path, std::error_code& error) {
    const int answer = ask("inspect", path);
    error = error_in(answer);
    return error ? Destination::new_file : static_cast<Destination>(answer);
}

std::error_code check_folder(const Path& folder) {
    return error_in(ask("checkFolder", folder));
}

std::error_code write_to_device(const Path& path, std::string_view bytes, std::string_view for_terminal) {
    return error_in(ask("writeToDevice", path, std::string(for_terminal), bytes));
}

std::error_code write_new_file(const Path& path, std::string_view bytes, const Path& model) {
    return error_in(ask("writeNewFile", path, model, bytes));
}

std::error_code replace(const Path& target, const Path& replacement) {
    return error_in(ask("replace", target, replacement));
}

Hold lock_folder(const Path& folder, std::error_code& error) {
    error = error_in(ask("lockFolder", folder));
    return error ? nullptr : Hold(nullptr, [folder](void*) { ask("unlockFolder", folder); });
}

bool open_page(const std::string& page, const std::string& browser) {
    return ask("openPage", page, browser) > 0;
}

std::string data_folder() {
    constexpr std::size_t longest_path = 4096;
    std::string folder(longest_path, '\0');
    folder.resize(static_cast<std::size_t>(ask("dataFolder", {}, {}, folder)));
    return folder;
}

void pause(int milliseconds) {
    ask("pause", std::to_string(milliseconds));
}

} // namespace lintel::cli::platform

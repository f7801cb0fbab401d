#include "cli/terminal.hpp"

#include "cli/output.hpp"
#include "kit/disk.hpp"
#include "kit/read.hpp"

#include <cstdlib>
#include <fmt/format.h>

namespace lintel::cli {
namespace {

std::string_view variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

using platform::Stream;

bool is_capable_terminal(Stream stream) {
    return platform::takes_escapes(stream) && variable("TERM") != "dumb";
}

kit::Ink ink_for(Stream stream) {
    return kit::Ink(is_capable_terminal(stream) && variable("NO_COLOR").empty());
}

} // namespace

bool output_is_terminal() {
    return platform::is_terminal(Stream::output);
}

kit::Ink output_ink() {
    return ink_for(Stream::output);
}

std::string describe_all(const Diagnostics& diagnostics, kit::Ink ink, const std::string& file, std::string_view text,
                         const formats::Origins& origins) {
    std::string described;
    kit::Listing listing(file, text);
    std::string other_file;
    std::string other_text;
    kit::Listing other_listing(other_file, other_text);
    for (const Diagnostic& diagnostic : diagnostics) {
        const bool elsewhere = diagnostic.source && !diagnostic.file.empty() && diagnostic.file != file;
        if (elsewhere && diagnostic.file != other_file) {
            other_file = diagnostic.file;
            other_text = kit::quotable(kit::read_beside({}, other_file).value_or(""));
            other_listing = kit::Listing(other_file, other_text);
        }
        described += (elsewhere ? other_listing : listing).describe(diagnostic, ink, origins);
    }
    return described;
}

void report(const Diagnostics& diagnostics, const std::string& file, std::string_view text,
            const formats::Origins& origins) {
    print_message(describe_all(diagnostics, ink_for(Stream::messages), file, text, origins));
}

Status complain(const Refusal& refusal, const std::string& file, std::string_view text,
                const formats::Origins& origins) {
    report(refusal.diagnostics(), file, text, origins);
    return refusal.blame() == Refusal::Blame::content ? Status::at_fault : Status::wrong_call;
}

Progress::Progress(std::uint64_t total, std::string_view unit)
    : total_(total), unit_(unit), enabled_(is_capable_terminal(Stream::messages) && !output_is_terminal()) {}

Progress::~Progress() {
    if (shown_) {
        print_message("\r\x1b[K");
    }
}

void Progress::show(std::uint64_t done) {
    constexpr int width = 30;
    const auto now = std::chrono::steady_clock::now();
    if (!enabled_ || now - last_ < std::chrono::milliseconds(200)) {
        return;
    }
    const auto filled = static_cast<int>(width * static_cast<double>(done) / static_cast<double>(total_));
    print_message(fmt::format("\r[{:{}}] {} of {} {}", std::string(filled, '#'), width, done, total_, unit_));
    last_ = now;
    shown_ = true;
}

} // namespace lintel::cli

#pragma once

#include "base/diagnostic.hpp"
#include "cli/command.hpp"
#include "kit/listing.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace lintel::cli {

bool output_is_terminal();

/// Colours only on a terminal, and not under NO_COLOR or TERM=dumb.
kit::Ink output_ink();

/// Diagnostics for people, quoting from `text`, or from the file that a diagnostic names.
std::string describe_all(const Diagnostics& diagnostics, kit::Ink ink, const std::string& file = "lintel",
                         std::string_view text = {}, const formats::Origins& origins = {});

/// Prints those to standard error.
void report(const Diagnostics& diagnostics, const std::string& file = "lintel", std::string_view text = {},
            const formats::Origins& origins = {});

/// Reports a refusal, and gives the exit status that it calls for.
Status complain(const Refusal& refusal, const std::string& file = "lintel", std::string_view text = {},
                const formats::Origins& origins = {});

/// A bar on standard error, if that is a terminal and the results go elsewhere. It is wiped at the end.
class Progress {
public:
    Progress(std::uint64_t total, std::string_view unit);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(std::uint64_t done);

private:
    std::uint64_t total_;
    std::string_view unit_;
    bool enabled_;
    bool shown_ = false;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace lintel::cli

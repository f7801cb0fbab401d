#pragma once

#include "cli/command.hpp"
#include "cli/finding.hpp"
#include "kit/check.hpp"

#include <map>
#include <string>

/// What `lintel check` prints, in each of its formats.
namespace lintel::cli {

struct FileReport {
    Found file;
    std::string text; ///< of the file
    kit::Checked checked;
    bool is_refused = false; ///< its diagnostics are those of a `Refusal`
    std::string_view verdict;
    Status status = Status::done;
};

/// Counts verdicts, for the last line.
class Tally {
public:
    void add(const FileReport& report);
    /// "12 files: 10 proven, 1 softlock, 1 unreadable; 3 warnings."
    std::string summary() const;

private:
    std::map<std::string_view, int> verdicts_;
    std::int64_t warnings_ = 0;
};

void print_as_text(const FileReport& report);
void print_as_json(const FileReport& report);
/// The workflow commands by which GitHub Actions shows faults on their lines.
void print_as_github(const FileReport& report);

/// One run in the Static Analysis Results Interchange Format, 2.1.0.
class Sarif {
public:
    void add(const FileReport& report);
    std::string finish() &&;

private:
    std::map<std::string, std::size_t> rule_numbers_;
    List rules_;
    List artifacts_;
    List results_;
};

} // namespace lintel::cli

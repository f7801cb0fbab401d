#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace lintel::cli {

/// Answers each line of standard input with a line of standard output, until the input ends. Answers are gathered
/// for speed, but all are written before it waits for more input. A line over the limit is cut just past the limit.
void serve_lines(const std::function<std::string(std::string_view line)>& answer);

} // namespace lintel::cli

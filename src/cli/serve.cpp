#include "cli/serve.hpp"

#include "base/limits.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/platform/platform.hpp"

#include <algorithm>
#include <vector>

namespace lintel::cli {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} << 10U;

std::string_view without_byte_order_mark(std::string_view line) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return line.starts_with(mark) ? line.substr(mark.size()) : line;
}

} // namespace

void serve_lines(const std::function<std::string(std::string_view line)>& answer) {
    std::vector<char> block(block_bytes);
    std::string line;
    std::string answers;
    const auto answer_line = [&] {
        answers += answer(line.size() > limits::command_bytes ? line : without_byte_order_mark(line));
        answers += '\n';
        line.clear();
    };
    const auto flush = [&] {
        print_json_lines(answers);
        answers.clear();
    };

    for (std::string_view input = read_block(block); !input.empty(); input = read_block(block)) {
        while (!input.empty() && !platform::was_stopped()) {
            const std::size_t end = input.find('\n');
            line += input.substr(0, std::min(end, limits::command_bytes + 1 - line.size()));
            if (end == std::string_view::npos) {
                break;
            }
            input.remove_prefix(end + 1);
            answer_line();
            if (answers.size() >= block_bytes) {
                flush();
            }
        }
        flush();
    }
    if (!line.empty() && !platform::was_stopped()) {
        answer_line();
        flush();
    }
}

} // namespace lintel::cli

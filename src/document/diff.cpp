#include "document/diff.hpp"

#include "document/comparing.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lintel::document {
namespace {

struct DiffLine {
    char mark = ' ';
    std::string_view text;
    int old_number = 0; ///< of this line, or of the next one that the text has
    int new_number = 0;
};

List lines_as_list(std::string_view text) {
    const std::vector<std::string_view> lines =
        split(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), '\n');
    return {lines.begin(), lines.end()};
}

std::vector<DiffLine> marked(const List& olds, const List& news) {
    const Alignment alignment = align(olds, news);
    std::vector<DiffLine> lines;
    int old = 0;
    int fresh = 0;
    const auto catch_up = [&](std::size_t old_end, std::size_t new_end) {
        for (; old < static_cast<int>(old_end); ++old) {
            lines.push_back({'-', olds[old].text(), old + 1, fresh + 1});
        }
        for (; fresh < static_cast<int>(new_end); ++fresh) {
            lines.push_back({'+', news[fresh].text(), old + 1, fresh + 1});
        }
    };
    for (std::size_t index = 0; index < news.size(); ++index) {
        if (alignment[index] && olds[*alignment[index]] == news[index]) {
            catch_up(*alignment[index], index);
            lines.push_back({' ', news[index].text(), ++old, ++fresh});
        }
    }
    catch_up(olds.size(), news.size());
    return lines;
}

} // namespace

std::string diff(std::string_view before, std::string_view after) {
    constexpr std::ptrdiff_t context = 2;
    const List olds = lines_as_list(before);
    const List news = lines_as_list(after);
    const std::vector<DiffLine> lines = marked(olds, news);
    const auto is_change = [](const DiffLine& line) { return line.mark != ' '; };
    std::string hunks;
    for (auto change = std::ranges::find_if(lines, is_change); change != lines.end();) {
        const auto first = change - std::min(context, change - lines.begin());
        auto last = change;
        while (change != lines.end() && change - last <= 2 * context + 1) {
            last = change;
            change = std::find_if(change + 1, lines.end(), is_change);
        }
        const std::span hunk(first, last + std::min(context + 1, lines.end() - last));
        const auto count_without = [&](char mark) {
            return std::ssize(hunk) - std::ranges::count(hunk, mark, &DiffLine::mark);
        };
        hunks += fmt::format("@@ -{},{} +{},{} @@\n", first->old_number, count_without('+'), first->new_number,
                             count_without('-'));
        for (const DiffLine& line : hunk) {
            hunks += fmt::format("{}{}\n", line.mark, line.text);
        }
    }
    return hunks;
}

} // namespace lintel::document

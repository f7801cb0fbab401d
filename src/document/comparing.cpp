#include "document/comparing.hpp"

#include "document/toml.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

namespace lintel::document {
namespace {

/// Past this many pairs to weigh, items are paired in their order.
constexpr std::uint64_t most_pairs_weighed = 250'000;

/// 0 for items that are not worth pairing.
int likeness(const Value& before, const Value& after) {
    constexpr int of_equals = 1000;
    if (before.kind() != after.kind()) {
        return 0;
    }
    const auto is_shared = [&](const Entry& entry) { return after[entry.key] == entry.value; };
    return before == after ? of_equals : 1 + 3 * static_cast<int>(std::ranges::count_if(before.table(), is_shared));
}

struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - first; }
};

/// The heaviest common subsequence of a stretch of each list.
void align_stretch(const List& before, Stretch olds, const List& after, Stretch news, Alignment& alignment) {
    while (olds.size() > 0 && news.size() > 0 && before[olds.first] == after[news.first]) {
        alignment[news.first++] = olds.first++;
    }
    while (olds.size() > 0 && news.size() > 0 && before[olds.end - 1] == after[news.end - 1]) {
        alignment[--news.end] = --olds.end;
    }
    if (std::uint64_t{olds.size()} * news.size() > most_pairs_weighed) {
        while (olds.size() > 0 && news.size() > 0) {
            alignment[news.first++] = olds.first++;
        }
        return;
    }
    // best[i][j] is the weight of the best alignment of the old items from i on with the new ones from j on.
    std::vector<std::vector<int>> best(olds.size() + 1, std::vector<int>(news.size() + 1));
    const auto weight = [&](std::size_t i, std::size_t j) {
        return likeness(before[olds.first + i], after[news.first + j]);
    };
    for (std::size_t i = olds.size(); i-- > 0;) {
        for (std::size_t j = news.size(); j-- > 0;) {
            best[i][j] = std::max({best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + weight(i, j)});
        }
    }
    for (std::size_t i = 0, j = 0; i < olds.size() && j < news.size();) {
        if (const int pair = weight(i, j); pair > 0 && best[i][j] == best[i + 1][j + 1] + pair) {
            alignment[news.first + j++] = olds.first + i++;
        } else if (best[i][j] == best[i + 1][j]) {
            ++i;
        } else {
            ++j;
        }
    }
}

} // namespace

std::string fingerprint(const Value& value) {
    if (!value.is_list() && !value.is_table()) {
        return print_toml_value(value);
    }
    std::vector<std::string> parts;
    for (const Entry& entry : value.table()) {
        if (!entry.value.is_null()) {
            parts.push_back(print_toml_key(entry.key) + '=' + fingerprint(entry.value));
        }
    }
    std::ranges::sort(parts);
    std::ranges::transform(value.list(), std::back_inserter(parts), fingerprint);
    std::string whole = value.is_list() ? "[" : "{";
    for (const std::string& part : parts) {
        whole.append(part) += ',';
    }
    return whole + (value.is_list() ? ']' : '}');
}

Alignment align(const List& before, const List& after) {
    std::map<std::pair<int, int>, std::size_t> by_source;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (const SourcePosition source = before[index].source) {
            by_source.try_emplace({source.line, source.column}, index);
        }
    }
    Alignment alignment(after.size());
    std::size_t next_old = 0;
    std::size_t next_new = 0;
    for (std::size_t index = 0; index < after.size(); ++index) {
        const auto found = by_source.find({after[index].source.line, after[index].source.column});
        if (found != by_source.end() && found->second >= next_old) {
            align_stretch(before, {next_old, found->second}, after, {next_new, index}, alignment);
            alignment[index] = found->second;
            next_old = found->second + 1;
            next_new = index + 1;
        }
    }
    align_stretch(before, {next_old, before.size()}, after, {next_new, after.size()}, alignment);
    return alignment;
}

} // namespace lintel::document

#include "run/saves/log.hpp"

#include "document/json.hpp"

namespace lintel::run {
namespace {

constexpr std::size_t page_bytes = std::size_t{1} << 16U;

} // namespace

void Log::add_entry(const Value& entry, const Vocabulary& vocabulary) {
    if (!entry.is_integer()) {
        add(Line(vocabulary.parse(entry)));
    } else if (entry.integer() >= 0 && entry.integer() < std::ssize(numbered_)) {
        add(*numbered_[entry.small_integer()]);
    } else {
        throw Refusal("save.damaged", "It repeats a command that it does not hold.");
    }
}

Log::Line::Line(const Command& command) : json(command.to_json()), hash(stable_hash(json)) {}

void Log::add(const Line& line) {
    if (pages_.empty() || pages_.back().size() >= page_bytes) {
        if (!pages_.empty()) {
            pages_.back().shrink_to_fit();
        }
        pages_.emplace_back();
    }
    std::string& page = pages_.back();
    if (!page.empty()) {
        page += ',';
    }
    if (const auto found = numbers_.find(line); found != numbers_.end()) {
        page += std::to_string(found->second);
    } else {
        page += line.json;
        if (numbered_.size() < most_numbered) {
            numbered_.push_back(&numbers_.emplace(line, static_cast<int>(numbered_.size())).first->first);
        }
    }
    ++size_;
    hash_ = Random(hash_ ^ line.hash).next();
}

std::size_t Log::json_bytes() const {
    std::size_t bytes = 2;
    for (const std::string& page : pages_) {
        bytes += page.size() + 2;
    }
    return bytes;
}

void Log::append_json(std::string& out) const {
    out += '[';
    for (const std::string& page : pages_) {
        out += &page == pages_.data() ? "" : ",\n";
        out += page;
    }
    out += ']';
}

void Log::for_each(const std::function<void(const Value& command)>& take) const {
    List numbered;
    for (const Line* line : numbered_) {
        numbered.push_back(document::parse_json(line->json));
    }
    for (const std::string& page : pages_) {
        const Value entries = document::parse_json('[' + page + ']');
        for (const Value& entry : entries.list()) {
            take(entry.is_integer() ? numbered[entry.small_integer()] : entry);
        }
    }
}

} // namespace lintel::run

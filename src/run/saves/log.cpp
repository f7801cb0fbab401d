#include "run/saves/log.hpp"

#include "document/json.hpp"

namespace lintel::run {
namespace {

constexpr std::size_t page_bytes = std::size_t{1} << 16U;

} // namespace

void Log::add_entry(const Value& entry, const Vocabulary& vocabulary) {
    if (!entry.is_integer()) {
        add_json(vocabulary.parse(entry).to_json());
    } else if (entry.integer() >= 0 && entry.integer() < std::ssize(numbered_)) {
        add_json(*numbered_[entry.small_integer()]);
    } else {
        throw Refusal("save.damaged", "It repeats a command that it does not hold.");
    }
}

void Log::add_json(const std::string& command) {
    if (pages_.empty() || pages_.back().size() >= page_bytes) {
        if (!pages_.empty()) {
            pages_.back().shrink_to_fit();
        }
        pages_.emplace_back();
    }
    std::string& page = pages_.back();
    page += page.empty() ? "" : ",";
    if (const auto found = numbers_.find(command); found != numbers_.end()) {
        page += std::to_string(found->second);
    } else {
        page += command;
        if (numbered_.size() < most_numbered) {
            numbered_.push_back(&numbers_.emplace(command, static_cast<int>(numbered_.size())).first->first);
        }
    }
    ++size_;
    hash_ = Random(hash_ ^ stable_hash(command)).next();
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
    for (const std::string* command : numbered_) {
        numbered.push_back(document::parse_json(*command));
    }
    for (const std::string& page : pages_) {
        const Value entries = document::parse_json('[' + page + ']');
        for (const Value& entry : entries.list()) {
            take(entry.is_integer() ? numbered[entry.small_integer()] : entry);
        }
    }
}

} // namespace lintel::run

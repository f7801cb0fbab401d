#include "base/value.hpp"

#include <algorithm>
#include <limits>

namespace lintel {
namespace {

template <typename Content>
const Content& or_empty(const Content* content) {
    static const Content empty;
    return content != nullptr ? *content : empty;
}

} // namespace

Table::Table() = default;
Table::Table(std::initializer_list<Entry> entries) : entries_(entries) {
    for (const Entry& entry : entries) {
        keys_.add(entry.key);
    }
}
Table::Table(const Table& other) = default;
Table::Table(Table&& other) noexcept = default;
Table& Table::operator=(const Table& other) = default;
Table& Table::operator=(Table&& other) noexcept = default;
Table::~Table() = default;

const Value* Table::scan(std::string_view key) const {
    for (const Entry& entry : entries_) {
        if (is_same_word(entry.key, key)) {
            return &entry.value;
        }
    }
    return nullptr;
}

Value* Table::find(std::string_view key) {
    const auto found = keys_.may_have(key) ? std::ranges::find(entries_, key, &Entry::key) : entries_.end();
    return found != entries_.end() ? &found->value : nullptr;
}

const Value& Table::operator[](std::string_view key) const {
    return or_empty(find(key));
}

void Table::set(std::string_view key, Value value) {
    if (Value* present = find(key)) {
        *present = std::move(value);
    } else {
        append(std::string(key), std::move(value));
    }
}

void Table::append(std::string key, Value value, SourcePosition key_source) {
    keys_.add(key);
    entries_.push_back({std::move(key), std::move(value), key_source});
}

void Table::erase(std::string_view key) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.key == key; });
}

void Table::reserve(std::size_t count) {
    entries_.reserve(count);
}

bool Table::operator==(const Table& other) const {
    if (size() != other.size()) {
        return false;
    }
    for (std::size_t index = 0; index < size(); ++index) {
        const Entry& mine = entries_[index];
        const Entry& beside = other.entries_[index];
        const Value* theirs = beside.key == mine.key ? &beside.value : other.find(mine.key);
        if (theirs == nullptr || *theirs != mine.value) {
            return false;
        }
    }
    return true;
}

Value::Value() = default;
Value::Value(bool boolean) : content_(boolean) {}
Value::Value(std::int64_t integer, Kind /*kind*/) : content_(integer) {}
Value::Value(double decimal) : content_(decimal) {}
Value::Value(std::string text) : content_(std::move(text)) {}
Value::Value(std::string_view text) : content_(std::string(text)) {}
Value::Value(const char* text) : content_(std::string(text)) {}
Value::Value(Timestamp timestamp) : content_(std::move(timestamp)) {}
Value::Value(List list) : content_(std::move(list)) {}
Value::Value(Table table) : content_(std::move(table)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::boolean(bool fallback) const {
    return is_boolean() ? std::get<bool>(content_) : fallback;
}

std::int64_t Value::integer(std::int64_t fallback) const {
    return is_integer() ? std::get<std::int64_t>(content_) : fallback;
}

int Value::small_integer(int fallback) const {
    using Range = std::numeric_limits<int>;
    return static_cast<int>(std::clamp<std::int64_t>(integer(fallback), Range::min(), Range::max()));
}

double Value::number(double fallback) const {
    if (is_integer()) {
        return static_cast<double>(integer());
    }
    return kind() == Kind::decimal ? std::get<double>(content_) : fallback;
}

const std::string& Value::text() const {
    if (const auto* timestamp = std::get_if<Timestamp>(&content_)) {
        return timestamp->text;
    }
    return or_empty(std::get_if<std::string>(&content_));
}

const List& Value::list() const {
    return or_empty(std::get_if<List>(&content_));
}

const Table& Value::table() const {
    return or_empty(std::get_if<Table>(&content_));
}

List& Value::edit_list() {
    return is_list() ? std::get<List>(content_) : content_.emplace<List>();
}

Table& Value::edit_table() {
    return is_table() ? std::get<Table>(content_) : content_.emplace<Table>();
}

bool Value::operator==(const Value& other) const {
    return content_ == other.content_;
}

std::string_view describe(Value::Kind kind) {
    constexpr std::array<std::string_view, 8> names{"nothing", "true or false",  "a whole number", "a decimal number",
                                                    "text",    "a date or time", "a list",         "a table"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace lintel

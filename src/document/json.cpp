#include "document/json.hpp"

#include "base/limits.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

namespace lintel::document {
namespace {

using Json = nlohmann::ordered_json;

SourcePosition position_after(std::string_view before) {
    const std::size_t line_start = before.rfind('\n') + 1;
    return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
            std::max(1, static_cast<int>(before.size() - line_start))};
}

/// Builds a `Value` straight from the parser's events, with no tree of the library's in between.
class ValueBuilder final : public nlohmann::json_sax<Json> {
public:
    explicit ValueBuilder(std::string_view text) : text_(text) {}

    Value take() { return std::move(root_); }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override {
        const bool fits = value <= static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
        return fits ? add(value) : add(static_cast<double>(value));
    }
    bool number_float(double value, const std::string& /*text*/) override { return add(value); }
    bool string(std::string& value) override { return add(value); }
    bool binary(Json::binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*count*/) override { return open(Table{}); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t /*count*/) override { return open(List{}); }
    bool end_array() override { return close(); }
    bool key(std::string& name) override {
        open_.back().key = name;
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& /*token*/, const Json::exception& error) override {
        // The library's message starts with its own code and position, and may end by quoting a vast token.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        throw Refusal("file.syntax", fmt::format("This is not valid JSON: {}.", cause),
                      position_after(text_.substr(0, offset)));
    }

private:
    struct Open {
        Value value;
        std::string key;
    };

    bool add(Value value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (Open& parent = open_.back(); parent.value.is_list()) {
            parent.value.edit_list().push_back(std::move(value));
        } else {
            parent.value.edit_table().append(std::move(parent.key), std::move(value));
        }
        return true;
    }

    bool open(Value container) {
        if (open_.size() >= limits::nesting) {
            throw Refusal("limit.nesting", fmt::format("The nesting is over the limit of {} deep.", limits::nesting));
        }
        open_.push_back({std::move(container), {}});
        return true;
    }

    bool close() {
        Value finished = std::move(open_.back().value);
        open_.pop_back();
        return add(std::move(finished));
    }

    std::string_view text_;
    std::vector<Open> open_;
    Value root_;
};

Json to_library(const Value& value) {
    switch (value.kind()) {
    case Value::Kind::null:
        return nullptr;
    case Value::Kind::boolean:
        return value.boolean();
    case Value::Kind::integer:
        return value.integer();
    case Value::Kind::decimal:
        return value.number();
    case Value::Kind::text:
    case Value::Kind::timestamp:
        return value.text();
    case Value::Kind::list: {
        Json::array_t items;
        items.reserve(value.list().size());
        for (const Value& item : value.list()) {
            items.push_back(to_library(item));
        }
        return items;
    }
    case Value::Kind::table:
        break;
    }
    Json::object_t entries;
    entries.reserve(value.table().size());
    for (const Entry& entry : value.table()) {
        entries.emplace_back(entry.key, to_library(entry.value));
    }
    return entries;
}

} // namespace

Value parse_json(std::string_view text) {
    ValueBuilder builder(text);
    Json::sax_parse(text, &builder);
    return builder.take();
}

std::string print_json(const Value& value, int indent) {
    return to_library(value).dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace lintel::document

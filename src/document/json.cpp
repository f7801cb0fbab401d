#include "document/json.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace lintel::document {
namespace {

using Json = nlohmann::ordered_json;

SourcePosition position_after(std::string_view before) {
    const std::size_t line_start = before.rfind('\n') + 1;
    return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
            std::max(1, static_cast<int>(before.size() - line_start))};
}

/// The parser does not say where it is, so this follows it from one opening brace to the next.
class Braces {
public:
    explicit Braces(std::string_view text) : rest_(text) {}

    SourcePosition next() {
        for (bool in_text = false; !rest_.empty();) {
            const SourcePosition here = position_;
            const char each = take();
            if (each == '{' && !in_text) {
                return here;
            }
            if (each == '\\' && !rest_.empty()) {
                take();
            }
            in_text = in_text != (each == '"');
        }
        return {};
    }

private:
    char take() {
        const char each = rest_.front();
        rest_.remove_prefix(1);
        const bool continues_character = (static_cast<unsigned char>(each) & 0xC0U) == 0x80U;
        position_ = each == '\n' ? SourcePosition{position_.line + 1, 1}
                                 : SourcePosition{position_.line, position_.column + (continues_character ? 0 : 1)};
        return each;
    }

    std::string_view rest_;
    SourcePosition position_{1, 1};
};

/// Builds a `Value` straight from the parser's events, with no tree of the library's in between.
class ValueBuilder final : public nlohmann::json_sax<Json> {
public:
    ValueBuilder(std::string_view text, std::string_view long_list, const std::function<void(Value)>& take_item)
        : text_(text), long_list_(long_list), take_item_(take_item) {}

    void place_tables() { braces_ = Braces(text_); }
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
    bool start_object(std::size_t /*count*/) override {
        Value table = Table{};
        table.source = braces_.next();
        return open(std::move(table));
    }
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
        } else if (take_item_ && open_.size() == 2 && open_[0].key == long_list_ && open_[1].value.is_list()) {
            take_item_(std::move(value));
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
    std::string_view long_list_;
    const std::function<void(Value)>& take_item_;
    Braces braces_{""};
    std::vector<Open> open_;
    Value root_;
};

/// Writes straight to text: building the library's tree first would take most of the time of a game's command.
class JsonPrinter {
public:
    JsonPrinter(std::string& out, int indent) : out_(out), indent_(indent) {}

    void print(const Value& value) {
        switch (value.kind()) {
        case Value::Kind::null:
            out_ += "null";
            break;
        case Value::Kind::boolean:
            out_ += value.boolean() ? "true" : "false";
            break;
        case Value::Kind::integer:
            out_ += std::to_string(value.integer());
            break;
        case Value::Kind::decimal:
            out_ += Json(value.number()).dump();
            break;
        case Value::Kind::text:
        case Value::Kind::timestamp:
            append_json_text(out_, value.text());
            break;
        case Value::Kind::list:
            print_each('[', value.list(), ']');
            break;
        case Value::Kind::table:
            print_each('{', value.table(), '}');
            break;
        }
    }

private:
    void print(const Entry& entry) {
        append_json_text(out_, entry.key);
        out_ += indent_ < 0 ? ":" : ": ";
        print(entry.value);
    }

    template <typename Items>
    void print_each(char opening, const Items& items, char closing) {
        out_ += opening;
        ++depth_;
        for (const auto& item : items) {
            start_line();
            print(item);
            out_ += ',';
        }
        --depth_;
        if (!items.empty()) {
            out_.pop_back();
            start_line();
        }
        out_ += closing;
    }

    void start_line() {
        if (indent_ >= 0) {
            out_ += '\n';
            out_.append(static_cast<std::size_t>(depth_) * indent_, ' ');
        }
    }

    std::string& out_;
    int indent_;
    int depth_ = 0;
};

} // namespace

Value parse_json(std::string_view text) {
    return parse_json(text, {}, {});
}

Value parse_placed_json(std::string_view text) {
    const std::function<void(Value)> keep_items;
    ValueBuilder builder(text, {}, keep_items);
    builder.place_tables();
    Json::sax_parse(text, &builder);
    return builder.take();
}

Value parse_json(std::string_view text, std::string_view long_list, const std::function<void(Value)>& take_item) {
    ValueBuilder builder(text, long_list, take_item);
    Json::sax_parse(text, &builder);
    return builder.take();
}

std::string print_json(const Value& value, int indent) {
    std::string out;
    JsonPrinter(out, indent).print(value);
    return out;
}

void append_json(std::string& out, const Value& value) {
    JsonPrinter(out, -1).print(value);
}

void append_json_text(std::string& out, std::string_view text) {
    static constexpr auto is_plain = [] {
        std::array<bool, 256> plain{};
        std::fill(plain.begin() + ' ', plain.begin() + '~' + 1, true);
        plain['"'] = plain['\\'] = false;
        return plain;
    }();
    if (std::ranges::all_of(text, [](unsigned char byte) { return is_plain[byte]; })) {
        out += '"';
        out += text;
        out += '"';
    } else {
        out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

} // namespace lintel::document

#include "generate/settings.hpp"

#include "base/words.hpp"
#include "generate/mission/beats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <vector>

namespace lintel::generate {
namespace {

constexpr Setting rate_setting(std::string_view name, Rate Settings::* member, std::string_view summary) {
    return {.name = name, .summary = summary, .rate = member};
}

constexpr Setting count_setting(std::string_view name, int Settings::* member, int least, int most,
                                std::string_view summary) {
    return {.name = name, .summary = summary, .count = member, .least = least, .most = most};
}

std::string cell_text(const Value& value) {
    constexpr int least = 3;
    constexpr int most = 32;
    if (value.is_text() && value.text().empty()) {
        return {};
    }
    try {
        const Size cell = size_from(value.text());
        if (std::min(cell.width, cell.height) >= least && std::max(cell.width, cell.height) <= most) {
            return fmt::format("{}x{}", cell.width, cell.height);
        }
    } catch (const Refusal&) { // NOLINT(bugprone-empty-catch): the message below names the setting
    }
    throw Refusal(
        "setting.invalid",
        fmt::format("The setting \"cell\" takes a width and a height from {} to {}, such as \"11x7\".", least, most),
        value.source);
}

constexpr std::array all_settings{
    count_setting("rooms", &Settings::rooms, 0, 20'000, "Rooms on each floor before stocking; 0 follows the size"),
    Setting{.name = "cell",
            .summary = "The floor of one screen, such as 11x7: each room fills one",
            .text = &Settings::cell,
            .read_text = cell_text},
    count_setting("door_width", &Settings::door_width, 1, 5, "Squares across a doorway"),
    Setting{.name = "beats",
            .summary = "The order of play, such as entrance, 2..4 rooms, tool, boss_key, boss",
            .text = &Settings::beats,
            .read_text = beats_text},
    rate_setting("loops", &Settings::loops, "Chance of a second way between neighbours with no lock between them"),
    rate_setting("shortcuts", &Settings::shortcuts, "Chance of a one-way door back past a lock, where one fits"),
    rate_setting("secret_doors", &Settings::secret_doors, "Share of loops and treasure rooms that are hidden"),
    rate_setting("doors", &Settings::doors, "Share of the other passages that have a plain door"),
    count_setting("rooms_per_lock", &Settings::rooms_per_lock, 0, 1000,
                  "About how many rooms for each lock; 0 for no locks"),
    count_setting("keys", &Settings::keys, 0, 100, "Weight of keys among the kinds of lock"),
    count_setting("small_keys", &Settings::small_keys, 0, 100, "Weight of small keys"),
    count_setting("levers", &Settings::levers, 0, 100, "Weight of levers"),
    count_setting("words", &Settings::words, 0, 100, "Weight of words"),
    rate_setting("far_keys", &Settings::far_keys, "Share of floors whose key is on another floor than its door"),
    count_setting("puzzles", &Settings::puzzles, 0, 1000, "The most puzzle rooms in one dungeon"),
    rate_setting("room_cards", &Settings::room_cards, "Share of the other rooms that are offered a room card"),
    Setting{.name = "cards_only", .summary = "Every room is one of the deck's cards", .flag = &Settings::cards_only},
    count_setting("monster_kinds", &Settings::monster_kinds, 3, 100, "Kinds of monster picked for one dungeon"),
    rate_setting("monsters", &Settings::monsters, "Share of plain rooms with monsters"),
    rate_setting("drops", &Settings::drops, "Chance that a beaten monster drops a player card"),
    count_setting("god_minds_killing", &Settings::god_minds_killing, 0, 1, "1 if killing the peaceful angers the god"),
    count_setting("god_minds_theft", &Settings::god_minds_theft, 0, 1, "1 if robbing the peaceful angers the god"),
    rate_setting("hazard_cave", &Settings::hazard_cave, "Share of floors with a smoke, frost or magma cave"),
    rate_setting("water", &Settings::water, "Share of floors with pools"),
    rate_setting("rubble", &Settings::rubble, "Share of floors with rubble"),
    rate_setting("rest_station", &Settings::rest_station, "Share of floors with a rest station"),
    rate_setting("lift", &Settings::lift, "Share of floors with a lift stop, in a dungeon of six floors or more"),
    rate_setting("timed_door", &Settings::timed_door, "Share of floors with a timed door"),
    rate_setting("needs_all_door", &Settings::needs_all_door, "Share of floors with a door that needs several levers"),
    count_setting("spikes", &Settings::spikes, 0, 100, "A floor's trap budget"),
    rate_setting("key_master", &Settings::key_master, "Share of keys that a monster holds"),
    rate_setting("bolt_gun", &Settings::bolt_gun, "Share of corridor traps that become bolt guns"),
    rate_setting("gas_trap", &Settings::gas_trap, "Share of floors with a gas room"),
};

/// Reads "3", "0.25" or ".5" in thousandths, without the locale or floating point.
std::optional<std::int64_t> thousandths_in(std::string_view text) {
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view whole = text.substr(0, point);
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    const auto all_digits = [](std::string_view digits) {
        return digits.find_first_not_of("0123456789") == std::string_view::npos;
    };
    if (whole.size() + fraction.size() == 0 || whole.size() > 9 || !all_digits(whole) || !all_digits(fraction)) {
        return std::nullopt;
    }
    std::int64_t number = 0;
    std::from_chars(whole.data(), whole.data() + whole.size(), number);
    for (std::size_t place = 0; place < 3; ++place) {
        number = number * 10 + (place < fraction.size() ? fraction[place] - '0' : 0);
    }
    const bool has_more = fraction.find_first_not_of('0', 3) != std::string_view::npos;
    // Whatever lies just past a whole number must not pass for it: 1.0001 is no rate, and 0.0001 is not "never".
    const bool rounds_up = has_more && (fraction[3] >= '5' || number % 1000 == 0);
    return number + (rounds_up ? 1 : 0);
}

std::string setting_text(const Value& value) {
    if (value.is_number()) {
        return value.is_integer() ? fmt::format("{}", value.integer()) : fmt::format("{}", value.number());
    }
    return value.is_text() ? value.text() : std::string(describe(value.kind()));
}

bool flag_in(std::string_view key, const Value& value) {
    const std::string text =
        value.is_boolean() ? (value.boolean() ? "true" : "false") : lower_case(setting_text(value));
    if (text != "true" && text != "false" && text != "1" && text != "0") {
        throw Refusal("setting.invalid", fmt::format("The setting \"{}\" takes true or false, not {}.", key, text),
                      value.source);
    }
    return text == "true" || text == "1";
}

[[noreturn]] void refuse_unknown_setting(std::string_view key, SourcePosition source) {
    std::vector<std::string_view> known;
    std::vector<std::string> names;
    for (const Setting& setting : all_settings) {
        known.push_back(setting.name);
        names.emplace_back(setting.name);
    }
    const std::string guess = did_you_mean(key, known);
    throw Refusal({{.code = "setting.unknown",
                    .message = fmt::format("There is no setting called \"{}\".", key),
                    .advice = guess.empty() ? fmt::format("The settings are {}.", listed(names, "and")) : guess,
                    .source = source}});
}

} // namespace

void Settings::set(std::string_view key, const Value& value, SourcePosition key_source) {
    const auto* const setting = std::ranges::find(all_settings, key, &Setting::name);
    if (setting == all_settings.end()) {
        refuse_unknown_setting(key, key_source);
    }
    if (setting->text != nullptr) {
        this->*setting->text = setting->read_text(value);
        return;
    }
    if (setting->flag != nullptr) {
        this->*setting->flag = flag_in(key, value);
        return;
    }
    const bool is_decimal = value.kind() == Value::Kind::decimal;
    const auto number = thousandths_in(is_decimal ? fmt::format("{:.9f}", value.number()) : setting_text(value));
    const bool is_rate = setting->rate != nullptr;
    if (!number || *number < std::int64_t{1000} * setting->least || *number > std::int64_t{1000} * setting->most ||
        (!is_rate && *number % 1000 != 0)) {
        throw Refusal("setting.invalid",
                      fmt::format("The setting \"{}\" takes {} from {} to {}, not {}.", key,
                                  is_rate ? "a rate" : "a whole number", setting->least, setting->most,
                                  value.is_text() ? '"' + value.text() + '"' : setting_text(value)),
                      value.source);
    }
    if (is_rate) {
        this->*setting->rate = {static_cast<int>(*number)};
    } else {
        this->*setting->count = static_cast<int>(*number / 1000);
    }
}

void Settings::set(const Table& table) {
    for (const Entry& entry : table) {
        set(entry.key, entry.value, entry.key_source);
    }
}

Table Settings::changes_from(const Settings& base) const {
    Table changes;
    for (const Setting& setting : all_settings) {
        if (Value value = setting.value_in(*this); value != setting.value_in(base)) {
            changes.append(std::string(setting.name), std::move(value));
        }
    }
    return changes;
}

Value Setting::value_in(const Settings& settings) const {
    if (text != nullptr) {
        return settings.*text;
    }
    if (flag != nullptr) {
        return settings.*flag;
    }
    return rate != nullptr ? Value((settings.*rate).thousandths / 1000.0) : Value(settings.*count);
}

std::span<const Setting> declared_settings() {
    return all_settings;
}

} // namespace lintel::generate

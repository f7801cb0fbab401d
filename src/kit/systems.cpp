#include "kit/systems.hpp"

#include "base/words.hpp"
#include "cards/read.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "sheet/fence.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::kit {
namespace {

using document::Fields;

constexpr int system_format = 1;
constexpr int largest_party = 12;
constexpr int largest_figure = 1'000'000;

struct BuiltInSystem {
    std::string_view name;
    std::string_view text;
};

constexpr BuiltInSystem built_in_systems[] = {
#include "built_in_systems.inc"
};

class SystemChecker {
public:
    Diagnostics check(const Value& system) && {
        Fields fields(system, "a system of rules", faults_);
        document::require_format(fields, system_format, "system of rules");
        require_texts(fields, {"id", "name", "coin"});
        for (const std::string_view key : {"length", "round", "levels", "dice", "monster"}) {
            fields.require(key);
        }
        if (!faults_.empty()) {
            return std::move(faults_);
        }
        check_unit(fields.table("length"), {"name", "sign"}, {"mm", "grid"});
        check_unit(fields.table("round"), {"name"}, {"seconds", "pace"});
        check_levels(fields);
        check_dice(fields);
        check_monster(fields.table("monster"));
        Fields item(fields.table("item"), "[item]", faults_);
        check_tables(item.table("by"));
        item.finish();
        check_sayings(fields.table("say"));
        for (const Value& table : fields.tables("ruling")) {
            check_unit(table, {"name", "text"}, {});
        }
        fields.finish();
        return std::move(faults_);
    }

private:
    using Keys = std::initializer_list<std::string_view>;

    static void require_texts(Fields& fields, Keys keys) {
        for (const std::string_view key : keys) {
            fields.require(key);
            fields.text(key);
        }
    }

    static void require_numbers(Fields& fields, Keys keys, int least) {
        for (const std::string_view key : keys) {
            fields.require(key);
            fields.integer(key, least, largest_figure);
        }
    }

    void check_unit(const Value& table, Keys texts, Keys numbers) {
        Fields fields(table, "this table", faults_);
        require_texts(fields, texts);
        require_numbers(fields, numbers, 1);
        fields.finish();
    }

    /// A row may hold any figures, each a whole number or text.
    const List& rows_of(Fields& fields, std::string_view key) {
        const List& rows = fields.list(key);
        if (rows.empty() && fields.any(key).is_list()) {
            fields.invalid(key, "This table needs at least one row.");
        }
        for (const Value& row : rows) {
            Fields figures(row, "a row", faults_);
            for (const Entry& figure : row.table()) {
                if (figure.key == "up_to" || (figure.key != "is" && !figure.value.is_text())) {
                    figures.integer(figure.key, -largest_figure, largest_figure);
                }
            }
        }
        return rows;
    }

    void check_levels(Fields& system) {
        for (const Value& row : rows_of(system, "levels")) {
            Fields fields(row, "a level's row", faults_);
            require_numbers(fields, {"up_to", "ranks", "boss_ranks", "harm", "treasure"}, 0);
        }
    }

    void check_dice(Fields& system) {
        const List& rows = rows_of(system, "dice");
        for (const Value& row : rows) {
            Fields fields(row, "a row of dice", faults_);
            require_texts(fields, {"roll"});
            if (&row == &rows.back() && fields.has("up_to")) {
                fields.invalid("up_to", "The last row of dice is for all greater amounts.", "Remove its `up_to`.");
            }
        }
    }

    void check_monster(const Value& table) {
        Fields fields(table, "[monster]", faults_);
        fields.require("ranks");
        rows_of(fields, "ranks");
        if (!std::ranges::all_of(fields.list("rank_from"), &Value::is_integer)) {
            fields.invalid("rank_from", "`rank_from` is a list of hit points.");
        }
        check_tables(fields.table("by"));
        fields.finish();
    }

    void check_tables(const Value& tables) {
        Fields fields(tables, "these tables", faults_);
        for (const Entry& table : tables.table()) {
            rows_of(fields, table.key);
        }
    }

    /// Any word may be a topic, since any piece may ask for one. So only a near miss of a usual one is a fault.
    void check_sayings(const Value& sayings) {
        static const Value usual = document::parse_toml(std::string(built_in_systems[0].text));
        std::vector<std::string_view> topics;
        for (const Entry& topic : usual["say"].table()) {
            topics.emplace_back(topic.key);
        }
        Fields fields(sayings, "[say]", faults_);
        fields.require("monster");
        for (const Entry& saying : sayings.table()) {
            fields.text(saying.key);
            const std::string meant = did_you_mean(saying.key, topics);
            if (!usual["say"].table().contains(saying.key) && !meant.empty()) {
                fields.invalid(saying.key, fmt::format("There is no topic {}.", document::quoted(saying.key)), meant);
            }
        }
    }

    Diagnostics faults_;
};

} // namespace

Value read_system(std::string_view bytes) {
    Value system = document::parse_toml(sheet::unfenced(document::decode_text(bytes)));
    if (Diagnostics faults = SystemChecker().check(system); has_errors(faults)) {
        throw Refusal(std::move(faults));
    }
    return system;
}

std::vector<std::string_view> system_names() {
    std::vector<std::string_view> names;
    std::ranges::transform(built_in_systems, std::back_inserter(names), &BuiltInSystem::name);
    return names;
}

std::optional<std::string_view> system_text(std::string_view name) {
    const auto* found = std::ranges::find(built_in_systems, lower_case(name), &BuiltInSystem::name);
    return found != std::end(built_in_systems) ? std::optional(found->text) : std::nullopt;
}

compile::Ruleset ruleset_of(const ExportOptions& options) {
    if (options.rules.empty()) {
        if (options.level || options.party) {
            throw Refusal({{.code = "export.option",
                            .message = "A level or a party means nothing without a system of rules.",
                            .advice = "Add --rules bx or --rules 5e."}});
        }
        return {};
    }
    const std::optional<std::string_view> built_in = system_text(options.rules);
    if (!built_in && options.rules.find('=') == std::string::npos) {
        throw Refusal(
            {{.code = "export.option",
              .message = fmt::format("There is no system of rules called {}.", document::quoted(options.rules)),
              .advice = "Choose bx or 5e, or give a file of your own."}});
    }
    Value system;
    try {
        system = read_system(built_in.value_or(options.rules));
    } catch (const Refusal& refusal) {
        throw cards::refusal_in_file(refusal, "rules"); // or its lines would be taken for the dungeon's
    }
    const int level = options.level.value_or(1);
    if (const int highest = system["levels"].list().back()["up_to"].small_integer(); level < 1 || level > highest) {
        throw Refusal("export.option", fmt::format("These rules have levels 1 to {}, and not {}.", highest, level));
    }
    const int party = options.party.value_or(compile::Ruleset::usual_party);
    if (party < 1 || party > largest_party) {
        throw Refusal("export.option",
                      fmt::format("A party has 1 to {} characters, and not {}.", largest_party, party));
    }
    return {std::move(system), level, party};
}

} // namespace lintel::kit

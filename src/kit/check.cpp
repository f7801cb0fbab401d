#include "kit/check.hpp"

#include "base/words.hpp"
#include "compile/compile.hpp"
#include "document/text.hpp"
#include "kit/catalog.hpp"
#include "kit/fights.hpp"
#include "kit/fix.hpp"
#include "pieces/creatures/built_in.hpp"
#include "pieces/creatures/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <tuple>

namespace lintel::kit {
namespace {

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

/// A graph's tags keep their case, so `--have i` would bring nothing.
void check_tags_brought(const formats::Mission& mission, const std::vector<std::string>& have, Diagnostics& warnings) {
    std::set<std::string> needed;
    for (const formats::Mission::Passage& passage : mission.passages) {
        needed.insert(passage.needs.begin(), passage.needs.end());
    }
    for (const std::string& name : have) {
        if (!needed.contains(name) && needed.contains(capitalized(name))) {
            warnings.push_back(
                {.code = "name.unknown",
                 .severity = Severity::warning,
                 .message = fmt::format("The party brings {}, but no edge needs that tag.", document::quoted(name)),
                 .advice = suggestion_of(capitalized(name))});
        }
    }
}

/// Makes a prize of each thing that `--require` names.
void require(const std::vector<std::string>& ids, rules::Rules& rules, Diagnostics& errors) {
    for (const std::string& id : ids) {
        const auto is_its_part = [&](rules::VariableId each) {
            return each && rules.variables[each].kind == rules::Variable::Kind::part && rules.variables[each].id == id;
        };
        const std::size_t count = rules.prizes.size();
        for (const rules::ActionId action : rules.actions.ids()) {
            for (const rules::Change& change : rules.actions[action].changes) {
                if (is_its_part(change.variable)) {
                    rules.prizes.push_back({change.variable, action, rules.variables[change.variable].label, true});
                }
            }
        }
        if (rules.prizes.size() > count) {
            const rules::Prize added = rules.prizes.back();
            std::erase_if(rules.prizes, [&](const rules::Prize& each) { return each.had == added.had; });
            rules.prizes.push_back(added);
            continue;
        }
        std::vector<std::string_view> known;
        for (const rules::Variable& variable : rules.variables) {
            known.insert(known.end(), variable.kind == rules::Variable::Kind::part ? 1 : 0, variable.id);
        }
        errors.push_back(
            {.code = "id.unknown",
             .message = fmt::format("Nothing that the party can take or use has the id {}, so it cannot be required.",
                                    document::quoted(id)),
             .advice = did_you_mean(id, known)});
    }
}

} // namespace

bool Checked::needs_fight() const {
    return proof && std::ranges::count(proof->assumes, rules::Assumption::Kind::fight, &rules::Assumption::kind) > 0;
}

void locate(Diagnostics& diagnostics, const Reading& reading) {
    for (Diagnostic& diagnostic : diagnostics) {
        reading.locate(diagnostic);
    }
}

model::Dungeon completed(model::Dungeon dungeon) {
    pieces::match_names(dungeon);
    pieces::add_built_in_definitions(dungeon);
    return dungeon;
}

Checked inspect(const Reading& reading, const std::vector<std::string>& have) {
    Checked checked{.diagnostics = reading.diagnostics, .origins = reading.origins};
    if (reading.dungeon) {
        model::Dungeon dungeon = *reading.dungeon;
        for (const std::string& part : have) {
            if (std::ranges::find(dungeon.starts_with, part) == dungeon.starts_with.end()) {
                dungeon.starts_with.push_back(part);
            }
        }
        append(checked.diagnostics, pieces::match_names(dungeon));
        pieces::add_built_in_definitions(dungeon);
        compile::Compiled compiled = compile::compile(dungeon, catalog());
        append(checked.diagnostics, compiled.diagnostics);
        append(checked.diagnostics, pieces::check_names_brought(dungeon));
        if (!has_errors(checked.diagnostics)) {
            checked.rules = std::move(compiled.rules);
        }
    } else if (reading.mission) {
        check_tags_brought(*reading.mission, have, checked.diagnostics);
    }
    locate(checked.diagnostics, reading);
    // An error with no line, such as a missing start, often follows from one that has a line.
    std::ranges::stable_sort(checked.diagnostics, {}, [](const Diagnostic& each) {
        return std::tuple(!each.source && each.severity == Severity::error, each.source.line, each.source.column);
    });
    return checked;
}

Diagnostics slips_among(const std::vector<std::string>& have, const Reading& reading) {
    Diagnostics slips;
    if (reading.mission) {
        check_tags_brought(*reading.mission, have, slips);
    } else if (reading.dungeon && !have.empty()) {
        model::Dungeon dungeon = *reading.dungeon;
        dungeon.starts_with = have;
        slips = pieces::check_names_brought(dungeon);
    }
    return slips;
}

compile::Compiled lower(model::Dungeon dungeon, const CheckOptions& options) {
    append(dungeon.starts_with, options.have);
    compile::Compiled compiled;
    try {
        compiled = compile::compile(completed(std::move(dungeon)), catalog());
    } catch (const Refusal& past_a_limit) {
        compiled.diagnostics = past_a_limit.diagnostics();
    }
    if (compiled.rules) {
        require(options.require, *compiled.rules, compiled.diagnostics);
    }
    if (has_errors(compiled.diagnostics)) {
        compiled.rules.reset();
    }
    return compiled;
}

std::int64_t budget_of(std::optional<std::int64_t> asked) {
    if (asked && *asked < 1) {
        throw Refusal("call.invalid", "The budget must be at least 1 state.");
    }
    return asked.value_or(prove::Options{}.budget);
}

Checked check(const Reading& reading, const CheckOptions& options, prove::Detail detail) {
    const prove::Options proving{.budget = budget_of(options.budget), .detail = detail};
    Checked checked = inspect(reading, options.have);
    if (checked.rules) {
        require(options.require, *checked.rules, checked.diagnostics);
    } else if (reading.mission && !options.require.empty()) {
        throw Refusal("call.invalid", "The things of a DOT graph have no ids, so none can be required.");
    }
    if (has_errors(checked.diagnostics)) {
        return checked;
    }

    std::optional<rules::Rules> graph;
    if (!checked.rules) {
        formats::Mission mission = reading.mission.value();
        append(mission.starts_with, options.have);
        graph = formats::lower(mission);
    }
    const rules::Rules& rules = graph ? *graph : *checked.rules;

    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    checked.proof = prove::prove(rules, proving);
    append(checked.proof->assumes, fights_assumed(rules, *checked.proof, proving));
    checked.prove_us = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start).count();

    if (detail == prove::Detail::steps && reading.dungeon) {
        advise(*checked.proof, reading, options);
    }
    append(checked.diagnostics, checked.proof->diagnostics);
    locate(checked.diagnostics, reading);
    return checked;
}

std::optional<scene::Solution> solution_of(const Checked& checked) {
    if (!checked.proof || (checked.proof->walkthrough.empty() && checked.proof->counterexample.empty())) {
        return std::nullopt;
    }
    scene::Solution solution{.loses = !checked.proof->counterexample.empty(),
                             .breaks_order = checked.proof->verdict == prove::Verdict::sequence_break};
    for (const prove::Step& step : solution.loses ? checked.proof->counterexample : checked.proof->walkthrough) {
        solution.steps.push_back({.at = step.at, .text = step.text, .path = step.path});
    }
    return solution;
}

} // namespace lintel::kit

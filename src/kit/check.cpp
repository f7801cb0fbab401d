#include "kit/check.hpp"

#include "cards/definitions.hpp"
#include "compile/compile.hpp"
#include "pieces/catalog.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

namespace lintel::kit {
namespace {

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

} // namespace

void locate(Diagnostics& diagnostics, const Reading& reading) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (reading.dungeon && diagnostic.place && !diagnostic.source) {
            diagnostic.source = reading.dungeon->source_of(*diagnostic.place);
        }
    }
}

model::Dungeon completed(model::Dungeon dungeon, const std::vector<std::string>& have) {
    for (const std::string& part : have) {
        if (std::ranges::find(dungeon.starts_with, part) == dungeon.starts_with.end()) {
            dungeon.starts_with.push_back(part);
        }
    }
    cards::add_builtin_definitions(dungeon);
    return dungeon;
}

Checked inspect(const Reading& reading, const std::vector<std::string>& have) {
    Checked checked{.diagnostics = reading.diagnostics};
    if (reading.dungeon) {
        compile::Compiled compiled = compile::compile(completed(*reading.dungeon, have), pieces::catalog());
        append(checked.diagnostics, compiled.diagnostics);
        if (!has_errors(checked.diagnostics)) {
            checked.rules = std::move(compiled.rules);
        }
    }
    locate(checked.diagnostics, reading);
    // An error with no line, such as a missing start, often follows from one that has a line.
    std::ranges::stable_sort(checked.diagnostics, {}, [](const Diagnostic& each) {
        return std::tuple(!each.source && each.severity == Severity::error, each.source.line, each.source.column);
    });
    return checked;
}

Checked check(const Reading& reading, const CheckOptions& options, prove::Detail detail) {
    prove::Options proving{.detail = detail};
    proving.budget = options.budget.value_or(proving.budget);
    if (proving.budget < 1) {
        throw Refusal("call.invalid", "The budget must be at least 1 state.");
    }
    Checked checked = inspect(reading, options.have);
    if (has_errors(checked.diagnostics)) {
        return checked;
    }

    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    if (checked.rules) {
        checked.proof = prove::prove(*checked.rules, proving);
    } else {
        rules::Mission mission = reading.mission.value();
        append(mission.starts_with, options.have);
        checked.proof = prove::prove(mission, proving);
    }
    checked.prove_us = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start).count();

    append(checked.diagnostics, checked.proof->diagnostics);
    locate(checked.diagnostics, reading);
    return checked;
}

std::optional<scene::Solution> solution_of(const Checked& checked) {
    if (!checked.proof || (checked.proof->walkthrough.empty() && checked.proof->counterexample.empty())) {
        return std::nullopt;
    }
    scene::Solution solution{.loses = !checked.proof->counterexample.empty()};
    for (const prove::Step& step : solution.loses ? checked.proof->counterexample : checked.proof->walkthrough) {
        solution.steps.push_back({.at = step.at, .text = step.text, .path = step.path});
    }
    return solution;
}

} // namespace lintel::kit

#include "kit/progress.hpp"

#include "kit/fights.hpp"
#include "rules/progress.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <variant>

namespace lintel::kit {
namespace {

List numbers_in(Location at) {
    return {at.floor, at.x, at.y};
}

Value value_of_spot(const Spot& spot) {
    List square = numbers_in(spot.at);
    if (spot.side) {
        square.emplace_back(name_of(static_cast<Direction>(*spot.side)));
    }
    return spot.id.empty() ? Value(std::move(square)) : Value(spot.id);
}

Location location_from(const Value& square) {
    const List& numbers = square.list();
    return {numbers.at(0).small_integer(), numbers.at(1).small_integer(), numbers.at(2).small_integer()};
}

Spot spot_from(const Value& value) {
    if (value.is_text()) {
        return value.text();
    }
    const std::optional<Direction> side = direction_named(value.list().back().text());
    return {location_from(value), side ? std::optional(static_cast<Side>(*side)) : std::nullopt};
}

} // namespace

struct ProgressChecker::Prepared {
    explicit Prepared(rules::Rules lowered) : rules(std::move(lowered)), reader(rules), prover(rules) {}

    rules::Rules rules;
    rules::ProgressReader reader;
    prove::Prover prover;
};

ProgressChecker::ProgressChecker(const Reading& reading, const std::vector<std::string>& have) {
    if (reading.mission) {
        throw Refusal("call.invalid", "The things of a DOT graph have no ids, so it takes no progress.");
    }
    Checked inspected = inspect(reading, have);
    std::ranges::copy_if(inspected.diagnostics, std::back_inserter(errors_),
                         [](const Diagnostic& each) { return each.severity == Severity::error; });
    if (inspected.rules) {
        inspected.rules->prizes.clear(); // a save that has lost a required thing can still be won
        prepared_ = std::make_shared<Prepared>(std::move(*inspected.rules));
    }
}

Checked ProgressChecker::check(const Value& progress, std::optional<std::int64_t> budget) const {
    prove::Options proving{.budget = budget_of(budget), .warnings = false};
    if (!prepared_) {
        return {.diagnostics = errors_};
    }
    try {
        rules::State state = prepared_->reader.read(progress).state;
        proving.from = prove::Situation{state.at, std::move(state.values)};
    } catch (const Refusal& refusal) {
        if (refusal.blame() != Refusal::Blame::content) {
            throw;
        }
        return {.diagnostics = refusal.diagnostics()};
    }
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    prove::Proof proof = prepared_->prover.prove(proving);
    std::ranges::move(fights_assumed(prepared_->rules, proof, proving), std::back_inserter(proof.assumes));
    Checked checked{.diagnostics = proof.diagnostics};
    checked.proof = std::move(proof);
    checked.prove_us = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start).count();
    checked.rules_of_progress = {prepared_, &prepared_->rules};
    return checked;
}

Value value_of(const std::optional<Progress>& progress) {
    if (!progress) {
        return {};
    }
    List done;
    std::ranges::transform(progress->done, std::back_inserter(done), value_of_spot);
    Table values;
    for (const auto& [name, value] : progress->values) {
        values.append(name, std::visit([](const auto& each) { return Value(each); }, value));
    }
    Table table{{"done", std::move(done)}, {"values", std::move(values)}, {"held_breath", progress->held_breath}};
    if (progress->at) {
        table.append("at", value_of_spot(*progress->at));
    }
    if (progress->respawn_at) {
        table.append("respawn_at", value_of_spot(*progress->respawn_at));
    }
    if (progress->crates) {
        List crates;
        std::ranges::transform(*progress->crates, std::back_inserter(crates), numbers_in);
        table.append("crates", std::move(crates));
    }
    return table;
}

Progress progress_from(const Value& state) {
    const Value& written = state["progress"];
    if (written.is_null()) {
        throw Refusal("call.invalid", "This dungeon is played by its own format's rules, so it has no progress.");
    }
    Progress progress{.at = spot_from(written["at"]), .held_breath = written["held_breath"].boolean()};
    std::ranges::transform(written["done"].list(), std::back_inserter(progress.done), spot_from);
    for (const Entry& entry : written["values"].table()) {
        progress.values.emplace(entry.key, state_value_from(entry.value));
    }
    std::ranges::transform(written["crates"].list(), std::back_inserter(progress.crates.emplace()), location_from);
    if (const Value& station = written["respawn_at"]; !station.is_null()) {
        progress.respawn_at = spot_from(station);
    }
    return progress;
}

StateValue state_value_from(const Value& value) {
    if (value.is_boolean()) {
        return value.boolean();
    }
    return value.is_text() ? StateValue(value.text()) : StateValue(value.small_integer());
}

} // namespace lintel::kit

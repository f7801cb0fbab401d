#include "repair/trial.hpp"

#include "base/words.hpp"

#include <algorithm>

namespace lintel::repair {
namespace {

std::int64_t size_in_states(const model::Dungeon& dungeon) {
    std::int64_t size = 64 + 4 * std::ssize(dungeon.definitions);
    for (const model::Floor& floor : dungeon.floors) {
        size += std::ssize(floor.tiles.cells()) / 16 + 2 * std::ssize(floor.things);
    }
    return size;
}

/// An id that is nearly that of a part which nothing needs is a slip, and no missing part.
std::vector<std::string> missing_parts(const compile::Overview& overview, const std::vector<std::string>& have) {
    std::vector<std::string> named;
    for (const compile::Placed& placed : overview.things()) {
        std::ranges::transform(parts_named_by(placed, overview.catalog()), std::back_inserter(named), &Naming::id);
    }
    std::vector<std::string_view> unused = overview.part_ids();
    std::erase_if(unused, [&](std::string_view id) { return std::ranges::count(named, id) > 0; });
    std::vector<std::string> missing;
    for (const std::string& id : named) {
        if (!id.empty() && !compile::is_flag(id) && overview.part(id) == nullptr && std::ranges::count(have, id) == 0 &&
            std::ranges::count(missing, id) == 0 && did_you_mean(id, unused).empty()) {
            missing.push_back(id);
        }
    }
    return missing;
}

int warnings_in(const Diagnostics& diagnostics) {
    return static_cast<int>(std::ranges::count(diagnostics, Severity::warning, &Diagnostic::severity));
}

} // namespace

std::vector<Naming> parts_named_by(const compile::Placed& placed, const compile::Catalog& catalog) {
    if (placed.piece == nullptr) {
        return {};
    }
    const auto is_door = [](const compile::Piece& each) { return each.traits.has(Trait::lock); };
    const bool is_passage = placed.is(Trait::passage);
    const compile::Piece& piece = is_passage ? *std::ranges::find_if(catalog.pieces(), is_door) : *placed.piece;
    const Table& fields = is_passage ? placed.thing->fields["door"].table() : placed.thing->fields;
    std::vector<Naming> named;
    for (const compile::Field& field : piece.fields) {
        if (field.type == compile::Field::Type::part || field.type == compile::Field::Type::parts) {
            for (const Value& id : compile::as_list(fields[field.name])) {
                named.push_back({field.name, id.text()});
            }
        }
    }
    return named;
}

Trials::Trials(const model::Dungeon& dungeon, const compile::Catalog& catalog, const Options& options)
    : dungeon_(dungeon), catalog_(catalog), options_(options), size_(size_in_states(dungeon)),
      work_left_(options.budget), most_states_(options.budget) {
    constexpr int fewest_trials = 12;
    if (size_ * fewest_trials > work_left_) {
        work_left_ = 0;
    } else {
        missing_ = missing_parts(compile::Overview(dungeon, catalog), options.have);
    }
}

std::optional<Trial> Trials::run(std::span<const Edit> edits, prove::Detail detail) {
    if (is_spent()) {
        return std::nullopt;
    }
    charge(1);
    Trial trial{dungeon_, missing_};
    for (const Edit& edit : edits) {
        std::erase(trial.missing, edit.declares);
        if (!make(edit, trial.dungeon, catalog_)) {
            return std::nullopt;
        }
    }
    // A missing part is lowered as one that the party brings, and is then taken from it.
    model::Dungeon lowered = trial.dungeon;
    lowered.starts_with.insert(lowered.starts_with.end(), trial.missing.begin(), trial.missing.end());
    compile::Compiled compiled = options_.lower(std::move(lowered));
    if (!compiled.rules) {
        return std::nullopt;
    }
    trial.rules = std::move(*compiled.rules);
    trial.warnings = warnings_in(compiled.diagnostics);
    for (rules::Variable& variable : trial.rules.variables) {
        variable.initial = std::ranges::count(trial.missing, variable.id) > 0 ? 0 : variable.initial;
    }
    trial.proof = prove::prove(
        trial.rules,
        {.budget = std::clamp<std::int64_t>(work_left_, 1, most_states_), .detail = detail, .warnings = false});
    work_left_ -= trial.proof.states;
    if (edits.empty()) { // so that one edit which makes the proof hard does not use up the budget
        most_states_ = std::max(options_.budget / 32, 8 * trial.proof.states + 4000);
    }
    return trial.proof.verdict != prove::Verdict::undecided ? std::optional(std::move(trial)) : std::nullopt;
}

int Trials::count_warnings(const Trial& trial) {
    const prove::Proof proof =
        prove::prove(trial.rules, {.budget = most_states_, .detail = prove::Detail::verdict, .only_winning = true});
    work_left_ -= size_ + proof.states;
    return trial.warnings + warnings_in(proof.diagnostics);
}

} // namespace lintel::repair

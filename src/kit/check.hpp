#pragma once

#include "base/value.hpp"
#include "compile/compile.hpp"
#include "kit/listing.hpp"
#include "kit/read.hpp"
#include "prove/prove.hpp"
#include "scene/scene.hpp"

#include <lintel/options.hpp>
#include <memory>
#include <optional>
#include <string>

namespace lintel::kit {

struct Checked {
    /// The reader's, the compiler's and the prover's, each with its place in the file.
    Diagnostics diagnostics;
    /// Unless a rule is broken. A mission graph has a proof and no rules.
    std::optional<rules::Rules> rules;
    std::optional<prove::Proof> proof;
    std::int64_t prove_us = 0;
    /// In place of `rules`, for a proof from a progress. They belong to its checker, and are not copied.
    std::shared_ptr<const rules::Rules> rules_of_progress;
    formats::Origins origins; ///< of the file that was checked

    /// Either of the two, or null.
    const rules::Rules* lowered() const { return rules ? &*rules : rules_of_progress.get(); }

    /// "invalid" where no proof was tried.
    std::string_view verdict() const { return proof ? prove::name_of(proof->verdict) : "invalid"; }
    /// Whether the verdict rests on a fight.
    bool needs_fight() const;
};

/// The dungeon with what the compiler needs and an author may leave out.
model::Dungeon completed(model::Dungeon dungeon);

/// Reads the rules, and tries no proof.
Checked inspect(const Reading& reading, const std::vector<std::string>& have = {});

/// A warning for each name that the dungeon does not know, and that is near one that it does.
Diagnostics slips_among(const std::vector<std::string>& have, const Reading& reading);

/// The rules that `check` would prove, unless one is broken.
compile::Compiled lower(model::Dungeon dungeon, const CheckOptions& options);

/// Throws a `Refusal` for a budget below 1.
std::int64_t budget_of(std::optional<std::int64_t> asked);

/// The whole level. `options.progress` is for `Opened::check`.
/// With `Detail::steps`, which is the report for people, the advice on a fault of the proof is the best fix that a
/// small budget finds.
Checked check(const Reading& reading, const CheckOptions& options = {}, prove::Detail detail = prove::Detail::steps);

/// As `Reading::locate`.
void locate(Diagnostics& diagnostics, const Reading& reading);

/// The counterexample if there is one, else the walkthrough if there is one.
std::optional<scene::Solution> solution_of(const Checked& checked);

/// As `check --json` prints them, but for the file's name and the time taken.
Value to_value(const Diagnostics& diagnostics, const formats::Origins& origins = {});
Table to_table(const Checked& checked);
/// Adds the field `editor`, if there is an origin.
void add_origin(Table& table, const std::optional<formats::Origin>& origin);

/// "It counts on winning the fight at floor 1 (4, 2).", or nothing.
std::string words_for_assumptions(const prove::Proof& proof);

/// The report for people: the diagnostics, the verdict, and then the walkthrough or the counterexample.
std::string describe(const Checked& checked, const std::string& file, std::string_view text, Ink ink = Ink{},
                     bool with_walkthrough = true);

} // namespace lintel::kit

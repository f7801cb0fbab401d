#pragma once

#include "prove/model/model.hpp"

#include <optional>

namespace lintel::prove {

enum class Ending { win, loss, breach };

/// The steps of a play that a person or the bot needs to be told. The last move of a loss is always one of them.
/// The play is replayed as it is told. Nothing, if the rules refuse a move, or the ending is another.
/// With `Detail::verdict`, a win is only replayed.
std::optional<std::vector<Step>> narrate(const Model& model, const Play& play, Ending ending, Detail detail);

/// The same for a play that breaks an expectation. Its last step is on the expectation's site.
std::optional<std::vector<Step>> narrate_breach(const Model& model, const Play& play,
                                                const rules::Expectation& expectation, Detail detail);

/// Why a condition fails: "without the key a", "while the water is high".
std::string words_for_lack(const rules::Rules& rules, const Condition& needs, const Values& values);

/// "floor 1 (3, 1)" or "room hall".
std::string name_place(const rules::Rules& rules, Place place);

} // namespace lintel::prove

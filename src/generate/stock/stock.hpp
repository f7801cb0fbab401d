#pragma once

#include "compile/piece.hpp"
#include "generate/furnish/furnish.hpp"
#include "generate/names.hpp"
#include "generate/plan.hpp"

#include <functional>

/// Step 5.
namespace lintel::generate {

/// Whether a stocking step of this name adds a lock, a room or a way. A user's graph gets no such step.
bool step_changes_mission(std::string_view name);

/// Throws a `Refusal` that names a step in `Request::without` that does not exist.
void require_known_steps(const Request& request);

/// Runs each step on each floor, by tests that are local to the floor.
void stock(Plan& plan, const Furnisher& furnisher, const compile::Catalog& catalog, Ids& ids);

/// For a sound dungeon that `stock` spoils, by something in a drawn floor or a card that no local test sees: a step is
/// undone on each floor where `is_sound` then fails. Gives how often that was.
int stock_warily(Plan& plan, const Furnisher& furnisher, const compile::Catalog& catalog, Ids& ids,
                 const std::function<bool()>& is_sound);

} // namespace lintel::generate

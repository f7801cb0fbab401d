#pragma once

#include "generate/plan.hpp"
#include "rules/rules.hpp"

/// A map that bypasses a lock is still proven, so the finished map is also checked against its mission.
namespace lintel::generate {

inline constexpr std::string_view off_mission_code = "generate.off_mission";

/// Notes the mission's connections, from the links of floors that have been dug.
void note_connections(Plan& plan);

/// Errors, unless each barrier stands where it was put, between the two areas that it should part, and the party can
/// walk from one area to another without meeting a barrier exactly where the mission says so.
Diagnostics check_against_mission(const Plan& plan, const rules::Rules& rules);

} // namespace lintel::generate

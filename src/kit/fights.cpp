#include "kit/fights.hpp"

#include <set>

namespace lintel::kit {
namespace {

bool is_proven_without_fights(rules::Rules rules, prove::Options options) {
    for (const rules::Creature& creature : rules.creatures) {
        rules.actions[creature.defeat].needs = rules::Condition::never();
    }
    rules.expectations.clear();
    options.detail = prove::Detail::verdict;
    options.warnings = false;
    return prove::prove(rules, options).verdict == prove::Verdict::proven;
}

rules::Assumption overcoming(const rules::Rules& rules, const rules::Creature& creature) {
    using enum rules::Assumption::Kind;
    const rules::Assumption::Kind kind = creature.peaceful && creature.carries ? bargain : fight;
    const rules::AreaId area = rules::area_at(creature.at);
    return area ? rules::Assumption::in(kind, rules.areas[area].name, rules.areas[area].label)
                : rules::Assumption::at(kind, creature.at);
}

} // namespace

std::vector<rules::Assumption> fights_assumed(const rules::Rules& rules, const prove::Proof& proof,
                                              prove::Options options) {
    const auto fights_where = [&](const auto& counts) {
        std::vector<rules::Assumption> fights;
        std::set<std::string> tags; // an area may hold several monsters
        for (const rules::Creature& creature : rules.creatures) {
            if (counts(creature) && tags.insert(overcoming(rules, creature).tag).second) {
                fights.push_back(overcoming(rules, creature));
            }
        }
        return fights;
    };
    std::set<rules::ActionId> done;
    for (const prove::Step& step : proof.walkthrough) {
        done.insert(step.action);
    }
    std::vector<rules::Assumption> fights =
        fights_where([&](const rules::Creature& creature) { return done.contains(creature.defeat); });
    if (!fights.empty() || rules.creatures.empty() || proof.verdict != prove::Verdict::proven || options.from ||
        is_proven_without_fights(rules, std::move(options))) {
        return fights;
    }
    // The walkthrough needs no fight, but some other play does: a monster may hold the key that makes up for a wasted
    // one. If none holds anything, a puzzle waits for their defeat.
    fights = fights_where([](const rules::Creature& creature) { return creature.carries || !creature.id.empty(); });
    return fights.empty() ? fights_where([](const rules::Creature&) { return true; }) : fights;
}

} // namespace lintel::kit

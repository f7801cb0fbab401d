#include "compile/compile.hpp"

#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/staging.hpp"

namespace lintel::compile {

Compiled compile(const model::Dungeon& dungeon, const Catalog& catalog) {
    model::require_within_limits(dungeon);
    const Survey survey(dungeon, catalog);
    Inspection inspection(survey);
    inspection.check_all();
    if (inspection.has_errors()) {
        return {inspection.take_diagnostics()};
    }
    std::optional<rules::Rules> rules = Lowering::run(survey);
    inspection.check_lowered(*rules);
    if (inspection.has_errors()) {
        rules.reset();
    }
    return {inspection.take_diagnostics(), std::move(rules)};
}

Diagnostics check_floor(const model::Floor& floor, int number, const Catalog& catalog,
                        const model::Settings& settings) {
    const Survey survey(floor, number, catalog, settings);
    Inspection inspection(survey);
    inspection.check_all();
    return inspection.take_diagnostics();
}

scene::Scene stage(const model::Dungeon& dungeon, const Catalog& catalog, const Ruleset& ruleset,
                   const rules::Rules* lowered) {
    return Staging::run(Survey(dungeon, catalog), ruleset, lowered);
}

} // namespace lintel::compile

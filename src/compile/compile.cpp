#include "compile/compile.hpp"

#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/staging.hpp"

namespace lintel::compile {

Compiled compile(const model::Dungeon& dungeon, const Catalog& catalog) {
    model::require_within_limits(dungeon);
    const Overview overview(dungeon, catalog);
    Inspection inspection(overview);
    inspection.check_all();
    if (inspection.has_errors()) {
        return {inspection.take_diagnostics()};
    }
    std::optional<rules::Rules> rules = Lowering::run(overview);
    inspection.check_lowered(*rules);
    if (inspection.has_errors()) {
        rules.reset();
    }
    return {inspection.take_diagnostics(), std::move(rules)};
}

Diagnostics check_floor(const model::Floor& floor, int number, const Catalog& catalog,
                        const model::Settings& settings) {
    const Overview overview(floor, number, catalog, settings);
    Inspection inspection(overview);
    inspection.check_all();
    return inspection.take_diagnostics();
}

scene::Scene stage(const model::Dungeon& dungeon, const Catalog& catalog, const Ruleset& ruleset,
                   const rules::Rules* lowered) {
    return Staging::run(Overview(dungeon, catalog), ruleset, lowered);
}

} // namespace lintel::compile

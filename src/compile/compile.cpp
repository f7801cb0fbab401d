#include "compile/compile.hpp"

#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/staging.hpp"

namespace lintel::compile {

Compiled compile(const model::Dungeon& dungeon, const Catalog& catalog) {
    model::require_within_limits(dungeon);
    const Survey survey(dungeon, catalog);
    Compiled compiled{Inspection::run(survey)};
    if (!has_errors(compiled.diagnostics)) {
        compiled.rules = Lowering::run(survey);
    }
    return compiled;
}

Diagnostics check_floor(const model::Floor& floor, int number, const Catalog& catalog,
                        const model::Settings& settings) {
    return Inspection::run(Survey(floor, number, catalog, settings));
}

scene::Scene stage(const model::Dungeon& dungeon, const Catalog& catalog) {
    return Staging::run(Survey(dungeon, catalog));
}

} // namespace lintel::compile

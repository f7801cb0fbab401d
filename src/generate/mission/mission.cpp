#include "generate/mission/mission.hpp"

#include "cards/card.hpp"

#include <fmt/format.h>

namespace lintel::generate {

model::Thing gate_for(const cards::Graph::Passage& passage) {
    const std::string& when = passage.fields["when"].text();
    if (!passage.fields.contains("barrier")) {
        return {.piece = "door", .fields = {{"open_while", when}}};
    }
    model::Thing barrier = cards::thing_from(passage.fields["barrier"]);
    const bool is_crossed = barrier.fields.contains("crossed_with") || barrier.fields.contains("leapt_with") ||
                            cards::traits_of(barrier).has(Trait::cleared) || barrier.fields.contains("present_while");
    if (!is_crossed) {
        barrier.fields.set("present_while", fmt::format("not ({})", when));
    }
    return barrier;
}

model::Thing door_for(const cards::Graph::Passage& passage) {
    return {.piece = "door", .fields = passage.fields["door"].table()};
}

model::Thing ledge() {
    return {.piece = "one_way",
            .fields = {{"toward", "to"},
                       {"name", "ledge"},
                       {"description", "A drop that is safe to jump, and too high to climb."}}};
}

model::Thing facing(model::Thing barrier, Direction forward) {
    for (const char* const field : {"toward", "opens_from"}) {
        if (Value* end = barrier.fields.find(field)) {
            *end = name_of(end->text() == "from" ? opposite(forward) : forward);
        }
    }
    return barrier;
}

model::Dungeon sheet_of(const Mission& mission, const model::Dungeon& dungeon) {
    model::Dungeon sheet{.id = dungeon.id,
                         .name = dungeon.name,
                         .starts_with = dungeon.starts_with,
                         .settings = dungeon.settings,
                         .state = mission.state};
    cards::add_graph(mission.graph, sheet);
    sheet.definitions.insert(sheet.definitions.end(), mission.expectations.begin(), mission.expectations.end());
    for (const char* const list : {"monster_kind", "item"}) {
        for (const model::Thing* definition : dungeon.definitions_of(list)) {
            sheet.definitions.push_back(*definition);
        }
    }
    return sheet;
}

} // namespace lintel::generate

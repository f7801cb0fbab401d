#include "generate/furnish/furnish.hpp"

namespace lintel::generate {

Furnisher::Furnisher(const Plan& /*plan*/, const cards::LayoutCard* /*first*/) {}

std::optional<model::Thing> Furnisher::tool() const {
    return model::Thing{.piece = "tool", .fields = {{"id", "hammer"}}};
}

void Furnisher::furnish(Plan& /*plan*/) {}

void Furnisher::populate(Plan& /*plan*/) {}

model::Thing Furnisher::treasure(Random& /*random*/) const {
    return {.piece = "rest_station"};
}

std::optional<model::Thing> Furnisher::key_master(Random& /*random*/) const {
    return model::Thing{.piece = "monster", .fields = {{"kind", "goblin"}}};
}

std::string Furnisher::liquid() const {
    return "water";
}

void Furnisher::define(Plan& /*plan*/) const {}

} // namespace lintel::generate

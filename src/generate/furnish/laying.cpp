#include "generate/furnish/laying.hpp"

#include "cards/definitions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

/// Sinks a square that has only liquid and rock round it.
void sink_islet(model::Floor& floor, Square square) {
    std::uint16_t liquid = 0;
    for (const Direction side : all_directions) {
        const Square next = step(square, side);
        const model::Thing* terrain = floor.terrain_at(next);
        if (terrain != nullptr && cards::traits_of(*terrain).has(Trait::liquid)) {
            liquid = floor.tiles[next].terrain;
        } else if (floor.is_open(next)) {
            return;
        }
    }
    floor.tiles[square].terrain = liquid;
}

} // namespace

std::string prefix_for(const cards::RoomCard& card, int times) {
    return card.kind == cards::Kind::puzzle ? card.id + "."
                                            : fmt::format("{}.{}{}.", card.id, cards::name_of(card.kind), times);
}

void draw_card(const Fitted& fitted, const cards::Setting& setting, Random& random, model::Dungeon& dungeon) {
    cards::declare_state(*fitted.card, setting, dungeon.state);
    model::Floor& floor = dungeon.floor(setting.floor);
    cards::stamp(*fitted.card, fitted.placing, setting, floor);
    for (const Square wall : cards::maze_walls(*fitted.placing.drawing, random)) {
        floor.tiles[fitted.placing(wall)].shape = model::Shape::rock;
    }
}

std::vector<Cast::Post> posts_of(const cards::Placing& placing, cards::Role role) {
    std::vector<Cast::Post> posts;
    for (const Cast::Post& spot : placing.drawing->spots) {
        if (spot.role == role) {
            posts.emplace_back(spot).at = placing(spot.at);
        }
    }
    return posts;
}

bool is_by_liquid(const model::Floor& floor, Square square) {
    return std::ranges::any_of(all_directions, [&](Direction side) {
        const model::Thing* terrain = floor.terrain_at(step(square, side));
        return terrain != nullptr && cards::traits_of(*terrain).has(Trait::liquid);
    });
}

void sink_empty_islets(std::span<const Cast::Post> posts, model::Floor& floor) {
    for (const Cast::Post& post : posts) {
        if (post.marooned && std::ranges::count(floor.things, post.at, &model::Thing::at) == 0) {
            sink_islet(floor, post.at);
        }
    }
}

model::Thing chest_from(const cards::Deck& deck, Random& random) {
    model::Thing chest{.piece = "chest"};
    if (const cards::PlayerCard* card = cards::draw_loot(deck, random)) {
        chest.fields.set("items", List{card->id});
    }
    chest.fields.set("gold", 5 * random.between(1, 6));
    return chest;
}

int depth_percent_of(int floor, const model::Dungeon& dungeon) {
    return 100 * (2 * floor - 1) / (2 * dungeon.floor_count());
}

} // namespace lintel::generate

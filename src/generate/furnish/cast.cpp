#include "generate/furnish/cast.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

using cards::MonsterCard;
using cards::Movement;

/// Hit points from which a monster is seldom met near the entrance.
constexpr int tough_hit_points = 16;

int hit_points_of(const MonsterCard& card) {
    return card.creature.definition.fields["hit_points"].small_integer(10);
}

bool can_hold(const MonsterCard& card, const Cast::Post& post, const Cast::Call& call) {
    if (call.for_puzzle) {
        return card.movement != Movement::swims;
    }
    return card.movement == Movement::flies || (card.movement == Movement::swims ? post.by_liquid : !post.marooned);
}

/// How well a card answers a call; only the best that there are get drawn.
int aptness(const MonsterCard& card, std::span<const Cast::Post> posts, const Cast::Call& call) {
    if (std::none_of(posts.begin(), posts.end(), [&](const Cast::Post& post) { return can_hold(card, post, call); })) {
        return 0;
    }
    if (&card == call.kind) {
        return 4;
    }
    if (card.key_master) {
        return 1;
    }
    return std::find(call.movements.begin(), call.movements.end(), card.movement) == call.movements.end() ? 2 : 3;
}

/// The form that leads a group of so many, or null.
const model::Thing* leader_of(const MonsterCard& card, int count) {
    const cards::Creature::Form* leader = nullptr;
    for (const cards::Creature::Form& form : card.creature.forms) {
        if (form.among > (leader != nullptr ? leader->among : 0) && form.among <= count) {
            leader = &form;
        }
    }
    return leader != nullptr ? &leader->definition : nullptr;
}

} // namespace

model::Thing monster_of(const model::Thing& definition) {
    return {.piece = "monster", .fields = {{"kind", definition.fields["id"].text()}}};
}

Cast::Cast(const cards::Deck& deck, std::string theme, int count, Random& random) : theme_(std::move(theme)) {
    cards::Pile<MonsterCard> pool = deck.monsters;
    std::erase_if(pool, [&](const auto& card) { return !card->theme.empty() && card->theme != theme_; });
    const auto take = [&](const auto& is_wanted) {
        const MonsterCard* drawn =
            cards::draw(pool, random, [&](const MonsterCard& card) { return is_wanted(card) ? card.weight : 0; });
        const auto found =
            std::find_if(pool.begin(), pool.end(), [&](const auto& card) { return card.get() == drawn; });
        if (found != pool.end()) {
            kinds_.push_back(*found);
            pool.erase(found);
        }
        return drawn != nullptr;
    };
    const auto has_room = [&] { return static_cast<int>(kinds_.size()) < count; };

    for (const Movement movement : {Movement::walks, Movement::swims, Movement::flies}) {
        if (!take([&](const MonsterCard& card) { return card.movement == movement && !card.key_master; })) {
            take([&](const MonsterCard& card) { return card.movement == movement; });
        }
    }
    if (has_room()) {
        take([](const MonsterCard& card) { return card.key_master; });
    }
    // Few rooms have any liquid, so one swimmer is enough while there are others to be had.
    while (has_room() &&
           (take([](const MonsterCard& card) { return !card.key_master && card.movement != Movement::swims; }) ||
            take([](const MonsterCard&) { return true; }))) {
    }
}

const MonsterCard* Cast::find(std::string_view id) const {
    return cards::find_id(kinds_, id);
}

const MonsterCard* Cast::draw_key_master(Random& random) const {
    return cards::draw(kinds_, random, [](const MonsterCard& card) {
        return card.key_master && card.movement != Movement::swims ? card.weight : 0;
    });
}

const MonsterCard& Cast::toughest() const {
    const auto rank = [](const auto& card) {
        return std::tuple(card->movement == Movement::walks, !card->peaceful, hit_points_of(*card));
    };
    return **std::max_element(kinds_.begin(), kinds_.end(),
                              [&](const auto& left, const auto& right) { return rank(left) < rank(right); });
}

const model::Thing& Cast::form_of(const cards::Creature& creature) const {
    for (const cards::Creature::Form& form : creature.forms) {
        if (!form.theme.empty() && form.theme == theme_) {
            return form.definition;
        }
    }
    return creature.definition;
}

model::Thing Cast::monster(const MonsterCard& card) const {
    model::Thing thing = monster_of(form_of(card.creature));
    if (card.peaceful) {
        thing.fields.set("peaceful", true);
    }
    return thing;
}

void Cast::muster(std::vector<Post> posts, const Call& call, Random& random, model::Floor& floor) const {
    random.shuffle(posts);
    while (const MonsterCard* card = draw_for(posts, call, random)) {
        place_group(*card, posts, call, random, floor);
        if (!call.for_puzzle) {
            return;
        }
    }
}

const MonsterCard* Cast::draw_for(std::span<const Post> posts, const Call& call, Random& random) const {
    int best = 1;
    for (const auto& card : kinds_) {
        best = std::max(best, aptness(*card, posts, call));
    }
    return cards::draw(kinds_, random, [&](const MonsterCard& card) {
        const int percent = hit_points_of(card) >= tough_hit_points ? 25 + call.depth_percent : 100;
        return aptness(card, posts, call) == best ? card.weight * percent : 0;
    });
}

void Cast::place_group(const MonsterCard& card, std::vector<Post>& posts, const Call& call, Random& random,
                       model::Floor& floor) const {
    const auto unfit =
        std::stable_partition(posts.begin(), posts.end(), [&](const Post& post) { return can_hold(card, post, call); });
    const int roll = random.between(card.fewest, card.most);
    const int other_roll = random.between(card.fewest, card.most);
    const int wanted = random.chance(call.depth_percent, 100) ? std::max(roll, other_roll) : std::min(roll, other_roll);
    const int count = std::min(wanted, static_cast<int>(unfit - posts.begin()));
    for (int index = 0; index < count; ++index) {
        model::Thing thing = monster(card);
        if (const model::Thing* leader = index == 0 ? leader_of(card, count) : nullptr) {
            thing.fields.set("kind", leader->fields["id"].text());
        }
        if (call.for_puzzle) {
            thing.fields.erase("peaceful");
        }
        thing.at = posts[index].at;
        floor.things.push_back(std::move(thing));
    }
    posts.erase(posts.begin(), posts.begin() + count);
}

} // namespace lintel::generate

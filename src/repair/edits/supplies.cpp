#include "base/phrases.hpp"
#include "base/words.hpp"
#include "compile/language.hpp"
#include "repair/edits/proposals.hpp"
#include "repair/trial.hpp"
#include "rules/wording.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::repair {
namespace {

using compile::Placed;
using Kind = rules::Variable::Kind;

constexpr int sites_tried = 4;

/// Whether a fix may move it. The start and the goals stay, and a link or a door has edits of its own.
bool is_movable(const Placed& placed) {
    const TraitSet fixed{Trait::start, Trait::goal, Trait::lock, Trait::puzzle, Trait::puzzle_part, Trait::automatic};
    return placed.piece->layer == compile::Layer::square && !placed.piece->traits.has_any(fixed) &&
           !placed.piece->traits.is_link();
}

void propose_move(Proposals& out, const Placed& placed, Place wanted_at, const Nodes& within) {
    if (!is_movable(placed)) {
        return;
    }
    const bool is_sought = placed.is(Trait::held) || !placed.items.empty();
    std::vector<Place> places = is_sought ? out.sites.away_from(wanted_at, within, sites_tried)
                                          : out.sites.near(wanted_at, within, sites_tried);
    std::ranges::copy(out.sites.near(out.diagnosis.route.back(), within, 1), std::back_inserter(places));
    std::erase(places, placed.at);
    const std::string subject = out.call(placed);
    const int price = placed.is(Trait::creature)              ? cost::moved_creature
                      : placed.thing->fields.contains("does") ? cost::moved_control
                                                              : cost::moved_thing;
    out.add_each(places, [&](Place to) {
        return Edit{"move " + subject, price, out.moving(placed, to) + ".", {moved(placed, to)}};
    });
}

/// A new thing, somewhere that the party can get it.
void propose_new(Proposals& out, const model::Thing& thing, Place wanted_at, const Edit& outline,
                 std::string_view purpose = {}) {
    const Nodes& within = out.impasse.in_reach;
    std::vector<Place> places = out.overview.catalog().traits_of(thing).has(Trait::held)
                                    ? out.sites.away_from(wanted_at, within, sites_tried)
                                    : out.sites.near(wanted_at, within, sites_tried);
    std::ranges::copy(out.sites.near(out.diagnosis.route.back(), within, 1), std::back_inserter(places));
    out.add_each(places, [&](Place at) {
        return Edit{outline.idea,
                    outline.cost,
                    fmt::format("Add {} {}{}.", outline.text, out.at(at), purpose),
                    {added(at, thing)},
                    outline.declares};
    });
}

void propose_missing_part(Proposals& out, const std::string& id) {
    for (const Placed& asker : out.overview.things()) {
        for (const Naming& named : parts_named_by(asker, out.overview.catalog())) {
            if (named.id != id) {
                continue;
            }
            const bool is_door = asker.is(Trait::lock) || asker.is(Trait::passage);
            const model::Thing thing = out.new_thing(named.field == "opened_by" ? TraitSet{Trait::lever}
                                                     : is_door                  ? TraitSet{Trait::key}
                                                                                : tool_traits,
                                                     {{"id", id}});
            propose_new(
                out, thing, asker.at,
                {.idea = "declare " + id, .cost = cost::missing_part, .text = "the " + out.noun(thing), .declares = id},
                ", for " + out.call(asker));
            return;
        }
    }
}

/// The edits that make one test hold.
class Supplier {
public:
    Supplier(Proposals& out, const Want& want)
        : out_(out), want_(want), variable_(out.rules.variables[want.test.variable]),
          value_(out.impasse.values[want.test.variable]) {}

    void run() {
        bool has_giver = false;
        for (const Placed& placed : out_.overview.things()) {
            if (gives(*placed.thing) ||
                std::ranges::any_of(placed.items, [&](const compile::Item& item) { return gives(item.thing); })) {
                has_giver = true;
                move_giver(placed);
            }
            if (variable_.kind == Kind::state) {
                change_effects_of(placed);
            }
        }
        if (variable_.kind == Kind::keys) {
            add_small_key();
        } else if (variable_.kind == Kind::power && !has_giver) {
            add_power();
        } else if (variable_.kind == Kind::state) {
            add_control();
            raise_start();
        }
    }

private:
    bool is_short() const { return variable_.domain.is_count && value_ < want_.test.least; }
    int shortfall() const { return want_.test.least - value_; }
    std::string amount(int count) const { return rules::words_for_amount(variable_, count); }

    bool gives(const model::Thing& thing) const {
        const compile::Piece& piece = *out_.overview.catalog().find(thing.piece);
        if (variable_.kind == Kind::keys) {
            const Value& kind = thing.fields["kind"];
            return piece.traits.has(Trait::spent) &&
                   (kind.is_null() ? piece.field("kind")->fallback : kind).text() == variable_.id;
        }
        return (variable_.kind == Kind::part || variable_.kind == Kind::power) &&
               std::ranges::any_of(piece.fields, [&](const compile::Field& field) {
                   return (field.grants || field.type == compile::Field::Type::id) &&
                          thing.fields[field.name].text() == variable_.id;
               });
    }

    void move_giver(const Placed& placed) {
        if (want_.test.holds(0)) { // it shuts something, so it is on the wrong side of that
            propose_move(out_, placed, want_.at, out_.left_behind());
        } else if (!out_.is_in_reach(placed.at) &&
                   (variable_.kind != Kind::keys || std::abs(placed.at.floor - want_.at.floor) <= 1)) {
            // A deep dungeon has many small keys, and those far below are for the doors there.
            propose_move(out_, placed, want_.at, out_.impasse.in_reach);
        }
    }

    void add_small_key() {
        model::Thing key = out_.new_thing({Trait::spent});
        if (!gives(key)) {
            key.fields.set("kind", variable_.id);
        }
        propose_new(out_, key, want_.at,
                    {.idea = "add " + variable_.name(), .cost = cost::new_key, .text = variable_.label});
    }

    /// Whether anything in the dungeon waits for the power.
    bool is_asked_for(const std::string& power) const {
        return std::ranges::any_of(out_.diagnosis.model.sources, [&](const rules::Move& move) {
            bool is_tested = false;
            move.needs.for_each_test(
                [&](rules::Test test) { is_tested |= out_.rules.variables[test.variable].id == power; });
            return is_tested;
        });
    }

    void add_power() {
        bool is_flight = false; // which would cross far more than what stops the party here
        out_.rules.flies.for_each_test([&](rules::Test test) { is_flight |= test.variable == want_.test.variable; });
        if (is_flight) {
            return;
        }
        const std::string power = in_words(variable_.id);
        for (const Placed& placed : out_.overview.things()) {
            const std::string& old = placed.thing->fields["grants"].text();
            if (!old.empty() && !is_asked_for(old)) {
                out_.add({"grant " + power,
                          cost::other_power,
                          fmt::format("Let {} grant {} in place of {}, which nothing needs.", out_.call(placed), power,
                                      in_words(old)),
                          {altered(placed, {{"grants", variable_.id}})}});
            }
        }
        propose_new(out_, out_.new_thing(tool_traits, {{"id", variable_.id}}), want_.at,
                    {.idea = "add " + power, .cost = cost::new_power, .text = "a tool"}, ", which grants " + power);
    }

    void change_effects_of(const Placed& placed) {
        const std::span<const Value> effects = compile::as_list(placed.thing->fields["does"]);
        for (std::size_t index = 0; index < effects.size(); ++index) {
            Pool<rules::Variable> named;
            const rules::Change effect = compile::read_effect(effects[index].text(), out_.overview, named);
            if (named[effect.variable].id != variable_.id) {
                continue;
            }
            const auto rewritten = [&](const std::string& text) {
                Value does = placed.thing->fields["does"];
                (does.is_list() ? does.edit_list()[index] : does) = text;
                return altered(placed, {{"does", std::move(does)}});
            };
            const bool helps =
                is_short() ? effect.amount > 0
                           : want_.test.holds(effect.applied_to(value_)) || effect.kind == rules::Change::Kind::cycle;
            if (helps) {
                use_more(placed);
                raise(placed, effect, rewritten);
            } else {
                disarm(placed, rewritten);
            }
        }
    }

    void use_more(const Placed& placed) {
        const std::string subject = out_.call(placed);
        if (placed.thing->fields["once"].boolean()) {
            out_.add({"repeat " + subject,
                      cost::repeatable,
                      fmt::format("Let {} work more than once.", subject),
                      {altered(placed, {{"once", {}}})}});
        }
        if (!out_.is_in_reach(placed.at)) {
            propose_move(out_, placed, want_.at, out_.impasse.in_reach);
        }
        const compile::Field* id = placed.piece->field("id");
        if (is_movable(placed) && placed.items.empty() && (id == nullptr || !id->required)) {
            model::Thing copy = altered(placed, {{"id", {}}, {"required", {}}}).after->thing;
            copy.source = {};
            propose_new(out_, copy, want_.at,
                        {.idea = "supply " + variable_.id, .cost = cost::refill, .text = "another " + out_.noun(copy)},
                        is_short() ? fmt::format(", as a refill of {}", in_words(variable_.id))
                                   : fmt::format(", like the one {}", out_.at(placed.at)));
        }
    }

    /// Lets the count go as high, if it could not.
    void make_room_for(int count, Edit& edit) const {
        if (count > variable_.domain.most) {
            Value declaration = out_.diagnosis.dungeon.state[variable_.id];
            declaration.edit_table().set("most", count);
            edit.changes.emplace_back(Redeclare{variable_.id, std::move(declaration)});
            edit.cost += cost::oddity;
            edit.text += fmt::format(" Let the party hold {}.", count);
        }
    }

    template <typename Rewritten>
    void raise(const Placed& placed, const rules::Change& effect, const Rewritten& rewritten) {
        const std::string subject = out_.call(placed);
        for (int times = 1; is_short() && times <= 3; ++times) {
            const int raised = effect.amount + times * shortfall();
            const std::string_view sign = effect.kind == rules::Change::Kind::add ? "+=" : "=";
            Edit edit{"raise " + subject,
                      cost::raised_count + times,
                      fmt::format("Let {} give {}, not {}.", subject, amount(raised), effect.amount),
                      {rewritten(fmt::format("{} {} {}", variable_.id, sign, raised))}};
            make_room_for(std::max(raised, want_.test.least), edit);
            out_.add(std::move(edit));
        }
    }

    /// For a thing whose effect leads away from what is wanted.
    template <typename Rewritten>
    void disarm(const Placed& placed, const Rewritten& rewritten) {
        const std::string subject = out_.call(placed);
        if (placed.is(Trait::control) && !variable_.domain.is_count) {
            Swap swap = rewritten("cycle " + variable_.id);
            swap.after->thing.fields.erase("once");
            out_.add({"reverse " + subject,
                      cost::reversible,
                      fmt::format("Make {} a switch that can be set back.", subject),
                      {std::move(swap)}});
        }
        if (placed.is(Trait::automatic) && !placed.thing->fields["once"].boolean()) {
            out_.add({"once " + subject,
                      cost::reversible,
                      fmt::format("Let {} fire only once.", subject),
                      {altered(placed, {{"once", true}})}});
        }
        const bool does_nothing_else =
            (placed.is(Trait::automatic) || placed.is(Trait::control)) && !placed.thing->fields.contains("id");
        out_.add({"remove " + subject,
                  cost::removed_thing,
                  fmt::format(fmt::runtime(does_nothing_else ? "Remove {}." : "Take the effects off {}."), subject),
                  {does_nothing_else ? removed(placed) : altered(placed, {{"does", {}}})}});
    }

    void add_control() {
        const std::string idea = "supply " + variable_.id;
        const std::string noun = in_words(variable_.id);
        if (!is_short()) {
            const Value value = rules::value_of(variable_, want_.test.least);
            const std::string text = value.is_boolean()   ? fmt::format("{}", value.boolean())
                                     : value.is_integer() ? std::to_string(value.integer())
                                                          : value.text();
            propose_new(out_, out_.new_thing({Trait::control}, {{"does", variable_.id + " = " + text}}), want_.at,
                        {.idea = idea, .cost = cost::new_control, .text = "a control"},
                        fmt::format(", which sets \"{}\" to {}", noun, text));
            return;
        }
        const auto adding = [&](int count) { return fmt::format("{} += {}", variable_.id, count); };
        propose_new(out_, out_.new_thing({Trait::loot, Trait::prize}, {{"does", adding(shortfall())}}), want_.at,
                    {.idea = idea, .cost = cost::refill, .text = "a chest with " + amount(shortfall())});
        propose_new(out_, out_.new_thing({Trait::control}, {{"name", "refill"}, {"does", adding(want_.test.least)}}),
                    want_.at, {.idea = idea, .cost = cost::refill + 1, .text = "an endless refill of " + noun});
    }

    void raise_start() {
        for (int times = 1; is_short() && times <= 2; ++times) {
            const int raised = variable_.initial + times * shortfall();
            Value declaration = out_.diagnosis.dungeon.state[variable_.id];
            declaration.edit_table().set("start", raised);
            declaration.edit_table().set("most", std::max(raised, variable_.domain.most));
            out_.add({"start " + variable_.id,
                      cost::raised_start + times,
                      fmt::format("Let the party start with {}, not {}.", amount(raised), variable_.initial),
                      {Redeclare{variable_.id, std::move(declaration)}}});
        }
    }

    Proposals& out_;
    const Want& want_;
    const rules::Variable& variable_;
    int value_;
};

} // namespace

void propose_supplies(Proposals& out) {
    for (const std::string& id : out.diagnosis.missing) {
        propose_missing_part(out, id);
    }
    if (out.diagnosis.proof.verdict == prove::Verdict::proven || out.diagnosis.is_sequence_break()) {
        return;
    }
    for (const Want& want : out.impasse.wants) {
        if (std::ranges::count(out.diagnosis.missing, out.rules.variables[want.test.variable].id) == 0) {
            Supplier(out, want).run();
        }
    }
    for (const rules::Prize& prize : out.rules.prizes) {
        const Placed* placed = prize.is_required ? out.diagnosis.thing_of(prize.action) : nullptr;
        if (placed != nullptr) {
            propose_move(out, *placed, placed->at, out.impasse.in_reach);
        }
    }
}

} // namespace lintel::repair

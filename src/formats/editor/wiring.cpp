#include "formats/editor/wiring.hpp"

#include "compile/compile.hpp"
#include "document/text.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

namespace lintel::formats::editor {
namespace {

std::span<const Value> one_or_many(const Value& value) {
    return value.is_list() ? std::span(value.list()) : std::span(&value, value.is_null() ? 0 : 1);
}

class Wiring {
public:
    Wiring(model::Dungeon& dungeon, const std::map<std::string, Landing>& by_handle, const compile::Catalog& catalog,
           Diagnostics& diagnostics)
        : dungeon_(dungeon), by_handle_(by_handle), catalog_(catalog), diagnostics_(diagnostics) {}

    void run() {
        for_each_thing([&](model::Thing& thing) {
            ids_.insert(thing.fields["id"].text());
            const auto index = static_cast<int>(&thing - dungeon_.floor(floor_).things.data());
            by_id_[thing.fields["id"].text()] = {Place{floor_, thing.at}, index};
        });
        for (const auto& [handle, landing] : by_handle_) {
            by_label_.emplace(landing.label, &landing);
            if (const model::Thing* thing = thing_of(&landing)) {
                labels_[thing] = landing.label;
            }
        }
        for_each_thing([&](model::Thing& thing) {
            const compile::Field* id = catalog_.find(thing.piece)->field("id");
            if (id != nullptr && id->required) {
                id_of(thing);
            }
        });
        for_each_thing([&](model::Thing& thing) { resolve_fields(thing); });
        for_each_thing([&](model::Thing& thing) { note_openers(thing); });
        report_idle_relays();
        for_each_thing([&](model::Thing& thing) { lock_by_openers(thing); });
        link_stairs();
    }

private:
    struct Flight {
        model::Thing* from;
        int floor;
        const Landing* to;
    };

    template <typename Visit>
    void for_each_thing(Visit visit) {
        for (floor_ = 1; floor_ <= dungeon_.floor_count(); ++floor_) {
            for (model::Thing& thing : dungeon_.floor(floor_).things) {
                visit(thing);
            }
        }
    }

    void report(const model::Thing& thing, std::string code, std::string_view field, std::string_view fault) {
        diagnostics_.push_back(
            {.code = std::move(code),
             .message = fmt::format("The field {} of this {} {}.", document::quoted(field), thing.piece, fault),
             .advice = "Set it again in the editor.",
             .place = Place{floor_, thing.at},
             .source = thing.source});
    }

    const Landing* follow(const model::Thing& thing, std::string_view field, const Value& reference) {
        const auto found = is_reference(reference) ? by_handle_.find(handle_in(reference)) : by_handle_.end();
        if (found == by_handle_.end() || !found->second.at) {
            report(thing, "id.unknown", field, "refers to nothing that is on the map");
            return nullptr;
        }
        return &found->second;
    }

    model::Thing* thing_of(const Landing* landing) {
        return landing != nullptr && landing->thing >= 0 ? &dungeon_.floor(landing->at->floor).things[landing->thing]
                                                         : nullptr;
    }

    /// Null, and reported, unless the reference is to a thing whose piece has the field `wanted`.
    model::Thing* follow_to(const model::Thing& thing, std::string_view field, const Value& reference,
                            std::string_view wanted) {
        const Landing* landing = follow(thing, field, reference);
        model::Thing* target = thing_of(landing);
        const compile::Field* field_there = target != nullptr ? catalog_.find(target->piece)->field(wanted) : nullptr;
        if (field_there != nullptr && field_there->type != compile::Field::Type::label && landing->copies == 1) {
            return target;
        }
        if (landing != nullptr) {
            report(thing, "field.invalid", field,
                   fmt::format("refers to something at {} that it cannot work with", describe(*landing->at)));
        }
        return nullptr;
    }

    /// In an editor a reference is enough, so a part often has no id until it needs one.
    Value id_of(model::Thing& thing) {
        if (!thing.fields.contains("id")) {
            std::string id = labels_[&thing];
            while (id.empty() || !ids_.insert(id).second) {
                id = fmt::format("{}_{}", thing.piece, ++last_number_);
            }
            thing.fields.set("id", id);
        }
        return thing.fields["id"];
    }

    /// Null after a fault.
    Value resolved(const model::Thing& thing, const compile::Field& field, const Value& value) {
        if (!is_reference(value)) {
            return value;
        }
        if (field.type == compile::Field::Type::place || field.type == compile::Field::Type::places) {
            const Landing* to = follow(thing, field.name, value);
            return to != nullptr ? List{to->at->floor, to->at->square.x, to->at->square.y} : Value{};
        }
        model::Thing* part = follow_to(thing, field.name, value, "id");
        return part != nullptr ? id_of(*part) : Value{};
    }

    void resolve_fields(model::Thing& thing) {
        for (const std::string_view name : {"leads_to", "link"}) {
            const Value& end = thing.fields[name];
            if (is_reference(end) && follow_to(thing, name, end, "link") != nullptr) {
                flights_.push_back({&thing, floor_, &by_handle_.at(handle_in(end))});
            }
            if (is_reference(end)) {
                thing.fields.erase(name);
            }
        }
        for (const compile::Field& field : catalog_.find(thing.piece)->fields) {
            const Value given = thing.fields[field.name];
            if (std::ranges::none_of(one_or_many(given), is_reference)) {
                continue;
            }
            List values;
            for (const Value& each : one_or_many(given)) {
                if (Value value = resolved(thing, field, each); !value.is_null()) {
                    values.push_back(std::move(value));
                }
            }
            if (values.empty()) {
                thing.fields.erase(field.name);
            } else {
                const bool is_one = values.size() == 1 && field.type != compile::Field::Type::parts &&
                                    field.type != compile::Field::Type::names;
                thing.fields.set(field.name, is_one ? values.front() : Value(values));
            }
        }
    }

    /// What one item of a list of targets names. Text is the name of objects in the editor, or else an id.
    std::vector<const Landing*> named_by(const Value& target) const {
        if (is_reference(target)) {
            const auto found = by_handle_.find(handle_in(target));
            return found != by_handle_.end() ? std::vector{&found->second} : std::vector<const Landing*>{};
        }
        std::vector<const Landing*> named;
        if (target.text().empty()) {
            return named;
        }
        for (auto [each, end] = by_label_.equal_range(target.text()); each != end; ++each) {
            named.push_back(each->second);
        }
        const auto with_id = by_id_.find(target.text());
        return named.empty() && with_id != by_id_.end() ? std::vector{&with_id->second} : named;
    }

    /// All that a signal reaches, relays included. Nothing if a target on the way is not on the map.
    std::optional<std::vector<const Landing*>> reached_from(const Value& targets) {
        constexpr std::int64_t most_steps = 10'000'000;
        std::vector<const Landing*> reached;
        std::set<const Landing*> seen;
        for (std::vector<const Value*> lists{&targets}; !lists.empty();) {
            const Value& list = *lists.back();
            lists.pop_back();
            for (const Value& target : one_or_many(list)) {
                const std::vector<const Landing*> named = named_by(target);
                if (named.empty()) {
                    return std::nullopt;
                }
                if (steps_ += std::ssize(named); steps_ > most_steps) {
                    throw Refusal("limit.wiring", fmt::format("The wiring is over the limit of {} steps.", most_steps));
                }
                for (const Landing* landing : named) {
                    if (seen.insert(landing).second) {
                        reached.push_back(landing);
                        lists.push_back(&landing->targets);
                    }
                }
            }
        }
        return reached;
    }

    /// A door, or a prize that the signal reveals.
    bool takes_signal(const model::Thing& thing) const {
        const compile::Piece& piece = *catalog_.find(thing.piece);
        return piece.field("needs") != nullptr &&
               piece.traits.has_any({Trait::lock, Trait::loot, Trait::held, Trait::goal});
    }

    /// `opens` wires a door from the other end, as a button with a list of targets does.
    void note_openers(model::Thing& thing) {
        const Value targets = thing.fields["opens"];
        thing.fields.erase("opens");
        const std::optional<std::vector<const Landing*>> reached = reached_from(targets);
        if (!reached) {
            report(thing, "id.unknown", "opens", "refers to nothing that is on the map");
            return;
        }
        for (const Landing* landing : *reached) {
            const model::Thing* target = thing_of(landing);
            if (target != nullptr && takes_signal(*target)) {
                for (const model::Thing& door : std::span(target, landing->copies)) {
                    openers_[&door].push_back(&thing);
                }
            } else if (landing->role == Landing::Role::relay) {
                signalled_.insert(landing);
            } else if (landing->role == Landing::Role::other) {
                report(thing, "field.invalid", "opens",
                       fmt::format("refers to something at {} that it cannot work with", describe(*landing->at)));
                diagnostics_.back().advice = R"(If that has no part in play, map it to "ignore".)";
            } else if (landing->refers && signalled_.insert(landing).second) {
                warn_unclear(
                    diagnostics_,
                    fmt::format("This {} signals an entity that is ignored, but which refers to others.", thing.piece),
                    R"(If that passes the signal on, map it to "relay", and do not ignore its layer.)",
                    Place{floor_, thing.at});
            }
        }
    }

    /// Their doors would be left with no lock at all.
    void report_idle_relays() {
        for (const auto& [handle, relay] : by_handle_) {
            if (relay.role != Landing::Role::relay || signalled_.contains(&relay)) {
                continue;
            }
            const std::optional<std::vector<const Landing*>> reached = reached_from(relay.targets);
            const auto is_stranded = [&](const Landing* landing) {
                const model::Thing* target = thing_of(landing);
                return target != nullptr && takes_signal(*target) && !openers_.contains(target);
            };
            if (!reached || std::ranges::any_of(*reached, is_stranded)) {
                diagnostics_.push_back({.code = "import.relay",
                                        .message = "Nothing signals this relay, so what it opens would never open.",
                                        .advice = "Add it to the targets of a lever. If the player sets it off, map "
                                                  "it to \"lever\" or \"trigger\".",
                                        .place = relay.at,
                                        .source = relay.source});
            }
        }
    }

    /// The field by which a door or a prize waits for any of these, and its value.
    std::pair<std::string_view, Value> lock_for(const model::Thing& door, const std::vector<model::Thing*>& openers) {
        List ids;
        std::string condition;
        bool has_plate = false;
        for (model::Thing* opener : openers) {
            ids.push_back(id_of(*opener));
            condition.append(condition.empty() ? "" : " or ").append(ids.back().text());
            has_plate = has_plate || catalog_.find(opener->piece)->holds != nullptr;
        }
        const bool is_door = catalog_.traits_of(door).has(Trait::lock);
        if (has_plate || (ids.size() > 1 && !is_door)) {
            return {is_door ? "open_while" : "when", condition};
        }
        if (ids.size() > 1) {
            return {"needs_any", ids};
        }
        return {is_door && catalog_.traits_of(*openers.front()).has(Trait::lever) ? "opened_by" : "needs", ids.front()};
    }

    void lock_by_openers(model::Thing& door) {
        const auto found = openers_.find(&door);
        if (found == openers_.end()) {
            return;
        }
        const auto [field, lock] = lock_for(door, found->second);
        if (door.fields.contains(field) && door.fields[field] != lock) {
            report(door, "field.invalid", field, "disagrees with the things that say they open it");
        }
        if (const std::size_t count = found->second.size(); count > 1) {
            note_assumed(
                diagnostics_,
                fmt::format("Any one of the {} things that open this {} is taken to be enough.", count, door.piece),
                Place{floor_, door.at});
        }
        door.fields.set(field, lock);
    }

    bool stairs_already_meet() const {
        std::map<const model::Thing*, Place> ends;
        const scene::Scene scene = compile::stage(dungeon_, catalog_);
        for (const scene::Floor& floor : scene.floors) {
            for (const scene::Sprite& sprite : floor.sprites) {
                if (sprite.look.leads_to && sprite.thing >= 0) {
                    ends[&dungeon_.floor(floor.number).things[sprite.thing]] = *sprite.look.leads_to;
                }
            }
        }
        return std::ranges::all_of(flights_, [&](const Flight& flight) {
            return ends.contains(flight.from) && ends.at(flight.from) == flight.to->at;
        });
    }

    void link_stairs() {
        if (flights_.empty() || stairs_already_meet()) {
            return;
        }
        std::map<const model::Thing*, const model::Thing*> partners;
        int last_link = 0;
        for (const Flight& flight : flights_) {
            model::Thing* to = thing_of(flight.to);
            if (!partners.contains(flight.from) && !partners.contains(to)) {
                partners[flight.from] = to;
                partners[to] = flight.from;
                const std::string link = fmt::format("flight_{}", ++last_link);
                flight.from->fields.set("link", link);
                to->fields.set("link", link);
            } else if (!partners.contains(flight.from) || partners[flight.from] != to) {
                floor_ = flight.floor;
                report(*flight.from, "stairs.unpaired", "leads_to", "refers to stairs that lead somewhere else");
            }
        }
    }

    model::Dungeon& dungeon_;
    const std::map<std::string, Landing>& by_handle_;
    const compile::Catalog& catalog_;
    Diagnostics& diagnostics_;
    int floor_ = 1; ///< of the thing in hand
    int last_number_ = 0;
    std::set<std::string> ids_;
    std::map<const model::Thing*, std::string> labels_;
    std::map<const model::Thing*, std::vector<model::Thing*>> openers_;
    std::multimap<std::string, const Landing*> by_label_;
    std::map<std::string, Landing> by_id_;
    std::set<const Landing*> signalled_;
    std::int64_t steps_ = 0;
    std::vector<Flight> flights_;
};

} // namespace

void resolve_references(model::Dungeon& dungeon, const std::map<std::string, Landing>& by_handle,
                        const compile::Catalog& catalog, Diagnostics& diagnostics) {
    Wiring(dungeon, by_handle, catalog, diagnostics).run();
}

} // namespace lintel::formats::editor

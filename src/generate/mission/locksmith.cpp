#include "generate/mission/locksmith.hpp"

#include "compile/language.hpp"
#include "pieces/catalog.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

using NewNames = std::map<std::string, std::string, std::less<>>;

bool is_plain_key(const model::Thing& thing) {
    return thing.fields.size() == 1 && thing.props.empty() && cards::traits_of(thing).has(Trait::key);
}

/// The id, if the passage has a door that needs one thing and says no more.
const std::string& sole_need_of(const cards::Graph::Passage& passage) {
    const Value& door = passage.fields["door"];
    return door[door.table().size() == 1 ? "needs" : ""].text();
}

bool mentions(const Value& value, std::string_view id) {
    return std::ranges::count(compile::names_in(value.text()), id) > 0 ||
           std::ranges::any_of(value.list(), [&](const Value& item) { return mentions(item, id); }) ||
           std::ranges::any_of(value.table(), [&](const Entry& entry) { return mentions(entry.value, id); });
}

/// Whether anything but a plain locked door waits for a key.
bool works_a_mechanism(const cards::MissionCard& card, const std::string& id) {
    const auto waits = [&](const Table& fields) {
        return std::ranges::any_of(fields,
                                   [&](const Entry& entry) { return entry.key != "id" && mentions(entry.value, id); });
    };
    return std::ranges::any_of(card.graph.passages,
                               [&](const auto& each) { return sole_need_of(each).empty() && waits(each.fields); }) ||
           std::ranges::any_of(card.graph.areas, [&](const cards::Graph::Area& area) {
               return std::ranges::any_of(area.things, [&](const model::Thing& thing) { return waits(thing.fields); });
           });
}

void rename_in(Table& fields, std::string_view piece, const NewNames& names);

/// In an id, a condition or an effect, or a list of such.
void rename_words(Value& value, const NewNames& names) {
    if (value.is_list()) {
        std::ranges::for_each(value.edit_list(), [&](Value& item) { rename_words(item, names); });
    } else if (const auto whole = names.find(value.text()); whole != names.end()) {
        value = whole->second;
    } else if (value.is_text()) {
        const std::string_view text = value.text();
        std::string renamed;
        std::size_t done = 0;
        for (const std::string_view word : compile::names_in(text)) {
            if (const auto found = names.find(word); found != names.end()) {
                const auto start = static_cast<std::size_t>(word.data() - text.data());
                renamed.append(text.substr(done, start - done)).append(found->second);
                done = start + word.size();
            }
        }
        value = renamed.append(text.substr(done));
    }
}

void rename_in(Table& fields, std::string_view piece, const NewNames& names) {
    using Type = compile::Field::Type;
    for (const compile::Field& field : pieces::catalog().find(piece)->fields) {
        Value* const value = fields.find(field.name);
        if (value == nullptr) {
            continue;
        }
        if (field.type == Type::cost) {
            Table costs;
            for (const Entry& cost : value->table()) {
                costs.append(names.at(cost.key), cost.value);
            }
            *value = std::move(costs);
        } else if (value->is_table()) { // a passage's door or barrier, or what is carried
            const std::string inner = field.name == "door" ? "door" : cards::thing_from(*value).piece;
            rename_in(value->edit_table(), inner, names);
        } else if (field.type != Type::text && field.type != Type::name && field.type != Type::choice) {
            rename_words(*value, names);
        }
    }
}

/// The ids that a thing declares: its own, and those of what it carries.
void note_ids(const Value& written, std::vector<std::string>& ids) {
    const Value& id = written.is_text() ? written : written["id"];
    ids.insert(ids.end(), id.is_text() ? 1 : 0, id.text());
    if (written["carries"].is_text() || written["carries"].is_table()) {
        note_ids(written["carries"], ids);
    }
    for (const Value& carried : written["carries"].list()) {
        note_ids(carried, ids);
    }
}

std::string_view stem_for(const Outline::Area& area) {
    if (area.use == Use::entrance || area.use == Use::exit || area.use == Use::boss) {
        return area.use == Use::boss   ? "boss_room"
               : area.use == Use::exit ? "stairs"
               : area.floor == 1       ? "entrance"
                                       : "stairwell";
    }
    if (area.drawn == nullptr || area.drawn->id == "entry" || area.drawn->id == "exit") {
        return area.use == Use::arena ? "miniboss_room" : "hall";
    }
    return area.drawn->id;
}

} // namespace

Locksmith::Locksmith(Plan& plan, const Outline& outline, const cards::ToolCard* tool, Ids& ids)
    : plan_(plan), outline_(outline), tool_(tool), ids_(ids),
      weights_{plan.settings.keys, plan.settings.small_keys, plan.settings.levers, plan.settings.words} {}

bool Locksmith::has_locks() const {
    return plan_.settings.rooms_per_lock > 0 && std::ranges::max(weights_) > 0;
}

/// Whether the party can walk there and back with no more than it had on coming to the first.
bool Locksmith::is_open_between(int from, int to, Outline::Mark since) const {
    std::vector<int> reached{from};
    for (std::size_t index = 0; index < reached.size(); ++index) {
        for (auto each = outline_.passages.begin() + since.passages; each != outline_.passages.end(); ++each) {
            const cards::Graph::Passage* drawn = outline_.drawn(*each);
            const int other = each->from == reached[index] ? each->to : each->to == reached[index] ? each->from : -1;
            const bool is_open = drawn == nullptr || drawn->is_free() ||
                                 (outline_.areas[from].after_tool && drawn->fields["when"].text() == cards::the_tool);
            if (other >= since.areas && is_open && std::ranges::count(reached, other) == 0) {
                reached.push_back(other);
            }
        }
    }
    return std::ranges::count(reached, to) > 0;
}

/// A small key is safe only where whoever stands at its one door can fetch it. Then, whichever other doors they have
/// opened, they have a key for this one, and no order of spending strands them.
Locksmith::Weights Locksmith::kinds_for(int area, const std::string& id, Outline::Mark since) const {
    const int number = outline_.areas[area].card;
    const cards::MissionCard& card = *outline_.cards[number];
    const bool is_mechanism = works_a_mechanism(card, id);
    int doors = 0;
    bool may_be_small = !is_mechanism;
    bool is_far = false;
    for (auto each = outline_.passages.begin() + since.passages; each != outline_.passages.end(); ++each) {
        if (each->card == number && sole_need_of(*outline_.drawn(*each)) == id) {
            ++doors;
            is_far = is_far || outline_.areas[each->to].floor != outline_.areas[area].floor;
            may_be_small = may_be_small && card.sole_ways[each->number] && is_open_between(each->from, area, since);
        }
    }
    Weights weights = weights_;
    weights[static_cast<int>(Kind::small_key)] *= may_be_small && doors == 1 ? 1 : 0;
    const auto natural = static_cast<std::size_t>(is_mechanism ? Kind::lever : Kind::key);
    if ((is_mechanism || is_far || id == boss_key_id) && weights.at(natural) > 0) {
        weights = {};
        weights.at(natural) = 1;
    }
    return weights;
}

/// A kind that one key cannot be is kept for the next that can, so the dungeon has each about as often as it is
/// weighed.
Locksmith::Kind Locksmith::draw_kind(const Weights& allowed, Random& random) {
    owed_.push_back(static_cast<Kind>(random.weighted(weights_)));
    const auto due =
        std::ranges::find_if(owed_, [&](Kind kind) { return allowed.at(static_cast<std::size_t>(kind)) > 0; });
    if (due == owed_.end()) {
        return static_cast<Kind>(random.weighted(allowed));
    }
    const Kind kind = *due;
    owed_.erase(due);
    return kind;
}

std::string Locksmith::id_for(Kind kind, std::string_view written) {
    if (kind == Kind::key) {
        return written == boss_key_id ? ids_.fresh(written) : ids_.key();
    }
    return ids_.next(kind == Kind::lever ? "gate" : kind == Kind::word ? "rune" : "small_key");
}

model::Thing Locksmith::key_of(Kind kind, const std::string& id, Random& random) {
    model::Thing key{.piece = std::array{"key", "small_key", "lever", "word"}.at(static_cast<std::size_t>(kind)),
                     .fields = {{"id", id}}};
    if (kind == Kind::word) {
        key.fields.append("text", magic_word(random));
    } else if (id == boss_key_id) {
        key.fields.append("name", "great key");
    }
    return key;
}

Table Locksmith::door_of(Kind kind, const std::string& id) {
    if (kind == Kind::small_key) {
        return {{"spends", "small"}};
    }
    return {{kind == Kind::lever ? "opened_by" : "needs", id}};
}

void Locksmith::name(const cards::MissionCard& card, Renaming& renaming) {
    for (const Entry& state : card.sheet.state) {
        const std::string& name = renaming.names[state.key] = ids_.fresh(state.key);
        plan_.mission.state.append(name, state.value);
    }
    std::vector<std::string> written;
    for (const cards::Graph::Area& area : card.graph.areas) {
        std::ranges::for_each(area.things, [&](const model::Thing& thing) { note_ids(thing.fields, written); });
    }
    for (const cards::Graph::Passage& passage : card.graph.passages) {
        note_ids(passage.fields, written);
        note_ids(passage.fields["door"], written);
    }
    for (const std::string& id : written) {
        if (const auto kind = renaming.kinds.find(id); id != cards::the_tool) {
            renaming.names[id] = kind != renaming.kinds.end() ? id_for(kind->second, id) : ids_.fresh(id);
        }
    }
    if (tool_ != nullptr) {
        renaming.names.emplace(cards::the_tool, tool_->id);
    }
}

cards::Graph::Area Locksmith::area_for(const Outline::Area& area, const Renaming* renaming, Random& random) {
    cards::Graph::Area filled = area.drawn != nullptr ? *area.drawn : cards::Graph::Area{};
    filled.id = ids_.fresh(stem_for(area));
    filled.source = {};
    std::erase(filled.tags, cards::above_tag);
    for (model::Thing& thing : renaming != nullptr ? std::span(filled.things) : std::span<model::Thing>()) {
        const std::string id = thing.fields["id"].text();
        if (const auto kind = renaming->kinds.find(id); kind != renaming->kinds.end()) {
            thing = key_of(kind->second, renaming->names.at(id), random);
        } else if (id == cards::the_tool) {
            thing = {.piece = "tool", .fields = tool_->tool.fields};
        } else {
            thing.source = thing.definition = {};
            rename_in(thing.fields, thing.piece, renaming->names);
        }
    }
    if (area.use == Use::boss || (area.use == Use::entrance && area.floor == 1)) {
        filled.things.push_back({.piece = area.use == Use::boss ? "goal" : "start"});
    }
    if (area.use == Use::arena && !filled.has_tag(cards::arena_tag)) {
        filled.tags.emplace_back(cards::arena_tag);
    }
    return filled;
}

/// Liquids would not do for every tool: a fountain's flight could carry the party past them.
void Locksmith::bar_with_tool(cards::Graph::Passage& passage) const {
    const bool digs = tool_->id == "shovel" || tool_->tool.fields["grants"].text() == "shovel";
    const bool can_dig_already = std::ranges::count(plan_.request.have, "shovel") > 0;
    if (compile::is_one_word(tool_->id) && (tool_->obstacle || (digs && !can_dig_already))) {
        passage.fields = {{"when", tool_->id},
                          {"barrier", cards::table_from(tool_->obstacle.value_or(model::Thing{.piece = "rubble"}))}};
    } else {
        passage.fields = {{"door", Table{{"needs", tool_->id}}}};
    }
}

cards::Graph::Passage Locksmith::passage_for(const Outline::Passage& passage, const Renaming* renaming) {
    cards::Graph::Passage filled{passage.from, passage.to};
    const cards::Graph::Passage* drawn = outline_.drawn(passage);
    if (drawn == nullptr) {
        return filled;
    }
    std::string part;
    if (const auto kind = renaming->kinds.find(sole_need_of(*drawn)); kind != renaming->kinds.end()) {
        part = kind->second == Kind::small_key ? "" : renaming->names.at(kind->first);
        filled.fields.append("door", door_of(kind->second, part));
    } else if (drawn->fields["when"].text() == cards::the_tool) {
        bar_with_tool(filled);
        part = filled.fields["when"].text();
    } else {
        filled.fields = drawn->fields;
        rename_in(filled.fields, "passage", renaming->names);
    }
    if (!part.empty() && outline_.cards[passage.card]->sole_ways[passage.number]) {
        plan_.mission.expectations.push_back(
            {.piece = "expect", .fields = {{"reach", plan_.mission.graph.areas[passage.to].id}, {"only_with", part}}});
    }
    return filled;
}

bool Locksmith::fill_in(Outline::Mark since, Random& random) {
    std::vector<Renaming> renamings(outline_.cards.size() - since.cards);
    const auto renaming_of = [&](int card) { return card >= 0 ? &renamings[card - since.cards] : nullptr; };
    for (int area = since.areas; area < std::ssize(outline_.areas); ++area) {
        const cards::Graph::Area* drawn = outline_.areas[area].drawn;
        for (const model::Thing& thing :
             drawn != nullptr ? std::span(drawn->things) : std::span<const model::Thing>()) {
            if (!is_plain_key(thing)) {
                continue;
            }
            const std::string& id = thing.fields["id"].text();
            const Weights allowed = kinds_for(area, id, since);
            if (std::ranges::max(allowed) == 0) {
                return false;
            }
            renaming_of(outline_.areas[area].card)->kinds.emplace(id, draw_kind(allowed, random));
        }
    }
    Mission& mission = plan_.mission;
    for (int card = since.cards; card < std::ssize(outline_.cards); ++card) {
        name(*outline_.cards[card], *renaming_of(card));
        mission.cards.push_back(outline_.cards[card]->id);
    }
    for (auto area = outline_.areas.begin() + since.areas; area != outline_.areas.end(); ++area) {
        mission.graph.areas.push_back(area_for(*area, renaming_of(area->card), random));
    }
    for (auto each = outline_.passages.begin() + since.passages; each != outline_.passages.end(); ++each) {
        mission.graph.passages.push_back(passage_for(*each, renaming_of(each->card)));
    }
    return true;
}

Value Locksmith::hide_key(int area, Random& random) {
    Weights weights = weights_;
    weights[static_cast<int>(Kind::small_key)] = 0;
    std::vector<model::Thing>& things = plan_.mission.graph.areas[area].things;
    if (std::ranges::max(weights) == 0) {
        things.push_back({.piece = "chest"});
        return {};
    }
    const Kind kind = draw_kind(weights, random);
    const std::string id = id_for(kind, "");
    things.push_back(key_of(kind, id, random));
    return door_of(kind, id);
}

} // namespace lintel::generate

#include "formats/editor/glossary.hpp"

#include "base/words.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "formats/editor/card_fields.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel::formats::editor {
namespace {

using FieldType = compile::Field::Type;

/// LDtk's references cannot be names, so beside a field of references there is one with this ending for the rest.
constexpr std::string_view by_id = "_by_id";

} // namespace

std::vector<std::string_view> field_names_of(const Sense& sense) {
    if (sense.kind == Sense::Kind::relay) {
        return {"opens"};
    }
    if (sense.kind == Sense::Kind::room) {
        std::vector<std::string_view> names{"id",     "number",      "name",  "description", "light", "pinned",
                                            "resets", "seals_until", "exact", "part_of",     "props"};
        names.insert(names.end(), card_field_names.begin(), card_field_names.end());
        return names;
    }
    std::vector<std::string_view> names;
    if (sense.piece == nullptr) {
        return names;
    }
    names.reserve(sense.piece->fields.size());
    for (const compile::Field& field : sense.piece->fields) {
        names.push_back(field.name);
    }
    names.insert(names.end(), {"side", "props"});
    if (sense.piece->can_be_part() || sense.piece->holds != nullptr) {
        names.emplace_back("opens");
    }
    if (sense.piece->field("link") != nullptr) {
        names.emplace_back("leads_to");
    }
    return names;
}

Table implicit_fields(const Brush& /*brush*/, const Layer& layer) {
    return {{"layer", layer.name}};
}

Table implicit_fields(const Entity& entity, const Layer& layer) {
    return {{"layer", layer.name}, {"name", entity.label}, {"object", entity.handle}};
}

namespace {

/// `own` has the names that the tile or the entity has set so far. It may override the mapping, but not itself.
void add_field(Sense& sense, const std::string& name, const Value& given, std::set<std::string>& own,
               const std::string& kind, Diagnostics& diagnostics) {
    const compile::Field* field = sense.piece != nullptr ? sense.piece->field(name) : nullptr;
    const bool says_something = field != nullptr && !given.is_null() && (field->required || field->fallback.boolean());
    if (is_blank(given) && !says_something) {
        return;
    }
    const FieldType type = field != nullptr ? field->type : name == "opens" ? FieldType::parts : FieldType::text;
    Value value = unpacked(given, type, diagnostics);
    Value* present = sense.fields.find(name);
    const bool is_repeat = !own.insert(name).second;
    if (present != nullptr && present->is_list() && value.is_list() && type == FieldType::parts) {
        present->edit_list().insert(present->list().end(), value.list().begin(), value.list().end());
    } else if (is_repeat && *present != value) {
        throw Refusal({{.code = "mapping.conflict",
                        .message = fmt::format("Two fields of a {} both mean {}, and they differ.",
                                               document::quoted(kind), document::quoted(name)),
                        .advice = "Clear one in the editor, or map both to a list such as needs_all."}});
    } else {
        sense.fields.set(name, std::move(value));
    }
}

/// Turns the directions among its fields, but for the `unturned` ones.
void turn(Sense& sense, Flips flips, const std::set<std::string>& unturned) {
    for (const Entry& entry : Table(sense.fields)) {
        const compile::Field* field = sense.piece != nullptr ? sense.piece->field(entry.key) : nullptr;
        const bool is_choice = entry.key == "side" || (field != nullptr && field->type == FieldType::choice);
        const std::optional<Direction> direction = direction_named(lower_case(entry.value.text()));
        if (is_choice && direction && !unturned.contains(entry.key)) {
            sense.fields.set(entry.key, name_of(flipped(*direction, flips)));
        }
    }
}

/// A wall that is on no side of its square fills it.
Meaning settled(Meaning meaning) {
    if (meaning.sense.is_wall() && !meaning.sense.fields.contains("side")) {
        meaning.sense = {.kind = Sense::Kind::shape, .shape = model::Shape::rock};
    }
    return meaning;
}

/// "a", "b" and 3 more
std::string some_of(const std::set<std::string>& names) {
    constexpr std::size_t most_listed = 60;
    std::vector<std::string> shown;
    for (auto name = names.begin(); name != names.end() && shown.size() < most_listed; ++name) {
        shown.push_back(document::quoted(*name));
    }
    if (names.size() > most_listed) {
        shown.push_back(fmt::format("{} more", names.size() - most_listed));
    }
    return listed(shown, "and");
}

/// The line such as "Item type=KeyA" that spells one of the entity's fields letter for letter, which is then taken out.
/// `rival` is another line with a name and one value. It wins if it is earlier in the file.
const Legend::Line* line_for_field(const Legend& legend, const Entity& entity, const Legend::Line* rival,
                                   Table& fields) {
    for (const Entry& field : entity.fields) {
        if (entity.names.empty() || field.value.is_list() || field.value.is_table()) {
            continue;
        }
        const auto* line = legend.exact(fmt::format("{} {}={}", entity.names[0], field.key, spelled(field.value)));
        if (line != nullptr && (rival == nullptr || line <= rival)) {
            fields.erase(field.key);
            return line;
        }
    }
    return nullptr;
}

const Legend::Line* line_for_field(const Legend& /*legend*/, const Brush& /*brush*/, const Legend::Line* /*rival*/,
                                   Table& /*fields*/) {
    return nullptr;
}

/// Whether a layer of this meaning leaves what is in it to its own name.
bool is_backdrop(const Sense& sense) {
    return sense.is_floor() || sense.kind == Sense::Kind::height || sense.kind == Sense::Kind::decoration;
}

const Legend::Line* any_line_for(const Legend& legend, const Entity& entity, const Layer& layer) {
    for (const std::string& name : entity.names) {
        if (const Legend::Line* line = legend.exact(name)) {
            return line;
        }
    }
    return legend.general(entity.names, entity.fields, implicit_fields(entity, layer));
}

Meaning meaning_of(const Sense& sense, bool is_solid) {
    if (sense.kind == Sense::Kind::decoration) {
        return {.collides = is_solid};
    }
    return {sense, is_solid && (sense.kind == Sense::Kind::shape || sense.kind == Sense::Kind::height)};
}

} // namespace

Value unpacked(const Value& value, FieldType type, Diagnostics& diagnostics) {
    const bool is_list = type == FieldType::names || type == FieldType::parts;
    const bool is_data = compile::is_structured(type);
    if ((is_list || is_data) && value.text().find_first_of("[{\"") == 0) {
        try {
            return storable(document::parse_json(value.text()), diagnostics);
        } catch (const Refusal&) {
            return value; // and the check of its type reports it
        }
    }
    if (is_list && value.is_text()) {
        List names;
        for (const std::string_view name : document::split(value.text(), ',')) {
            if (!document::trimmed(name).empty()) {
                names.emplace_back(document::trimmed(name));
            }
        }
        return names;
    }
    if (is_list && is_reference(value)) {
        return List(1, value);
    }
    if (type == FieldType::choice && value.is_text()) {
        return lower_case(value.text());
    }
    // Games often number their keys and doors.
    if (value.is_integer() && (type == FieldType::id || type == FieldType::label || type == FieldType::part)) {
        return spelled(value);
    }
    const double number = value.number();
    const bool is_whole =
        value.kind() == Value::Kind::decimal && std::abs(number) < 1e9 && std::floor(number) == number;
    return type == FieldType::integer && is_whole ? Value(static_cast<int>(number)) : value;
}

/// A type says more than a layer, and a layer says more than a label.
std::optional<Sense> Glossary::by_name_or_layer(const std::string& name, Naming naming, const std::string& layer) {
    std::optional<Sense> own = sense_of_type(name, catalog_);
    const Legend::Line* line = mapping_.layers.find(layer);
    if (line == nullptr) {
        return own;
    }
    const Sense& general = sense_on(*line);
    const bool is_ground = is_backdrop(general);
    if (!own) {
        if (naming == Naming::type && is_ground) {
            taken_as_floor_.insert(name);
        }
        return general;
    }
    if (general.kind == Sense::Kind::decoration) {
        return own;
    }
    const bool layer_refines = own->is_floor() ? is_ground : own->piece != nullptr && own->piece == general.piece;
    if (layer_refines || (naming != Naming::type && !is_ground)) {
        return general;
    }
    if (own->is_floor()) {
        floor_in_barriers_.insert(layer);
    }
    return own;
}

const Sense& Glossary::sense_on(const Legend::Line& line) {
    if (line.sense.kind == Sense::Kind::undecided) {
        undecided_.emplace(line.key, line.source);
    }
    return line.sense;
}

/// A field that matched a pattern still has something to say, if it has a meaning.
void Glossary::take_selected(const Legend::Line& line, const std::string& kind, Table& fields) const {
    for (const Selector::Condition& condition : line.selector.conditions) {
        if (!is_pattern(condition.value) || exact_target_of(line.sense, kind, condition.field).empty()) {
            fields.erase(condition.field);
        }
    }
}

void Glossary::note_if_overruled(const Legend::Line& line, const std::string& type) {
    const Sense own = sense_of_type(type, catalog_).value_or(Sense{});
    const bool takes_away =
        line.sense.is_floor() || line.sense.kind == Sense::Kind::nothing || line.sense.kind == Sense::Kind::decoration;
    if (takes_away && line.selector.conditions.empty() && (own.piece != nullptr || own.is_rock())) {
        overruled_.insert(type);
    }
}

template <typename Drawn>
std::optional<Meaning> Glossary::look_up(const Legend& legend, const Drawn& drawn, const Layer& layer, Table& fields) {
    const bool is_solid = !drawn.solids.empty() || collides(drawn.fields).value_or(drawn.collides || layer.collides);
    const std::string& kind = drawn.names.empty() ? layer.name : drawn.names.front();
    const Legend::Line* general = legend.general(drawn.names, drawn.fields, implicit_fields(drawn, layer));
    const std::size_t conditions =
        general != nullptr && general->selector.has_name() ? general->selector.conditions.size() : 0;
    const bool is_picked = conditions > 1 || (general != nullptr && general->selector.picks_one_object());
    if (const Legend::Line* line =
            is_picked ? nullptr : line_for_field(legend, drawn, conditions > 0 ? general : nullptr, fields)) {
        return meaning_of(sense_on(*line), is_solid && line->sense.kind == Sense::Kind::decoration);
    }
    for (const std::string& name : drawn.names) {
        if (const Legend::Line* line = is_picked || conditions > 0 ? nullptr : legend.exact(name)) {
            // A line for this very tile says more than its collision shapes do.
            const bool is_type = name == kind && (drawn.naming == Naming::type ||
                                                  (drawn.naming == Naming::label && drawn.names.size() > 1));
            const bool keeps_shapes = is_type || line->sense.is_rock() || line->sense.kind == Sense::Kind::decoration;
            return meaning_of(sense_on(*line), is_solid && keeps_shapes);
        }
    }
    if (general != nullptr) {
        take_selected(*general, kind, fields);
        note_if_overruled(*general, drawn.naming == Naming::number ? "" : kind);
        // A line such as "layer=Bridge collides=true" knows of the collisions, and so overrules them.
        const bool is_overruled =
            general->sense.is_floor() &&
            std::ranges::any_of(general->selector.conditions, [](const Selector::Condition& each) {
                return collides(each.field, each.value).value_or(false);
            });
        Meaning meaning = meaning_of(sense_on(*general), is_solid && !is_overruled);
        meaning.general = general;
        return meaning;
    }
    if (const std::optional<Sense> sense =
            by_name_or_layer(drawn.names.empty() ? "" : kind, drawn.naming, layer.name)) {
        return meaning_of(*sense, is_solid);
    }
    return is_solid && drawn.naming == Naming::number ? std::optional(Meaning{.collides = true}) : std::nullopt;
}

Meaning Glossary::tile(const Brush& brush, const Layer& layer) {
    Table fields = brush.fields;
    std::optional<Meaning> meaning = look_up(mapping_.tiles, brush, layer, fields);
    if (!meaning || meaning->sense.kind == Sense::Kind::room || meaning->sense.kind == Sense::Kind::relay) {
        unknown_tiles_.insert(brush.names.front());
        unknown_layers_.insert(layer.name);
        return {};
    }
    const Legend::Line* of_layer = mapping_.layers.find(layer.name);
    if (meaning->sense.kind == Sense::Kind::nothing && !meaning->collides && meaning->general == nullptr &&
        of_layer != nullptr && of_layer->sense.kind == Sense::Kind::decoration) {
        note_fields_of_ground(meaning->sense, brush.names.front(), fields);
    }
    add_fields(meaning->sense, brush.names.front(), fields);
    turn(meaning->sense, brush.flips, {});
    return settled(*meaning);
}

/// An object with the tile of a door is that door, unless a line, its layer or its name says otherwise.
bool Glossary::goes_by_its_tile(const Entity& entity, const Layer& layer) const {
    const Legend::Line* of_tile = entity.is_tile ? any_line_for(mapping_.tiles, entity, layer) : nullptr;
    if (of_tile == nullptr || (of_tile->sense.piece == nullptr && of_tile->sense.kind != Sense::Kind::undecided)) {
        return false;
    }
    const Legend::Line* of_layer = mapping_.layers.find(layer.name);
    const std::optional<Sense> named =
        entity.naming == Naming::label ? sense_of_type(entity.label, catalog_) : std::nullopt;
    return any_line_for(mapping_.entities, entity, layer) == nullptr &&
           (of_layer == nullptr || is_backdrop(of_layer->sense)) && (!named || named->is_like(of_tile->sense));
}

Meaning Glossary::entity(const Entity& entity, const Layer& layer) {
    Table fields = entity.fields;
    std::optional<Meaning> meaning =
        look_up(goes_by_its_tile(entity, layer) ? mapping_.tiles : mapping_.entities, entity, layer, fields);
    const std::string& kind = entity.names.empty() ? layer.name : entity.names.front();
    if (!meaning) {
        (entity.names.empty() ? unknown_layers_ : unknown_entities_).insert(kind);
        for (const Entry& field : fields) {
            unknown_fields_.insert(kind + "." + field.key);
        }
        return {};
    }
    Sense& sense = meaning->sense;
    add_fields(sense, kind, fields);
    std::set<std::string> unturned;
    for (const std::string& field : entity.unturned) {
        unturned.insert(exact_target_of(sense, kind, field));
    }
    turn(sense, entity.flips, unturned);
    return settled(*meaning);
}

/// Empty if the field has no meaning here.
std::string Glossary::exact_target_of(const Sense& sense, const std::string& kind, const std::string& field) const {
    for (const std::string& name : {fmt::format("{}.{}", kind, field), field}) {
        if (const auto found = mapping_.fields.find(name); found != mapping_.fields.end()) {
            return found->second.text();
        }
    }
    const std::string plain = styleless(field.ends_with(by_id) ? field.substr(0, field.size() - by_id.size()) : field);
    for (const std::string_view name : field_names_of(sense)) {
        if (styleless(name) == plain) {
            return std::string(name);
        }
    }
    return {};
}

/// A pattern comes last, so that one such as "*" leaves a piece its own fields.
std::string Glossary::target_of(const Sense& sense, const std::string& kind, const Entry& field) {
    const std::string full = fmt::format("{}.{}", kind, field.key);
    std::string target = exact_target_of(sense, kind, field.key);
    std::string key = mapping_.fields.contains(full) ? full : field.key;
    for (auto line = mapping_.field_patterns.begin(); target.empty() && line != mapping_.field_patterns.end(); ++line) {
        if (matches_pattern(line->key, field.key) || matches_pattern(line->key, full)) {
            key = line->key;
            target = line->value.text();
            if ((target == "ignore" || target == "props") && has_reference(field.value)) {
                dropped_references_.insert(full);
            }
        }
    }
    if (target == left_open && !is_blank(field.value)) {
        undecided_.emplace(key, mapping_.fields.at(key).source);
    }
    return target == left_open ? "ignore" : target;
}

void Glossary::note_fields_of_ground(const Sense& sense, const std::string& kind, const Table& fields) {
    for (const Entry& field : fields) {
        const std::string target = target_of(sense, kind, field);
        if (!is_blank(field.value) && !collides(field.key, field.value).has_value() && target != "ignore" &&
            target != "props") {
            fields_of_floor_.insert(field.key);
        }
    }
}

void Glossary::add_props(Table& props, const Value& value) {
    const Value given = unpacked(value, FieldType::data, diagnostics_);
    if (!given.is_table() && !is_blank(given)) {
        props.append("props", given);
    }
    for (const Entry& entry : given.table()) {
        props.append(entry.key, entry.value);
    }
}

void Glossary::add_fields(Sense& sense, const std::string& kind, const Table& fields) {
    if (sense.is_floor()) {
        note_fields_of_ground(sense, kind, fields);
    }
    if (sense.kind != Sense::Kind::thing && sense.kind != Sense::Kind::room && sense.kind != Sense::Kind::relay) {
        return;
    }
    // These block the way by rules of their own.
    const bool is_barrier = sense.piece != nullptr && sense.piece->layer != compile::Layer::square;
    Table props = sense.fields["props"].table();
    std::set<std::string> own;
    for (const Entry& field : fields) {
        const std::string target = target_of(sense, kind, field);
        if (target == "props" && styleless(field.key) == "props") {
            add_props(props, field.value);
        } else if (target == "props" && !field.value.is_null()) {
            props.append(field.key, field.value);
        } else if (target.empty() && !is_blank(field.value) &&
                   !(is_barrier && collides(field.key, field.value).has_value())) {
            unknown_fields_.insert(kind + "." + field.key);
        } else if (!target.empty() && target != "ignore") {
            add_field(sense, target, field.value, own, kind, diagnostics_);
        }
    }
    if (!props.empty()) {
        sense.fields.set("props", storable(std::move(props), diagnostics_));
    }
}

void Glossary::require_all_known() const {
    Diagnostics faults;
    const auto list = [&](const std::set<std::string>& names, std::string_view section, std::string_view meanings) {
        if (names.empty()) {
            return;
        }
        faults.push_back({.code = "mapping.missing",
                          .message = fmt::format("The meaning of these {} is not known: {}.", section, some_of(names)),
                          .advice = fmt::format("In the mapping, under [{}], give each a line with its meaning: {}.",
                                                section, meanings)});
    };
    list(unknown_tiles_, "tiles", R"("rock", "floor", a piece's name or "ignore")");
    list(unknown_entities_, "entities", R"(the name of a piece, "rock" or "ignore")");
    list(unknown_fields_, "fields", R"(a field of its piece, "opens", "props" or "ignore")");
    list(unknown_layers_, "layers", R"("rock" or "ignore", if all that is in the layer means one thing)");
    for (const auto& [key, source] : undecided_) {
        mapping_.claim(faults.emplace_back(
            Diagnostic{.code = "mapping.missing",
                       .message = fmt::format("The meaning of {} is still to be given.", document::quoted(key)),
                       .advice = R"(Write it in place of "?".)",
                       .source = source}));
    }
    std::ranges::stable_sort(faults, {}, [](const Diagnostic& fault) { return fault.source.line; });
    if (!faults.empty() && !mapping_.has_names()) {
        faults.push_back({.code = "mapping.draft",
                          .severity = Severity::note,
                          .message = "Lintel can draft a mapping from the project itself.",
                          .advice = "Run lintel mapping FILE -o lintel.toml, read its guesses, and check again."});
    }
    if (!faults.empty()) {
        throw Refusal(std::move(faults));
    }
}

void Glossary::warn_of_doubts() const {
    const auto warn = [&](const std::set<std::string>& names, std::string_view doubt, std::string advice) {
        if (!names.empty()) {
            warn_unclear(diagnostics_, fmt::format("{}: {}.", doubt, some_of(names)), std::move(advice));
        }
    };
    warn(taken_as_floor_, "These are taken as floor or decoration only because of their layer",
         R"(In the mapping, under [tiles] or [entities], give each a line such as grass = "floor".)");
    warn(floor_in_barriers_,
         "The mapping gives these layers another meaning, but what has the type floor in them stays floor",
         "Draw them with tiles or objects of another type, or of none.");
    warn(overruled_, "A range or a pattern of the mapping leaves these out, although Lintel knows their names",
         "Give each a line of its own, whatever it means.");
    warn(dropped_references_, "A pattern of the mapping leaves out these fields, which refer to other entities",
         R"(Under [fields], give each a line of its own, such as targets = "opens".)");
    warn(fields_of_floor_, "Plain floor has no fields, so these are left out",
         R"(If one blocks the way, map its tiles to "rock" or to a piece. If not, map it to "ignore" under [fields].)");
}

} // namespace lintel::formats::editor

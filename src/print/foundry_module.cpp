#include "base/random.hpp"
#include "base/words.hpp"
#include "document/json.hpp"
#include "pictures/lettering.hpp"
#include "pictures/notes/html.hpp"
#include "pictures/svg.hpp"
#include "pictures/text.hpp"
#include "print/archives.hpp"
#include "print/foundry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::print {
namespace {

using scene::Sprite;

/// Every client runs a region's script, so all but the referee's stop at once. Only ids that we made go into it.
constexpr std::string_view lever_script = R"js(if (!game.users.activeGM?.isSelf) return;
await region.setFlag("world", "thrown", true);
for (const { wall, levers } of DOORS) {
  if (levers.every((lever) => fromUuidSync(lever)?.getFlag("world", "thrown"))) await fromUuidSync(wall)?.update({ ds: 1 });
})js";

std::string module_id(std::string_view name) {
    std::string id = lower_case(name);
    std::ranges::replace_if(
        id, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); }, '-');
    return id.find_first_not_of('-') == std::string::npos ? fmt::format("dungeon-{:x}", stable_hash(name) >> 40U) : id;
}

/// Foundry turns "@Macro[...]" into a link and "[[...]]" into a roll. A word joiner, which does not show, stops that.
std::string without_enrichers(std::string_view html) {
    std::string plain;
    for (std::size_t at = 0; at < html.size(); ++at) {
        plain += html[at];
        plain += html[at] == '@' || html.substr(at).starts_with("[[") ? "\u2060" : "";
    }
    return plain;
}

Table version_stamp() {
    return {{"coreVersion", "13.341"}};
}

class ModuleWriter {
public:
    ModuleWriter(const scene::Scene& scene, const pictures::View& view, std::string_view name)
        : tabletop_(scene, view), atlas_(tabletop_.atlas()), id_(module_id(name)) {
        for (const pictures::Chart& chart : atlas_.charts()) {
            const int floor = chart.floor().number;
            boards_[floor] = tabletop_.board(chart);
            for (const Sprite& sprite : chart.floor().sprites) {
                if (sprite.look.traits.has(Trait::lever) && !sprite.look.badges.empty()) {
                    levers_[sprite.look.badges.front().label] = {floor, sprite.at};
                }
                if (sprite.look.leads_to) {
                    landings_.insert(*sprite.look.leads_to);
                }
            }
        }
        for (const auto& [floor, board] : boards_) {
            for (std::size_t door = 0; door < board.doors.size(); ++door) {
                wire(*board.doors[door].sprite, door_id(door, floor), floor);
            }
        }
    }

    Bundle write(std::string_view name) {
        const pictures::Notes notes = pictures::notes_of(atlas_);
        std::vector<Bundle::File> files{{"module.json", document::print_json(manifest()) + "\n"}};
        List scenes;
        for (const pictures::Chart& chart : atlas_.charts()) {
            const std::string picture = fmt::format("maps/floor-{}.png", chart.floor().number);
            files.push_back({picture, tabletop_.picture(chart)});
            scenes.emplace_back(scene_of(chart, fmt::format("modules/{}/{}", id_, picture)));
        }
        Table adventure{{"_id", id_of("adventure")},
                        {"name", atlas_.title()},
                        {"description", "<p>" + without_enrichers(pictures::xml_escaped(notes.subtitle)) + "</p>"},
                        {"macros", List{}},
                        {"folders", List{}},
                        {"_stats", version_stamp()}};
        adventure.append("scenes", std::move(scenes));
        adventure.append("journal", List{journal_of(notes)});
        for (Bundle::File& file :
             level_database("!adventures!" + id_of("adventure"), document::print_json(std::move(adventure)))) {
            files.push_back({"packs/adventure/" + file.name, std::move(file.bytes)});
        }
        for (Bundle::File& file : files) {
            file.name = id_ + "/" + file.name;
        }
        return {{{fmt::format("{}.zip", name), zipped(files, module_comment)}}, losses()};
    }

private:
    /// The same at each export, so that importing again updates what is there.
    std::string id_of(std::string_view what) const {
        return fmt::format("{:016x}", Random(stable_hash(fmt::format("{}\n{}\n{}", id_, atlas_.title(), what))).next());
    }
    std::string id_of(std::string_view what, int floor) const { return id_of(fmt::format("{} {}", what, floor)); }
    std::string id_of(std::string_view what, Place place) const {
        return id_of(fmt::format("{} {}", what, describe(place)));
    }
    std::string page_id(int floor, int room) const { return id_of(fmt::format("room {}.{}", floor, room)); }
    /// By its place in `Board::doors`, since one doorway may have a wall on each of several sides.
    std::string door_id(std::size_t index, int floor) const { return id_of(fmt::format("door {}", index), floor); }
    std::string region_uuid(Place place) const {
        return fmt::format("Scene.{}.Region.{}", id_of("scene", place.floor), id_of("region", place));
    }

    Table manifest() const {
        const Table pack{{"name", "adventure"},
                         {"label", atlas_.title()},
                         {"path", "packs/adventure"},
                         {"type", "Adventure"},
                         {"ownership", Table{{"PLAYER", "NONE"}, {"ASSISTANT", "OWNER"}}}};
        return {{"id", id_},
                {"title", atlas_.title()},
                {"version", "1.0.0"},
                {"compatibility", Table{{"minimum", "13"}}},
                {"packs", List{pack}}};
    }

    /// Gives a door to its levers' scripts, if it opens by itself and all that it waits for are levers of the module.
    void wire(const Sprite& door, const std::string& wall_id, int floor) {
        const std::vector<scene::Badge>& badges = door.look.badges;
        if (!door.look.opens_itself ||
            !std::ranges::all_of(badges, [&](const scene::Badge& badge) { return levers_.contains(badge.label); })) {
            by_hand_ += door.look.locked || door.look.stands_open ? 1 : 0;
            return;
        }
        by_hand_ += door.look.opens_from ? 1 : 0; // no timer shuts it
        const Table wiring{{"wall", fmt::format("Scene.{}.Wall.{}", id_of("scene", floor), wall_id)},
                           {"levers", list_of(badges, [&](const scene::Badge& badge) {
                                return region_uuid(levers_.at(badge.label));
                            })}};
        for (const scene::Badge& badge : badges) {
            doors_[badge.label].emplace_back(wiring);
        }
    }

    Table journal_of(const pictures::Notes& notes) const {
        List pages;
        const auto add = [&](std::string id, const std::string& name, const pictures::Article& article,
                             const pictures::Chart* chart) {
            const auto diagram = [&](const scene::Room& room) {
                return "<pre>" + pictures::xml_escaped(pictures::text_diagram(*chart, room)) + "</pre>";
            };
            const int sort = static_cast<int>(pages.size()) + 1;
            pages.emplace_back(Table{
                {"_id", id.empty() ? id_of("page", sort) : std::move(id)},
                {"name", name},
                {"type", "text"},
                {"sort", 100 * sort},
                {"text", Table{{"format", 1}, {"content", without_enrichers(pictures::html_of(article, diagram))}}}});
        };
        for (const pictures::Article& article : notes.front) {
            add({}, article.title.empty() ? notes.title : article.title, article, nullptr);
        }
        for (const pictures::Chapter& chapter : notes.floors) {
            const int floor = chapter.chart->floor().number;
            for (const pictures::Article& article : chapter.articles) {
                if (article.room != nullptr) {
                    add(page_id(floor, article.room->room->number),
                        (atlas_.scene().floors.size() > 1 ? fmt::format("{}.", floor) : "") + article.title, article,
                        chapter.chart);
                } else {
                    add({}, fmt::format("Floor {}: {}", floor, article.title), article, chapter.chart);
                }
            }
        }
        for (const pictures::Article& article : notes.back) {
            add({}, article.title, article, nullptr);
        }
        Table journal{{"_id", id_of("journal")},
                      {"name", notes.title},
                      {"ownership", Table{{"default", 0}}},
                      {"_stats", version_stamp()}};
        journal.append("pages", std::move(pages));
        return journal;
    }

    /// A pin for each room, and for each thing that the picture leaves out. Only those who may read the journal see
    /// them.
    List pins_of(const pictures::Chart& chart) const {
        const int floor = chart.floor().number;
        List pins;
        const auto add = [&](Square at, int room, const std::string& text, int size) {
            const pictures::Point centre = pictures::centre_of(at) * foundry_scale(tabletop_);
            pins.emplace_back(Table{{"_id", id_of(fmt::format("pin {}", pins.size()), floor)},
                                    {"entryId", id_of("journal")},
                                    {"pageId", room != 0 ? page_id(floor, room) : Value()},
                                    {"x", centre.x},
                                    {"y", centre.y},
                                    {"text", text},
                                    {"iconSize", size}});
        };
        for (const pictures::RoomEntry& entry : chart.rooms) {
            add(entry.label_at, entry.room->number, fmt::format("{}. {}", entry.room->number, entry.title()), 64);
        }
        for (const Sprite& sprite : chart.floor().sprites) {
            if (!sprite.is_door &&
                (sprite.look.hidden || sprite.look.is_control ||
                 sprite.look.traits.has_any({Trait::start, Trait::goal, Trait::loot, Trait::crate}))) {
                add(sprite.at, atlas_.scene().room_near({floor, sprite.at}), pictures::caption_of(sprite.look), 40);
            }
        }
        return pins;
    }

    /// What happens to a token that steps onto a thing, or nothing.
    Table behaviour_of(const scene::Look& look) const {
        // Only the referee knows whether its condition holds, or can roll for its landing.
        if (look.traits.has(Trait::automatic) && (look.hidden || look.waits || look.landings.size() > 1)) {
            return {{"type", "pauseGame"}, {"system", Table{{"once", false}}}};
        }
        if (look.leads_to && boards_.contains(look.leads_to->floor)) {
            const bool is_chosen = !look.traits.has(Trait::automatic);
            return {{"type", "teleportToken"},
                    {"system", Table{{"destination", region_uuid(*look.leads_to)}, {"choice", is_chosen}}}};
        }
        if (look.traits.has(Trait::trap)) {
            return {{"type", "pauseGame"}, {"system", Table{{"once", true}}}};
        }
        const auto doors = look.traits.has(Trait::lever) && !look.badges.empty()
                               ? doors_.find(look.badges.front().label)
                               : doors_.end();
        if (doors == doors_.end()) {
            return {};
        }
        std::string script(lever_script);
        script.replace(script.find("DOORS"), 5, document::print_json(doors->second));
        return {{"type", "executeScript"}, {"system", Table{{"events", List{"tokenEnter"}}, {"source", script}}}};
    }

    List regions_of(const pictures::Chart& chart) const {
        constexpr int seen_by_referee = 1;
        const int floor = chart.floor().number;
        const int side = pictures::unit * foundry_scale(tabletop_);
        std::map<Square, Table> regions;
        const auto add = [&](Square at, const std::string& name, const List& behaviours) {
            const Table shape{{"type", "rectangle"}, {"x", at.x * side}, {"y", at.y * side}, {"width", side},
                              {"height", side},      {"rotation", 0},    {"hole", false}};
            regions.try_emplace(at, Table{{"_id", id_of("region", Place{floor, at})},
                                          {"name", name},
                                          {"shapes", List{shape}},
                                          {"behaviors", behaviours},
                                          {"visibility", seen_by_referee}});
        };
        for (const Sprite& sprite : chart.floor().sprites) {
            if (Table behaviour = behaviour_of(sprite.look); !behaviour.empty()) {
                behaviour.set("_id", id_of("behaviour", Place{floor, sprite.at}));
                behaviour.set("name", pictures::caption_of(sprite.look));
                behaviour.set("disabled", sprite.look.waits && !sprite.look.traits.has(Trait::automatic));
                add(sprite.at, pictures::caption_of(sprite.look), List{behaviour});
            }
        }
        for (auto landing = landings_.lower_bound({floor, {-1, -1}});
             landing != landings_.end() && landing->floor == floor; ++landing) {
            add(landing->square, "Landing", {});
        }
        return list_of(regions, [](const auto& region) { return region.second; });
    }

    Table scene_of(const pictures::Chart& chart, const std::string& picture) const {
        const int floor = chart.floor().number;
        const Board& board = boards_.at(floor);
        Table scene = foundry_scene(tabletop_, chart, board, picture);
        scene.erase("flags"); // a scene's data reaches every player's browser, and the journal has it all
        for (const char* kind : {"lights", "walls"}) {
            int number = 0;
            for (Value& each : scene.find(kind)->edit_list()) {
                each.edit_table().set("_id", id_of(fmt::format("{} {}", kind, ++number), floor));
                each.edit_table().erase("flags");
            }
        }
        const std::span<Value> doors = std::span(scene.find("walls")->edit_list()).last(board.doors.size());
        for (std::size_t index = 0; index < doors.size(); ++index) {
            doors[index].edit_table().set("_id", door_id(index, floor));
        }
        scene.set("_id", id_of("scene", floor));
        scene.set("_stats", version_stamp());
        scene.set("navigation", false); // or the players would see how many floors there are
        scene.set("journal", id_of("journal"));
        scene.set("notes", pins_of(chart));
        scene.set("regions", regions_of(chart));
        return scene;
    }

    Diagnostics losses() const {
        Diagnostics found;
        report_loss(found, by_hand_,
                    fmt::format("Foundry has no keys, words or timers to work a door ({}).", counted(by_hand_, "door")),
                    "Work each by hand; the journal says when.");
        const int waiting = tabletop_.count(
            [](const Sprite& sprite) { return sprite.look.traits.has(Trait::lever) && sprite.look.waits; });
        report_loss(
            found, waiting,
            fmt::format("A lever that waits for a puzzle or a key starts disabled ({}).", counted(waiting, "lever")),
            "Enable its region's behaviour when the party has earned it.");
        const int lifts = tabletop_.count([](const Sprite& sprite) { return sprite.look.traits.has(Trait::lift); });
        report_loss(found, lifts, fmt::format("A lift does not move tokens ({}).", counted(lifts, "stop")));
        tabletop_.report_mechanisms(found);
        return found;
    }

    Tabletop tabletop_;
    const pictures::Atlas& atlas_;
    std::string id_;
    std::map<int, Board> boards_;
    std::map<std::string, Place> levers_; ///< by the label of their badge
    std::map<std::string, List> doors_;   ///< that each of them works
    std::set<Place> landings_;
    int by_hand_ = 0;
};

} // namespace

Bundle foundry_module(const scene::Scene& scene, const pictures::View& view, std::string_view name) {
    return ModuleWriter(scene, view, name).write(name);
}

} // namespace lintel::print

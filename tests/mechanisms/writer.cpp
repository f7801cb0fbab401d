#include "mechanisms/level.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lintel::oracle {
namespace {

std::string_view piece_of(Kind kind) {
    constexpr std::array<std::string_view, 21> pieces{"'floor'",
                                                      "'rock'",
                                                      "'start'",
                                                      "'goal'",
                                                      "'key',id='a'",
                                                      "'small_key'",
                                                      "'tool',id='feather'",
                                                      "'tool',id='fins',grants='swim'",
                                                      "'chest'",
                                                      "'control'",
                                                      "'rest_station'",
                                                      "'trigger'",
                                                      "'teleporter'",
                                                      "'chute'",
                                                      "'pressure_plate',id='plate'",
                                                      "'crate'",
                                                      "'one_way'",
                                                      "'ice'",
                                                      "'water'",
                                                      "'fixture'",
                                                      "'ground',name='pit'"};
    return kind >= Kind::door ? "'door'" : pieces.at(static_cast<std::size_t>(kind));
}

std::vector<std::string> fields_of(const Thing& thing, int width) {
    using enum Kind;
    std::vector<std::string> fields;
    const auto add_if = [&](bool is_wanted, const std::string& field) {
        fields.insert(fields.end(), is_wanted ? 1 : 0, field);
    };
    const Kind kind = thing.kind;
    const bool is_terrain = kind == water || kind == fixture || kind == ground;
    const char* condition = is_terrain ? "present_while" : kind == state_door ? "open_while" : "when";
    add_if(!thing.when.text.empty(), fmt::format("{}='{}'", condition, thing.when.text));
    add_if(!thing.does.text.empty(), fmt::format("does='{}'", thing.does.text));
    add_if(thing.coins > 0, fmt::format("costs={{coins={}}}", thing.coins));
    add_if(thing.once && (kind == control || kind == trigger), "once=true");
    add_if(!thing.id.empty() && kind != key && kind != feather && kind != fins, fmt::format("id='{}'", thing.id));
    add_if(thing.required, "required=true");
    add_if(thing.range > 0 && is_terrain, fmt::format("leapt_with={{feather={}}}", thing.range));
    add_if(thing.range > 0 && !is_terrain,
           fmt::format("ranged={{squares={}{}}}", thing.range,
                       thing.with.text.empty() ? "" : ",with='" + thing.with.text + "'"));
    add_if(kind == one_way, fmt::format("toward='{}'", name_of(thing.toward)));
    add_if(kind == key_door, "needs='a'");
    add_if(kind == small_door, "spends='small'");
    std::vector<std::string> places;
    places.reserve(thing.to.size());
    for (const int square : thing.to) {
        places.push_back(fmt::format("[1,{},{}]", square % width, square / width));
    }
    add_if(!places.empty(),
           fmt::format("to={}{}{}", kind == chute ? "" : "[", fmt::join(places, ","), kind == chute ? "" : "]"));
    return fields;
}

std::string table_of(const Thing& thing, int width) {
    std::vector<std::string> fields = fields_of(thing, width);
    fields.insert(fields.begin(), fmt::format("piece={}", piece_of(thing.kind)));
    return fmt::format("{{{}}}", fmt::join(fields, ","));
}

std::string floor_of(const Level& level) {
    std::string map;
    std::string heights;
    std::string legend;
    char glyph = 'A';
    for (int square = 0; square < std::ssize(level.things); ++square) {
        const Thing& thing = level.things[square];
        map += thing.kind == Kind::bare ? '.' : thing.kind == Kind::rock ? '#' : glyph;
        heights += thing.height > 0 ? static_cast<char>('0' + thing.height) : '.';
        if (thing.kind > Kind::rock) {
            legend += fmt::format("{} = {}\n", glyph++, table_of(thing, level.width));
        }
        if ((square + 1) % level.width == 0) {
            map += '\n';
            heights += '\n';
        }
    }
    std::string text =
        fmt::format("[[floor]]\nmap = '''\n{}'''\nheights = '''\n{}'''\n[floor.legend]\n{}", map, heights, legend);
    if (const Rect room = level.room; room.width > 0) {
        text += fmt::format("[[floor.room]]\nrects = [[{},{},{},{}]]\nresets = {}\n", room.x, room.y, room.width,
                            room.height, level.resets);
        text += level.seals_until.text.empty() ? "" : fmt::format("seals_until = '{}'\n", level.seals_until.text);
    }
    return text;
}

std::string graph_of(const Level& level) {
    std::string text;
    for (int area = 0; area < level.areas; ++area) {
        text += fmt::format("[[area]]\nid = 'r{}'\nthings = [", area);
        for (const Thing& thing : level.things) {
            text += thing.area == area ? table_of(thing, 1) + "," : "";
        }
        text += "]\n";
    }
    for (const Passage& passage : level.passages) {
        text += fmt::format("[[passage]]\nfrom = 'r{}'\nto = 'r{}'\none_way = {}\n{}\n", passage.from, passage.to,
                            passage.one_way, fmt::join(fields_of(passage.toll, 1), "\n"));
        text += passage.door >= 0
                    ? fmt::format("door = {{{}}}\n", fmt::join(fields_of(level.things[passage.door], 1), ","))
                    : "";
    }
    return text;
}

} // namespace

std::string sheet_of(const Level& level) {
    constexpr std::array respawns{"never", "start", "rest_station"};
    return fmt::format("settings = {{respawn = '{}'}}\nstate = {{alarm = false, water = ['low','mid','high'], coins = "
                       "{{start = {}, most = 3}}}}\n{}",
                       respawns.at(static_cast<std::size_t>(level.respawn)), level.coins,
                       level.width > 0 ? floor_of(level) : graph_of(level));
}

} // namespace lintel::oracle

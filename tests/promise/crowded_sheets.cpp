#include "promise/crowded_sheets.hpp"

#include "base/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace lintel::promise {
namespace {

/// Things that belong together, each as the inside of a legend's table. PLACE stands for an open square, and SIDE for a
/// side. One that starts with | may be put on an edge.
struct Feature {
    int weight = 1;
    std::vector<std::string_view> things;
};

std::vector<Feature> features() {
    return {
        {2, {"piece='key',id='a'", "|piece='door',needs='a'"}},
        {4, {"piece='monster',kind='imp',carries='b'", "|piece='door',needs='b'", "piece='chute',to=PLACE"}},
        {2, {"piece='monster',kind='imp',carries='c',peaceful=true", "|piece='door',needs='c'"}},
        {3, {"piece='monster',kind='imp',id='m'", "|piece='door',shut_by='m'"}},
        {1, {"piece='monster',kind='bat',id='n'", "|piece='door',shut_by='n'", "|piece='door',needs='n'"}},
        {1, {"piece='monster',kind='bat',carries={piece='small_key'}", "|piece='door',spends='small'"}},
        {1, {"piece='monster',kind='imp',carries={piece='tool',id='wings',grants='flight'}"}},
        {1, {"piece='monster',kind='imp'"}},
        {2, {"piece='small_key'", "|piece='door',spends='small'"}},
        {5,
         {"piece='small_key'", "|piece='door',spends='small'", "piece='door',spends='small'",
          "piece='monster',kind='imp'"}},
        {1, {"piece='small_key'"}},
        {1, {"|piece='door',spends='small'"}},
        {3, {"piece='lever',id='t'", "|piece='door',opened_by='t',closes_after=4"}},
        {1, {"piece='lever',id='u'", "|piece='door',opened_by='u',closes_after=6,swings_shut=true"}},
        {2, {"piece='lever',id='l'", "|piece='door',shut_by='l'"}},
        {1, {"piece='lever',id='k'", "|piece='door',shut_by='k'", "|piece='door',opened_by='k'"}},
        {1, {"piece='word',id='w',text='friend'", "|piece='door',needs='w'"}},
        {2, {"|piece='door',opens_from='SIDE'"}},
        {1, {"|piece='door',opens_from='SIDE',swings_shut=true"}},
        {1, {"|piece='door',swings_shut=true"}},
        {1, {"|piece='door',secret=true"}},
        {6, {"piece='chute',to=PLACE"}},
        {3, {"piece='vent',gas='smoke'", "piece='door'"}},
        {1, {"piece='vent',gas='smoke'", "piece='tool',id='gills',grants='apnea'"}},
        {1, {"piece='water'", "piece='tool',id='fins',grants='swim'"}},
        {1, {"piece='water'"}},
        {1, {"piece='acid'"}},
        {1, {"piece='rubble'", "piece='tool',id='spade',grants='shovel'"}},
        {1, {"piece='lift',line='x'", "piece='lift',line='x'"}},
        {1, {"piece='rest_station'"}},
        {1, {"piece='key',id='g'", "piece='goal',needs='g'"}},
        {1, {"piece='puzzle',kind='blocks',carries='p'", "piece='block'", "piece='plate'"}},
    };
}

std::vector<Feature> mechanisms() {
    return {
        {3, {"piece='control',does='cycle on'", "|piece='door',open_while='on'"}},
        {2, {"piece='control',does='cycle on',ranged={squares=3}", "piece='water',present_while='on'"}},
        {1,
         {"piece='control',does='cycle on'", "piece='fixture',present_while='not on'",
          "piece='acid',present_while='on'"}},
        {1, {"piece='trigger',does='cycle on'", "|piece='door',open_while='not on'"}},
        {1, {"piece='monster',kind='imp',id='o'", "piece='water',present_while='o'"}},
        {1, {"piece='monster',kind='imp',id='q'", "piece='teleporter',when='not q',to=PLACE"}},
        {2, {"piece='control',does='coins = 1'", "piece='ground',name='mud',costs={coins=1}"}},
        {1, {"piece='chest',does='coins += 1'", "|piece='door',costs={coins=1}"}},
        {2, {"piece='pressure_plate',id='r'", "|piece='door',open_while='r'", "piece='crate'"}},
        {1, {"piece='pressure_plate',id='s'", "|piece='door',open_while='not s'"}},
        {1, {"piece='crate'"}},
        {2, {"piece='teleporter',to=PLACE"}},
        {1, {"piece='teleporter',to=[PLACE,PLACE]"}},
        {2, {"piece='one_way',toward='SIDE'"}},
        {3, {"piece='ice'", "piece='ice'", "piece='ice'"}},
        {2, {"piece='tool',id='feather'", "piece='ground',name='pit',leapt_with={feather=2}"}},
        {1, {"piece='lever',id='e',ranged={squares=4}", "|piece='door',shut_by='e'"}},
    };
}

void replace(std::string& text, std::string_view word, std::string_view with) {
    if (const std::size_t at = text.find(word); at != std::string::npos) {
        text.replace(at, word.size(), with);
    }
}

class Dealer {
public:
    explicit Dealer(Random& random) : random_(random) {}

    std::string deal() {
        const bool ends_in_pit = random_.chance(1, 3);
        dig(ends_in_pit ? random_.between(4, 6) : random_.between(1, 3));
        if (ends_in_pit) {
            const auto is_in_pit = [&](Square square) { return square.y == std::ssize(rows_) - 1; };
            put_on(open_.back(), "piece='goal'");
            put_on(*std::ranges::find_if_not(free_, is_in_pit),
                   fmt::format("piece='chute',to=[1,0,{}]", rows_.size() - 1));
            put_on(*std::ranges::find_if_not(free_, is_in_pit), "piece='start'");
        } else {
            put("piece='start'");
            put("piece='goal'");
        }
        std::vector<Feature> all = features();
        has_mechanisms_ = random_.chance(1, 3);
        for (Feature feature : has_mechanisms_ ? mechanisms() : std::vector<Feature>{}) {
            feature.weight *= 2;
            all.push_back(std::move(feature));
        }
        std::vector<int> weights;
        std::ranges::transform(all, std::back_inserter(weights), &Feature::weight);
        for (int count = random_.between(2, 4); count > 0; --count) {
            const int chosen = random_.weighted(weights);
            weights[chosen] = 0;
            for (const std::string_view thing : all[chosen].things) {
                put(std::string(thing));
            }
        }
        return text();
    }

private:
    /// A hall, and below it a pit that only a chute or a lift leads to.
    void dig(int pit_length) {
        const int width = random_.between(6, 8);
        const int height = random_.between(1, 2);
        rows_.assign(height + 2, std::string(width, '#'));
        for (const Square square : squares_of({0, 0, width, height})) {
            if (square.y == height / 2 || random_.chance(1, 2)) {
                open(square);
            }
        }
        for (int x = 0; x < pit_length; ++x) {
            open({x, height + 1});
        }
        free_ = open_;
        random_.shuffle(free_);
    }

    void open(Square square) {
        rows_[square.y][square.x] = random_.chance(1, 8) ? ',' : '.';
        open_.push_back(square);
    }

    void put(std::string thing) {
        while (thing.find("PLACE") != std::string::npos) {
            const Square landing = random_.pick(open_);
            replace(thing, "PLACE", fmt::format("[1,{},{}]", landing.x, landing.y));
        }
        replace(thing, "SIDE", random_.chance(1, 2) ? "east" : "west");
        const bool is_on_edge = thing.starts_with('|') && random_.chance(1, 2);
        replace(thing, "|", "");
        if (is_on_edge) {
            const Square at = random_.pick(open_);
            edges_ += fmt::format("  {{{},at=[{},{}],side='east'}},\n", thing, at.x, at.y);
        } else if (!free_.empty()) {
            put_on(free_.back(), thing);
        }
    }

    void put_on(Square square, std::string_view thing) {
        rows_[square.y][square.x] = next_glyph_;
        std::erase(free_, square);
        legend_ += fmt::format("{} = {{{}}}\n", next_glyph_++, thing);
    }

    std::string text() {
        std::string map;
        std::string heights;
        const bool is_steep = random_.chance(1, 6);
        for (const std::string& row : rows_) {
            map += row + '\n';
            for (const char glyph : row) {
                heights += glyph != '#' && is_steep && random_.chance(1, 6) ? '2' : '.';
            }
            heights += '\n';
        }
        std::string settings = random_.chance(1, 5) ? "square_mm=12000" : "square_mm=3000";
        std::string room;
        if (has_mechanisms_ && random_.chance(1, 5)) {
            settings += random_.chance(1, 2) ? ",respawn='start'" : ",respawn='rest_station'";
        }
        if (has_mechanisms_ && random_.chance(1, 3)) {
            const bool has_monster = legend_.find("id='m'") != std::string::npos;
            const char* rule = random_.chance(1, 2) ? "resets=true"
                               : has_monster        ? "seals_until='m'"
                                                    : "seals_until='not on'";
            room = fmt::format("{{rects=[[{},0,3,3]],{}}}", random_.below(5), rule);
        }
        // On wide squares a breath does not last across a room. The monsters do no harm, and fall to one blow.
        return fmt::format(
            "monster_kind = [{{id='imp',hit_points=1,damage=0,price=0}},\n"
            "  {{id='bat',hit_points=1,damage=0,movement='flies'}}]\n"
            "party = [{{items=['iron_spikes']}}]\n"
            "settings = {{{}}}\nstate = {{on=false,coins={{start=1,most=2}}}}\n"
            "[[floor]]\nmap = '''\n{}'''\nheights = '''\n{}'''\nthing = [\n{}]\nroom = [{}]\n[floor.legend]\n{}",
            settings, map, heights, edges_, room, legend_);
    }

    Random& random_;
    std::vector<std::string> rows_;
    std::vector<Square> open_;
    std::vector<Square> free_;
    std::string edges_;
    std::string legend_;
    char next_glyph_ = 'A';
    bool has_mechanisms_ = false;
};

} // namespace

std::string crowded_sheet(Random& random) {
    return Dealer(random).deal();
}

} // namespace lintel::promise

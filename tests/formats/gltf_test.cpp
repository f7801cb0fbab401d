#include "document/json.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/imported.hpp"

#include <cmath>
#include <cstring>
#include <set>

namespace lintel::formats {
namespace {

using Vector = std::array<double, 3>;
using Triangle = std::array<Vector, 3>;

Vector minus(Vector one, Vector other) {
    return {one[0] - other[0], one[1] - other[1], one[2] - other[2]};
}

Vector cross(Vector one, Vector other) {
    return {one[1] * other[2] - one[2] * other[1], one[2] * other[0] - one[0] * other[2],
            one[0] * other[1] - one[1] * other[0]};
}

double dot(Vector one, Vector other) {
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

/// How far along the line it first meets the front of a triangle, from 0 to 1.
std::optional<double> first_hit(const std::vector<Triangle>& triangles, Vector from, Vector to) {
    std::optional<double> first;
    for (const Triangle& corners : triangles) {
        const Vector normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
        const double before = dot(normal, minus(from, corners[0]));
        const double after = dot(normal, minus(to, corners[0]));
        const auto is_within = [&](int edge) {
            return dot(minus(to, from), cross(minus(corners[edge], from), minus(corners[(edge + 1) % 3], from))) <=
                   1e-9;
        };
        if (before > 0 && after <= 0 && is_within(0) && is_within(1) && is_within(2)) {
            first = std::min(first.value_or(1), before / (before - after));
        }
    }
    return first;
}

/// A .glb file, as an engine would load it.
class Level {
public:
    explicit Level(const std::string& sheet, std::optional<int> floor = {}) {
        Diagnostics losses;
        bytes_ = gltf::write(dungeon_from(sheet), catalog(), rules_from(sheet), floor, losses);
        const auto length = number_at<std::uint32_t>(12);
        json_ = document::parse_json(bytes_.substr(20, length));
        buffer_ = 28 + length;
    }

    const List& nodes() const { return json_["nodes"].list(); }

    const Value& node(std::string_view name) const {
        return nodes().at(std::ranges::find(nodes(), name, [](const Value& each) { return each["name"].text(); }) -
                          nodes().begin());
    }

    /// Of the nodes in and under this one whose names end so, where its parent has them.
    std::vector<Triangle> triangles(const Value& parent, std::string_view ending) const {
        std::vector<Triangle> found;
        if (parent["name"].text().ends_with(ending) && parent["mesh"].is_integer()) {
            for (const Value& primitive : json_["meshes"].list().at(parent["mesh"].integer())["primitives"].list()) {
                add_triangles(found, primitive);
            }
        }
        for (const Value& child : parent["children"].list()) {
            std::ranges::copy(triangles(nodes().at(child.integer()), ending), std::back_inserter(found));
        }
        const List& turn = parent["rotation"].list();
        const double angle = turn.empty() ? 0 : 2 * std::atan2(turn[1].number(), turn[3].number());
        const List move = parent["translation"].is_list() ? parent["translation"].list() : List(3, 0);
        for (Triangle& triangle : found) {
            for (Vector& at : triangle) {
                at = {move[0].number() + at[0] * std::cos(angle) + at[2] * std::sin(angle), move[1].number() + at[1],
                      move[2].number() + at[2] * std::cos(angle) - at[0] * std::sin(angle)};
            }
        }
        return found;
    }

private:
    template <typename Number>
    Number number_at(std::size_t offset) const {
        Number number{};
        std::memcpy(&number, &bytes_.at(offset), sizeof number);
        return number;
    }

    std::size_t start_of(const Value& accessor) const {
        return buffer_ + json_["bufferViews"].list().at(accessor["bufferView"].integer())["byteOffset"].integer();
    }

    void add_triangles(std::vector<Triangle>& found, const Value& primitive) const {
        const Value& indices = json_["accessors"].list().at(primitive["indices"].integer());
        const std::size_t positions =
            start_of(json_["accessors"].list().at(primitive["attributes"]["POSITION"].integer()));
        for (std::int64_t index = 0; index < indices["count"].integer(); ++index) {
            found.resize(found.size() + (index % 3 == 0 ? 1 : 0));
            const std::size_t vertex = number_at<std::uint16_t>(start_of(indices) + 2 * index);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                found.back().at(index % 3)[axis] = number_at<float>(positions + 12 * vertex + 4 * axis);
            }
        }
    }

    std::string bytes_;
    Value json_;
    std::size_t buffer_ = 0;
};

const std::string terraces = R"(
[[floor]]
map = '''
@..+..#.
.~.#..?!
...#..#.
.#.A..a.
'''
heights = '''
001111#1
001#3222
000#44#2
0#004444
'''
[[floor.thing]]
piece = "wall"
at = [0, 1]
side = "south"
[[floor.thing]]
piece = "door"
at = [1, 2]
side = "east"
)";

Vector above(Square square, double height) {
    return {3 * square.x + 1.5, height, 3 * square.y + 1.5};
}

TEST(Gltf, CollidesExactlyWhereThePartyCannotSimplyWalk) {
    const Level level(terraces);
    const rules::Rules rules = rules_from(terraces);
    const std::vector<Triangle> solid = level.triangles(level.node("floor_1"), "colonly");
    for (const Square square : squares_of({0, 0, 8, 4})) {
        const rules::Cell here = rules.cell({1, square});
        if (!here.open || here.gate || here.ground) {
            continue;
        }
        const double ground = 0.75 * here.height;
        EXPECT_NEAR(first_hit(solid, above(square, ground + 1), above(square, ground - 1)).value_or(0), 0.5, 1e-6);
        EXPECT_TRUE(first_hit(solid, above(square, ground + 1), above(square, 20))) << "no ceiling";
        for (const Direction side : all_directions) {
            const rules::Cell next = rules.cell({1, step(square, side)});
            const bool is_barred = !rules.adjoins({1, square}, side) || next.gate || next.ground ||
                                   rules.gate_on_edge({1, square}, side) || next.height > here.height + 1;
            EXPECT_EQ(first_hit(solid, above(square, ground + 1), above(step(square, side), ground + 1)).has_value(),
                      is_barred)
                << describe(Place{1, square}) << " to the " << name_of(side);
        }
    }
}

TEST(Gltf, HasARampWhereItShowsSteps) {
    const Level level(terraces);
    const Vector from{5.5, 1, 1.5};
    const Vector to{5.5, 0, 1.5};
    for (const char* part : {"floor_1_collision-colonly", "floor_1_ground"}) {
        EXPECT_NEAR(first_hit(level.triangles(level.node(part), ""), from, to).value_or(0), 1 - 0.375, 1e-6) << part;
    }
}

TEST(Gltf, MergesAWholeRoomIntoAFewFaces) {
    std::string sheet = "@.......!\n";
    for (int row = 0; row < 8; ++row) {
        sheet += ".........\n";
    }
    const Level level(sheet);
    EXPECT_EQ(level.triangles(level.node("floor_1_ground"), "").size(), 2U);
    EXPECT_EQ(level.triangles(level.node("floor_1_collision-colonly"), "").size(), 12U);
}

TEST(Gltf, LeavesNoWayRoundADoorThatIsOpenToTheSide) {
    const Level level("@a.\n.A.\n#!#");
    const std::vector<Triangle> solid = level.triangles(level.node("floor_1"), "colonly");
    for (const Vector from : {Vector{1.5, 1, 5.5}, Vector{7.5, 1, 5.5}, Vector{4.5, 1, 1.5}}) {
        EXPECT_TRUE(first_hit(solid, from, {4.5, 1, 5.5}));
    }
}

TEST(Gltf, LeavesAnOpenDoorOpen) {
    const Level level("[[floor]]\nmap = '@L.D.!'\nlegend.L = { piece = 'lever', id = 'x' }\n"
                      "legend.D = { piece = 'door', shut_by = 'x', id = 'gate' }");
    EXPECT_EQ(level.node("gate_door")["extras"]["open"], true);
    EXPECT_FALSE(first_hit(level.triangles(level.node("floor_1"), "colonly"), above({0, 0}, 1), above({5, 0}, 1)));
}

TEST(Gltf, NamesEachNodeOnceAndCarriesItsData) {
    const Level level(R"(
settings.square_mm = 2000
[[floor]]
map = "@.LM.D>\n....###"
legend.L = { piece = "lever", id = "big.wheel", props = { rusty = true } }
legend.M = { piece = "marker", id = "big_wheel" }
legend.D = { piece = "door", opened_by = "big.wheel" }
thing = [{ piece = "lever", id = "big wheel", at = [0, 1] }]
room = [{ at = [0, 0], id = "hall", name = "The Hall", card = { id = "room:hall", origin = [1, 2], rotation = 90 } }]
[[floor]]
map = "!<"
)");
    std::set<std::string> names;
    for (const Value& node : level.nodes()) {
        EXPECT_TRUE(names.insert(node["name"].text()).second) << node["name"].text();
    }
    EXPECT_EQ(level.node("big_wheel_marker")["translation"], (List{7.0, 0.0, 1.0}));
    EXPECT_EQ(level.node("big_wheel_lever")["extras"]["id"], "big.wheel");
    EXPECT_EQ(level.node("big_wheel_lever")["extras"]["props"]["rusty"], true);
    EXPECT_EQ(level.node("big_wheel_lever")["extras"]["area"], level.node("hall_room")["extras"]["ref"]);
    EXPECT_EQ(level.node("hall_room")["extras"]["fields"]["name"], "The Hall");
    EXPECT_EQ(level.node("hall_room")["extras"]["fields"]["card"]["rotation"], 90);
    EXPECT_EQ(level.node("door_1_5_0")["extras"]["fields"]["opened_by"], "big.wheel");
    EXPECT_EQ(level.node("stairs_down_1_6_0")["extras"]["leads_to"], (Table{{"floor", 2}, {"x", 1}, {"y", 0}}));
    EXPECT_LT(level.node("floor_2")["translation"].list().at(1).number(), -3);
}

TEST(Gltf, PutsASingleFloorAtTheOrigin) {
    const std::string sheet = "[[floor]]\nmap = '@>'\n[[floor]]\nmap = '!<'";
    const Level level(sheet, 2);
    EXPECT_TRUE(level.node("floor_2")["translation"].is_null());
    EXPECT_EQ(level.node("dungeon_level")["children"].list().size(), 1U);
    EXPECT_THAT(refusal_of([&] { Level(sheet, 3).nodes(); }), HasSubstr("There is no floor 3"));
}

} // namespace
} // namespace lintel::formats

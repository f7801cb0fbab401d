#include "generate/lock.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lintel::generate {
namespace {

enum class LockKind : std::uint8_t { key, small_key, lever, word };

struct LockAndKey {
    model::Thing door;
    model::Thing key;
};

LockAndKey forge(LockKind kind, Ids& ids, Random& random) {
    const auto pair = [](const char* field, const char* piece, const std::string& id) {
        return LockAndKey{{.piece = "door", .fields = {{field, id}}}, {.piece = piece, .fields = {{"id", id}}}};
    };
    switch (kind) {
    case LockKind::key:
        return pair("needs", "key", ids.key());
    case LockKind::lever:
        return pair("opened_by", "lever", ids.next("gate"));
    case LockKind::word: {
        LockAndKey word = pair("needs", "word", ids.next("rune"));
        word.key.fields.append("text", magic_word(random));
        return word;
    }
    case LockKind::small_key:
        break;
    }
    return {{.piece = "door", .fields = {{"spends", "small"}}}, {.piece = "small_key"}};
}

/// A door, or rubble if only this tool digs. Liquids would not do: a fountain's flight could carry the party past them.
model::Thing gate_for(const model::Thing& tool, const Request& request) {
    if (tool.fields["grants"].text() == "shovel" && std::ranges::find(request.have, "shovel") == request.have.end()) {
        return {.piece = "rubble"};
    }
    return {.piece = "door", .fields = {{"needs", tool.fields["id"]}}};
}

RoomId parent_room(const FloorPlan& floor, RoomId room) {
    return floor.links[floor.rooms[room].way_in].outer;
}

bool is_spare_dead_end(const Room& room) {
    return room.use == Use::plain && room.links.size() == 1;
}

Pool<Room, std::uint8_t> rooms_beyond_exit(const FloorPlan& floor) {
    Pool<Room, std::uint8_t> beyond(floor.rooms.size());
    for (const Link& link : floor.links) {
        beyond[link.inner] = link.outer == floor.exit ? 1 : beyond[link.outer];
    }
    return beyond;
}

/// For each room, whether a zone starts there. Branches are cut from the leaves up, as soon as they are large enough
/// and have somewhere to keep a key.
Pool<Room, std::uint8_t> choose_cuts(const FloorPlan& floor, int rooms_per_lock, Random& random) {
    struct Branch {
        int rooms = 0;
        int plain = 0;
        int dead_ends = 0;
        RoomId cut_below; ///< one of the cuts that end it
    };
    Pool<Room, std::uint8_t> cuts(floor.rooms.size());
    const Pool<Room, std::uint8_t> beyond_exit = rooms_beyond_exit(floor);
    Pool<Room, Branch> branches(floor.rooms.size());
    for (RoomId id{floor.rooms.size() - 1}; id != floor.entrance; --id.index) {
        const Room& room = floor.rooms[id];
        if (id == floor.exit || beyond_exit[id] != 0) {
            cuts[id] = id == floor.exit && (room.use == Use::boss || random.chance(2, 3)) ? 1 : 0;
            continue;
        }
        Branch& branch = branches[id];
        branch.rooms += room.use == Use::junction ? 0 : 1;
        branch.plain += room.use == Use::plain ? 1 : 0;
        branch.dead_ends += is_spare_dead_end(room) ? 1 : 0;
        int wanted = branch.dead_ends > 0 ? rooms_per_lock - random.below(2) : 2 * rooms_per_lock;
        wanted /= parent_room(floor, id) == floor.cavern ? 2 : 1; // its branches are short, and would all stay open
        Branch& parent = branches[parent_room(floor, id)];
        // A cavern stays open to the entrance: it is the hub from which its locks are seen.
        if (branch.rooms >= wanted && branch.plain > 0 && room.use != Use::cavern) {
            cuts[id] = 1;
            parent.cut_below = id;
        } else {
            parent = {parent.rooms + branch.rooms, parent.plain + branch.plain, parent.dead_ends + branch.dead_ends,
                      branch.cut_below ? branch.cut_below : parent.cut_below};
        }
    }
    if (const Branch& first = branches[floor.entrance]; first.dead_ends == 0 && first.plain < 2 && first.cut_below) {
        cuts[first.cut_below] = 0;
    }
    return cuts;
}

/// The zones depth first, with the way to the exit last at each fork.
std::vector<ZoneId> order_of_play(const FloorPlan& floor) {
    Pool<Zone, std::vector<ZoneId>> children(floor.zones.size());
    Pool<Zone, std::uint8_t> leads_on(floor.zones.size());
    for (ZoneId zone = floor.rooms[floor.exit].zone; floor.zones[zone].parent; zone = floor.zones[zone].parent) {
        children[floor.zones[zone].parent].push_back(zone);
        leads_on[zone] = 1;
    }
    for (const ZoneId zone : floor.zones.ids()) {
        if (floor.zones[zone].parent && leads_on[zone] == 0) {
            children[floor.zones[zone].parent].push_back(zone);
        }
    }
    std::vector<ZoneId> order;
    for (std::vector<ZoneId> waiting{floor.rooms[floor.entrance].zone}; !waiting.empty();) {
        order.push_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), children[order.back()].begin(), children[order.back()].end());
    }
    return order;
}

class Locksmith {
public:
    Locksmith(Plan& plan, const std::optional<model::Thing>& tool, Ids& ids) : plan_(plan), tool_(tool), ids_(ids) {
        const Settings& settings = plan.settings;
        weights_ = {settings.keys, settings.small_keys, settings.levers, settings.words};
        has_locks_ = settings.rooms_per_lock > 0 && std::ranges::max(weights_) > 0;
    }

    void lock_floor(FloorPlan& floor) {
        Random random = plan_.random("lock", floor.number);
        mark_ends(floor);
        divide_into_zones(floor, random);
        const ZoneId tool_zone = zone_for_tool(floor);
        bool wants_far_key = floor.number > 1 && plan_.settings.far_keys.roll(random);
        if (wants_far_key && has_locks_ && weights_[0] > 0 && random.chance(1, 2)) {
            wants_far_key = false;
            waiting_vault_ = spare_room(plan_.floors[floor.number - 2], true);
        }

        const std::vector<ZoneId> order = order_of_play(floor);
        for (std::size_t index = 1; index < order.size(); ++index) {
            if (order[index] == tool_zone) {
                lock_with_tool(floor, order[index], order[index - 1], random);
            } else {
                lock_zone(floor, order[index], order[index - 1], wants_far_key, random);
            }
        }
        lock_waiting_vault(floor, random);
        for (Zone& zone : floor.zones) {
            zone.after_tool = zone.after_tool || (zone.parent ? floor.zones[zone.parent].after_tool : past_tool_);
        }
        past_tool_ = floor.is_after_tool(floor.exit);
    }

private:
    void mark_ends(FloorPlan& floor) const {
        const bool is_last = floor.number == std::ssize(plan_.floors);
        floor.rooms[floor.entrance].use = Use::entrance;
        floor.rooms[floor.entrance].prize = {.piece = floor.number == 1 ? "start" : "stairs_up"};
        floor.rooms[floor.exit].use = is_last ? Use::boss : Use::exit;
        floor.rooms[floor.exit].prize = {.piece = is_last ? "goal" : "stairs_down"};
    }

    void divide_into_zones(FloorPlan& floor, Random& random) {
        const auto cuts = has_locks_ ? choose_cuts(floor, plan_.settings.rooms_per_lock, random)
                                     : Pool<Room, std::uint8_t>(floor.rooms.size());
        rooms_of_ = {};
        for (const RoomId id : floor.rooms.ids()) {
            Room& room = floor.rooms[id];
            room.zone = room.way_in ? floor.rooms[parent_room(floor, id)].zone : ZoneId{};
            if (!room.zone || cuts[id] != 0) {
                room.zone = floor.zones.add({.parent = room.zone, .lock = room.way_in});
                rooms_of_.add({});
            }
            rooms_of_[room.zone].push_back(id);
        }
    }

    /// The zone on the main way that is nearest to half way through the dungeon, once that has come.
    ZoneId zone_for_tool(const FloorPlan& floor) const {
        const int floors = static_cast<int>(plan_.floors.size());
        std::vector<ZoneId> main_way; // from the exit back
        for (ZoneId zone = floor.rooms[floor.exit].zone; floor.zones[zone].parent; zone = floor.zones[zone].parent) {
            main_way.push_back(zone);
        }
        if (!tool_ || past_tool_ || main_way.empty() || 2 * floor.number < floors) {
            return {};
        }
        if (2 * floor.number == floors) {
            return main_way.front();
        }
        return 2 * floor.number == floors + 1 ? main_way[main_way.size() / 2] : main_way.back();
    }

    /// Dead ends come first, so that the lock is met before its key, and then rooms large enough for a puzzle.
    RoomId key_room(const FloorPlan& floor, ZoneId zone, Random& random) const {
        RoomId best;
        int best_score = 0;
        for (const RoomId id : rooms_of_[zone]) {
            const Room& room = floor.rooms[id];
            const int score = (room.links.size() == 1 ? 100 : 1) + random.below(16) +
                              std::min(room.plot.width, 8) * std::min(room.plot.height, 8);
            if (room.use == Use::plain && score > best_score) {
                best = id;
                best_score = score;
            }
        }
        return best;
    }

    /// A room that is still plain, and not behind the exit's lock or a vault's: a dead end, if there is one.
    static RoomId spare_room(const FloorPlan& floor, bool dead_ends_only) {
        RoomId found;
        for (const RoomId id : floor.rooms.ids()) {
            const Room& room = floor.rooms[id];
            if (room.use != Use::plain || floor.links[room.way_in].door || id > floor.exit) {
                continue;
            }
            if (is_spare_dead_end(room)) {
                return id;
            }
            found = dead_ends_only ? found : id;
        }
        return found;
    }

    static void give(Room& room, Use use, model::Thing prize) {
        room.use = use;
        room.prize = std::move(prize);
    }

    void lock_zone(FloorPlan& floor, ZoneId zone, ZoneId previous, bool& wants_far_key, Random& random) {
        const ZoneId parent = floor.zones[zone].parent;
        std::array<int, 4> weights = weights_;
        const bool has_other_kinds = weights[0] + weights[2] + weights[3] > 0;
        const bool guards_boss = floor.rooms[floor.links[floor.zones[zone].lock].inner].use == Use::boss;
        if (has_other_kinds && (previous != parent || guards_boss || wants_far_key)) {
            weights[static_cast<int>(LockKind::small_key)] = 0;
        }
        const auto kind = static_cast<LockKind>(random.weighted(weights));

        Room* holder = nullptr;
        if (wants_far_key && (kind == LockKind::key || kind == LockKind::word)) {
            wants_far_key = false;
            FloorPlan& above = plan_.floors[std::max(0, floor.number - 2 - random.below(3) / 2)];
            const RoomId room = spare_room(above, false);
            holder = room ? &above.rooms[room] : nullptr;
        }
        if (holder == nullptr) {
            const RoomId room = key_room(floor, kind == LockKind::small_key ? parent : previous, random);
            holder = room ? &floor.rooms[room] : nullptr;
        }
        if (holder != nullptr) {
            LockAndKey pair = forge(kind, ids_, random);
            floor.links[floor.zones[zone].lock].door = std::move(pair.door);
            give(*holder, Use::key, std::move(pair.key));
        }
    }

    void lock_with_tool(FloorPlan& floor, ZoneId zone, ZoneId previous, Random& random) {
        const RoomId room = key_room(floor, previous, random);
        if (!room) {
            return;
        }
        give(floor.rooms[room], Use::mid_boss, *tool_);
        floor.links[floor.zones[zone].lock].door = gate_for(*tool_, plan_.request);
        floor.zones[zone].after_tool = true;

        // A gate that is met before the tool shows what the tool will be for.
        FloorPlan* above = floor.number > 1 && !waiting_vault_ ? &plan_.floors[floor.number - 2] : nullptr;
        if (const RoomId vault = above != nullptr ? spare_room(*above, true) : RoomId{}) {
            make_vault(*above, vault, gate_for(*tool_, plan_.request));
            above->zones[above->rooms[vault].zone].after_tool = true;
        }
    }

    /// A treasure room on the floor above, to come back to with a key from this one.
    void lock_waiting_vault(FloorPlan& floor, Random& random) {
        const RoomId vault = std::exchange(waiting_vault_, {});
        if (const RoomId room = vault ? spare_room(floor, false) : RoomId{}) {
            LockAndKey pair = forge(LockKind::key, ids_, random);
            make_vault(plan_.floors[floor.number - 2], vault, std::move(pair.door));
            give(floor.rooms[room], Use::key, std::move(pair.key));
        }
    }

    static void make_vault(FloorPlan& floor, RoomId id, model::Thing door) {
        Room& room = floor.rooms[id];
        floor.links[room.way_in].door = std::move(door);
        room.zone = floor.zones.add({.parent = room.zone, .lock = room.way_in, .after_tool = floor.is_after_tool(id)});
    }

    Plan& plan_;
    const std::optional<model::Thing>& tool_;
    Ids& ids_;
    std::array<int, 4> weights_{}; ///< for each `LockKind`
    bool has_locks_ = false;
    bool past_tool_ = false;                   ///< the present floor lies wholly behind the tool's gate
    Pool<Zone, std::vector<RoomId>> rooms_of_; ///< on the present floor
    RoomId waiting_vault_;                     ///< on the floor above
};

} // namespace

void lock(Plan& plan, const std::optional<model::Thing>& tool, Ids& ids) {
    Locksmith locksmith(plan, tool, ids);
    for (FloorPlan& floor : plan.floors) {
        locksmith.lock_floor(floor);
    }
}

} // namespace lintel::generate

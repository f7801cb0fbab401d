#pragma once

#include "compile/piece.hpp"
#include "formats/areas.hpp"
#include "formats/printing.hpp"
#include "model/dungeon.hpp"
#include "prove/prove.hpp"

#include <string>
#include <vector>

namespace lintel::formats::json {

/// "thing:2:5" for the sixth thing of floor 2. Null for what came from no thing on a square.
Value ref_of(rules::Origin origin);

/// What an engine would otherwise have to work out from the tiles.
class Meaning {
public:
    Meaning(const model::Dungeon& dungeon, const rules::Rules& rules);

    /// The `ref` of the room or the corridor that holds a square, or of the door that fills it.
    Value ref_at(Place place) const;

    /// Adds `start`, `goals`, `rooms`, `corridors`, `doors`, `links`, `wiring`, `lock_order` and `walkthrough`.
    void describe(PrintedTable& document, const compile::Catalog& catalog, const prove::Proof& proof) const;

private:
    /// A way from one area to another.
    struct Link {
        std::string_view kind;
        int from = 0;
        int to = 0;
        Place at;
        Place arrives;
        rules::Origin origin;
    };

    void find_links();
    /// The least cost of reaching each area from the start, or -1. Entering an area and passing a gate cost 0 or 1.
    std::vector<int> distances(bool counts_rooms) const;
    Table spot(Place place) const;
    void describe_areas(PrintedTable& document, const compile::Catalog& catalog) const;
    PrintedList doors() const;
    PrintedList links() const;
    List lock_order(const prove::Proof& proof) const;

    const model::Dungeon& dungeon_;
    const rules::Rules& rules_;
    Areas areas_;
    std::vector<Value> refs_;
    std::vector<Link> links_; ///< all but those between squares that touch
};

} // namespace lintel::formats::json

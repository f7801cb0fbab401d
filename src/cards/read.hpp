#pragma once

#include "cards/card.hpp"
#include "cards/files.hpp"
#include "document/fields.hpp"
#include "sheet/reader.hpp"

#include <memory>
#include <string>
#include <string_view>

namespace lintel::cards {

/// A card of whatever kind its file says, or null if it has a fault. Each fault is added to `diagnostics` with the
/// file's name. The fields of its pieces are left for `try_out`. The files that it names are sought among `files`.
std::shared_ptr<Card> read_card(std::string_view bytes, const std::string& file, Diagnostics& diagnostics,
                                const Files& files = files_in_memory({}));

/// These give `file` to each diagnostic that names none.
void add_from_file(Diagnostics& diagnostics, const Diagnostics& found, const std::string& file);
Refusal refusal_in_file(const Refusal& refusal, const std::string& file);

/// The built-in pieces, and `role`, which stands on a map for what the dungeon will supply.
const compile::Catalog& card_catalog();

/// What the readers of the kinds of card share.
struct Reading {
    document::Fields& fields;
    sheet::Reader& sheet;
    Diagnostics& diagnostics;
    const Value& root; ///< the table of `fields`
    const std::string& file;
    const Files& files;

    void fault(std::string code, SourcePosition source, std::string message, std::string advice = {}) const {
        diagnostics.push_back(
            {.code = std::move(code), .message = std::move(message), .advice = std::move(advice), .source = source});
    }
};

/// Each takes the fields of its kind. The fields that every card has are read first.
void read_layout(const Reading& reading, LayoutCard& card);
void read_room(const Reading& reading, RoomCard& card);
void read_monster(const Reading& reading, MonsterCard& card);
void read_boss(const Reading& reading, BossCard& card);
void read_tool(const Reading& reading, ToolCard& card);
void read_player(const Reading& reading, PlayerCard& card);
void read_mission(const Reading& reading, MissionCard& card);
void read_story(const Reading& reading, StoryCard& card);

/// Takes the fields that hold lines: those of a lore or a story card, or of another card's `[lore]`.
std::vector<Line> read_lore(document::Fields& fields, Diagnostics& diagnostics);

} // namespace lintel::cards

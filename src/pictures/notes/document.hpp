#pragma once

#include "pictures/atlas.hpp"

#include <string>
#include <string_view>
#include <vector>

/// The referee's notes, as Markdown, HTML and the PDF all take them.
namespace lintel::pictures {

/// Its text is printable.
struct Span {
    std::string text;
    bool bold = false;
    bool italic = false;
};

struct Block {
    enum class Kind {
        paragraph,
        item,   ///< of a list, which is numbered if it has a `number`
        diagram ///< of its article's room, as the puzzle there is first set
    };

    Kind kind = Kind::paragraph;
    int depth = 0; ///< how many items it stands under
    int number = 0;
    std::vector<Span> spans;

    /// Each of these adds words that are not markup, after a space unless they start with a comma or the like.
    Block& add(std::string_view words) { return add_span({std::string(words)}); }
    Block& add_bold(std::string_view words) { return add_span({std::string(words), true}); }
    Block& add_italic(std::string_view words) { return add_span({std::string(words), false, true}); }
    Block& add_span(Span span);
};

/// What should be read together, and so is kept in one column: a room's entry, or a table.
struct Article {
    std::string title;
    std::string aside; ///< a room's size, light and air
    std::vector<Block> blocks;
    const RoomEntry* room = nullptr;

    Block& paragraph(int depth = 0) { return blocks.emplace_back(Block{Block::Kind::paragraph, depth}); }
    Block& item(int depth = 0, int number = 0) { return blocks.emplace_back(Block{Block::Kind::item, depth, number}); }
    /// Adds an author's text, with its paragraphs, lists and emphasis. All other markup stays text.
    void add_prose(std::string_view markdown);
    /// The same, to go on from the last block, which is an item. The text's first paragraph is run into that.
    void continue_with(std::string_view markdown);
};

/// In a booklet, a floor with more articles than this has its map only once, and not facing each page of its key.
inline constexpr std::size_t most_facing_entries = 80;

struct Chapter {
    const Chart* chart = nullptr;
    std::vector<Article> articles;
};

/// It points into the atlas that it was made from.
struct Notes {
    std::string title;
    std::string subtitle;
    std::vector<Article> front; ///< the premise, which has no title, and the tables
    std::vector<Chapter> floors;
    std::vector<Article> back; ///< the monsters and the walkthrough
};

/// `brief` is for a single page. It has no appendix or lists of locks, puts a room's plain exits on one line, and gives
/// the details of a door, a trap or a kind of monster once.
enum class Extent { full, brief };

Notes notes_of(const Atlas& atlas, Extent extent = Extent::full);

} // namespace lintel::pictures

#pragma once

#include "base/random.hpp"
#include "cards/deck.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::generate {

/// What fills a blank, and where it is true.
struct Fact {
    std::string text;
    std::optional<Place> place;
};

using Facts = std::map<std::string, Fact, std::less<>>;

/// All that is true of a room.
class Words {
public:
    void add(std::string_view word);
    bool has(std::string_view word) const;
    bool empty() const { return words_.empty(); }
    WordFilter filter() const { return filter_; }

private:
    std::vector<std::string> words_;
    WordFilter filter_;
};

/// What a line is wanted for.
struct Subject {
    const cards::Card* card = nullptr; ///< that the room, the monster or the tool came from
    std::string name;                  ///< as an id, for a room that has a name already
    Words words;
    Facts facts; ///< its own, besides the dungeon's
};

/// The lines of the cards in play, in a pile for each topic. They are added, then shuffled, and then dealt.
class Lines {
public:
    using Filter = std::function<bool(const cards::Line&)>;

    explicit Lines(Random random) : random_(random) {}

    Random& random() { return random_; }
    /// Those of the whole dungeon.
    Facts& facts() { return facts_; }

    void add(const cards::Card& card);
    /// Adds a card's lines only on the topics for which the cards so far have no general ones.
    void fall_back_on(const cards::Pile<cards::Card>& cards);
    void shuffle();

    /// A line's texts.
    struct Dealt {
        std::string name;
        std::string text;
        std::string more;
        std::optional<Place> place; ///< of its first blank that has one
        int times_before = 0;
    };
    /// The top line that fits, with its blanks filled. It then goes to the bottom of its pile.
    std::optional<Dealt> deal(cards::Topic topic, const Subject& subject = {}, const Filter& is_wanted = nullptr);
    /// The text alone, or nothing.
    std::string text(cards::Topic topic, const Subject& subject = {});

    std::string fill(std::string_view text, const Subject& subject = {}) const;

private:
    /// It has all that rules most lines out, so that going through a pile touches few of them.
    struct Held {
        const cards::Line* line;
        const cards::Card* card;
        WordFilter with;
        std::uint64_t depth = 0; ///< orders the pile at first
        int dealt = 0;
        bool is_only_for_own_card = false;
    };

    const Fact* fact(std::string_view name, const Subject& subject) const;
    void hold(const cards::Line& line, const cards::Card& card);
    bool fits(const Held& held, const Subject& subject) const;

    Random random_;
    Facts facts_;
    std::array<std::vector<Held>, cards::topic_names.size()> held_;
};

} // namespace lintel::generate

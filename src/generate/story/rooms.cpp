#include "base/phrases.hpp"
#include "generate/story/discovery.hpp"
#include "generate/story/telling.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace lintel::generate {
namespace {

using cards::Topic;

class RoomWriter {
public:
    explicit RoomWriter(Telling& telling) : telling_(telling), lines_(telling.lines) {}

    void write(const Telling::Room& room, model::RoomContent& content) {
        const cards::Card* card = room.subject.card;
        // What the generator wrote of a room that is no card's is for the referee, and comes last.
        const std::string afterword = card == nullptr ? std::exchange(content.description, {}) : "";
        const bool keeps_name =
            card == nullptr ? !content.id.empty() && !content.name.empty() : content.name != card->name;
        if (card != nullptr && card->kind == cards::Kind::boss) {
            content.name = "Lair of " + lines_.facts().at("boss").text;
        }
        if (!keeps_own_words(card) && !(keeps_name && card != nullptr)) {
            if (std::optional<Lines::Dealt> dealt = deal_for(room)) {
                content.name = keeps_name || dealt->name.empty() ? content.name : dealt->name;
                content.description = std::move(dealt->text);
            }
        }
        add_details(room.subject, content.description);
        for (const std::string& paragraph :
             {room.has("start") ? lines_.fill(telling_.story->entrance) : "", afterword}) {
            content.description += paragraph.empty() ? "" : "\n\n" + paragraph;
        }
    }

private:
    /// The way in takes a line that was written for it, if one fits.
    std::optional<Lines::Dealt> deal_for(const Telling::Room& room) {
        const auto is_for_start = [](const cards::Line& line) { return std::ranges::count(line.with, "start") > 0; };
        const std::optional<Lines::Dealt> dealt =
            room.has("start") ? lines_.deal(Topic::rooms, room.subject, is_for_start) : std::nullopt;
        return dealt ? dealt : lines_.deal(Topic::rooms, room.subject);
    }

    /// A card's description is as likely as each of its `rooms` lines, and is used again only when they all have been.
    /// A boss card's describes the boss, so any of its lines is better.
    bool keeps_own_words(const cards::Card* card) {
        if (card == nullptr || card->description.empty()) {
            return false;
        }
        const auto others = static_cast<int>(std::ranges::count(card->lore, Topic::rooms, &cards::Line::topic));
        if (card->kind == cards::Kind::boss) {
            return others == 0;
        }
        const auto [turn, is_new] = turns_.try_emplace(card);
        turn->second = is_new ? lines_.random().below(others + 1) : turn->second + 1;
        return turn->second % (others + 1) == 0;
    }

    /// One, or as many as make the description unlike any other.
    void add_details(const Subject& subject, std::string& description) {
        constexpr int most = 4;
        for (int count = 0; count < most; ++count) {
            const bool ends_in_list = description.find('\n') != std::string::npos;
            const std::string detail = lines_.text(Topic::details, subject);
            description += detail.empty() || description.empty() ? detail : (ends_in_list ? "\n\n" : " ") + detail;
            if (written_.insert(stable_hash(description)).second) {
                return;
            }
        }
    }

    Telling& telling_;
    Lines& lines_;
    std::map<const cards::Card*, int> turns_;
    std::set<std::uint64_t> written_;
};

} // namespace

void write_rooms(Telling& telling) {
    RoomWriter writer(telling);
    int floor = 0;
    for (const std::vector<int>& order : order_of_discovery(telling.overview)) {
        std::vector<model::RoomContent>& contents = telling.dungeon.floor(++floor).rooms;
        int number = 0;
        for (const int found : order) {
            const Telling::Room& room = telling.rooms[floor - 1][found - 1];
            contents[room.content].number = ++number;
            writer.write(room, contents[room.content]);
        }
    }
}

} // namespace lintel::generate

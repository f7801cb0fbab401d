#pragma once

#include "base/diagnostic.hpp"
#include "base/grid.hpp"
#include "base/value.hpp"
#include "model/dungeon.hpp"

#include <string>
#include <string_view>
#include <vector>

/// What the readers and writers of other programs' formats share.
namespace lintel::formats {

/// The note `import.assumed`: the file did not say, and the reader chose.
void note_assumed(Diagnostics& diagnostics, std::string message, std::optional<Place> place = {});
/// The note `import.skipped`: the file has something that a dungeon cannot hold.
void note_skipped(Diagnostics& diagnostics, std::string message);
/// The warning `import.unclear`: the file can be read in two ways, and where the party can walk depends on which.
void warn_unclear(Diagnostics& diagnostics, std::string message, std::string advice, std::optional<Place> place = {});
/// The warning `export.lost`: the dungeon has something that the format cannot hold.
void warn_lost(Diagnostics& diagnostics, std::string message, std::optional<Place> place = {});

/// Throws the `Refusal` `file.broken`: "This looks like `what`, but `cause`."
[[noreturn]] void refuse_broken(std::string_view what, std::string_view cause, SourcePosition source = {});
/// Throws the same for the first of `faults`, if there is one.
void refuse_if_broken(std::string_view what, const Diagnostics& faults);

/// JSON's data as a sheet can hold it: without nulls, and with the last of any keys that repeat.
Value storable(const Value& value, Diagnostics& diagnostics);

/// Warns of the dates and the endless numbers in a dungeon's own data, which JSON has no way to write.
void warn_of_values_beyond_json(const model::Dungeon& dungeon, Diagnostics& losses);

/// For each label from 1 to `count`, at its index, the rectangles that cover its squares. 0 is no label.
std::vector<std::vector<Rect>> rects_by_label(const Grid<int>& labels, int count);
/// The same for a floor's terrains.
std::vector<std::vector<Rect>> rects_by_terrain(const model::Floor& floor);

/// Paints the open squares of a rectangle, over any other terrain.
void paint_over(model::Floor& floor, Rect rect, const model::Thing& terrain);

/// The open square with no thing on it that is the most steps from `start`, through every door.
Square farthest_from(const model::Floor& floor, Square start);

Rect overlap(Rect one, Rect other);
/// The least rectangle round both. An empty one counts for nothing.
Rect hull(Rect one, Rect other);

/// Counts the squares that a reader fills. Rectangles and layers may lie on top of each other without end, and
/// compressed ones cost the file next to nothing.
class Coverage {
public:
    /// Throws a `Refusal` past the limit.
    void add(Rect rect);

private:
    std::int64_t squares_ = 0;
};

} // namespace lintel::formats

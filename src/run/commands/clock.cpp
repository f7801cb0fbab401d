#include "run/built_in.hpp"
#include "run/world/world.hpp"

#include <algorithm>

namespace lintel::run {
namespace {

struct TimeUnit {
    std::string_view name;
    Milliseconds span;
};

constexpr std::array<TimeUnit, 5> time_units{
    {{"millisecond", 1}, {"second", 1000}, {"round", round_time}, {"turn", turn_time}, {"day", 144 * turn_time}}};

Outcome advance_time(World& world, const Table& command) {
    const Milliseconds unit = std::ranges::find(time_units, command["unit"].text(), &TimeUnit::name)->span;
    const std::int64_t count = command["n"].integer();
    if (count > std::max<Milliseconds>(end_of_time - world.now(), 0) / unit) {
        return Rejection{"session.command.time_limit",
                         "That would take the clock past its limit, of about 140,000 years.",
                         {{"most_time_ms", end_of_time}}};
    }
    world.pass_time(count * unit);
    world.emit("session.time.advanced",
               {{"n", count}, {"unit", command["unit"]}, {"rounds_total", world.now() / round_time}});
    return {};
}

} // namespace

Extension clock_extension() {
    Field unit = Field::choice("unit", {});
    for (const TimeUnit& known : time_units) {
        unit.choices.push_back(known.name);
    }
    return {"clock",
            {{"advance_time",
              "Lets time pass.",
              advance_time,
              {Field::integer("n", 0), unit},
              any_mode,
              CommandType::Role::referee}},
            {{"session.time.advanced",
              "advance_time has run its course.",
              {Field::integer("n"), unit, Field::integer("rounds_total")},
              Visibility::referee,
              "time_advanced"}}};
}

} // namespace lintel::run

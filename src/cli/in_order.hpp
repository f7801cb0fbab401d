#pragma once

#include <cstdint>
#include <functional>

namespace lintel::cli {

/// What is left to do with a task's result. These run one at a time.
using Delivery = std::function<void()>;

/// Runs `task(0)` to `task(count - 1)` on several threads, and their deliveries in that order. The first exception in
/// that order stops the work and is thrown here, so the thread count never shows in the outcome.
void run_in_order(std::uint64_t count, int jobs, const std::function<Delivery(std::uint64_t)>& task);

} // namespace lintel::cli

#include "cli/in_order.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace lintel::cli {
namespace {

class OrderedWork {
public:
    OrderedWork(std::uint64_t count, const std::function<Delivery(std::uint64_t)>& task) : count_(count), task_(task) {}

    void work() {
        std::unique_lock lock(mutex_);
        while (true) {
            room_.wait(lock, [&] { return failure_ || waiting_.size() < most_waiting; });
            const std::uint64_t index = delivered_ + waiting_.size();
            if (failure_ || index == count_) {
                return;
            }
            waiting_.emplace_back();
            lock.unlock();
            Delivery delivery = attempt(index);
            lock.lock();
            waiting_[index - delivered_] = std::move(delivery);
            deliver_those_due();
            room_.notify_all();
        }
    }

    void rethrow_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    /// Bounds the memory when one task is slow.
    static constexpr std::size_t most_waiting = 1024;

    Delivery attempt(std::uint64_t index) const {
        try {
            return task_(index);
        } catch (...) {
            return [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
    }

    void deliver_those_due() {
        try {
            for (; !failure_ && !waiting_.empty() && waiting_.front(); ++delivered_) {
                waiting_.front()();
                waiting_.pop_front();
            }
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    const std::uint64_t count_;
    const std::function<Delivery(std::uint64_t)>& task_;
    std::mutex mutex_;
    std::condition_variable room_;
    std::deque<Delivery> waiting_; ///< from task `delivered_` on; empty while its task runs
    std::uint64_t delivered_ = 0;
    std::exception_ptr failure_;
};

} // namespace

void run_in_order(std::uint64_t count, int jobs, const std::function<Delivery(std::uint64_t)>& task) {
    OrderedWork ordered(count, task);
    std::vector<std::thread> helpers;
    try {
        while (helpers.size() + 1 < std::min<std::uint64_t>(jobs, count)) {
            helpers.emplace_back(&OrderedWork::work, &ordered);
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): fewer threads give the same results
    }
    ordered.work();
    for (std::thread& helper : helpers) {
        helper.join();
    }
    ordered.rethrow_failure();
}

} // namespace lintel::cli

// The worker threads. Results must never depend on how many there are.
#pragma once
#include <cstddef>
#include <functional>
#include <memory>

namespace bw {

/// Calls `job(begin, end)` for consecutive ranges of `grain` items that cover `count`, and waits.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& job);

/// Jobs that run on the workers while their owner goes on. Destruction waits for them.
class JobGroup {
public:
    JobGroup();
    ~JobGroup();

    void run(std::function<void()> job);
    /// Runs even if nobody waits and the machine has one core. Never wait for it inside `parallel_for`.
    void run_unattended(std::function<void()> job);
    /// Helps with the jobs until all are done.
    void wait();

private:
    struct Tasks;
    std::unique_ptr<Tasks> tasks_;
};

} // namespace bw

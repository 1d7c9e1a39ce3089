#include "base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

namespace bw {

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& job) {
    if (count == 0)
        return;
    if (count <= grain)
        return job(0, count);
    // Isolated, so that a waiting caller never picks up another job, which could be long or want its lock.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(std::size_t{0}, count, grain,
                          [&](std::size_t begin) { job(begin, std::min(begin + grain, count)); });
    });
}

struct JobGroup::Tasks {
    tbb::task_group group;
};

JobGroup::JobGroup() : tasks_(std::make_unique<Tasks>()) {}

JobGroup::~JobGroup() {
    wait();
}

void JobGroup::run(std::function<void()> job) {
    tasks_->group.run(std::move(job));
}

void JobGroup::run_unattended(std::function<void()> job) {
    tbb::this_task_arena::enqueue(tasks_->group.defer(std::move(job)));
}

void JobGroup::wait() {
    tasks_->group.wait();
}

} // namespace bw

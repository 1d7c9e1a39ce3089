// One call into a build module, in this process or in a worker.
#pragma once
#include "build/choices.hpp"
#include "document/document.hpp"

#include <bw/build.hpp>

#include <atomic>

namespace bw {

/// The members of bw_build_job that are text.
struct JobFiles {
    std::string name;
    std::string map_file;
    std::string source_file;
    std::string scratch_folder;
    std::string cache_folder;
    std::string output_folder;
    std::string fingerprint;
};

/// One call that a module made on its job.
struct BuildEvent {
    enum class Type { stage, skipped_stage, progress, log, entry, leak, output, aid };

    Type type = Type::log;
    BuildEntry entry; // Its text serves every type.
    double fraction = 0;
};

/// Called on any thread, one at a time.
using BuildEvents = std::function<void(const BuildEvent&)>;

/// `snapshot` was read from the job's map file.
Status call_build_module(const Game& game, const BuildChoice& choice, const Document& snapshot,
                         const JobFiles& files, const BuildEvents& events,
                         const std::atomic<bool>& cancelled);

/// The same, in a child process.
Status call_in_worker(const Game& game, const BuildChoice& choice, const JobFiles& files,
                      const BuildEvents& events, const std::atomic<bool>& cancelled);

/// The first argument that makes brushwork-cli a worker. The second is for `serve_as_worker`.
inline constexpr std::string_view worker_argument = "--build-worker";

/// The child's side of `call_in_worker`. Returns the exit status.
int serve_as_worker(const Path& job_file);

} // namespace bw

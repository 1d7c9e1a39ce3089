// The folder in the user's cache where one map is built, and the way from there to the mapper's folders.
#pragma once
#include "base/files.hpp"

#include <memory>
#include <vector>

namespace bw {

struct BuildOutput {
    std::string name; // From the output folder.
    bool aid = false; // See BW_OUTPUT_AID.
};

/// Changes when the file is written. Empty if there is none.
std::string stamp_text(const Path& file);

/// Replaces `to` in one step, making its folder. Refuses if `to` is the file `never`.
Status copy_into_place(const Path& from, const Path& to, const Path& never);

class Workshop {
public:
    /// Takes the folder of the map that `identity` stands for, or a second one if a build is using that.
    /// Empties its scratch folder.
    static Result<Workshop> open(std::string_view identity);

    Path scratch_folder() const { return folder_ / "scratch"; }
    Path cache_folder() const { return folder_ / "cache"; }
    Path log_file() const { return folder_ / "build.log"; }

    /// The last build's outputs, if it had this fingerprint and they lie untouched in `folder`.
    std::optional<std::vector<BuildOutput>> unchanged_outputs(const Path& folder,
                                                              std::string_view fingerprint) const;

    /// Copies outputs from `made_in` to `folder`, the first one last, and removes what the last build put
    /// there and this one did not make. With no `fingerprint`, the build failed and only aids are touched.
    Status publish(const std::vector<BuildOutput>& outputs, const Path& made_in, const Path& folder,
                   const Path& source, const std::optional<std::string>& fingerprint) const;

private:
    Path folder_;
    std::shared_ptr<void> lock_;
};

} // namespace bw

#include "build/trust.hpp"

#include "base/system.hpp"
#include "build/variables.hpp"
#include "registry/library.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

namespace bw {
namespace {

namespace fs = std::filesystem;

/// An empty file, named by the hash of what was approved.
Path approval_file(const Profile& profile, std::string_view commands) {
    std::vector<std::string> subject{std::string(commands), to_utf8(profile.file.parent_path()),
                                     profile.base_path, profile.executable};
    for (const Path& folder : game_folders(profile))
        subject.push_back(to_utf8(folder));
    const boost::uuids::name_generator_sha1 hash(boost::uuids::uuid{});
    return user_state_folder() / "approved" / to_string(hash(join_words(subject)));
}

bool is_shipped(const Profile& profile) {
    std::error_code ignored;
    return fs::equivalent(profile.file.parent_path(), executable_folder() / "configs", ignored);
}

} // namespace

bool needs_approval(const Profile& profile, std::string_view commands) {
    std::error_code ignored;
    return !commands.empty() && !is_shipped(profile) &&
           !fs::exists(approval_file(profile, commands), ignored);
}

Status approve(const Profile& profile, std::string_view commands) {
    const Path file = approval_file(profile, commands);
    std::error_code ignored; // Writing the file tells why.
    fs::create_directories(file.parent_path(), ignored);
    return replace_file(file, "");
}

} // namespace bw

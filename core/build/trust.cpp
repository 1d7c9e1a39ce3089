#include "build/trust.hpp"

#include "base/system.hpp"
#include "build/launch.hpp"
#include "build/variables.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <set>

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
    return fs::equivalent(profile.file.parent_path(), find_installation().shipped_profiles(), ignored);
}

std::vector<std::string> all_commands(const Game& game, const Profile& profile) {
    std::vector<std::string> texts{launch_text(profile)};
    for (const BuildChoice& choice : build_choices(game, profile))
        texts.push_back(commands_text(choice));
    return texts;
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

Status carry_over_approval(const Game& game, const Profile& before, const Profile& after) {
    std::set<std::string> unseen;
    for (const std::string& commands : all_commands(game, before)) {
        if (needs_approval(before, commands))
            unseen.insert(commands);
    }
    for (const std::string& commands : all_commands(game, after)) {
        if (!unseen.contains(commands))
            BW_CHECK(approve(after, commands));
    }
    return {};
}

} // namespace bw

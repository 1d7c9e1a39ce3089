// From what a profile writes to the words of a command.
#pragma once
#include "registry/profile.hpp"
#include "registry/words.hpp"

#include <map>

namespace bw {

/// The mod paths, then the data paths, whether they exist or not.
std::vector<Path> game_folders(const Profile& profile);

/// Where the game finds a compiled map before any other. Nothing if the profile names no game folder.
std::optional<Path> play_folder(const Profile& profile);

/// Of a compiled map's file: "bsp".
std::string compiled_extension(const Profile& profile);

/// Looks in the `tools` setting's folder, beside the game, and on PATH. A name with a folder starts at the
/// base path.
Result<Path> find_tool(const Profile& profile, const Settings& settings, std::string_view name);

/// What a value brings in is never expanded again, so a file's name is only ever text.
class Variables {
public:
    /// Knows the game's folders, and then `settings`.
    Variables(const Profile& profile, Settings settings);

    void set(const std::string& name, std::string value) { lists_[name] = {std::move(value)}; }

    /// One word, unless all of `text` is `${list}`, `${list:-option}` or `${setting...}`.
    Result<std::vector<std::string>> expand(std::string_view text) const { return expand(text, true); }
    Result<std::vector<std::string>> expand_line(std::string_view line) const {
        return expand_line(line, true);
    }

private:
    Result<std::vector<std::string>> expand(std::string_view text, bool with_settings) const;
    Result<std::vector<std::string>> expand_line(std::string_view line, bool with_settings) const;
    Result<std::vector<std::string>> values_of(std::string_view reference, bool with_settings) const;

    std::map<std::string, std::vector<std::string>, std::less<>> lists_;
    Settings settings_;
};

} // namespace bw

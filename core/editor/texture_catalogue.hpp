// What the texture browser lists. Names are as faces spell them.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"

#include <unordered_map>

namespace bw {

/// [any thread] Every texture that a face can use, but for images that only accompany another, such as its
/// normal map. In the order of `sort_by_folder`.
std::vector<std::string> browsable_textures(const Game& game);

/// By folder and then by name, ignoring case. Those in no folder, mostly the skins of models, come last.
void sort_by_folder(std::vector<std::string>& names);
/// Of sorted names, each with its closing slash.
std::vector<std::string> folders_of(const std::vector<std::string>& names);

/// Those in `folder` or below it that hold every word of `search`. A word may have wildcards.
std::vector<std::string> matching_textures(const std::vector<std::string>& names, std::string_view folder,
                                           std::string_view search);

/// How many faces and patches of a map have each texture. It follows the map by its differences.
class TextureUsage {
public:
    /// Returns whether any count changed.
    bool update(const Document& document);

    /// Case is ignored, as in the games.
    std::size_t count(std::string_view name) const;
    /// In the order of `sort_by_folder`.
    std::vector<std::string> names() const;

private:
    struct Use {
        Name spelling;
        std::ptrdiff_t count = 0;
    };

    Document counted_;
    std::unordered_map<std::string, Use> uses_; // By path_key.
};

} // namespace bw

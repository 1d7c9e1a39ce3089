// Reads looks and figures from the game's files.
#pragma once
#include "render/asset_cache.hpp"

#include "render/font.hpp"

#include <map>

namespace bw::render {

/// [any thread] What it makes shares a texture wherever the file is the same. It reports what it cannot read.
class AssetLoader {
public:
    explicit AssetLoader(const Game& game) : game_(game) {}

    Look look(const LookKey& key);
    Figure figure(const ModelChoice& choice);

private:
    /// Locked while it is made, so that a second asker waits instead of decoding again.
    struct Entry {
        std::mutex mutex;
        std::weak_ptr<Texture> texture;
    };

    std::shared_ptr<Texture> shared(const std::string& key,
                                    const std::function<std::shared_ptr<Texture>()>& make);
    Image decode(const std::string& file) const;
    std::shared_ptr<Texture> sky_of(const Material& material);
    std::shared_ptr<Texture> texture_of(const Material& material);
    Look look_of(const Material& material);

    const Game& game_;
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
    std::mutex font_mutex_;
    Font font_;
};

} // namespace bw::render

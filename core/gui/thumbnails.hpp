// Small pictures of textures, decoded on workers as they come into sight.
#pragma once
#include "assets/game.hpp"

#include <wx/bitmap.h>

#include <condition_variable>
#include <deque>
#include <set>
#include <thread>
#include <unordered_map>

class wxWindow;

namespace bw::gui {

struct Thumbnail {
    wxBitmap bitmap;               // Not ok if the texture has no image, or that cannot be read.
    std::optional<ImageSize> size; // That scales texture coordinates.
    bool scripted = false;
};

/// [main thread] A member of its window, which it repaints as pictures arrive.
class Thumbnails {
public:
    Thumbnails(wxWindow& window, std::shared_ptr<const Game> game);

    /// Names those in sight, the most urgent first; no other is started. `side` is the longer one, in logical
    /// pixels. A picture that is out of date, in size or after a reload, is kept until its successor arrives.
    void request(const std::vector<std::string>& names, int side);
    /// Null while it is on its way.
    const Thumbnail* find(const std::string& name) const;

private:
    struct Edition {
        int side = 0; // In device pixels.
        std::uint64_t assets = 0;

        bool operator==(const Edition&) const = default;
    };
    struct Entry {
        Thumbnail thumbnail;
        Edition edition;
        std::uint64_t last_request = 0;
    };

    void work(const std::stop_token& stop);
    void store(const std::string& name, Entry entry);

    wxWindow& window_;
    std::shared_ptr<const Game> game_;
    std::unordered_map<std::string, Entry> cache_;
    std::uint64_t requests_ = 0;

    std::mutex mutex_; // Guards the next three.
    std::deque<std::string> waiting_;
    std::set<std::string> started_;
    Edition edition_;
    std::condition_variable_any wake_;
    std::array<std::jthread, 2> workers_; // Last, so that they stop first.
};

} // namespace bw::gui

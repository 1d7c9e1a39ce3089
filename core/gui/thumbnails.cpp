#include "gui/thumbnails.hpp"

#include <wx/image.h>
#include <wx/window.h>

namespace bw::gui {
namespace {

constexpr std::size_t cache_bytes = 48 << 20;

/// [any thread] Holes show a chequerboard. Other images' alpha means something else to the game, or nothing.
wxImage picture_of(const Image& image, bool see_through, int side) {
    const auto width = static_cast<int>(image.size.width), height = static_cast<int>(image.size.height);
    const int longer = std::max(width, height), square = std::max(longer / 8, 1);
    wxImage picture(width, height, false);
    unsigned char* out = picture.GetData();
    const std::uint8_t* in = image.rgba.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, in += 4) {
            const int alpha = see_through ? in[3] : 255;
            const int behind = alpha == 255 ? 0 : (x / square + y / square) % 2 == 0 ? 96 : 136;
            for (int channel = 0; channel < 3; ++channel)
                *out++ = static_cast<unsigned char>((in[channel] * alpha + behind * (255 - alpha)) / 255);
        }
    }
    // A much smaller image is pixel art, and stays crisp.
    const wxImageResizeQuality quality = longer > side       ? wxIMAGE_QUALITY_BOX_AVERAGE
                                         : longer * 2 > side ? wxIMAGE_QUALITY_BILINEAR
                                                             : wxIMAGE_QUALITY_NEAREST;
    return picture.Scale(std::max(width * side / longer, 1), std::max(height * side / longer, 1), quality);
}

} // namespace

Thumbnails::Thumbnails(wxWindow& window, std::shared_ptr<const Game> game)
    : window_(window), game_(std::move(game)) {
    for (std::jthread& worker : workers_)
        worker = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Thumbnails::request(const std::vector<std::string>& names, int side) {
    ++requests_;
    const std::scoped_lock lock(mutex_);
    edition_ = {window_.ToPhys(side), game_->asset_revision()};
    waiting_.clear();
    for (const std::string& name : names) {
        const auto entry = cache_.find(name);
        if (entry != cache_.end())
            entry->second.last_request = requests_;
        if ((entry == cache_.end() || entry->second.edition != edition_) && !started_.contains(name))
            waiting_.push_back(name);
    }
    if (!waiting_.empty())
        wake_.notify_all();
}

const Thumbnail* Thumbnails::find(const std::string& name) const {
    const auto entry = cache_.find(name);
    return entry == cache_.end() ? nullptr : &entry->second.thumbnail;
}

void Thumbnails::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        const std::string name = *started_.insert(std::move(waiting_.front())).first;
        waiting_.pop_front();
        const Edition edition = edition_;
        lock.unlock();

        const Materials& materials = game_->materials();
        const Material material = materials.for_face(name);
        const Result<Image> image = materials.image(material);
        // Behind a pointer, since copies of a wxImage share a count that is not atomic.
        const auto picture = std::make_shared<wxImage>(
            image ? picture_of(*image, material.alpha_test || material.blend == Blend::alpha, edition.side)
                  : wxImage());
        window_.CallAfter([this, name, edition, picture, size = materials.size_for_face(name),
                           scripted = material.scripted] {
            const wxBitmap bitmap =
                picture->IsOk() ? wxBitmap(*picture, -1, window_.GetContentScaleFactor()) : wxBitmap();
            store(name, {{bitmap, size, scripted}, edition, requests_});
        });
        lock.lock();
    }
}

void Thumbnails::store(const std::string& name, Entry entry) {
    const auto side = static_cast<std::size_t>(entry.edition.side);
    cache_[name] = std::move(entry);
    while (cache_.size() * side * side * 4 > cache_bytes) {
        const auto oldest = std::min_element(cache_.begin(), cache_.end(), [](const auto& a, const auto& b) {
            return a.second.last_request < b.second.last_request;
        });
        if (oldest->second.last_request == requests_) // All are in sight.
            break;
        cache_.erase(oldest);
    }
    const std::scoped_lock lock(mutex_);
    started_.erase(name);
    window_.Refresh();
}

} // namespace bw::gui

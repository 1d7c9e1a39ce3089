#include "registry/probe_cache.hpp"

#include <bw/abi.h>

#include <ctime>

namespace bw {
namespace {

constexpr std::int64_t seconds_a_day = std::int64_t{24} * 60 * 60;

} // namespace

ProbeCache::ProbeCache(Path file) : file_(std::move(file)) {
    const Result<std::string> text = read_file(file_);
    tinyxml2::XMLDocument document;
    if (!text || document.Parse(text->data(), text->size()) != tinyxml2::XML_SUCCESS)
        return;
    const tinyxml2::XMLElement* root = document.FirstChildElement("probes");
    if (!root || root->IntAttribute("abi") != BW_ABI_REVISION)
        return;
    for (const tinyxml2::XMLElement* library : child_elements(*root, "library")) {
        Entry entry{{library->Unsigned64Attribute("size"), library->Int64Attribute("modified")},
                    read_answer(*library),
                    library->Int64Attribute("expires")};
        if (entry.answer.declaration.failure.empty() != entry.answer.declaration.rows.empty())
            entries_[attribute_text(*library, "file")] = std::move(entry);
    }
}

const ProbeAnswer* ProbeCache::find(const Path& library, LibraryStamp stamp) const {
    const auto found = entries_.find(to_utf8(library));
    if (found == entries_.end() || found->second.stamp != stamp)
        return nullptr;
    const Entry& entry = found->second;
    const bool valid = entry.answer.outcome == ProbeOutcome::loaded || std::time(nullptr) < entry.expires;
    return valid ? &entry.answer : nullptr;
}

void ProbeCache::remember(const Path& library, LibraryStamp stamp, const ProbeAnswer& answer) {
    if (answer.outcome == ProbeOutcome::not_loaded)
        return;
    // One silence may be the machine's fault. After a second, stop making every start wait for it.
    Entry& entry = entries_[to_utf8(library)];
    const bool silent_twice = entry.stamp == stamp && answer.outcome == ProbeOutcome::no_answer;
    entry = {stamp, answer, silent_twice ? std::time(nullptr) + seconds_a_day : 0};
    changed_ = true;
}

void ProbeCache::save() {
    std::error_code ignored;
    changed_ |= std::erase_if(entries_, [&](const auto& entry) {
                    return !std::filesystem::exists(to_path(entry.first), ignored);
                }) != 0;
    if (!changed_)
        return;

    tinyxml2::XMLPrinter out;
    out.OpenElement("probes");
    out.PushAttribute("abi", BW_ABI_REVISION);
    for (const auto& [library, entry] : entries_) {
        out.OpenElement("library");
        out.PushAttribute("file", library.c_str());
        out.PushAttribute("size", entry.stamp.size);
        out.PushAttribute("modified", entry.stamp.modified);
        out.PushAttribute("expires", entry.expires);
        write_answer(out, entry.answer);
        out.CloseElement();
    }
    out.CloseElement();
    std::filesystem::create_directories(file_.parent_path(), ignored);
    changed_ = !replace_file(file_, out.CStr(), {.sync = false});
}

} // namespace bw

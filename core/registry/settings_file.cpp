#include "registry/settings_file.hpp"

#include "base/system.hpp"
#include "registry/xml_file.hpp"

namespace bw {
namespace {

Status load(const Path& file, EditedXml& xml, Settings& values) {
    if (std::error_code ignored; !exists(file, ignored)) {
        xml.start("settings");
        return {};
    }
    BW_CHECK(xml.read(file, "settings file"));
    return in_file(read_settings(xml.root(), values), to_utf8(file));
}

} // namespace

SettingsFile::SettingsFile(Path file) : file_(std::move(file)) {
    EditedXml xml;
    status_ = load(file_, xml, saved_);
    values_ = saved_;
}

Status SettingsFile::save() {
    if (values_ == saved_)
        return {};
    const std::shared_ptr<void> lock = lock_folder(file_.parent_path());
    EditedXml xml;
    Settings on_disk;
    BW_CHECK(load(file_, xml, on_disk));
    write_settings(xml.root(), saved_, values_);
    BW_CHECK(xml.write(file_));
    saved_ = values_;
    return {};
}

} // namespace bw

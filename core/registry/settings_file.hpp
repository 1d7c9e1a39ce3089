// Settings that belong to the user and to no game: the editor's, and each module's or plugin's own.
#pragma once
#include "registry/profile.hpp"

namespace bw {

/// A file of <set> elements. Several programs may have it open: each writes only what it has changed.
class SettingsFile {
public:
    /// A file that is absent or broken gives no values.
    explicit SettingsFile(Path file);

    /// Why the file could not be read, if it is there.
    const Status& status() const { return status_; }
    const Settings& values() const { return values_; }
    Settings& values() { return values_; }

    /// Merges the changes into the file as it is now. A broken file is left alone.
    Status save();

private:
    Path file_;
    Status status_;
    Settings saved_;
    Settings values_;
};

} // namespace bw

#pragma once
#include "registry/profile.hpp"

class wxFlexGridSizer;
class wxStaticText;
class wxTextCtrl;
class wxWindow;

namespace bw::gui {

enum class PathKind { base, program, folder, folders };

/// A row of the profile dialog: a path, or a list with one on each line, and a mark that says whether it
/// exists.
class PathField {
public:
    /// Adds four cells to `grid`. Relative paths are those of `profile`, which outlives it.
    PathField(wxWindow* parent, wxFlexGridSizer& grid, const char* label, PathKind kind,
              const Profile& profile);
    PathField(const PathField&) = delete;
    PathField& operator=(const PathField&) = delete;

    /// The field sends wxEVT_TEXT only when the mapper changes it.
    void show(const std::vector<std::string>& paths);
    std::vector<std::string> paths() const;
    void mark();

private:
    Status check(const std::string& path) const;
    void browse();
    void move_current(int by);

    PathKind kind_;
    const Profile& profile_;
    std::vector<std::string> whole_; // Were given as one path each, so a comma in them is part of the name.
    wxTextCtrl* text_;
    wxStaticText* mark_;
};

} // namespace bw::gui

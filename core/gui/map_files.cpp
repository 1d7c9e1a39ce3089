#include "gui/map_files.hpp"

#include "base/system.hpp"
#include "gui/picker.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "io/convert.hpp"

#include <bw/kit/path.hpp>

#include <wx/button.h>
#include <wx/filedlg.h>
#include <wx/msgdlg.h>
#include <wx/progdlg.h>
#include <wx/sizer.h>
#include <wx/stattext.h>
#include <wx/utils.h>

#include <set>

namespace bw::gui {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t recent_file_count = 10;
constexpr auto wait_before_progress = 1200ms;

/// "*.map;*.MAP": GTK's patterns mind case.
wxString patterns_of(const std::vector<MapFormat>& formats) {
    std::set<wxString> patterns;
    for (const MapFormat& format : formats) {
        for (const std::string_view extension : format.extensions())
            patterns.insert({"*." + to_wx(extension), "*." + to_wx(extension).Upper()});
    }
    wxString joined;
    for (const wxString& pattern : patterns)
        joined += (joined.empty() ? "" : ";") + pattern;
    return joined;
}

/// One filter for each format, in order.
wxString filters_of(const std::vector<MapFormat>& formats) {
    wxString filters;
    for (const MapFormat& format : formats)
        filters += (filters.empty() ? "" : "|") + to_wx(format.title()) + " (." +
                   to_wx(format.extensions().at(0)) + ")|" + patterns_of({format});
    return filters;
}

std::vector<MapFormat> writable_formats(const Game& game) {
    std::vector<MapFormat> formats = map_formats(game);
    std::erase_if(formats, [](const MapFormat& format) { return !format.writable(); });
    return formats;
}

bool confirm(wxWindow* parent, const char* title, const std::string& question, const char* explanation,
             const char* verb) {
    wxMessageDialog dialog(parent, to_wx(question), title,
                           wxOK | wxCANCEL | wxCANCEL_DEFAULT | wxICON_WARNING);
    dialog.SetExtendedMessage(explanation);
    dialog.SetOKLabel(verb);
    return dialog.ShowModal() == wxID_OK;
}

void await(wxWindow* parent, const MapOpening& opening) {
    if (opening.loaded.wait_for(wait_before_progress) == std::future_status::ready)
        return;
    constexpr int steps = 100;
    wxProgressDialog dialog("Opening", to_wx(file_name(opening.name)), steps, parent,
                            wxPD_APP_MODAL | wxPD_CAN_ABORT);
    while (opening.loaded.wait_for(50ms) != std::future_status::ready) {
        if (!dialog.Update(std::clamp(static_cast<int>(opening.progress->fraction * steps), 0, steps - 1)))
            opening.progress->cancelled = true;
    }
}

Row loss_row(const Document& document, const Loss& loss) {
    const std::uint32_t line = document.line_of(loss.object);
    return {.text = loss.what, .trailing = line == 0 ? "" : "line " + std::to_string(line)};
}

} // namespace

std::string map_title(const Workspace& workspace) {
    return workspace.location().path.empty() ? "Untitled" : std::string(file_name(workspace.location().path));
}

std::string start_folder(const Workspace& workspace, bool for_saving) {
    const Profile& profile = workspace.game().profile();
    std::error_code ignored;
    if (const Result<Path> folder = profile.resolve(profile.map_source_path);
        folder && !profile.map_source_path.empty()) {
        if (for_saving && is_installed(profile))
            create_directories(*folder, ignored);
        if (is_directory(*folder, ignored))
            return to_utf8(*folder);
    }
    return to_utf8(workspace.location().on_disk ? to_path(workspace.location().path).parent_path()
                                                : home_folder());
}

MapFiles::MapFiles(Context& context, std::shared_ptr<Session> session, Hooks hooks)
    : context_(context), session_(std::move(session)), hooks_(std::move(hooks)),
      recent_key_(recent_maps_key(session_->game->profile().name)),
      recent_(context.preferences().list(recent_key_)) {}

void MapFiles::note_recent() {
    const std::string& path = context_.editor().location().path;
    std::erase(recent_, path);
    recent_.insert(recent_.begin(), path);
    recent_.resize(std::min(recent_.size(), recent_file_count));
    context_.preferences().set(recent_key_, recent_);
}

void MapFiles::show_failure(const std::string& heading, const Error& error) {
    context_.check(error);
    wxMessageDialog dialog(context_.window(), to_wx(heading), "Error", wxOK | wxICON_ERROR);
    dialog.SetExtendedMessage(to_wx(describe(error)));
    dialog.ShowModal();
}

bool MapFiles::may_close() {
    if (!context_.editor().modified())
        return true;
    wxMessageDialog dialog(context_.window(),
                           "Save the changes to " + to_wx(map_title(context_.editor())) + "?",
                           "Unsaved Changes", wxYES_NO | wxCANCEL | wxICON_WARNING);
    dialog.SetExtendedMessage("They will be lost otherwise.");
    dialog.SetYesNoLabels("&Save", "&Don't Save");
    const int answer = dialog.ShowModal();
    return answer == wxID_NO || (answer == wxID_YES && save());
}

void MapFiles::new_map() {
    if (!may_close())
        return;
    hooks_.while_opening([this] { context_.run("file.new discard=true"); });
    hooks_.opened(0);
}

void MapFiles::open_from_disk() {
    const std::vector<MapFormat> formats = map_formats(*session_->game);
    std::string path;
    {
        wxFileDialog dialog(context_.window(), "Open Map", to_wx(start_folder(context_.editor(), false)), {},
                            "Maps|" + patterns_of(formats) + "|All files|*",
                            wxFD_OPEN | wxFD_FILE_MUST_EXIST);
        if (dialog.ShowModal() != wxID_OK)
            return;
        path = from_wx(dialog.GetPath());
    }
    open(path);
}

void MapFiles::open_from_game() {
    const FileSystem& files = session_->game->files();
    const std::vector<MapFormat> formats = map_formats(*session_->game);
    std::vector<std::string> paths = files.list();
    std::erase_if(paths, [&](const std::string& path) {
        return std::none_of(formats.begin(), formats.end(),
                            [&](const MapFormat& format) { return format.has_extension_of(path); });
    });
    std::sort(paths.begin(), paths.end());
    PickerSpec spec{.title = "Open from Game"};
    for (const std::string& path : paths) {
        const std::string source = files.which(path).value_or(FileSources{}).source;
        spec.items.push_back({{.text = path, .trailing = std::string(file_name(source))}, path});
    }
    // By its full path, so that a file of that name in the working folder cannot stand in for it.
    if (const std::optional<std::string> path = pick(context_.window(), std::move(spec)))
        open(to_utf8(to_path(files.which(*path).value_or(FileSources{}).source) / to_path(*path)));
}

void MapFiles::open(const std::string& name) {
    if (may_close())
        finish(start_opening(session_, name, context_.editor().log()));
}

void MapFiles::finish(MapOpening opening) {
    Result<LoadedMap> loaded = Error{};
    hooks_.while_opening([&] {
        await(context_.window(), opening);
        loaded = opening.loaded.get();
        if (loaded)
            context_.editor().adopt(std::move(loaded->map));
    });
    if (loaded) {
        note_recent();
        hooks_.opened(loaded->errors);
    } else if (!opening.progress->cancelled) {
        show_failure("The map could not be opened.", loaded.error());
    }
}

bool MapFiles::write(std::string_view command, const Arguments& arguments) {
    const Status written = [&] {
        const wxBusyCursor busy;
        return context_.editor().run(command, arguments);
    }();
    if (!written)
        show_failure("The map was not saved. Your edits are still in the editor.", written.error());
    else
        hooks_.saved(arguments.contains("path") ? value_text(arguments.at("path"))
                                                : context_.editor().location().path);
    return static_cast<bool>(written);
}

bool MapFiles::may_overwrite(const std::string& path) {
    const Editor& editor = context_.editor();
    std::error_code ignored;
    return !equivalent(to_path(path), to_path(editor.location().path), ignored) ||
           !editor.changed_on_disk() ||
           confirm(context_.window(), "Changed on Disk",
                   "Another program has changed " + map_title(editor) + ".",
                   "Saving replaces its changes with yours. Save As keeps both.", "&Overwrite");
}

bool MapFiles::save() {
    const Editor& editor = context_.editor();
    if (!editor.location().on_disk || !editor.format().writable())
        return save_as();
    return may_overwrite(editor.location().path) && write("file.save", {{"overwrite", true}});
}

std::optional<MapFiles::Target> MapFiles::ask_target(const char* title, std::string_view suffix) {
    const Editor& editor = context_.editor();
    const std::vector<MapFormat> formats = writable_formats(editor.game());
    const Result<MapFormat> usual = format_for_saving(editor.game(), editor.document().format(), "");
    if (!usual) {
        show_failure("The map cannot be saved.", usual.error());
        return std::nullopt;
    }
    std::string name = map_title(editor);
    if (!usual->has_extension_of(name))
        name = std::string(without_extension(name)).append(".").append(usual->extensions().at(0));
    name.insert(without_extension(name).size(), suffix);
    wxFileDialog dialog(context_.window(), title, to_wx(start_folder(editor, true)), to_wx(name),
                        filters_of(formats), wxFD_SAVE | wxFD_OVERWRITE_PROMPT);
    const auto is_usual = [&](const MapFormat& format) { return format.name() == usual->name(); };
    dialog.SetFilterIndex(
        static_cast<int>(std::find_if(formats.begin(), formats.end(), is_usual) - formats.begin()));
    if (dialog.ShowModal() != wxID_OK)
        return std::nullopt;

    const MapFormat& chosen = formats.at(dialog.GetFilterIndex());
    std::string path = from_wx(dialog.GetPath());
    // A format that was picked from the list outranks the extension of the name that was offered.
    if (extension_of(path).empty() ||
        (!is_usual(chosen) && !chosen.has_extension_of(path) && usual->has_extension_of(path))) {
        path = std::string(without_extension(path)).append(".").append(chosen.extensions().at(0));
        if (FileStamp::of(to_path(path)) &&
            !confirm(context_.window(), title, std::string(file_name(path)) + " already exists.",
                     "Saving replaces its contents.", "&Replace"))
            return std::nullopt;
    }
    const Result<MapFormat> format = format_for_saving(editor.game(), chosen.name(), path);
    if (!format) {
        show_failure("The map cannot be saved under that name.", format.error());
        return std::nullopt;
    }
    return may_overwrite(path) && accepts_losses(format->name()) ? std::optional(Target{path, format->name()})
                                                                 : std::nullopt;
}

bool MapFiles::accepts_losses(const std::string& format_name) {
    const Editor& editor = context_.editor();
    const MapFormat format = *find_map_format(editor.game(), format_name);
    Edit trial = editor.history().edit();
    const std::vector<Loss> losses = convert_map(trial, editor.game(), format);
    if (losses.empty())
        return true;

    wxDialog dialog(context_.window(), wxID_ANY, "Not Everything Fits", wxDefaultPosition, wxDefaultSize,
                    wxDEFAULT_DIALOG_STYLE | wxRESIZE_BORDER);
    const wxSizerFlags spaced = wxSizerFlags().Expand().Border(wxALL, dialog.FromDIP(12));
    auto* column = new wxBoxSizer(wxVERTICAL);
    column->Add(new wxStaticText(&dialog, wxID_ANY,
                                 to_wx(format.title()) + " cannot hold " +
                                     to_wx(counted(losses.size(), "thing", "things")) + " in this map:"),
                spaced);
    auto* list =
        new RowList(&dialog, [&](std::size_t index) { return loss_row(editor.document(), losses[index]); });
    list->SetMinSize(dialog.FromDIP(wxSize(760, 320)));
    list->show_rows(losses.size());
    column->Add(list, wxSizerFlags(1).Expand());
    column->Add(dialog.CreateStdDialogButtonSizer(wxOK | wxCANCEL), spaced);
    dialog.FindWindow(wxID_OK)->SetLabel("&Go On Anyway");
    dialog.SetSizerAndFit(column);
    dialog.CentreOnParent();
    return dialog.ShowModal() == wxID_OK;
}

bool MapFiles::save_as() {
    const std::optional<Target> target = ask_target("Save Map As");
    if (!target ||
        !write(
            "file.save_as",
            {{"path", target->path}, {"format", target->format}, {"allow_loss", true}, {"overwrite", true}}))
        return false;
    note_recent();
    return true;
}

void MapFiles::export_map() {
    if (const std::optional<Target> target = ask_target("Export Map", "-copy"))
        write("file.export", {{"path", target->path}, {"format", target->format}, {"allow_loss", true}});
}

void MapFiles::convert() {
    PickerSpec spec{.title = "Convert Format"};
    for (const MapFormat& format : writable_formats(*session_->game)) {
        const bool current = format.name() == context_.editor().document().format();
        spec.items.push_back(
            {{std::string(format.title()), current ? "the current format" : "", format.name()},
             format.name()});
    }
    const std::optional<std::string> format = pick(context_.window(), std::move(spec));
    if (format && accepts_losses(*format))
        context_.run("map.convert", {{"format", *format}, {"allow_loss", true}});
}

} // namespace bw::gui

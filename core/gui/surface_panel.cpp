// The surface inspector: the texture, numbers and flags of all selected faces and patches at once.
#include "commands/skins.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/uv_view.hpp"
#include "gui/value_field.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/scrolwin.h>
#include <wx/sizer.h>
#include <wx/stattext.h>

namespace bw::gui {
namespace {

/// "0.25", "0,25" or "1/4".
Result<double> typed_number(std::string text) {
    std::replace(text.begin(), text.end(), ',', '.');
    const std::size_t slash = text.find('/');
    const std::optional<double> above = parse_number(trim(std::string_view(text).substr(0, slash)));
    const std::optional<double> below =
        slash == std::string::npos ? 1 : parse_number(trim(std::string_view(text).substr(slash + 1)));
    if (!above || !below || *below == 0)
        return Error{"'" + text + "' is not a number."};
    return *above / *below;
}

/// Of the first few, the one that faces the camera best.
std::optional<Skin> skin_to_draw(const Workspace& workspace, std::span<const FaceId> ids) {
    std::optional<Skin> best;
    const auto turn = [&](const Skin& skin) { return dot(skin.plane.normal, workspace.camera().forward()); };
    for (const FaceId id : ids.first(std::min<std::size_t>(ids.size(), 64))) {
        if (Skin skin = skin_of(workspace, id); skin.has_shape() && (!best || turn(skin) < turn(*best)))
            best = std::move(skin);
    }
    return best;
}

class SurfacePanel : public Panel {
public:
    SurfacePanel(wxWindow* parent, Context& context)
        : Panel(parent, context), gap_(FromDIP(6)),
          title_(new wxStaticText(this, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize,
                                  wxST_ELLIPSIZE_END | wxST_NO_AUTORESIZE)),
          page_(new wxScrolledWindow(this)) {
        title_->SetForegroundColour(colors().faint_text);
        page_->SetScrollRate(0, FromDIP(16));
        page_->SetSizer(new wxBoxSizer(wxVERTICAL));
        add_texture_row();
        add_number_rows();
        add_button_rows();
        uv_view_ = new UvView(page_, context);
        page_->GetSizer()->Add(uv_view_, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, gap_));
        add_flags();
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(title_, wxSizerFlags().Expand().Border(wxALL, gap_));
        GetSizer()->Add(page_, wxSizerFlags(1).Expand());
    }

    void refresh() override {
        const std::uint64_t assets = editor().game().asset_revision();
        if (shown_ == editor().state() && shown_assets_ == assets)
            return;
        shown_ = editor().state();
        shown_assets_ = assets;

        const std::vector<FaceId> ids = selected_skins(editor());
        const SkinSummary summary = summarize_skins(editor(), ids);
        const std::string faces = summary.faces == 0 ? "" : counted(summary.faces, "face", "faces");
        const std::string patches = summary.patches == 0 ? "" : counted(summary.patches, "patch", "patches");
        title_->SetLabelText(
            to_wx(ids.empty() ? "Select faces, brushes or patches."
                              : faces + (faces.empty() || patches.empty() ? "" : " and ") + patches));
        page_->Enable(!ids.empty());
        texture_->show(summary.texture.first.value_or(Name()).text(), summary.texture.mixed);
        for (std::size_t i = 0; i < numbers_.size(); ++i)
            show_number(*numbers_[i], summary.numbers[i]);
        uv_view_->show(skin_to_draw(editor(), ids));
        show_flags(summary);
    }

private:
    struct FlagBox {
        SurfaceFlag flag;
        wxCheckBox* box;
    };

    static void show_number(ValueField& field, const Common<double>& number) {
        field.show(number.first ? number_text(rounded(*number.first, 1e4)) : "", number.mixed);
    }

    void add_row(wxSizer* row) {
        page_->GetSizer()->Add(row, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, gap_));
    }

    void add_label(wxSizer* sizer, const wxString& text) {
        sizer->Add(new wxStaticText(page_, wxID_ANY, text),
                   wxSizerFlags().CenterVertical().Border(wxRIGHT, gap_));
    }

    /// A field that passes on only numbers.
    ValueField* number_field(const std::function<void(double)>& entered,
                             std::function<void(int)> stepped = {}) {
        const auto parse = [this, entered](const std::string& text) {
            if (const Result<double> number = typed_number(text))
                entered(*number);
            else
                context().check(number.error());
        };
        return new ValueField(page_, parse, std::move(stepped));
    }

    /// A positive number of the panel's own, which is remembered between runs.
    ValueField* setting_field(const std::string& name, double fallback, const char* tip) {
        const std::string key = "surface/" + name;
        ValueField* field = number_field([this, name, key](double number) {
            if (!context().check(number > 0 ? Status{} : Error{"That number must be above 0."}))
                return;
            context().preferences().set(key, number);
            settings_.at(name).first = number;
            show_number(*settings_.at(name).second, {number});
        });
        settings_[name] = {context().preferences().number(key, fallback), field};
        show_number(*field, {setting(name)});
        field->SetToolTip(tip);
        return field;
    }
    double setting(const std::string& name) const { return settings_.at(name).first; }

    /// `face` is a text, or the name of an icon.
    void add_button(wxSizer* row, std::string_view face, const char* tip, const std::function<void()>& action,
                    int stretch = 1) {
        const bool pictured = face.starts_with("texture-");
        auto* button = new wxButton(page_, wxID_ANY, pictured ? "" : to_wx(face), wxDefaultPosition,
                                    wxDefaultSize, wxBU_EXACTFIT);
        if (pictured)
            button->SetBitmap(icon(face, 16));
        button->SetToolTip(tip);
        button->Bind(wxEVT_BUTTON, [action](wxCommandEvent&) { action(); });
        row->Add(button, wxSizerFlags(stretch).Expand().Border(wxLEFT, row->IsEmpty() ? 0 : gap_ / 2));
    }
    void add_command_button(wxSizer* row, std::string_view face, const char* tip, const char* line) {
        add_button(row, face, tip, [this, line] { context().run(line); });
    }

    void add_texture_row() {
        texture_ = new ValueField(
            page_, [this](const std::string& name) { context().run("texture.apply", {{"name", name}}); });
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        row->Add(texture_, wxSizerFlags(1).Expand());
        add_button(
            row, "Browse", "Show the texture browser", [this] { context().show_panel("textures"); }, 0);
        add_row(row);
    }

    void add_number(wxSizer* grid, std::size_t index, const std::string& step) {
        constexpr const char* tips[] = {"Across, in texels", "Down, in texels", "Across, in units to a texel",
                                        "Down, in units to a texel", "In degrees"};
        const char* parameter = number_parameters.at(index);
        const auto stepped = [this, parameter, step](int direction) {
            context().run("texture.set", {{parameter, direction * setting(step)}, {"relative", true}});
        };
        numbers_.at(index) = number_field(
            [this, parameter](double number) { context().run("texture.set", {{parameter, number}}); },
            stepped);
        numbers_[index]->SetToolTip(tips[index]);
        grid->Add(numbers_[index], wxSizerFlags().Expand());
        grid->Add(make_stepper(page_, stepped), wxSizerFlags().Expand().Border(wxRIGHT, gap_ / 2));
    }

    void add_number_rows() {
        auto* grid = new wxFlexGridSizer(6, gap_ / 2, 0);
        for (const char* heading : {"", "Across", "", "Down", "", "Step"}) {
            auto* label = new wxStaticText(page_, wxID_ANY, heading);
            label->SetFont(GetFont().Scaled(0.85F));
            label->SetForegroundColour(colors().faint_text);
            grid->Add(label);
        }
        const std::pair<const char*, double> rows[] = {{"Shift", 8}, {"Scale", 0.125}, {"Rotate", 15}};
        std::size_t index = 0;
        for (const auto& [title, step] : rows) {
            add_label(grid, title);
            add_number(grid, index++, lower(title));
            if (index < numbers_.size()) {
                add_number(grid, index++, lower(title));
            } else {
                grid->AddSpacer(0);
                grid->AddSpacer(0);
            }
            grid->Add(setting_field(lower(title), step, "What the arrows, and the Up and Down keys, add"),
                      wxSizerFlags().Expand());
        }
        add_label(grid, "Repeats");
        for (const char* name : {"across", "down"}) {
            grid->Add(setting_field(name, 1, "For fitting: 1/4 is a quarter of a sheet"),
                      wxSizerFlags().Expand());
            grid->AddSpacer(0);
        }
        grid->AddGrowableCol(1, 2);
        grid->AddGrowableCol(3, 2);
        grid->AddGrowableCol(5, 1);
        add_row(grid);
    }

    void add_button_rows() {
        const auto fit = [this](const Vec2& axes) {
            return [this, axes] {
                context().run("texture.fit", {{"repeats", axes * Vec2(setting("across"), setting("down"))}});
            };
        };
        auto* fitting = new wxBoxSizer(wxHORIZONTAL);
        add_button(fitting, "Fit", "Fit the repeats above, both ways", fit({1, 1}));
        add_button(fitting, "Across", "Fit only across", fit({1, 0}));
        add_button(fitting, "Down", "Fit only down", fit({0, 1}));
        add_command_button(fitting, "Nearest", "Fit the whole repeats nearest to the present look",
                           "texture.fit_nearest");
        add_command_button(fitting, "Reset", "As on a new face; a patch is naturalized", "texture.reset");
        add_row(fitting);

        auto* placing = new wxBoxSizer(wxHORIZONTAL);
        add_command_button(placing, "texture-left", "Justify left", "texture.justify_left");
        add_command_button(placing, "texture-right", "Justify right", "texture.justify_right");
        add_command_button(placing, "texture-top", "Justify top", "texture.justify_top");
        add_command_button(placing, "texture-bottom", "Justify bottom", "texture.justify_bottom");
        add_command_button(placing, "texture-center", "Center", "texture.justify_center");
        add_command_button(placing, "texture-align", "Align to the face's next edge", "texture.align");
        add_command_button(placing, "texture-flip-s", "Flip across", "texture.flip_s");
        add_command_button(placing, "texture-flip-t", "Flip down", "texture.flip_t");
        add_row(placing);
    }

    void add_flag_group(const char* title, bool contents) {
        std::vector<SurfaceFlag> flags = editor().game().materials().surface_flags();
        std::erase_if(flags, [&](const SurfaceFlag& flag) { return flag.contents != contents; });
        if (flags.empty())
            return;
        auto* heading = new wxStaticText(page_, wxID_ANY, title);
        heading->SetForegroundColour(colors().faint_text);
        flags_->Add(heading, wxSizerFlags().Border(wxTOP, flags_->IsEmpty() ? 0 : gap_));
        auto* grid = new wxGridSizer(2);
        for (const SurfaceFlag& flag : flags) {
            auto* box = new wxCheckBox(page_, wxID_ANY, to_wx(flag.name), wxDefaultPosition, wxDefaultSize,
                                       wxCHK_3STATE);
            box->Bind(wxEVT_CHECKBOX, [this, name = flag.name](wxCommandEvent& event) {
                shown_.reset(); // The box goes back if the command fails.
                context().run("texture.flags", {{event.IsChecked() ? "set" : "clear", name}});
            });
            grid->Add(box);
            boxes_.push_back({flag, box});
        }
        flags_->Add(grid, wxSizerFlags().Expand());
        if (contents)
            return;
        // A value qualifies the surface flags, as a light's brightness does.
        value_ = number_field([this](double number) { context().run("texture.flags", {{"value", number}}); });
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        add_label(row, "Value");
        row->Add(value_, wxSizerFlags(1));
        flags_->Add(row, wxSizerFlags().Expand());
    }

    void add_flags() {
        flags_ = new wxBoxSizer(wxVERTICAL);
        add_flag_group("Surface", false);
        add_flag_group("Contents", true);
        add_row(flags_);
    }

    void show_flags(const SkinSummary& summary) {
        if (const bool stored = editor().format().has(BW_MAP_FACE_FLAGS);
            stored != page_->GetSizer()->IsShown(flags_)) {
            page_->GetSizer()->Show(flags_, stored);
            page_->FitInside();
            page_->Layout();
        }
        for (const auto& [flag, box] : boxes_) {
            const CommonBits& bits = flag.contents ? summary.contents : summary.flags;
            box->Set3StateValue((bits.in_any & flag.bit) == 0   ? wxCHK_UNCHECKED
                                : (bits.in_all & flag.bit) == 0 ? wxCHK_UNDETERMINED
                                                                : wxCHK_CHECKED);
        }
        if (value_)
            show_number(*value_, summary.value);
    }

    int gap_;
    wxStaticText* title_;
    wxScrolledWindow* page_;
    ValueField* texture_ = nullptr;
    std::array<ValueField*, number_parameters.size()> numbers_{};
    std::map<std::string, std::pair<double, ValueField*>> settings_;
    UvView* uv_view_ = nullptr;
    wxSizer* flags_ = nullptr;
    std::vector<FlagBox> boxes_;
    ValueField* value_ = nullptr; // Null in a game without surface flags.

    std::optional<MapState> shown_;
    std::uint64_t shown_assets_ = 0;
};

} // namespace

Panel* make_surface_panel(wxWindow* parent, Context& context) {
    return new SurfacePanel(parent, context);
}

} // namespace bw::gui

#include "registry/library_xml.hpp"

namespace bw {
namespace {

constexpr std::pair<const char*, std::string DeclaredSetting::*> setting_texts[] = {
    {"name", &DeclaredSetting::name},
    {"label", &DeclaredSetting::label},
    {"help", &DeclaredSetting::help},
    {"choices", &DeclaredSetting::choices}};
constexpr std::pair<const char*, bool DeclaredSetting::*> setting_flags[] = {
    {"required", &DeclaredSetting::required},
    {"global", &DeclaredSetting::global},
    {"needs-restart", &DeclaredSetting::needs_restart}};

void write_about(tinyxml2::XMLPrinter& out, const ModuleAbout& about) {
    out.PushAttribute("title", about.title.c_str());
    out.PushAttribute("description", about.description.c_str());
    for (const DeclaredSetting& setting : about.settings) {
        out.OpenElement("setting");
        for (const auto& [name, member] : setting_texts)
            out.PushAttribute(name, (setting.*member).c_str());
        for (const auto& [name, member] : setting_flags)
            out.PushAttribute(name, setting.*member);
        out.PushAttribute("type", setting.type);
        out.PushAttribute("least", setting.least);
        out.PushAttribute("most", setting.most);
        if (setting.fallback)
            out.PushAttribute("fallback", setting.fallback->c_str());
        out.CloseElement();
    }
}

ModuleAbout read_about(const tinyxml2::XMLElement& row) {
    ModuleAbout about{attribute_text(row, "title"), attribute_text(row, "description")};
    for (const tinyxml2::XMLElement* element : child_elements(row, "setting")) {
        DeclaredSetting& setting = about.settings.emplace_back();
        for (const auto& [name, member] : setting_texts)
            setting.*member = attribute_text(*element, name);
        for (const auto& [name, member] : setting_flags)
            setting.*member = element->BoolAttribute(name);
        setting.type = element->UnsignedAttribute("type");
        setting.least = element->DoubleAttribute("least");
        setting.most = element->DoubleAttribute("most");
        if (const char* fallback = element->Attribute("fallback"))
            setting.fallback = fallback;
    }
    return about;
}

} // namespace

void write_answer(tinyxml2::XMLPrinter& out, const ProbeAnswer& answer) {
    out.PushAttribute("outcome", static_cast<int>(answer.outcome));
    out.PushAttribute("failure", answer.declaration.failure.c_str());
    for (const DeclaredRow& row : answer.declaration.rows) {
        out.OpenElement("row");
        out.PushAttribute("guid", row.guid.c_str());
        out.PushAttribute("interface", row.interface_name.c_str());
        out.PushAttribute("version", row.version.c_str());
        out.PushAttribute("revision", row.revision);
        out.PushAttribute("table-size", row.table_size);
        write_about(out, row.about);
        out.CloseElement();
    }
}

ProbeAnswer read_answer(const tinyxml2::XMLElement& element) {
    ProbeAnswer answer{static_cast<ProbeOutcome>(element.IntAttribute("outcome")),
                       {attribute_text(element, "failure")}};
    for (const tinyxml2::XMLElement* row : child_elements(element, "row"))
        answer.declaration.rows.push_back({attribute_text(*row, "guid"), attribute_text(*row, "interface"),
                                           attribute_text(*row, "version"),
                                           row->UnsignedAttribute("revision"),
                                           row->UnsignedAttribute("table-size"), nullptr, read_about(*row)});
    return answer;
}

std::string attribute_text(const tinyxml2::XMLElement& element, const char* name) {
    const char* text = element.Attribute(name);
    return text ? text : "";
}

std::vector<const tinyxml2::XMLElement*> child_elements(const tinyxml2::XMLNode& parent, const char* name) {
    std::vector<const tinyxml2::XMLElement*> children;
    for (auto* child = parent.FirstChildElement(name); child; child = child->NextSiblingElement(name))
        children.push_back(child);
    return children;
}

} // namespace bw

#include "registry/library_xml.hpp"

namespace bw {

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
        out.CloseElement();
    }
}

ProbeAnswer read_answer(const tinyxml2::XMLElement& element) {
    ProbeAnswer answer{static_cast<ProbeOutcome>(element.IntAttribute("outcome")),
                       {attribute_text(element, "failure")}};
    for (const tinyxml2::XMLElement* row : child_elements(element, "row"))
        answer.declaration.rows.push_back(
            {attribute_text(*row, "guid"), attribute_text(*row, "interface"), attribute_text(*row, "version"),
             row->UnsignedAttribute("revision"), row->UnsignedAttribute("table-size")});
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

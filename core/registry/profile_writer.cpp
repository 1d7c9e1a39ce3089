// Writing changes into an .xgc.
#include "base/system.hpp"
#include "registry/profile_editing.hpp"
#include "registry/xml_file.hpp"

#include <bw/kit/text.hpp>
#include <bw/plugin.h>

#include <map>

namespace bw {
namespace {

using tinyxml2::XMLElement;

/// The order in which a profile's elements usually stand.
constexpr std::string_view usual_order[] = {
    "comment",         "base-path",   "executable", "mod-path", "data-path",
    "map-source-path", "prefab-path", "use",        "plugin",   "rules"};

/// After the last element that usually comes before it.
XMLElement& add_item(XMLElement& root, const char* name) {
    const auto rank = [](std::string_view item) {
        return std::find(std::begin(usual_order), std::end(usual_order), item);
    };
    XMLElement* sibling = nullptr;
    for (XMLElement* element : children_to_edit(root)) {
        if (rank(element->Name()) <= rank(name))
            sibling = element;
    }
    return add_element(root, name, sibling);
}

/// An element whose text stays keeps its attributes. One whose text goes is used for a new text.
void write_texts(XMLElement& root, const char* name, const std::vector<std::string>& texts) {
    std::vector<XMLElement*> spare = children_to_edit(root, name), chosen(texts.size());
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const auto same = std::find_if(spare.begin(), spare.end(), [&](XMLElement* element) {
            return text_of(*element) == texts[index];
        });
        if (same != spare.end()) {
            chosen[index] = *same;
            spare.erase(same);
        }
    }
    auto next = spare.begin();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (chosen[index])
            continue;
        XMLElement& element = next == spare.end() ? add_item(root, name) : **next++;
        tinyxml2::XMLNode* old = element.FirstChild();
        while (old && !old->ToText())
            old = old->NextSibling();
        if (old)
            old->SetValue(texts[index].c_str());
        else
            element.SetText(texts[index].c_str());
        chosen[index] = &element;
    }
    std::for_each(next, spare.end(), [](XMLElement* element) { remove_element(*element); });
    put_in_order(chosen);
}

/// An interface and a version name, in lower case.
using ModuleKey = std::pair<std::string, std::string>;

ModuleKey key_of(const ModuleUse& use) {
    return {lower(use.interface_name), lower(use.version)};
}

/// Of an entry that is listed twice, the first counts.
struct ModuleList {
    explicit ModuleList(const Profile& profile) {
        for (const ModuleUse& use : profile.modules_and_plugins()) {
            if (const ModuleKey key = key_of(use); uses.emplace(key, use).second)
                order[key.first].push_back(key);
        }
    }

    std::map<ModuleKey, ModuleUse> uses;
    std::map<std::string, std::vector<ModuleKey>> order; // By interface.
};

std::map<ModuleKey, XMLElement*> module_elements(XMLElement& root) {
    const auto word = [](const XMLElement* element, const char* name) {
        return lower(trim(attribute_text(*element, name)));
    };
    std::map<ModuleKey, XMLElement*> elements;
    for (XMLElement* use : children_to_edit(root, "use"))
        elements.emplace(ModuleKey(word(use, "interface"), word(use, "version")), use);
    for (XMLElement* plugin : children_to_edit(root, "plugin"))
        elements.emplace(ModuleKey(BW_PLUGIN_INTERFACE, word(plugin, "name")), plugin);
    return elements;
}

XMLElement& add_module(XMLElement& root, const ModuleUse& use, XMLElement* sibling) {
    const bool plugin = use.interface_name == BW_PLUGIN_INTERFACE;
    const char* name = plugin ? "plugin" : "use";
    XMLElement& element = sibling ? add_element(root, name, sibling) : add_item(root, name);
    if (!plugin)
        element.SetAttribute("interface", use.interface_name.c_str());
    element.SetAttribute(plugin ? "name" : "version", use.version.c_str());
    return element;
}

void write_modules(XMLElement& root, const ModuleList& before, const ModuleList& after) {
    std::map<ModuleKey, XMLElement*> elements = module_elements(root);
    for (const auto& [key, element] : elements) {
        if (before.uses.contains(key) && !after.uses.contains(key))
            remove_element(*element);
    }
    for (const auto& [interface_name, keys] : after.order) {
        std::vector<XMLElement*> listed;
        for (const ModuleKey& key : keys) {
            const ModuleUse& use = after.uses.at(key);
            const ModuleUse* old = before.uses.contains(key) ? &before.uses.at(key) : nullptr;
            XMLElement*& element = elements[key];
            if (!element && old && old->enabled == use.enabled && old->settings == use.settings)
                continue; // Someone else has removed it.
            if (!element) {
                element = &add_module(root, use, listed.empty() ? nullptr : listed.back());
                old = nullptr;
            }
            if (!old || old->enabled != use.enabled) {
                if (use.enabled)
                    element->DeleteAttribute("enabled");
                else
                    element->SetAttribute("enabled", false);
            }
            write_settings(*element, old ? old->settings : Settings{}, use.settings);
            write_presets(*element, old ? old->recipes.presets : std::vector<BuildPreset>{},
                          use.recipes.presets);
            listed.push_back(element);
        }
        if (!before.order.contains(interface_name) || before.order.at(interface_name) != keys)
            put_in_order(listed);
    }
}

void write_changes(XMLElement& root, const Profile& before, const Profile& after) {
    for (const auto& [name, member] : profile_texts) {
        const std::string& text = after.*member;
        if (text != before.*member)
            write_texts(root, name, text.empty() ? std::vector<std::string>() : std::vector{text});
    }
    if (after.mod_paths != before.mod_paths)
        write_texts(root, "mod-path", after.mod_paths);
    if (after.data_paths != before.data_paths)
        write_texts(root, "data-path", after.data_paths);
    write_modules(root, ModuleList(before), ModuleList(after));
    if (after.rules != before.rules) {
        XMLElement* rules = root.LastChildElement("rules");
        write_settings(rules ? *rules : add_item(root, "rules"), before.rules, after.rules);
    }
}

} // namespace

Result<Profile> save_profile(const Profile& original, const Profile& edited, const Path& target,
                             IfPresent if_present) {
    std::error_code absent;
    const std::shared_ptr<void> lock = lock_folder(absolute(target, absent).parent_path());
    Log quiet([](const Diagnostic&) {});
    const bool present = file_size(target, absent) > 0 && !absent;
    if (Result<Profile> old = present ? read_profile(target, quiet) : Profile{}; !old) {
        old.error().message += " The file was left as it is: mend or remove it first.";
        return old.error();
    }

    const bool merges = present && if_present == IfPresent::merge;
    const Path& source = merges ? target : original.file;
    EditedXml xml;
    if (source.empty()) {
        xml.start("game");
        xml.root().SetAttribute("version", profile_version);
    } else {
        BW_CHECK(xml.read(source, "profile"));
    }
    const bool moves =
        !source.empty() && !equivalent(source.parent_path(), target.parent_path(), absent) && !merges;
    write_changes(xml.root(), original, moves ? made_movable(edited) : edited);
    BW_CHECK(xml.write(target, {.backup = present && !merges}));
    return read_profile(target, quiet);
}

} // namespace bw

#include "registry/project_file.hpp"

#include "registry/xml_file.hpp"

#include <bw/kit/scanner.hpp>

#include <map>

namespace bw {
namespace {

using tinyxml2::XMLElement;

constexpr std::size_t max_project_size = 1 << 20;

void add_key(Project& project, std::string_view name, std::string_view value, std::uint32_t line) {
    if (istarts_with(name, "bsp"))
        project.builds.push_back(
            {std::string(name.substr(istarts_with(name, "bsp_") ? 4 : 3)), std::string(value)});
    else
        project.keys.push_back({lower(name), std::string(trim(value)), line});
}

Result<std::string_view> take_quoted(Scanner& scanner) {
    scanner.skip_blank();
    if (!scanner.accept("\""))
        return scanner.error("A project holds pairs of a key and a value, each in double quotes.");
    const std::string_view text = scanner.take_while([](char c) { return c != '"' && c != '\n'; });
    if (!scanner.accept("\""))
        return scanner.error("A closing quote is missing.");
    return text;
}

/// QuakeEd has braces round each pair as well.
Result<std::vector<Project>> read_blocks(std::string_view text) {
    std::vector<Project> projects;
    std::size_t depth = 0;
    Scanner scanner(text);
    for (scanner.skip_blank(); !scanner.at_end(); scanner.skip_blank()) {
        if (scanner.accept("{")) {
            if (depth++ == 0)
                projects.emplace_back();
        } else if (depth == 0) {
            return scanner.error("This is not a project file: it has no \"{\" here, and is not XML.");
        } else if (scanner.accept("}")) {
            --depth;
        } else {
            const std::uint32_t line = scanner.line();
            BW_TRY(name, take_quoted(scanner));
            BW_TRY(value, take_quoted(scanner));
            add_key(projects.back(), name, value, line);
        }
    }
    if (depth > 0 || projects.empty())
        return scanner.error(depth > 0 ? "The file ends before its last \"}\"." : "The file is empty.");
    return projects;
}

/// Without the <cond> parts, which are for monitors and mods.
std::string plain_text(const XMLElement& element) {
    std::string text;
    for (const tinyxml2::XMLNode* child = element.FirstChild(); child; child = child->NextSibling())
        text += child->ToText() ? child->Value() : "";
    return text;
}

Status read_build_menu(const Path& file, Project& project) {
    tinyxml2::XMLDocument document;
    BW_CHECK(read_xml(file, "build menu", document));
    std::map<std::string, std::string> variables;
    for (const XMLElement* variable : child_elements(*document.RootElement(), "var"))
        variables["[" + attribute_text(*variable, "name") + "]"] = plain_text(*variable);
    std::size_t total = 0;
    for (const XMLElement* build : child_elements(*document.RootElement(), "build")) {
        std::string line;
        for (const XMLElement* command : child_elements(*build, "command")) {
            // A step starts with the variable that names its program.
            std::string step(trim(plain_text(*command)));
            if (const auto program = variables.find(step.substr(0, step.find(']') + 1));
                program != variables.end())
                step.replace(0, program->first.size(), program->second);
            if ((total += step.size()) > max_project_size)
                return Error{"The build menu's commands are longer than the limit of 1 MiB.", to_utf8(file)};
            line += (line.empty() ? "" : " && ") + step;
        }
        project.builds.push_back({attribute_text(*build, "name"), line});
    }
    return {};
}

Project read_game(const XMLElement& root, const Path& file, Log& log) {
    Project project{.is_game_file = true};
    for (const tinyxml2::XMLAttribute* key = root.FirstAttribute(); key; key = key->Next())
        add_key(project, key->Name(), key->Value(), static_cast<std::uint32_t>(key->GetLineNum()));
    for (const XMLElement* child : child_elements(root))
        project.keys.push_back({"<" + std::string(child->Name()) + ">", "...", line_of(*child)});

    std::error_code ignored;
    if (const Path pack = file.parent_path().parent_path() / file.filename(); is_directory(pack, ignored))
        project.pack = pack;
    if (const Path menu = project.pack / "default_build_menu.xml";
        !project.pack.empty() && exists(menu, ignored)) {
        if (const Status read = read_build_menu(menu, project); !read)
            log.warn(read.error());
    }
    return project;
}

} // namespace

std::string game_of(const Project& project) {
    const auto key = std::find_if(project.keys.begin(), project.keys.end(),
                                  [](const ProjectKey& each) { return each.name == "game"; });
    return key == project.keys.end() ? "(no name)" : key->value;
}

Result<std::vector<Project>> read_projects(const Path& file, Log& log) {
    if (std::error_code cause; file_size(file, cause) > max_project_size && !cause)
        return Error{"The project file is larger than the limit of 1 MiB.", to_utf8(file)};
    BW_TRY(text, read_file(file));
    if (!is_utf16(text) && !trim(without_bom(text)).starts_with('<'))
        return in_file(read_blocks(text), to_utf8(file));

    tinyxml2::XMLDocument document;
    BW_CHECK(read_xml(file, "project file", document));
    const XMLElement& root = *document.RootElement();
    if (std::string_view(root.Name()) == "game" && !root.FirstChildElement("use"))
        return std::vector{read_game(root, file, log)};
    if (std::string_view(root.Name()) != "project" || !root.FirstChildElement("key"))
        return Error{"This is neither a <project> with <key> elements nor a Radiant <game>.", to_utf8(file),
                     line_of(root)};
    Project project;
    for (const XMLElement* key : child_elements(root, "key"))
        add_key(project, attribute_text(*key, "name"), attribute_text(*key, "value"), line_of(*key));
    return std::vector{project};
}

} // namespace bw

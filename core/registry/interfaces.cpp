#include "registry/interfaces.hpp"

#include <fmt/core.h>

#include <bw/build.h>
#include <bw/entity.h>
#include <bw/filesystem.h>
#include <bw/image.h>
#include <bw/kit/text.hpp>
#include <bw/map.h>
#include <bw/model.h>
#include <bw/plugin.h>
#include <bw/shader.h>

namespace bw {
namespace {

// When a table grows, its entry keeps the old size, so that older libraries still load.
constexpr Interface interfaces[] = {
    {BW_FILESYSTEM_INTERFACE, BW_FILESYSTEM_GUID, BW_FILESYSTEM_REVISION, offsetof(bw_filesystem_api, write),
     true, true, Required::always},
    {BW_MAP_INTERFACE, BW_MAP_GUID, BW_MAP_REVISION, sizeof(bw_map_api), true, true, Required::for_maps},
    {BW_SHADER_INTERFACE, BW_SHADER_GUID, BW_SHADER_REVISION, sizeof(bw_shader_api), false, false,
     Required::for_maps},
    {BW_IMAGE_INTERFACE, BW_IMAGE_GUID, BW_IMAGE_REVISION, sizeof(bw_image_api), true, true, Required::no},
    {BW_ENTITY_INTERFACE, BW_ENTITY_GUID, BW_ENTITY_REVISION, sizeof(bw_entity_api), true, false,
     Required::no},
    {BW_MODEL_INTERFACE, BW_MODEL_GUID, BW_MODEL_REVISION, sizeof(bw_model_api), true, false, Required::no},
    {BW_BUILD_INTERFACE, BW_BUILD_GUID, BW_BUILD_REVISION, sizeof(bw_build_api), true, true, Required::no},
    {ui_format_interface, "", 0, 0, true, false, Required::no},
    {BW_PLUGIN_INTERFACE, BW_PLUGIN_GUID, BW_PLUGIN_REVISION, sizeof(bw_plugin_api), true, false,
     Required::no},
};

Status check_row(const DeclaredRow& row) {
    if (row.interface_name.empty() || row.version.empty())
        return Error{"One of its rows has no interface name or no version name."};
    const std::string title = module_title(row.interface_name, row.version);
    const Interface* known = find_interface(row.interface_name);
    if (!known || known->revision == 0 || known->name != row.interface_name)
        return Error{fmt::format("It provides {}, and this Brushwork serves no such interface.", title)};
    if (!iequals(row.guid, known->guid))
        return Error{fmt::format("Its {} has the GUID \"{}\", and that interface's is {}.", title, row.guid,
                                 known->guid)};
    if (row.revision == 0 || row.revision > known->revision)
        return Error{fmt::format("Its {} is of revision {}, and this Brushwork serves up to revision {}.",
                                 title, row.revision, known->revision)};
    if (row.table_size == 0)
        return Error{fmt::format("Its {} has no function table.", title)};
    if (row.table_size < known->table_size)
        return Error{fmt::format("The function table of its {} is too small: {} bytes of {}.", title,
                                 row.table_size, known->table_size)};
    return {};
}

} // namespace

std::span<const Interface> known_interfaces() {
    return interfaces;
}

const Interface* find_interface(std::string_view name) {
    for (const Interface& known : interfaces) {
        if (iequals(known.name, name))
            return &known;
    }
    return nullptr;
}

Status check_declaration(const Declaration& declaration) {
    if (!declaration.failure.empty())
        return Error{declaration.failure};
    for (auto row = declaration.rows.begin(); row != declaration.rows.end(); ++row) {
        BW_CHECK(check_row(*row));
        const auto same = [&](const DeclaredRow& other) {
            return other.interface_name == row->interface_name && iequals(other.version, row->version);
        };
        if (std::any_of(declaration.rows.begin(), row, same))
            return Error{
                fmt::format("It provides {} twice.", module_title(row->interface_name, row->version))};
    }
    return {};
}

std::string module_title(std::string_view interface_name, std::string_view version) {
    return fmt::format("{} \"{}\"", interface_name, version);
}

} // namespace bw

// The built-in compiler for Quake 3 and its kin.
#include "checks.hpp"
#include "vis.hpp"

#include <bw/kit/path.hpp>
#include <bw/settings.hpp>

#include <filesystem>
#include <fstream>

namespace bw::compiler {
namespace {

constexpr bw_own_preset presets[] = {{"fast", "Geometry, visibility and direct light"},
                                     {"final", "Everything, with smoother shadows and bounced light"},
                                     {"vis", "Geometry and visibility, without light"},
                                     {"bsp", "Geometry alone, without light"}};
constexpr bw_build_traits traits{.title = "Built-in compiler",
                                 .map_formats = "quake3 quake3bp quake3valve wolf stvef",
                                 .features = BW_BUILD_ISOLATED | BW_BUILD_REPEATABLE,
                                 .presets = presets,
                                 .preset_count = std::size(presets)};

Error cancellation() {
    return {"The build was cancelled."};
}

Status publish(BuildJob job, std::string_view extension, std::string_view bytes, std::uint32_t role) {
    const std::string name = std::string(job.name()).append(extension);
    const std::string path = std::string(folder_of(job.map_file())) + name;
    std::ofstream file(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    if (!file.write(bytes.data(), std::ssize(bytes)).flush())
        return Error{"The file cannot be written.", path};
    job.output(name, role);
    return {};
}

Result<Enclosure> seal(Source& source, BuildJob job) {
    std::optional<Enclosure> enclosure = enclose_world(source, job);
    if (!enclosure)
        return cancellation();
    if (!enclosure->occupied)
        return Error{"No entity stands in open space, so the map has no inside. Add a player start."};
    if (enclosure->trail.empty())
        return std::move(*enclosure);
    BW_CHECK(publish(job, ".lin", leak_file(*enclosure), BW_OUTPUT_AID));
    BuildEntry leak{"The map leaks.", BW_ERROR, BW_SUBJECT_OBJECT,
                    source.entities[source.occupants[enclosure->leaking]].object};
    for (const Vec3& point : enclosure->trail)
        leak.points.insert(leak.points.end(), {point.x, point.y, point.z});
    job.leak(leak);
    return Error{leak.text};
}

std::string summary(const Bsp& bsp) {
    return std::to_string(bsp.brushes.size()) + " brushes, " + std::to_string(bsp.surfaces.size()) +
           " surfaces, " + std::to_string(bsp.indices.size() / 3) + " triangles, " +
           std::to_string(bsp.cluster_count) + " clusters";
}

Status build(Host host, BuildJob job) {
    const std::string_view preset = view(job.preset().name);
    const std::string_view engine = choice_setting(host, "engine", {"quake3", "darkplaces", "wolf", "stvef"});
    const Dialect dialect = engine == "wolf"    ? Dialect::wolf
                            : engine == "stvef" ? Dialect::elite_force
                                                : Dialect::quake3;

    job.stage("BSP");
    BW_TRY(source, read_source(host, job, dialect));
    BW_TRY(enclosure, seal(source, job));
    job.progress(0.3);
    place_models(source, job);
    const Space space = divide_space(source, enclosure, job);
    job.progress(0.6);
    Output output = assemble(source, space, job);
    if (job.cancelled())
        return cancellation();
    output.bsp.version = dialect == Dialect::wolf ? 47 : 46;
    output.lighting.dialect = dialect;
    warn_of_unsupported(source, dialect, job);
    BW_CHECK(check_limits(output, space, engine == "darkplaces"));
    job.log(summary(output.bsp));

    if (preset != "bsp") {
        job.stage("Vis");
        BW_CHECK(find_visibility(output.bsp, space, host, job));
    }
    if (preset != "bsp" && preset != "vis") {
        job.stage("Light");
        const LightQuality quality = preset == "final" ? LightQuality::final : LightQuality::fast;
        BW_CHECK(light(output.bsp, output.lighting, quality, host, job));
    }
    BW_CHECK(publish(job, ".bsp", write_bsp(output.bsp), BW_OUTPUT_GAME));
    return publish(job, ".prt", portal_file(space), BW_OUTPUT_AID);
}

} // namespace
} // namespace bw::compiler

BW_MODULE("buildbuiltin", bw::provide_build<bw::compiler::traits, bw::compiler::build>("builtin"));

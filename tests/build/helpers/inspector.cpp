// A build module for a worker process. Its compiled map is an account of what the host gave it.
#include <bw/build.hpp>
#include <bw/kit/path.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

using namespace bw;

static constexpr bw_own_preset presets[] = {
    {"inspect", "Describe the job."}, {"crash", "Abort."}, {"leak", "Report a leak."}, {"refuse", "Fail."}};
static constexpr bw_build_traits traits{"The inspector", nullptr, BW_BUILD_ISOLATED | BW_BUILD_REPEATABLE,
                                        presets, std::size(presets)};

static Status build(Host host, BuildJob job) {
    const std::string_view preset = view(job.preset().name);
    job.stage("Inspect");
    job.progress(0.5);
    if (preset == "crash") {
        const rlimit no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        std::abort();
    }
    if (preset == "refuse")
        return Error{"Too many caf\xE9s."};
    if (preset == "leak")
        job.leak({.points = {0, 0, 500, 0, 0, 33}});

    const bw_build_material& material = job.assets().face_material(host.setting("texture", "wall"));
    BW_TRY(image, job.assets().image(view(material.image)));
    std::ofstream out(std::string(without_extension(job.map_file())) + ".bsp");
    out << "objects " << job.map().outline.object_count << "\nimage " << image.width << "\nscript "
        << view(material.script).substr(0, 18) << "\nparent " << getppid() << '\n';
    job.entry({"The second brush", BW_WARNING, BW_SUBJECT_OBJECT, 2});
    job.output(std::string(job.name()) + ".bsp");
    return {};
}

BW_MODULE("inspector", provide_build<traits, build>("inspector"));

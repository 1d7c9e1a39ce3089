// Build modules for outside tools: `all` runs any, and `quake3` also listens to what q3map2 tells an editor.
#include "monitor.hpp"
#include "steps.hpp"

#include <bw/settings.hpp>

using namespace bw;

namespace {

constexpr bw_build_traits any_tools{.title = "Outside tools", .features = BW_BUILD_RUNS_STEPS};
constexpr bw_build_traits q3map2{.title = "q3map2",
                                 .map_formats = "quake3 quake3bp quake3valve wolf stvef",
                                 .features = BW_BUILD_RUNS_STEPS};

Status build_with_any_tools(Host host, BuildJob job) {
    return run_steps(host, job, run_plainly);
}

Status build_with_q3map2(Host host, BuildJob job) {
    return run_steps(host, job, run_with_monitor);
}

} // namespace

constexpr bw_setting settings[] = {
    {"all quake3", text_parameter("tools", "Tools folder", "Where the compilers are looked for first")},
    {"all quake3",
     text_parameter("common", "Common arguments", "What ${common...} stands for in the presets")}};

BW_MODULE_WITH_SETTINGS("buildall", settings, provide_build<any_tools, build_with_any_tools>("all"),
                        provide_build<q3map2, build_with_q3map2>("quake3"));

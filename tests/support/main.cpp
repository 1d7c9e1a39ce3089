#define CATCH_CONFIG_RUNNER
#include "base/system.hpp"
#include "support/check.hpp"
#include "support/files.hpp"

#include <cstdlib>

int main(int argc, char** argv) {
    bw::prepare_process();
    // Tests never see the user's own games and settings. They share a cache, so that modules are probed once.
    const bw::test::TempFolder home;
    setenv("HOME", home.path().c_str(), 1);
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        unsetenv(name);
    setenv("XDG_CACHE_HOME", (bw::test::program_folder().parent_path() / "test-cache").c_str(), 1);
    return Catch::Session().run(argc, argv);
}

// brushwork-probe LIBRARY: loads a library in a process that can afford to die, and prints what it provides.
#include "base/system.hpp"
#include "registry/library_xml.hpp"

#include <cstdlib>
#include <thread>

/// Unloads it too, so that a library which crashes on the way out gives no answer either.
static bw::ProbeAnswer examine(const bw::Path& file) {
    bw::Library library = bw::load_library(file);
    return {library.handle ? bw::ProbeOutcome::loaded : bw::ProbeOutcome::not_loaded,
            std::move(library.declaration)};
}

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("Usage: brushwork-probe LIBRARY\nBrushwork runs this to look at a module library.\n",
                   stderr);
        return 2;
    }
    std::FILE* out = bw::take_standard_output();
    if (!out)
        return 1;
    // The parent ends a probe that hangs, unless it was ended first itself.
    std::thread([] {
        std::this_thread::sleep_for(std::chrono::seconds(30));
        std::_Exit(1);
    }).detach();
    const bw::ProbeAnswer answer = examine(std::filesystem::absolute(argv[1]));

    tinyxml2::XMLPrinter printer(out);
    printer.OpenElement("library");
    bw::write_answer(printer, answer);
    printer.CloseElement();
    std::fputc('\0', out); // Ends the answer, even if a process that the library started holds the pipe.
    std::_Exit(std::fflush(out) == 0 ? 0 : 1);
}

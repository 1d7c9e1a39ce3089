// Where tests find their inputs and put their outputs.
#pragma once
#include "base/files.hpp"
#include "support/check.hpp"

#include <map>

/// The reference folder of other people's files, named by BRUSHWORK_SHARED.
#define NEEDS_SHARED()                                                                                       \
    SKIP_UNLESS(!bw::test::shared_path("").empty(), "set BRUSHWORK_SHARED to the reference folder")
/// A file or folder that a Debian package installs.
#define NEEDS_PACKAGE(package, path) SKIP_UNLESS(std::filesystem::exists(path), "install " package)
#define NEEDS_NEXUIZ()                                                                                       \
    NEEDS_PACKAGE("nexuiz-data and nexuiz-textures", "/usr/share/games/nexuiz/data/textures.pk3")
#define NEEDS_OPENARENA() NEEDS_PACKAGE("openarena-server", "/usr/lib/openarena-server/baseoa")

namespace bw::test {

/// Removed with all that it holds.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    const Path& path() const { return path_; }
    Path operator/(std::string_view relative) const { return path_ / to_path(relative); }
    /// Makes the folders on the way. Returns the file.
    Path write(std::string_view relative, std::string_view bytes) const;

private:
    Path path_;
};

/// Holds the test programs, brushwork and brushwork-cli.
Path program_folder();
/// A file of the checkout.
Path source_path(std::string_view relative);
/// The bytes of tests/fixtures/`name`.
std::string fixture(std::string_view name);
/// Empty without BRUSHWORK_SHARED.
Path shared_path(std::string_view relative);

/// The rows of a tab-separated file, by column heading. Lines that start with # are skipped.
std::vector<std::map<std::string, std::string>> read_table(const Path& file);

struct ProgramRun {
    int status;
    std::string out;
    std::string err;
};

/// Runs a program to its end, with no shell and no input.
ProgramRun run_program(const Path& program, const std::vector<std::string>& arguments);

} // namespace bw::test

#include "support/files.hpp"

#include <bw/kit/text.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bw::test {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
    std::string name = fs::temp_directory_path() / "brushwork-test-XXXXXX";
    if (!mkdtemp(name.data()))
        throw std::system_error(errno, std::generic_category(), name);
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

Path TempFolder::write(std::string_view relative, std::string_view bytes) const {
    Path file = *this / relative;
    fs::create_directories(file.parent_path());
    must(replace_file(file, bytes, {.sync = false}));
    return file;
}

Path program_folder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

Path source_path(std::string_view relative) {
    return Path(BW_SOURCE_FOLDER) / relative;
}

std::string fixture(std::string_view name) {
    return must(read_file(source_path("tests/fixtures") / name));
}

Path shared_path(std::string_view relative) {
    const char* folder = std::getenv("BRUSHWORK_SHARED");
    return folder && *folder ? fs::absolute(folder) / relative : Path();
}

std::vector<std::map<std::string, std::string>> read_table(const Path& file) {
    const std::string text = must(read_file(file));
    std::vector<std::string_view> headings;
    std::vector<std::map<std::string, std::string>> rows;
    for (const std::string_view line : split(text, "\n")) {
        if (line.starts_with('#'))
            continue;
        const std::vector<std::string_view> cells = split(line, "\t");
        if (headings.empty()) {
            headings = cells;
            continue;
        }
        rows.emplace_back();
        for (std::size_t i = 0; i < std::min(cells.size(), headings.size()); ++i)
            rows.back()[std::string(headings[i])] = cells[i];
    }
    return rows;
}

ProgramRun run_program(const Path& program, const std::vector<std::string>& arguments) {
    const TempFolder folder;
    const Path out = folder / "out", err = folder / "err";
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
    std::vector<char*> words{const_cast<char*>(program.c_str())};
    for (const std::string& argument : arguments)
        words.push_back(const_cast<char*>(argument.c_str()));
    words.push_back(nullptr);

    pid_t child = 0;
    const int failure = posix_spawnp(&child, program.c_str(), &streams, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0)
        FAIL("Cannot start " << program);
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), must(read_file(out)),
            must(read_file(err))};
}

} // namespace bw::test

// Other programs. No shell ever reads their arguments.
#pragma once
#include "base/files.hpp"

#include <atomic>
#include <memory>
#include <vector>

namespace bw {

struct ProcessCommand {
    std::vector<std::string> arguments;   // The program's path, then its arguments.
    std::vector<std::string> environment; // "NAME=value", added to this process's.
    Path folder;
    double time_limit = 0; // In seconds; 0 for none.
    Path input_file;       // Empty for no input.
    Path output_file;      // Takes its standard output, if not empty.
    std::string title;     // What a failure calls it. Empty for its file's name.
};

/// [any thread] Waits for the program, handing all that it prints to `printed`. Fails unless it exits with 0.
/// However it ends, what it started is ended too.
Status run_process(const ProcessCommand& command, const std::function<void(std::string_view)>& printed,
                   const std::atomic<bool>& cancelled);

/// Starts a program that may outlive this one. What it prints goes to `output_file`.
Status start_process(const ProcessCommand& command);

/// The folders that PATH names, without the relative ones.
std::vector<Path> program_folders();

/// `path`, with the system's extension for programs, if that is a file that can be run.
std::optional<Path> as_program(Path path);

/// From the first call on, Ctrl+C and a request to terminate set the flag instead of ending this process.
const std::atomic<bool>& catch_interrupts();

/// Holds `file` against every other holder, here or in another process, until it is dropped. Null if it is
/// held.
std::shared_ptr<void> try_lock_file(const Path& file);

} // namespace bw

#include "steps.hpp"

#include "disk.hpp"

#include <bw/kit/path.hpp>

#include <boost/container_hash/hash.hpp>

namespace bw {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view remote_prefix = "remote:";

/// One word to a POSIX shell, whatever it holds.
std::string shell_word(std::string_view word) {
    std::string out = "'";
    for (const char c : word)
        out += c == '\'' ? R"('\'')" : std::string(1, c);
    return out + "'";
}

std::string shell_line(const Words& words) {
    std::string line;
    for (const std::string& word : words)
        line.append(line.empty() ? "" : " ").append(shell_word(word));
    return line;
}

/// Quoted. Nothing for a path on this machine.
std::optional<std::string> remote_path(std::string_view path) {
    return path.starts_with(remote_prefix) ? std::optional(shell_word(path.substr(remote_prefix.size())))
                                           : std::nullopt;
}

/// A step with its variables expanded.
struct Step {
    const bw_build_step& written;
    ToolCommand command;
    bool remote = false;

    std::string title() const {
        if (written.name.size != 0)
            return std::string(view(written.name));
        const std::string subject(file_name(command.arguments.front()));
        return written.action == BW_STEP_RUN
                   ? subject
                   : (written.action == BW_STEP_COPY ? "Copy " : "Delete ") + subject;
    }
};

class StepRunner {
public:
    StepRunner(Host host, BuildJob job, const Patterns& patterns, ToolRunner run_compiler)
        : host_(host), job_(job), reporter_(job), patterns_(patterns), run_compiler_(run_compiler),
          scratch_(path_of(job.scratch_folder())), cache_(scratch_, path_of(job.cache_folder())) {}

    Status run() {
        BW_TRY(steps, prepare_steps());
        const Status outcome = run_all(steps);
        if (!job_.fingerprint().empty())
            cache_.prune();
        announce("aids", ".prt .lin .pts", BW_OUTPUT_AID);
        if (outcome)
            announce("outputs", default_outputs, BW_OUTPUT_GAME);
        return outcome;
    }

private:
    static constexpr const char* default_outputs = ".bsp .lit .lux .aas /";

    Result<Words> expand(const bw_str* texts, std::size_t count) const {
        Words words;
        for (const bw_str text : std::span(texts, count)) {
            BW_TRY(some, job_.expand(view(text)));
            words.insert(words.end(), some.begin(), some.end());
        }
        return words;
    }

    Result<Step> prepare(const bw_build_step& written) const {
        BW_TRY(arguments, expand(written.arguments, written.argument_count));
        BW_TRY(environment, expand(written.environment, written.environment_count));
        BW_TRY(folder, expand(&written.folder, 1));
        const std::size_t wanted = written.action == BW_STEP_COPY ? 2 : 1;
        if (folder.size() != 1 || arguments.size() < wanted ||
            (written.action != BW_STEP_RUN && arguments.size() > wanted))
            return Error{"A step has a list where it needs one program, file or folder."};
        Step step{written,
                  {arguments, environment, folder.front(), written.time_limit},
                  written.action == BW_STEP_RUN && !launcher_.empty() && !written.local};
        if (!step.remote)
            step.command.folder = text_of(scratch_ / path_of(step.command.folder));
        return step;
    }

    /// Finds out before the first step, not after an hour, that the last one's tool is missing.
    Result<std::vector<Step>> prepare_steps() {
        const bw_build_preset& preset = job_.preset();
        BW_TRY(launcher, expand(preset.launcher, preset.launcher_count));
        if (!launcher.empty()) {
            BW_TRY(program, job_.find_tool(launcher.front()));
            launcher_ = launcher;
            launcher_.front() = program;
        }
        std::vector<Step> steps;
        for (const bw_build_step& written : std::span(preset.steps, preset.step_count)) {
            BW_TRY(step, prepare(written));
            if (written.action == BW_STEP_RUN && !step.remote && !written.optional)
                BW_CHECK(job_.find_tool(step.command.arguments.front()));
            steps.push_back(std::move(step));
        }
        if (steps.empty())
            return Error{"The preset has no steps."};
        return steps;
    }

    Status run_all(const std::vector<Step>& steps) {
        for (auto step = steps.begin(); step != steps.end(); ++step) {
            if (job_.cancelled())
                return Error{"The build was cancelled."};
            if (step->written.phase == BW_PHASE_AFTER)
                BW_CHECK(check_compiled());
            const Status outcome = run_step(*step);
            if (reporter_.leaked()) // Its trail may still lie on another machine.
                std::for_each(step + 1, steps.end(), [this](const Step& later) { fetch_if_optional(later); });
            look_for_trail();
            if (reporter_.leaked() || reporter_.failed())
                return Error{step->title() + " failed."};
            if (!outcome && !step->written.optional)
                return outcome;
            if (!outcome)
                job_.log(outcome.error().message);
        }
        return check_compiled();
    }

    void fetch_if_optional(const Step& step) {
        if (step.written.optional && step.written.action == BW_STEP_COPY &&
            remote_path(step.command.arguments[0]))
            static_cast<void>(copy(step));
    }

    Status run_step(const Step& step) {
        if (step.written.action == BW_STEP_RUN && !step.remote)
            return run_here(step);
        job_.stage(step.title());
        if (step.written.action != BW_STEP_RUN)
            return step.written.action == BW_STEP_COPY ? copy(step) : remove(step);
        const ToolCommand& command = step.command;
        std::string line = command.folder.empty() ? "" : "cd -- " + shell_word(command.folder) + " && ";
        if (!command.environment.empty())
            line += "env " + shell_line(command.environment) + " ";
        return run_remotely(step, line + shell_line(command.arguments));
    }

    Status run_tool(ToolCommand command, ToolRunner runner) {
        job_.log("> " + shell_line(command.arguments));
        ToolOutput output(patterns_, reporter_);
        const Status outcome = runner(std::move(command), output, reporter_);
        output.finish();
        return outcome;
    }

    Status run_here(const Step& step) {
        ToolCommand command = step.command;
        BW_TRY(program, job_.find_tool(command.arguments.front()));
        command.arguments.front() = program;
        const bool compiles = step.written.phase == BW_PHASE_BUILD;
        const bool reusable = compiles && !job_.fingerprint().empty() && is_in_scratch(command.folder);
        const std::size_t before = reusable ? cache_.scratch_hash() : 0;
        const std::size_t key = reusable ? stage_key(command, before) : 0;
        const bool skipped = reusable && cache_.restore(key);
        job_.stage(step.title(), skipped);
        if (skipped)
            return {};
        BW_CHECK(run_tool(std::move(command), compiles ? run_compiler_ : run_plainly));
        // A step that left nothing behind was run for some other effect.
        if (reusable && !reporter_.failed() && !reporter_.leaked() && cache_.scratch_hash() != before)
            cache_.keep(key);
        return {};
    }

    bool is_in_scratch(std::string_view path) const {
        const fs::path relative = path_of(path).lexically_normal().lexically_relative(scratch_);
        return !relative.empty() && *relative.begin() != "..";
    }

    /// The tool counts as an input, and so does any other file that an argument names.
    std::size_t stage_key(const ToolCommand& command, std::size_t scratch_hash) const {
        std::size_t key =
            boost::hash_value(std::tie(scratch_hash, command.arguments, command.environment, command.folder));
        boost::hash_combine(key, job_.fingerprint());
        for (const bw_build_pattern& pattern : std::span(job_.preset().patterns, job_.preset().pattern_count))
            boost::hash_combine(key, std::pair(pattern.meaning, view(pattern.expression)));
        for (const std::string& argument : command.arguments) {
            const fs::path file = path_of(command.folder) / path_of(argument);
            if (std::error_code ignored; !is_in_scratch(text_of(file)) && fs::is_regular_file(file, ignored))
                boost::hash_combine(key,
                                    std::pair(fs::file_size(file, ignored),
                                              fs::last_write_time(file, ignored).time_since_epoch().count()));
        }
        return key;
    }

    Status run_remotely(const Step& step, const std::string& line, const fs::path& input = {},
                        const fs::path& output = {}) {
        if (launcher_.empty())
            return Error{"A step names a remote file, and the preset has no launcher."};
        ToolCommand command{launcher_,      {}, text_of(scratch_), step.command.time_limit, text_of(input),
                            text_of(output)};
        command.arguments.push_back(line);
        return run_tool(std::move(command), run_plainly);
    }

    Result<fs::path> path_to_write(const fs::path& path) const {
        if (std::error_code ignored; fs::equivalent(path, path_of(job_.source_file()), ignored))
            return Error{"A step would overwrite or delete the map's source, so the build was stopped.",
                         text_of(path)};
        return path;
    }

    Status copy(const Step& step) {
        const std::string& from = step.command.arguments[0];
        std::string to = step.command.arguments[1];
        const fs::path folder = path_of(step.command.folder);
        if (std::error_code ignored;
            to.ends_with('/') || (!remote_path(to) && fs::is_directory(folder / path_of(to), ignored)))
            to.append(to.ends_with('/') ? "" : "/")
                .append(file_name(from.substr(remote_path(from) ? remote_prefix.size() : 0)));

        if (const std::optional<std::string> there = remote_path(to)) {
            const std::string parent =
                shell_word(std::string(folder_of(to.substr(remote_prefix.size()))) + ".");
            return run_remotely(step, "mkdir -p -- " + parent + " && cat > " + *there,
                                folder / path_of(from));
        }
        BW_TRY(target, path_to_write(folder / path_of(to)));
        const std::optional<std::string> there = remote_path(from);
        if (!there)
            return copy_whole(folder / path_of(from), target);
        const fs::path fetched = path_of(job_.cache_folder()) / "fetched";
        fs::remove(fetched);
        BW_CHECK(run_remotely(step, "cat < " + *there, {}, fetched));
        return copy_whole(fetched, target);
    }

    Status remove(const Step& step) {
        const std::string& name = step.command.arguments[0];
        if (const std::optional<std::string> there = remote_path(name))
            return run_remotely(step, "rm -f -- " + *there);
        BW_TRY(target, path_to_write(path_of(step.command.folder) / path_of(name)));
        if (std::error_code cause; !fs::remove(target, cause) && cause)
            return Error{"Cannot delete the file: " + cause.message() + ".", text_of(target)};
        return {};
    }

    fs::path beside_snapshot(std::string_view suffix) const {
        return path_of(std::string(without_extension(job_.map_file())).append(suffix));
    }

    /// Most compilers exit with 0 on a leak, and tell of it by this file alone.
    void look_for_trail() {
        for (const std::string_view suffix : split(host_.setting("trails", ".lin .pts"))) {
            if (std::vector<double> points = read_points(contents_of(beside_snapshot(suffix)));
                !points.empty())
                return reporter_.leak({.points = std::move(points)});
        }
    }

    Status check_compiled() const {
        const std::vector<std::string_view> suffixes = split(host_.setting("outputs", default_outputs));
        const fs::path file = beside_snapshot(suffixes.empty() ? "" : suffixes.front());
        if (std::error_code cause; fs::file_size(file, cause) == 0 || cause)
            return Error{"The tools ended without making " + text_of(file.filename()) + "."};
        return {};
    }

    void announce(const char* setting, const char* fallback, std::uint32_t role) const {
        for (const std::string_view suffix : split(host_.setting(setting, fallback))) {
            const std::string name = std::string(job_.name()).append(suffix);
            if (std::error_code ignored; fs::is_regular_file(beside_snapshot(suffix), ignored))
                job_.output(name, role);
            for (const fs::path& file : files_under(beside_snapshot(suffix)))
                job_.output(text_of(path_of(name) / file), role);
        }
    }

    Host host_;
    BuildJob job_;
    Reporter reporter_;
    const Patterns& patterns_;
    ToolRunner run_compiler_;
    fs::path scratch_;
    StageCache cache_;
    Words launcher_;
};

} // namespace

Status run_plainly(ToolCommand command, ToolOutput& output, Reporter& reporter) {
    return reporter.job.run(command, [&](std::string_view piece) { output.feed(piece); });
}

Status run_steps(Host host, BuildJob job, ToolRunner run_compiler) {
    BW_TRY(patterns, compile_patterns(job.preset()));
    return StepRunner(host, job, *patterns, run_compiler).run();
}

} // namespace bw

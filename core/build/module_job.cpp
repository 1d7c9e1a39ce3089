#include "build/module_job.hpp"

#include "assets/module_host.hpp"
#include "base/process.hpp"
#include "build/game_assets.hpp"
#include "build/variables.hpp"
#include "io/map_file.hpp"

#include <bw/kit/path.hpp>

#include <deque>

namespace bw {
namespace {

using Type = BuildEvent::Type;

/// A bw_build_preset that points into a BuildPreset.
class PresetRecord {
public:
    explicit PresetRecord(const BuildPreset& preset) {
        for (const BuildStep& step : preset.steps)
            steps_.push_back({to_c(step.name), static_cast<std::uint32_t>(step.action),
                              static_cast<std::uint32_t>(step.phase), keep(step.arguments),
                              step.arguments.size(), keep(step.environment), step.environment.size(),
                              to_c(step.folder), step.time_limit, step.local, step.optional});
        for (const OutputPattern& pattern : preset.patterns)
            patterns_.push_back({static_cast<std::uint32_t>(pattern.meaning), to_c(pattern.expression)});
        record_ = {to_c(preset.name),      steps_.data(),    steps_.size(),   keep(preset.launcher),
                   preset.launcher.size(), patterns_.data(), patterns_.size()};
    }
    PresetRecord(const PresetRecord&) = delete;

    const bw_build_preset* get() const { return &record_; }

private:
    const bw_str* keep(const std::vector<std::string>& texts) {
        return lists_.emplace_back(borrow_all(texts)).data();
    }

    std::deque<std::vector<bw_str>> lists_;
    std::vector<bw_build_step> steps_;
    std::vector<bw_build_pattern> patterns_;
    bw_build_preset record_{};
};

Variables job_variables(const Profile& profile, const Settings& settings, const JobFiles& files) {
    Variables variables(profile, settings);
    const std::string stem(without_extension(files.map_file));
    variables.set("name", files.name);
    variables.set("map", files.map_file);
    variables.set("stem", stem);
    variables.set("bsp", stem + "." + compiled_extension(profile));
    variables.set("scratch", files.scratch_folder);
    variables.set("output", files.output_folder);
    variables.set("source-folder", files.source_file.empty()
                                       ? files.output_folder
                                       : to_utf8(to_path(files.source_file).parent_path()));
    return variables;
}

/// What stands behind a bw_build_job.
struct Services {
    const Profile& profile;
    const Settings& settings;
    Variables variables;
    const BuildEvents& events;
    const std::atomic<bool>& cancelled;
    std::mutex mutex;
    std::atomic<int> percent = -1; // As last sent.

    void send(const BuildEvent& event) {
        const std::scoped_lock lock(mutex);
        events(event);
    }
    void send(Type type, bw_str text) { send({type, {std::string(view(text))}}); }
    void send(Type type, const bw_build_entry& entry) {
        send({type,
              {std::string(view(entry.text)), entry.severity, entry.subject, entry.number, entry.primitive,
               std::vector(entry.points, entry.points + (entry.point_count * 3))}});
    }
};

Services& self(void* context) {
    return *static_cast<Services*>(context);
}

void offer_reporting(bw_build_job& job) {
    job.cancelled = [](void* context) { return self(context).cancelled.load(); };
    job.stage = [](void* context, bw_str name, bool skipped) {
        self(context).percent = -1;
        self(context).send(skipped ? Type::skipped_stage : Type::stage, name);
    };
    job.progress = [](void* context, double fraction) {
        const int percent = fraction > 0 ? static_cast<int>(std::min(fraction, 1.0) * 100) : 0;
        if (self(context).percent != percent && self(context).percent.exchange(percent) != percent)
            self(context).send({.type = Type::progress, .fraction = percent / 100.0});
    };
    job.log = [](void* context, bw_str line) { self(context).send(Type::log, line); };
    job.entry = [](void* context, const bw_build_entry* entry) { self(context).send(Type::entry, *entry); };
    job.leak = [](void* context, const bw_build_entry* leak) { self(context).send(Type::leak, *leak); };
    job.output = [](void* context, bw_str path, std::uint32_t role) {
        self(context).send(role == BW_OUTPUT_AID ? Type::aid : Type::output, path);
    };
}

void offer_tools(bw_build_job& job) {
    job.expand = [](void* context, bw_str text, const bw_string_sink* sink, bw_error* error) {
        return guarded(error, [&]() -> Status {
            BW_TRY(words, self(context).variables.expand(view(text)));
            for (const std::string& word : words)
                sink->add(sink->context, to_c(word));
            return {};
        });
    };
    job.find_tool = [](void* context, bw_str name, const bw_string_sink* sink, bw_error* error) {
        return guarded(error, [&]() -> Status {
            BW_TRY(path, find_tool(self(context).profile, self(context).settings, view(name)));
            sink->add(sink->context, to_c(to_utf8(path)));
            return {};
        });
    };
    job.run = [](void* context, const bw_command* command, const bw_byte_sink* output, bw_error* error) {
        return guarded(error, [&] {
            return run_process(
                {copy_all(command->arguments, command->argument_count),
                 copy_all(command->environment, command->environment_count), to_path(view(command->folder)),
                 command->time_limit, to_path(view(command->input_file)),
                 to_path(view(command->output_file))},
                [&](std::string_view piece) { output->write(output->context, to_c(as_bytes(piece))); },
                self(context).cancelled);
        });
    };
}

} // namespace

Status call_build_module(const Game& game, const BuildChoice& choice, const Document& snapshot,
                         const JobFiles& files, const BuildEvents& events,
                         const std::atomic<bool>& cancelled) {
    Services services{game.profile(), choice.settings, job_variables(game.profile(), choice.settings, files),
                      events, cancelled};
    Log log([&](const Diagnostic& told) {
        services.send({Type::entry, {describe(told.what), static_cast<std::uint32_t>(told.severity)}});
    });
    ActiveModule module = *choice.module;
    module.settings = choice.settings;
    const ModuleHost host(module, &game.files(), log);
    const PresetRecord preset(choice.preset);
    const GameAssetTable assets(game);
    return lend_map(snapshot, [&](const bw_map_source& map) {
        bw_build_job job{.struct_size = sizeof(bw_build_job),
                         .context = &services,
                         .preset = preset.get(),
                         .name = to_c(files.name),
                         .map_file = to_c(files.map_file),
                         .map_format = to_c(snapshot.format()),
                         .map = &map,
                         .source_file = to_c(files.source_file),
                         .scratch_folder = to_c(files.scratch_folder),
                         .cache_folder = to_c(files.cache_folder),
                         .fingerprint = to_c(files.fingerprint),
                         .assets = assets.get()};
        offer_reporting(job);
        offer_tools(job);
        return checked([&](bw_error* error) { return choice.api().build(host.get(), &job, error); });
    });
}

} // namespace bw

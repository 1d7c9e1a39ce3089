// A build module in C++. See build.h for the meaning of each member.
#pragma once
#include <bw/build.h>
#include <bw/host.hpp>

namespace bw {

/// Valid while `texts` is.
inline std::vector<bw_str> borrow_all(std::span<const std::string> texts) {
    std::vector<bw_str> borrowed;
    borrowed.reserve(texts.size());
    for (const std::string& text : texts)
        borrowed.push_back(to_c(text));
    return borrowed;
}

inline std::vector<std::string> copy_all(const bw_str* texts, std::size_t count) {
    std::vector<std::string> copies;
    copies.reserve(count);
    for (const bw_str text : std::span(texts, count))
        copies.emplace_back(view(text));
    return copies;
}

/// A bw_build_entry that owns its text.
struct BuildEntry {
    std::string text;
    std::uint32_t severity = BW_WARNING;
    std::uint32_t subject = BW_SUBJECT_NONE;
    std::uint32_t number = 0;
    std::uint32_t primitive = 0;
    std::vector<double> points; // x, y, z of each.

    bw_build_entry record() const {
        return {to_c(text), severity, subject, number, primitive, points.data(), points.size() / 3};
    }
};

/// A bw_command that owns its text.
struct ToolCommand {
    std::vector<std::string> arguments;
    std::vector<std::string> environment;
    std::string folder;
    double time_limit = 0;
    std::string input_file;
    std::string output_file;
};

struct Pixels {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> rgba; // Top row first.
};

/// [any thread]
class GameAssets {
public:
    explicit GameAssets(const bw_game_assets* assets) : assets_(assets) {}

    const bw_build_material& face_material(std::string_view texture) const {
        return *assets_->material(assets_->context, to_c(texture), true);
    }
    const bw_build_material& material(std::string_view name) const {
        return *assets_->material(assets_->context, to_c(name), false);
    }

    Result<Pixels> image(std::string_view name) const {
        Pixels pixels;
        const bw_image_sink sink{
            &pixels, [](void* context, std::uint32_t width, std::uint32_t height, bw_error*) {
                auto& out = *static_cast<Pixels*>(context);
                out = {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
                return out.rgba.data();
            }};
        BW_CHECK(checked(
            [&](bw_error* error) { return assets_->image(assets_->context, to_c(name), &sink, error); }));
        return pixels;
    }

    /// Lends the model to `use`, which returns a Status.
    template <class Use>
    Status model(std::string_view path, std::uint32_t skin, std::uint32_t frame, Use use) const {
        const bw_model_sink sink{&use, [](void* context, const bw_model* lent, bw_error* error) {
                                     return guarded(error,
                                                    [&] { return (*static_cast<Use*>(context))(*lent); });
                                 }};
        return checked([&](bw_error* error) {
            return assets_->model(assets_->context, to_c(path), skin, frame, &sink, error);
        });
    }

private:
    const bw_game_assets* assets_;
};

/// [any thread]
class BuildJob {
public:
    explicit BuildJob(const bw_build_job* job) : job_(job) {}

    const bw_build_preset& preset() const { return *job_->preset; }
    std::string_view name() const { return view(job_->name); }
    std::string_view map_file() const { return view(job_->map_file); }
    std::string_view map_format() const { return view(job_->map_format); }
    const bw_map_source& map() const { return *job_->map; }
    std::string_view source_file() const { return view(job_->source_file); }
    std::string_view scratch_folder() const { return view(job_->scratch_folder); }
    std::string_view cache_folder() const { return view(job_->cache_folder); }
    std::string_view fingerprint() const { return view(job_->fingerprint); }
    GameAssets assets() const { return GameAssets(job_->assets); }

    bool cancelled() const { return job_->cancelled(job_->context); }

    void stage(std::string_view title, bool skipped = false) const {
        job_->stage(job_->context, to_c(title), skipped);
    }
    void progress(double fraction) const { job_->progress(job_->context, fraction); }
    void log(std::string_view line) const { job_->log(job_->context, to_c(line)); }
    void entry(const BuildEntry& what) const {
        const bw_build_entry record = what.record();
        job_->entry(job_->context, &record);
    }
    void leak(const BuildEntry& what) const {
        const bw_build_entry record = what.record();
        job_->leak(job_->context, &record);
    }
    void output(std::string_view path, std::uint32_t role = BW_OUTPUT_GAME) const {
        job_->output(job_->context, to_c(path), role);
    }

    Result<std::vector<std::string>> expand(std::string_view text) const { return ask(job_->expand, text); }
    Result<std::string> find_tool(std::string_view program) const {
        BW_TRY(found, ask(job_->find_tool, program));
        return found.at(0);
    }

    /// `printed` takes each piece of the program's output, as a std::string_view.
    template <class Printed>
    Status run(const ToolCommand& command, Printed printed) const {
        const std::vector<bw_str> arguments = borrow_all(command.arguments),
                                  environment = borrow_all(command.environment);
        const bw_command record{arguments.data(),         arguments.size(),         environment.data(),
                                environment.size(),       to_c(command.folder),     command.time_limit,
                                to_c(command.input_file), to_c(command.output_file)};
        const bw_byte_sink sink{&printed, [](void* context, bw_bytes bytes) {
                                    (*static_cast<Printed*>(context))(as_text(view(bytes)));
                                    return true;
                                }};
        return checked([&](bw_error* error) { return job_->run(job_->context, &record, &sink, error); });
    }

private:
    Result<std::vector<std::string>> ask(decltype(bw_build_job::expand) question,
                                         std::string_view text) const {
        std::vector<std::string> answers;
        const bw_string_sink sink = append_to(answers);
        BW_CHECK(checked([&](bw_error* error) { return question(job_->context, to_c(text), &sink, error); }));
        return answers;
    }

    const bw_build_job* job_;
};

using Builder = Status (*)(Host host, BuildJob job);

namespace detail {

template <const bw_build_traits& Traits, Builder Build>
inline constexpr bw_build_api build_api{
    sizeof(bw_build_api), &Traits, [](const bw_host* host, const bw_build_job* job, bw_error* error) {
        return guarded(error, [&] { return Build(Host(host), BuildJob(job)); });
    }};

} // namespace detail

template <const bw_build_traits& Traits, Builder Build>
constexpr bw_row provide_build(const char* version) {
    return {BW_BUILD_GUID, BW_BUILD_INTERFACE, version, BW_BUILD_REVISION, &detail::build_api<Traits, Build>};
}

} // namespace bw

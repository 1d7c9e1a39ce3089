// A model module in C++. See model.h for the records and their conventions.
#pragma once
#include <bw/host.hpp>
#include <bw/model.h>

namespace bw {

struct ModelRequest {
    std::string_view path;
    Bytes file;
    std::uint32_t skin = 0;
    std::uint32_t frame = 0;
};

/// `wanted` if there are that many, and otherwise the first.
constexpr std::uint32_t or_first(std::uint32_t wanted, std::uint64_t count) {
    return wanted < count ? wanted : 0;
}

struct SkinData {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba;
};

struct MeshData {
    std::vector<bw_model_vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::string> materials;
    std::uint32_t skin = BW_NO_SKIN;
    std::uint32_t look = 0;
};

struct ModelData {
    std::vector<MeshData> meshes;
    std::vector<SkinData> skins;
    bool billboard = false;
};

/// Counts a model against the host's limits. Many records of a file can point at the same bytes, so a reader
/// asks before it allocates.
class ModelBudget {
public:
    Status add_mesh(std::uint64_t vertices, std::uint64_t triangles) {
        BW_CHECK(spend(meshes_, 1, BW_MODEL_MAX_MESHES, "meshes"));
        return add_geometry(vertices, triangles);
    }
    Status add_geometry(std::uint64_t vertices, std::uint64_t triangles) {
        BW_CHECK(spend(vertices_, vertices, BW_MODEL_MAX_VERTICES, "vertices"));
        return spend(triangles_, triangles, BW_MODEL_MAX_TRIANGLES, "triangles");
    }
    Status add_skin(std::uint32_t width, std::uint32_t height) {
        return spend(texels_, std::uint64_t{width} * height, BW_MODEL_MAX_TEXELS, "skin texels");
    }

private:
    static Status spend(std::uint64_t& used, std::uint64_t more, std::uint64_t limit, const char* what) {
        if (more > limit - used)
            return Error{"The model has more than " + std::to_string(limit) + " " + what + "."};
        used += more;
        return {};
    }

    std::uint64_t meshes_ = 0, vertices_ = 0, triangles_ = 0, texels_ = 0;
};

inline Status send(const ModelData& model, const bw_model_sink& sink) {
    std::vector<bw_model_skin> skins;
    for (const SkinData& skin : model.skins)
        skins.push_back({skin.rgba.data(), skin.width, skin.height});
    std::vector<std::vector<bw_str>> names;
    std::vector<bw_model_mesh> meshes;
    for (const MeshData& mesh : model.meshes) {
        std::vector<bw_str>& materials = names.emplace_back();
        for (const std::string& material : mesh.materials)
            materials.push_back(to_c(material));
        meshes.push_back({mesh.vertices.data(), mesh.vertices.size(), mesh.indices.data(),
                          mesh.indices.size() / 3, materials.data(), materials.size(), mesh.skin, mesh.look});
    }
    const bw_model record{meshes.data(), meshes.size(), skins.data(), skins.size(), model.billboard};
    return checked([&](bw_error* error) { return sink.accept(sink.context, &record, error); });
}

/// Calls `use` with the material's image, if it has one, and rethrows here what `use` threw.
template <class Use>
void with_image(const bw_scene& scene, std::uint32_t material, const Use& use) {
    struct Call {
        const Use& use;
        std::exception_ptr exception;
    } call{use};
    const auto run = [](void* data, const bw_model_skin* image) {
        auto& state = *static_cast<Call*>(data);
        try {
            state.use(*image);
        } catch (...) {
            state.exception = std::current_exception();
        }
    };
    scene.lend_image(scene.context, material, run, &call);
    if (call.exception)
        std::rethrow_exception(call.exception);
}

inline Status write_file(const bw_scene_sink& sink, std::string_view name, std::string_view bytes) {
    return checked([&](bw_error* error) {
        return sink.write_file(sink.context, to_c(name), to_c(as_bytes(bytes)), error);
    });
}

using ModelRecognizer = bool (*)(Bytes file);
using ModelReader = Result<ModelData> (*)(Host host, const ModelRequest& request);
using SceneWriter = Status (*)(Host host, const bw_scene& scene, const bw_scene_sink& sink);

namespace detail {

template <ModelRecognizer Recognizes>
inline constexpr decltype(bw_model_api::recognizes) model_recognizer =
    [](bw_bytes file) { return Recognizes(view(file)); };
template <>
inline constexpr decltype(bw_model_api::recognizes) model_recognizer<nullptr> = nullptr;

template <ModelReader Read>
inline constexpr decltype(bw_model_api::read) model_reader =
    [](const bw_host* host, const bw_model_request* request, const bw_model_sink* sink, bw_error* error) {
        return guarded(error, [&]() -> Status {
            BW_TRY(model, Read(Host(host),
                               {view(request->path), view(request->file), request->skin, request->frame}));
            return send(model, *sink);
        });
    };
template <>
inline constexpr decltype(bw_model_api::read) model_reader<nullptr> = nullptr;

template <SceneWriter Write>
inline constexpr decltype(bw_model_api::write) scene_writer =
    [](const bw_host* host, const bw_scene* scene, const bw_scene_sink* sink, bw_error* error) {
        return guarded(error, [&] { return Write(Host(host), *scene, *sink); });
    };
template <>
inline constexpr decltype(bw_model_api::write) scene_writer<nullptr> = nullptr;

template <const bw_model_traits& Traits, ModelRecognizer Recognizes, ModelReader Read, SceneWriter Write>
inline constexpr bw_model_api model_api{sizeof(bw_model_api), &Traits, model_recognizer<Recognizes>,
                                        model_reader<Read>, scene_writer<Write>};

} // namespace detail

/// `Recognizes` and `Read` are both null for a format that is only written.
template <const bw_model_traits& Traits, ModelRecognizer Recognizes, ModelReader Read,
          SceneWriter Write = nullptr>
constexpr bw_row provide_model(const char* version) {
    return {BW_MODEL_GUID, BW_MODEL_INTERFACE, version, BW_MODEL_REVISION,
            &detail::model_api<Traits, Recognizes, Read, Write>};
}

} // namespace bw

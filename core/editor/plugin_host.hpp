// The C interface of plugin.h, over Extensions and Transaction.
#pragma once
#include "assets/module_host.hpp"
#include "tools/extensions.hpp"

#include <bw/abi.hpp>
#include <bw/plugin.h>

#include <thread>

namespace bw {

/// One plugin's bw_editor. Destruction takes out what the plugin added, and stops it.
class PluginHost {
public:
    /// `module` and `extensions` outlive it.
    PluginHost(const ActiveModule& module, Extensions& extensions);
    PluginHost(const PluginHost&) = delete;
    ~PluginHost();

    Status activate();

    static PluginHost& of(void* context) { return *static_cast<PluginHost*>(context); }
    const std::string& name() const { return name_; }
    /// Where its commands go unless they say otherwise.
    std::string own_menu() const;
    Extensions& extensions() const { return extensions_; }
    Workspace& workspace() const { return extensions_.workspace(); }

    /// What the plugin sees in the call that is running.
    const Document& document() const;
    const Selection& selection() const;
    const Scene& scene() const;
    Result<Transaction*> transaction() const;
    const bw_editor_state& state();

    bool on_own_thread() const { return std::this_thread::get_id() == thread_; }

    /// What calls hand out through pointers.
    struct Lent {
        std::vector<ObjectId> ids;
        std::vector<bw_pair> pairs;
        std::vector<bw_face_id> face_ids;
        std::vector<bw_face> faces;
    } lent;

private:
    const bw_plugin_api& api_;
    std::string name_;
    Extensions& extensions_;
    ModuleHost host_;
    bw_editor table_;
    std::thread::id thread_ = std::this_thread::get_id();
    std::optional<void*> plugin_state_; // Once it has started.
    bw_editor_state state_{sizeof(bw_editor_state)};
    MapState revised_; // What state_.revision stands for.
};

/// `Served<function>::call` is the C form of `Status function(PluginHost&, arguments...)`.
template <auto Function>
struct Served;
template <class... Args, Status (*Function)(PluginHost&, Args...)>
struct Served<Function> {
    static bool call(void* context, Args... args, bw_error* error) {
        bw_error unwanted{};
        return guarded(error ? error : &unwanted, [&]() -> Status {
            if (!PluginHost::of(context).on_own_thread())
                return Error{"The editor can be called only on its own thread."};
            return Function(PluginHost::of(context), args...);
        });
    }
};

/// Refuses a null pointer to a record, or to `count` of them.
inline Status require(const void* records, std::size_t count = 1) {
    if (count > 0 && !records)
        return Error{"A record or an array that the call needs is NULL."};
    return {};
}

/// A string with no data counts as empty.
inline std::string_view text_of(bw_str text) {
    return text.data ? view(text) : std::string_view();
}

inline void store(double (&numbers)[3], const Vec3& vector) {
    std::copy_n(&vector.x, 3, numbers);
}

bw_view to_c(const View& view);

extern const bw_document document_functions;
/// Fills in the add_ functions.
void serve_additions(bw_editor& table);

} // namespace bw

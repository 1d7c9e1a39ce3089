// An entity module in C++. See entity.h for what the members mean.
#pragma once
#include <bw/entity.h>
#include <bw/host.hpp>
#include <bw/kit/path.hpp>
#include <bw/kit/scanner.hpp>

#include <array>

namespace bw {

struct OptionDraft {
    std::string value, label, help;
    bool on_by_default = false;
};

struct KeyDraft {
    std::string key;
    std::uint32_t type = BW_KEY_TEXT;
    std::string label, help, default_value;
    std::vector<OptionDraft> options;
    bool read_only = false;
};

/// A class as its file states it, before inheritance.
struct ClassDraft {
    std::string name;
    std::uint32_t kind = BW_CLASS_POINT;
    std::uint32_t line = 0;
    std::string description, model;
    std::vector<std::string> bases;
    std::vector<KeyDraft> keys;
    std::optional<std::array<double, 3>> color; // From 0 to 1, or to 255 if any part is above 1.
    std::optional<std::array<double, 6>> box;
};

class EntitySink {
public:
    EntitySink(Host host, const bw_entity_sink* sink) : host_(host), sink_(sink) {}

    void add(const ClassDraft& draft) const {
        std::vector<bw_str> bases;
        for (const std::string& base : draft.bases)
            bases.push_back(to_c(base));
        std::vector<std::vector<bw_key_option>> options;
        std::vector<bw_entity_key> keys;
        for (const KeyDraft& key : draft.keys) {
            std::vector<bw_key_option>& list = options.emplace_back();
            for (const OptionDraft& option : key.options)
                list.push_back(
                    {to_c(option.value), to_c(option.label), to_c(option.help), option.on_by_default});
            keys.push_back({to_c(key.key), to_c(key.label), to_c(key.help), to_c(key.default_value),
                            list.data(), list.size(), key.type, key.read_only});
        }
        std::array<double, 3> color = draft.color.value_or(std::array<double, 3>{});
        if (std::max({color[0], color[1], color[2]}) > 1)
            color = {color[0] / 255, color[1] / 255, color[2] / 255};
        const bw_entity_class record{to_c(draft.name),
                                     to_c(draft.description),
                                     to_c(draft.model),
                                     bases.data(),
                                     bases.size(),
                                     keys.data(),
                                     keys.size(),
                                     draft.color ? color.data() : nullptr,
                                     draft.box ? draft.box->data() : nullptr,
                                     draft.kind,
                                     draft.line};
        sink_->add(sink_->context, &record);
    }

    /// Adds the class if `parsed` says that it was read, and reports it otherwise.
    void add_or_report(const ClassDraft& draft, Status parsed) const {
        if (parsed) {
            add(draft);
            return;
        }
        Error& cause = parsed.error();
        cause.message += draft.name.empty() ? " This class is left out."
                                            : " The class \"" + draft.name.substr(0, 80) + "\" is left out.";
        host_.error(cause);
    }

    void include(std::string_view path, std::uint32_t line) const {
        sink_->include(sink_->context, to_c(path), line);
    }

private:
    Host host_;
    const bw_entity_sink* sink_;
};

/// Exactly `Count` numbers, between spaces, commas or parentheses.
template <std::size_t Count>
std::optional<std::array<double, Count>> parse_numbers(std::string_view text) {
    const std::vector<std::string_view> words = split(text, " \t\n,()");
    std::array<double, Count> numbers{};
    if (words.size() != Count)
        return std::nullopt;
    for (std::size_t i = 0; i < Count; ++i) {
        const std::optional<double> number = parse_number(words[i]);
        if (!number)
            return std::nullopt;
        numbers[i] = *number;
    }
    return numbers;
}

/// What stands between the "(" at the cursor and its ")". Quoted text and comments may hold parentheses.
inline Result<std::string_view> take_parenthesized(Scanner& in) {
    const Error unclosed = in.error("This \"(\" is never closed.");
    if (!in.accept("("))
        return in.error("A \"(\" is missing.");
    const std::string_view rest = in.rest();
    const std::size_t start = in.offset();
    for (int depth = 1; in.skip_blank(), !in.at_end() && in.peek() != '@';) {
        const char c = in.take(1).front();
        if (c == '"') {
            in.take_while([](char next) { return next != '"' && next != '\n'; });
            in.take(1);
        }
        depth += (c == '(') - (c == ')');
        if (depth == 0)
            return trim(rest.substr(0, in.offset() - start - 1));
    }
    return unclosed;
}

/// The expression for one fixed model.
inline std::string fixed_model(std::string_view path) {
    return path.empty() ? std::string() : '"' + std::string(path) + '"';
}

using EntityRecognizer = bool (*)(std::string_view text);
using EntityReader = Status (*)(Host host, std::string_view text, EntitySink sink);

namespace detail {

template <const bw_entity_traits& Traits, EntityRecognizer Recognizes, EntityReader Read>
inline constexpr bw_entity_api entity_api{
    sizeof(bw_entity_api), [](bw_str text) { return Recognizes(view(text)); },
    [](const bw_host* host, bw_str text, const bw_entity_sink* sink, bw_error* error) {
        return guarded(error, [&] { return Read(Host(host), view(text), EntitySink(Host(host), sink)); });
    },
    &Traits};

} // namespace detail

template <const bw_entity_traits& Traits, EntityRecognizer Recognizes, EntityReader Read>
constexpr bw_row provide_entities(const char* version) {
    return {BW_ENTITY_GUID, BW_ENTITY_INTERFACE, version, BW_ENTITY_REVISION,
            &detail::entity_api<Traits, Recognizes, Read>};
}

} // namespace bw

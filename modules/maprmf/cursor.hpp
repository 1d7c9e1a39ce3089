// Reading fields that follow one another.
#pragma once
#include <bw/kit/binary.hpp>
#include <bw/kit/math.hpp>
#include <bw/kit/text.hpp>

namespace bw::rmf {

/// The double that is spelt like `number`, so that 0.1 stays 0.1 in a text map. It rounds back to `number`.
inline double widen(float number) {
    if (std::abs(number) < 1e5F && number * 4 == static_cast<float>(static_cast<int>(number * 4)))
        return number; // On the grid, as most are.
    char digits[32];
    const char* end = std::to_chars(digits, std::end(digits), number).ptr;
    const double spelt = parse_number(std::string_view(digits, end)).value_or(number);
    return static_cast<float>(spelt) == number ? spelt : number;
}

inline bool fits_a_float(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max();
}

/// A fixed-size or counted field's text. Editors leave garbage after the NUL.
inline std::string_view up_to_nul(std::string_view field) {
    return field.substr(0, field.find('\0'));
}

/// Keeps the first failure, and after it gives zeros and empty lists, so that a parser checks once.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : file_(bytes), rest_(bytes) {}

    const Status& status() const { return status_; }
    bool at_end() const { return !status_ || rest_.empty(); }
    std::size_t offset() const { return file_.size() - rest_.size(); }
    /// What has been read since `start`.
    std::string_view since(std::size_t start) const { return file_.substr(start, offset() - start); }
    std::string_view rest() const { return rest_; }
    /// Where the first infinity or NaN was read as 0.
    std::optional<std::size_t> first_bad_number() const { return first_bad_number_; }

    /// Names what comes next, for failures: "a face".
    void expect(const char* what) { what_ = what; }

    void fail(std::size_t where, std::string message) {
        if (status_)
            status_ = error_at(where, std::move(message));
    }

    std::string_view bytes(std::size_t size) {
        if (!status_ || size > rest_.size()) {
            fail_for_room(offset());
            return {};
        }
        const std::string_view taken(rest_.data(), size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <class Field>
    Field read() {
        Field field{};
        if (const std::string_view taken = bytes(sizeof field); !taken.empty())
            std::memcpy(&field, taken.data(), sizeof field);
        return field;
    }

    std::int32_t integer() { return read<std::int32_t>(); }

    double number() {
        const auto value = read<float>();
        if (std::isfinite(value))
            return widen(value);
        first_bad_number_ = first_bad_number_.value_or(offset() - sizeof value);
        return 0;
    }

    void numbers(std::span<double> out) {
        for (double& value : out)
            value = number();
    }

    Vec3 vector() { return {number(), number(), number()}; }

    /// The length of a list, if the rest of the file has room for that many items of `item_size` or more.
    std::uint32_t count(std::size_t item_size, const char* what) {
        expect(what);
        const auto length = read<std::uint32_t>();
        if (length > rest().size() / item_size)
            fail_for_room(offset() - sizeof length);
        return status_ ? length : 0;
    }

private:
    void fail_for_room(std::size_t where) {
        if (status_)
            status_ = error_at(where, "The file is cut off or damaged: it has no room for " +
                                          std::string(what_) + ".");
    }

    std::string_view file_, rest_;
    Status status_;
    const char* what_ = "the header";
    std::optional<std::size_t> first_bad_number_;
};

} // namespace bw::rmf

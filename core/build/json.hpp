// JSON between Brushwork's own processes, whose strings are any bytes.
#pragma once
#include <bw/result.hpp>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

namespace bw {

/// `take` turns the parsed value into a result, and may throw if it is not as expected.
template <class Take>
auto read_json(std::string_view text, const Take& take) -> Result<decltype(take(boost::json::value{}))> {
    boost::json::parse_options options;
    options.allow_invalid_utf8 = true;
    try {
        return take(boost::json::parse(text, {}, options));
    } catch (const std::exception& failure) {
        return Error{failure.what()};
    }
}

inline std::string text_at(const boost::json::value& list, std::size_t index) {
    return std::string(list.at(index).as_string());
}

} // namespace bw

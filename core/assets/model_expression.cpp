#include "assets/model_expression.hpp"

#include <bw/kit/scanner.hpp>

namespace bw {

/// A node of the syntax tree. Every value is text, as an entity's are: a list of numbers is "1 1 2".
struct ModelExpression {
    enum class Kind { literal, key, unary, binary, list, record, field, cases };

    Kind kind = Kind::literal;
    std::string text; // The value, the key's name, the operator or the field's name.
    std::vector<ModelExpression> parts;
};

namespace {

using Node = ModelExpression;
using Kind = Node::Kind;

// Together these bound the recursion of parsing and evaluating.
constexpr int max_nesting = 32;
constexpr int max_operators = 1000;

struct Operator {
    std::string_view spelling;
    int precedence;
};

// Longer spellings come before those that they start with.
constexpr Operator operators[] = {{"->", 1}, {"||", 2}, {"&&", 3}, {"==", 7}, {"!=", 7}, {"<<", 9}, {">>", 9},
                                  {"<=", 8}, {">=", 8}, {"|", 4},  {"^", 5},  {"&", 6},  {"<", 8},  {">", 8},
                                  {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_name_character(char c) {
    return is_digit(c) || c == '_' || (lower(c) >= 'a' && lower(c) <= 'z');
}

Node joined(Kind kind, std::string_view text, Node first, std::optional<Node> second = {}) {
    Node node{kind, std::string(text)};
    node.parts.push_back(std::move(first));
    if (second)
        node.parts.push_back(std::move(*second));
    return node;
}

class Parser {
public:
    explicit Parser(std::string_view text) : in_(text) {}

    /// An expression, or the short form's entries.
    Result<Node> whole() {
        Node entries{Kind::cases};
        do {
            BW_TRY(next, entry());
            entries.parts.push_back(std::move(next));
        } while (accept(","));
        if (!in_.at_end())
            return expected("its end");
        std::reverse(entries.parts.begin(), entries.parts.end());
        return entries;
    }

private:
    char peek() {
        in_.skip_blank();
        return in_.peek();
    }

    bool accept(std::string_view text) {
        in_.skip_blank();
        return in_.accept(text);
    }

    Error expected(const std::string& what) const {
        const std::string found(Scanner(in_.rest().substr(0, 20)).take_line());
        return {"The model expression needs " + what + (found.empty() ? "." : " before \"" + found + "\".")};
    }

    Result<Node> entry() {
        BW_TRY(model, expression(0));
        if (is_digit(peek())) {
            model = joined(Kind::record, "", joined(Kind::field, "path", std::move(model)));
            for (const char* name : {"skin", "frame"}) {
                if (is_digit(peek()))
                    model.parts.push_back(
                        joined(Kind::field, name, {Kind::literal, std::string(in_.take_while(is_digit))}));
            }
        }
        if (!is_name_character(peek()))
            return std::move(model);
        Node key{Kind::key, std::string(in_.take_while(is_name_character))};
        if (!accept("="))
            return expected("\"=\"");
        BW_TRY(value, operand());
        return joined(Kind::binary, "->", joined(Kind::binary, "==", std::move(key), std::move(value)),
                      std::move(model));
    }

    Result<Node> expression(int above) {
        BW_TRY(left, operand());
        for (;;) {
            in_.skip_blank();
            const auto* next = std::find_if(std::begin(operators), std::end(operators), [&](Operator known) {
                return in_.rest().starts_with(known.spelling);
            });
            if (next == std::end(operators) || next->precedence <= above)
                return std::move(left);
            if (++operators_ > max_operators)
                return Error{"The model expression has more than 1,000 operators."};
            in_.accept(next->spelling);
            BW_TRY(right, expression(next->precedence));
            left = joined(Kind::binary, next->spelling, std::move(left), std::move(right));
        }
    }

    Result<Node> operand() {
        if (++nesting_ > max_nesting)
            return Error{"The model expression is nested more than 32 deep."};
        Result<Node> node = nested_operand();
        --nesting_;
        return node;
    }

    Result<Node> nested_operand() {
        for (const char* sign : {"!", "~", "-", "+"}) {
            if (accept(sign)) {
                BW_TRY(inner, operand());
                return joined(Kind::unary, sign, std::move(inner));
            }
        }
        if (accept("{{"))
            return sequence(Kind::cases, "}}");
        if (accept("{"))
            return sequence(Kind::record, "}");
        if (accept("["))
            return sequence(Kind::list, "]");
        if (!accept("("))
            return atom();
        BW_TRY(inner, expression(0));
        if (!accept(")"))
            return expected("\")\"");
        return std::move(inner);
    }

    Result<Node> atom() {
        if (peek() == '"' || peek() == '\'') {
            const std::string_view quote = in_.take(1);
            Node text{Kind::literal, std::string(in_.take_until(quote))};
            if (!in_.accept(quote))
                return expected("a closing quote");
            return text;
        }
        const std::string_view word = in_.take_while([](char c) { return is_name_character(c) || c == '.'; });
        if (word.empty())
            return expected("a value");
        if (word == "true" || word == "false")
            return Node{Kind::literal, word == "true" ? "1" : "0"};
        if (word == "null" || word == "undefined")
            return Node{};
        return Node{parse_number(word) ? Kind::literal : Kind::key, std::string(word)};
    }

    Result<Node> field() {
        BW_TRY(name, atom());
        if (!accept(":"))
            return expected("\":\"");
        BW_TRY(value, expression(0));
        return joined(Kind::field, name.text, std::move(value));
    }

    Result<Node> sequence(Kind kind, const std::string& closer) {
        Node node{kind};
        while (!accept(closer)) {
            BW_TRY(part, kind == Kind::record ? field() : expression(0));
            node.parts.push_back(std::move(part));
            if (!accept(",") && !in_.rest().starts_with(closer))
                return expected("\",\" or \"" + closer + "\"");
        }
        return node;
    }

    Scanner in_;
    int nesting_ = 0;
    int operators_ = 0;
};

struct Value {
    std::string text;
    const Node* record = nullptr;
    bool defined = true; // False for a case that does not hold.
};

/// The games read a missing or malformed number as 0.
double number_of(const Value& value) {
    return parse_number(trim(value.text)).value_or(0);
}

std::int64_t bits_of(const Value& value) {
    return static_cast<std::int64_t>(std::clamp(number_of(value), -1e15, 1e15));
}

bool holds(const Value& value) {
    return value.record || (!value.text.empty() && parse_number(value.text) != 0.0);
}

Value from_number(double number) {
    return {std::isfinite(number) ? number_text(number) : "0"};
}

Value from_bits(std::int64_t bits) {
    return {std::to_string(bits)};
}

Value combined(std::string_view op, const Value& left, const Value& right) {
    const auto numeric = [](const Value& value) { return value.text.empty() || parse_number(value.text); };
    const bool numbers = numeric(left) && numeric(right);
    const double a = number_of(left), b = number_of(right);
    const int order = numbers ? (a > b) - (a < b) : left.text.compare(right.text);
    const auto shift = std::clamp<std::int64_t>(bits_of(right), 0, 62);
    if (op == "&&" || op == "||")
        return from_bits(op == "&&" ? holds(left) && holds(right) : holds(left) || holds(right));
    if (op == "==" || op == "!=")
        return from_bits((order == 0) == (op == "=="));
    if (op == "<<" || op == ">>")
        return from_bits(op == "<<" ? bits_of(left) << shift : bits_of(left) >> shift);
    const bool or_equal = op.ends_with('=') && order == 0;
    switch (op.front()) {
    case '<':
        return from_bits(order < 0 || or_equal);
    case '>':
        return from_bits(order > 0 || or_equal);
    case '&':
        return from_bits(bits_of(left) & bits_of(right));
    case '|':
        return from_bits(bits_of(left) | bits_of(right));
    case '^':
        return from_bits(bits_of(left) ^ bits_of(right));
    case '+':
        return numbers ? from_number(a + b) : Value{left.text + right.text};
    case '-':
        return from_number(a - b);
    case '*':
        return from_number(a * b);
    case '/':
        return from_number(b == 0 ? 0 : a / b);
    default:
        return from_number(std::fmod(a, b));
    }
}

Value value_of_node(const Node& node, const KeyLookup& value_of) {
    const auto part = [&](std::size_t index) { return value_of_node(node.parts[index], value_of); };
    switch (node.kind) {
    case Kind::literal:
        return {node.text};
    case Kind::key:
        return {std::string(value_of(node.text))};
    case Kind::record:
        return {.record = &node};
    case Kind::field:
        return part(0);
    case Kind::unary:
        if (node.text == "!" || node.text == "~")
            return from_bits(node.text == "!" ? !holds(part(0)) : ~bits_of(part(0)));
        return from_number(number_of(part(0)) * (node.text == "-" ? -1 : 1));
    case Kind::binary:
        if (node.text == "->")
            return holds(part(0)) ? part(1) : Value{.defined = false};
        return combined(node.text, part(0), part(1));
    case Kind::list: {
        Value list;
        for (std::size_t i = 0; i < node.parts.size(); ++i)
            list.text += (i ? " " : "") + part(i).text;
        return list;
    }
    case Kind::cases:
        for (std::size_t i = 0; i < node.parts.size(); ++i) {
            if (Value value = part(i); value.defined)
                return value;
        }
    }
    return {.defined = false};
}

/// One number or three. A missing or zero scale means 1, as in the games.
Vec3 scale_of(const Value& value) {
    const std::vector<std::string_view> words = split(value.text);
    Vec3 scale{1};
    for (int axis = 0; axis < 3 && !words.empty(); ++axis) {
        if (const double factor = parse_number(words[words.size() == 3 ? axis : 0]).value_or(0); factor != 0)
            scale[axis] = factor;
    }
    return scale;
}

int index_of(const Value& value) {
    return static_cast<int>(std::clamp(number_of(value), 0.0, 1e9));
}

} // namespace

Result<std::shared_ptr<const ModelExpression>> parse_model_expression(std::string_view text) {
    BW_TRY(root, Parser(text).whole());
    return std::make_shared<const Node>(std::move(root));
}

ModelChoice evaluate(const ModelExpression& expression, const KeyLookup& value_of) {
    Value result = value_of_node(expression, value_of);
    ModelChoice choice{std::move(result.text)};
    if (!result.record)
        return choice;
    for (const Node& field : result.record->parts) {
        Value value = value_of_node(field, value_of);
        if (field.text == "path")
            choice.path = std::move(value.text);
        else if (field.text == "skin")
            choice.skin = index_of(value);
        else if (field.text == "frame")
            choice.frame = index_of(value);
        else if (field.text == "scale")
            choice.scale = scale_of(value);
    }
    return choice;
}

} // namespace bw

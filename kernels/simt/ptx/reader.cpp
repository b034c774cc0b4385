// Reads PTX by recursive descent. The grammar is that of NVIDIA's "Parallel Thread Execution ISA".
#include "kernels/simt/launch.h"
#include "kernels/simt/ptx/syntax.h"
#include "kernels/simt/ptx/tokens.h"

#include <bit>
#include <charconv>

namespace warpfield::simt::ptx {
namespace {

constexpr std::int64_t mostElements = std::int64_t{1} << 48;
constexpr int mostLines = (1 << 14) - 1; ///< As many as a Stamp has bits for.
constexpr int deepestScope = 64;

std::optional<Space> spaceNamed(std::string_view word) {
    static const std::map<std::string_view, Space> spaces{
        {".reg", Space::Register},  {".param", Space::Parameter}, {".local", Space::Local},
        {".shared", Space::Shared}, {".global", Space::Global},   {".const", Space::Constant}};
    const auto found = spaces.find(word);
    return found == spaces.end() ? std::nullopt : std::optional(found->second);
}

/// 0 if the word is no type.
int bytesOfType(std::string_view word) {
    static const std::map<std::string_view, int> widths{{"8", 1}, {"16", 2}, {"32", 4}, {"64", 8}};
    if (word == ".pred")
        return 4;
    const auto width = word.size() > 2 ? widths.find(word.substr(2)) : widths.end();
    return width != widths.end() && std::string_view("bsuf").find(word[1]) != std::string_view::npos
               ? width->second
               : 0;
}

class Reader {
public:
    explicit Reader(std::string_view text) : tokens_(text) {}

    Module module() {
        while (!tokens_.peek().empty()) {
            const std::string_view word = tokens_.take();
            if (word == ".entry" || word == ".func")
                function(word == ".entry");
            else if (const auto space = spaceNamed(word))
                declarations(*space, 0, module_.variables);
            else if (word == ".file")
                file();
            else if (word == ".section")
                tokens_.skipPast("}");
            else if (word == ".version" || word == ".target" || word == ".address_size" || word == ",")
                tokens_.take();
            else if (word == ".pragma")
                tokens_.skipPast(";");
            else if (word != ".visible" && word != ".extern" && word != ".weak" && word != ".common")
                tokens_.refuse("it has no directive \"" + std::string(word.substr(0, 40)) + '"');
        }
        return std::move(module_);
    }

private:
    void file() {
        const auto number = static_cast<int>(tokens_.takeCount(1 << 20));
        const std::string_view name = tokens_.take();
        const std::string own = std::string(sourceName) + '"';
        if (name == '"' + own || name.ends_with('/' + own))
            module_.sourceFile = number;
    }

    Operand number() {
        const bool negative = tokens_.take("-");
        const std::string_view word = tokens_.peek();
        const bool single = word.starts_with("0f") || word.starts_with("0F");
        const bool inHex = single || word.starts_with("0d") || word.starts_with("0D");
        if (!inHex && word.find('.') == std::string_view::npos) {
            const std::uint64_t value = tokens_.takeInteger();
            return {.kind = Operand::Kind::Integer, .number = negative ? 0 - value : value};
        }
        std::uint64_t bits = 0;
        double value = 0;
        const auto [end, error] = inHex ? std::from_chars(word.begin() + 2, word.end(), bits, 16)
                                        : std::from_chars(word.begin(), word.end(), value);
        if (error != std::errc() || end != word.end())
            tokens_.refuse('"' + std::string(word.substr(0, 40)) + "\" is not a number");
        tokens_.take();
        const std::uint64_t sign = std::uint64_t{negative} << (single ? 31 : 63);
        return {.kind = single ? Operand::Kind::Single : Operand::Kind::Double,
                .number = (inHex ? bits : std::bit_cast<std::uint64_t>(value)) ^ sign};
    }

    Operand simpleOperand() {
        if (tokens_.atNumber())
            return number();
        Operand operand{.negated = tokens_.take("!")};
        operand.name = tokens_.takeWord();
        if (operand.name == "generic" && tokens_.take("(")) {
            operand.name = tokens_.takeWord();
            tokens_.expect(")");
        }
        if (tokens_.take("+") || tokens_.peek() == "-")
            operand.number = tokens_.takeInteger();
        return operand;
    }

    std::vector<Operand> listUpTo(std::string_view end) {
        std::vector<Operand> parts;
        while (!tokens_.take(end)) {
            if (!parts.empty())
                tokens_.expect(",");
            parts.push_back(simpleOperand());
        }
        return parts;
    }

    Operand operand() {
        if (tokens_.take("{"))
            return {.kind = Operand::Kind::List, .parts = listUpTo("}")};
        if (tokens_.take("("))
            return {.kind = Operand::Kind::List, .parts = listUpTo(")")};
        if (tokens_.take("[")) {
            Operand address = simpleOperand();
            address.kind = Operand::Kind::Address;
            tokens_.skipPast("]"); // Only a texture has more, and is refused by its opcode.
            return address;
        }
        Operand first = simpleOperand();
        if (!tokens_.take("|"))
            return first;
        return {.kind = Operand::Kind::List, .parts = {first, simpleOperand()}};
    }

    Variable typeOfVariable(Space space, Scope scope) {
        Variable variable{.space = space, .scope = scope};
        while (tokens_.peek().starts_with('.')) {
            const std::string_view word = tokens_.take();
            if (word.ends_with(".align")) { // After ".ptr" it is the alignment of what a parameter points to.
                const auto alignment = static_cast<int>(tokens_.takeCount(1 << 16));
                variable.alignment = std::max(variable.alignment, variable.type.empty() ? alignment : 1);
            } else if (word == ".attribute") {
                tokens_.skipPast(")");
            } else if (const int bytes = bytesOfType(word)) {
                variable.type = word.substr(1);
                variable.elementBytes = bytes;
                variable.alignment = std::max(variable.alignment, bytes);
            } else if (word != ".ptr" && !spaceNamed(word)) {
                tokens_.refuse("it has no variables of the type " + std::string(word.substr(0, 40)));
            }
        }
        if (variable.type.empty())
            tokens_.refuse("a variable has no type");
        return variable;
    }

    Variable named(Variable variable) {
        variable.name = tokens_.takeWord();
        if (tokens_.take("<")) {
            variable.range = tokens_.takeCount(1 << 24);
            tokens_.expect(">");
        }
        while (tokens_.take("[")) {
            const std::int64_t most = mostElements / std::max<std::int64_t>(variable.elements, 1);
            variable.elements *= tokens_.peek() == "]" ? 0 : tokens_.takeCount(most);
            tokens_.expect("]");
        }
        if (tokens_.take("="))
            variable.initial = tokens_.take("{") ? listUpTo("}") : std::vector{simpleOperand()};
        variable.elements = std::max(variable.elements, std::ssize(variable.initial));
        return variable;
    }

    void declarations(Space space, Scope scope, std::vector<Variable>& variables) {
        const Variable type = typeOfVariable(space, scope);
        do
            variables.push_back(named(type));
        while (tokens_.take(","));
        tokens_.expect(";");
    }

    std::vector<Variable> parameters() {
        std::vector<Variable> list;
        if (!tokens_.take("("))
            return list;
        while (!tokens_.take(")")) {
            if (!list.empty())
                tokens_.expect(",");
            tokens_.expect(".param");
            list.push_back(named(typeOfVariable(Space::Parameter, 0)));
        }
        return list;
    }

    void function(bool isKernel) {
        Function function{.isKernel = isKernel, .results = parameters()};
        function.name = tokens_.takeWord();
        function.parameters = parameters();
        while (!tokens_.take("{")) {
            const std::string_view word = tokens_.take();
            if (word == ";")
                return;
            if (word == ".pragma")
                tokens_.skipPast(";");
            if (word == ".maxntid" || word == ".reqntid") {
                function.mostThreads = tokens_.takeCount(1 << 16);
                for (int side = 1; side < 3 && tokens_.take(","); ++side)
                    function.mostThreads *= tokens_.takeCount(1 << 16);
            }
        }
        body(function);
        module_.functions.push_back(std::move(function));
    }

    void body(Function& function) {
        place_ = {};
        for (int depth = 1; depth > 0;) {
            if (tokens_.take("{")) {
                if (++depth > deepestScope)
                    tokens_.refuse("its braces are nested too deeply");
                function.outerScopes.push_back(place_.scope);
                place_.scope = static_cast<Scope>(function.outerScopes.size() - 1);
            } else if (tokens_.take("}")) {
                --depth;
                place_.scope = function.outerScopes[place_.scope];
            } else if (tokens_.take(".loc")) {
                location();
            } else if (tokens_.take(".pragma")) {
                tokens_.skipPast(";");
            } else if (const auto space = spaceNamed(tokens_.peek())) {
                tokens_.take();
                declarations(*space, place_.scope, function.variables);
            } else if (!tokens_.take(";")) {
                function.statements.push_back(statement());
            }
        }
    }

    SourcePlace sourcePlace() {
        const auto file = static_cast<int>(tokens_.takeCount(1 << 20));
        const std::int64_t line = tokens_.takeCount(1 << 30);
        tokens_.takeInteger();
        // Line 0 is code that the compiler has gathered from several.
        return {line > 0 ? file : -1, static_cast<int>(std::min<std::int64_t>(line, mostLines))};
    }

    void location() {
        place_.source = sourcePlace();
        place_.inlinedAt = {};
        while (tokens_.take(","))
            if (tokens_.take() == "inlined_at")
                place_.inlinedAt = sourcePlace();
            else
                simpleOperand();
    }

    Statement statement() {
        Statement statement = place_;
        statement.ptxLine = tokens_.line();
        if (tokens_.take("@")) {
            statement.guard.negated = tokens_.take("!");
            statement.guard.name = tokens_.takeWord();
        }
        const std::string_view word = tokens_.takeWord();
        if (tokens_.take(":")) {
            statement.label = word;
            if (tokens_.take(".branchtargets"))
                statement.operands = listUpTo(";");
            else if (tokens_.take(".callprototype") || tokens_.take(".calltargets"))
                tokens_.skipPast(";");
            return statement;
        }
        statement.opcode = word;
        while (!tokens_.take(";")) {
            if (!statement.operands.empty())
                tokens_.expect(",");
            statement.operands.push_back(operand());
        }
        return statement;
    }

    Tokens tokens_;
    Module module_;
    Statement place_; ///< The scope and the source line that the next statement gets.
};

} // namespace

Module read(std::string_view text) {
    return Reader(text).module();
}

} // namespace warpfield::simt::ptx

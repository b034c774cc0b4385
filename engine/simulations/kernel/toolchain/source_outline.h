// A rough reading of CUDA source, by its words and brackets alone. It only finds places; what they mean is
// asked of the compiler. Code that a macro writes is not seen.
#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace warpfield {

class SourceOutline {
public:
    struct Function {
        QString name;
        int firstLine = 0;
        int lastLine = 0;
        QStringList parameterNames{}; ///< An empty one for a parameter without a name.
        /// It is main, or it launches a kernel, calls CUDA's runtime or uses the host's library.
        bool servesHost = false;
    };

    /// One that is marked __shared__, __constant__ or __device__.
    struct Variable {
        QString name;
        int line = 0;
        qsizetype end = 0; ///< The place in the code just after its declaration.
    };

    explicit SourceOutline(const QString& code);

    /// The function whose definition has its name on this line, and at or after this column.
    [[nodiscard]] std::optional<Function> functionAt(int line, int column) const;
    /// The definition of the kernel with this plain name.
    [[nodiscard]] std::optional<Function> kernelNamed(const QString& name) const;
    [[nodiscard]] std::vector<Variable> variables() const;

private:
    struct Token {
        QString text;
        int line = 0;
        int column = 0;
        qsizetype end = 0;
    };

    [[nodiscard]] QString textAt(std::size_t token) const;
    [[nodiscard]] bool isName(std::size_t token) const;
    [[nodiscard]] std::size_t after(std::size_t token) const;
    [[nodiscard]] std::optional<Function> functionFrom(std::size_t token) const;
    [[nodiscard]] QStringList parameterNames(std::size_t bracket) const;
    [[nodiscard]] std::vector<Variable> variablesFrom(std::size_t token) const;

    std::vector<Token> tokens_;
    std::vector<std::size_t> closers_; ///< For a token that opens a bracket, the one that closes it.
};

} // namespace warpfield

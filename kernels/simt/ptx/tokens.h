// Cuts PTX into words, strings and single marks, and leaves out its comments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warpfield::simt::ptx {

class Tokens {
public:
    explicit Tokens(std::string_view text);

    /// Empty at the end.
    [[nodiscard]] std::string_view peek() const { return token_; }
    [[nodiscard]] int line() const { return line_; }
    [[nodiscard]] bool atNumber() const;

    /// Refuses the end of the text.
    std::string_view take();
    /// Takes the next token if it is this one.
    bool take(std::string_view token);
    void expect(std::string_view token);
    std::string_view takeWord();
    /// In any of C's bases, with or without a sign.
    std::uint64_t takeInteger();
    std::int64_t takeCount(std::int64_t most);
    void skipPast(std::string_view token);

    [[noreturn]] void refuse(const std::string& reason) const;

private:
    void skipBlanks();
    void advance();

    std::string_view rest_;
    std::string_view token_;
    int line_ = 1;
};

} // namespace warpfield::simt::ptx

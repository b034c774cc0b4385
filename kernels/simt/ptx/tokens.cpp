#include "kernels/simt/ptx/tokens.h"

#include "kernels/error.h"

#include <algorithm>
#include <charconv>

namespace warpfield::simt::ptx {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isWordLetter(char letter) {
    return isDigit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || letter == '.' || letter == '%' || letter == '$';
}

/// How much of `text` lies before the end of the first `mark` from `start` on.
std::size_t through(std::string_view text, std::string_view mark, std::size_t start) {
    const std::size_t at = text.find(mark, start);
    return at == std::string_view::npos ? text.size() : at + mark.size();
}

} // namespace

Tokens::Tokens(std::string_view text) : rest_(text) {
    advance();
}

void Tokens::skipBlanks() {
    while (!rest_.empty()) {
        const std::size_t length = rest_.starts_with("//")   ? through(rest_, "\n", 2)
                                   : rest_.starts_with("/*") ? through(rest_, "*/", 2)
                                   : static_cast<unsigned char>(rest_.front()) <= ' ' ? 1
                                                                                      : 0;
        if (length == 0)
            return;
        line_ += static_cast<int>(std::ranges::count(rest_.substr(0, length), '\n'));
        rest_.remove_prefix(length);
    }
}

void Tokens::advance() {
    skipBlanks();
    std::size_t length = 0;
    while (length < rest_.size() && isWordLetter(rest_[length]))
        length += rest_.substr(length + 1).starts_with("::") ? 3 : 1; // As in "L1::evict_last".
    if (length == 0)
        length = rest_.starts_with('"') ? through(rest_, "\"", 1) : 1;
    token_ = rest_.substr(0, length);
    rest_.remove_prefix(token_.size());
}

bool Tokens::atNumber() const {
    return token_ == "-" || (!token_.empty() && isDigit(token_.front()));
}

std::string_view Tokens::take() {
    if (token_.empty())
        refuse("it ends too early");
    const std::string_view taken = token_;
    advance();
    return taken;
}

bool Tokens::take(std::string_view token) {
    if (token_ != token)
        return false;
    advance();
    return true;
}

void Tokens::expect(std::string_view token) {
    if (!take(token))
        refuse('"' + std::string(token) + "\" is missing before \"" + std::string(token_.substr(0, 40)) +
               '"');
}

std::string_view Tokens::takeWord() {
    if (!token_.empty() && !isWordLetter(token_.front()))
        refuse("a name is missing before \"" + std::string(token_.substr(0, 40)) + '"');
    return take();
}

std::uint64_t Tokens::takeInteger() {
    const bool negative = take("-");
    std::string_view digits = takeWord();
    if (digits.ends_with('U'))
        digits.remove_suffix(1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X") || digits.starts_with("0b")) {
        base = digits[1] == 'b' ? 2 : 16;
        digits.remove_prefix(2);
    }
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    if (error != std::errc() || end != digits.end())
        refuse('"' + std::string(digits.substr(0, 40)) + "\" is not a whole number");
    return negative ? 0 - value : value;
}

std::int64_t Tokens::takeCount(std::int64_t most) {
    const std::uint64_t count = takeInteger();
    if (count > static_cast<std::uint64_t>(most))
        refuse(std::to_string(count) + " is above the limit of " + std::to_string(most));
    return static_cast<std::int64_t>(count);
}

void Tokens::skipPast(std::string_view token) {
    while (take() != token) {
    }
}

void Tokens::refuse(const std::string& reason) const {
    throw InputError("The simulator cannot read line " + std::to_string(line_) + " of the PTX: " + reason +
                     '.');
}

} // namespace warpfield::simt::ptx

#include "kernels/simt/printing.h"

#include "kernels/portable.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace warpfield::simt {
namespace {

constexpr std::size_t mostPrinted = 64 << 10;
constexpr std::int64_t mostCallsOfALaunch = 5'000'000;
constexpr std::size_t longestText = 4096;
constexpr int widestField = 500;

/// Memory as one lane sees it.
class LaneView {
public:
    LaneView(Warp& warp, const Path& path, int lane) : warp_(warp), path_(path), lane_(lane) {}

    /// A pointer that the call passes.
    [[nodiscard]] std::uint64_t pointer(std::size_t argument) const {
        return read<std::uint64_t>(address::ofFrame(path_.frame->number, true) +
                                   path_.block->arguments[argument].offset);
    }

    template <typename T>
    [[nodiscard]] T read(std::uint64_t at) const {
        const std::span<const std::byte> bytes = from(at);
        if (bytes.size() >= sizeof(T))
            return valueAt<T>(bytes.data());
        warp_.context().log.wildPointer({warp_.site(lane_, path_.block->last.line)}, at);
        return {};
    }

    [[nodiscard]] std::string text(std::uint64_t at) const {
        std::string text;
        for (char letter = 0; text.size() < longestText && (letter = read<char>(at++)) != 0;)
            text += letter;
        warp_.context().work += std::ssize(text);
        return text;
    }

private:
    /// The bytes from an address to the end of what it lies in.
    [[nodiscard]] std::span<const std::byte> from(std::uint64_t at) const {
        std::span<const std::byte> whole;
        std::uint64_t start = at;
        if (const Array* array = warp_.context().memory.arrayAt(at)) {
            whole = array->bytes;
            start = array->address;
        } else if (const Frame* frame = warp_.frameNumbered(address::paneOf(at) / 2)) {
            const bool inParameters = address::paneOf(at) % 2 == 1;
            const LaneMemory& memory = inParameters ? frame->parameters : frame->local;
            whole = std::span(memory.bytes).subspan(lane_ * memory.bytesPerLane, memory.bytesPerLane);
            start = address::ofFrame(frame->number, inParameters);
        }
        return whole.subspan(std::min<std::uint64_t>(at - start, whole.size()));
    }

    Warp& warp_;
    const Path& path_;
    int lane_;
};

/// One call of printf. Its values lie one after another in a buffer, each on a multiple of its size.
class Formatter {
public:
    explicit Formatter(const LaneView& view)
        : view_(view), format_(view.text(view.pointer(0))), next_(view.pointer(1)) {}

    std::string text() {
        std::string text;
        while (at_ < format_.size() && text.size() < mostPrinted)
            text += format_[at_++] == '%' ? conversion() : std::string(1, format_[at_ - 1]);
        return text;
    }

    [[nodiscard]] int values() const { return values_; }

private:
    template <typename T>
    T take() {
        ++values_;
        next_ = roundUp<std::uint64_t>(next_, sizeof(T)) + sizeof(T);
        return view_.read<T>(next_ - sizeof(T));
    }

    std::string skip(const char* letters) {
        const std::size_t start =
            std::exchange(at_, std::min(format_.find_first_not_of(letters, at_), format_.size()));
        return format_.substr(start, at_ - start);
    }

    /// A width or a precision. Empty if there is none.
    std::string count() {
        const std::string digits = skip("0123456789");
        if (digits.empty() && skip("*").empty())
            return {};
        return std::to_string(std::clamp(digits.empty() ? take<int>() : std::stoi(digits.substr(0, 6)),
                                         -widestField, widestField));
    }

    template <typename T>
    static std::string formatted(const std::string& specification, T value) {
        std::string text(longestText + widestField, '\0');
        const int length = std::snprintf(text.data(), text.size(), specification.c_str(), value);
        return text.substr(0, std::max(length, 0));
    }

    std::string conversion() {
        const std::size_t start = at_ - 1;
        std::string specification = '%' + skip("-+ #0").substr(0, 5);
        specification += count();
        if (!skip(".").empty())
            if (const std::string precision = count(); !precision.starts_with('-'))
                specification += '.' + precision;
        const std::string size = skip("hlLzjt");
        const char letter = at_ < format_.size() ? format_[at_++] : '\0';
        const auto isOneOf = [letter](std::string_view letters) {
            return letters.find(letter) != std::string_view::npos;
        };
        if (isOneOf("diouxX") && !size.empty() && size.front() != 'h')
            return formatted(specification + "ll" + letter, take<long long>());
        if (isOneOf("diouxX"))
            return formatted(specification + size.substr(0, size == "hh" ? 2 : 1) + letter, take<int>());
        if (isOneOf("fFeEgGaA"))
            return formatted(specification + letter, take<double>());
        if (letter == 'c')
            return formatted(specification + letter, take<int>());
        if (letter == 'p')
            return formatted("%#llx", take<long long>());
        if (letter == 's') {
            const auto pointer = take<std::uint64_t>();
            return formatted(specification + letter, pointer == 0 ? "(null)" : view_.text(pointer).c_str());
        }
        return letter == '%' ? "%" : format_.substr(start, at_ - start);
    }

    const LaneView& view_;
    std::string format_;
    std::size_t at_ = 0;
    std::uint64_t next_;
    int values_ = 0;
};

} // namespace

void print(Warp& warp, const Path& path) {
    Context& context = warp.context();
    if ((context.prints += std::popcount(path.lanes)) > mostCallsOfALaunch) {
        context.log.floodOfText(warp.site(firstLane(path.lanes), path.block->last.line));
        context.halted = true;
    }
    LaneMemory& parameters = path.frame->parameters;
    for (const int lane : LanesOf(path.lanes)) {
        int values = 0;
        if (context.printed.size() < mostPrinted) {
            const LaneView view(warp, path, lane);
            Formatter formatter(view);
            context.printed += formatter.text();
            values = formatter.values();
            context.work += cost::call * (1 + values);
        } else {
            ++context.unprinted;
        }
        for (const ParameterBytes result : path.block->results) {
            const int place = lane * parameters.bytesPerLane + result.offset;
            std::memcpy(&parameters.bytes[place], &values, sizeof values);
            std::fill_n(&parameters.written[place], sizeof values, 1);
        }
    }
}

std::string failedClaim(Warp& warp, const Path& path) {
    const LaneView view(warp, path, firstLane(path.lanes));
    return path.block->arguments.empty() ? std::string() : view.text(view.pointer(0)).substr(0, 200);
}

} // namespace warpfield::simt

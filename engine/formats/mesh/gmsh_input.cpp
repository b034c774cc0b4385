#include "engine/formats/mesh/gmsh_input.h"

#include "engine/core/text.h"

#include <charconv>
#include <cstring>

namespace warpfield {
namespace {

bool isSpace(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

QString shown(std::string_view text) {
    return QString::fromUtf8(text.data(), std::min<qsizetype>(std::ssize(text), 40)).simplified();
}

} // namespace

std::string_view GmshInput::word() {
    while (at_ < bytes_.size() && isSpace(bytes_[at_]))
        ++at_;
    const std::size_t first = at_;
    while (at_ < bytes_.size() && !isSpace(bytes_[at_]))
        ++at_;
    return bytes_.substr(first, at_ - first);
}

std::string_view GmshInput::beginSection() {
    at_ = std::min(bytes_.find('$', at_), bytes_.size());
    const std::string_view heading = word();
    section_ = heading.substr(heading.empty() ? 0 : 1);
    endLine();
    return section_;
}

void GmshInput::endSection() {
    const std::string_view found = word();
    if (found == "$End" + std::string(section_))
        return;
    if (at_ == bytes_.size())
        cutShort();
    damaged("it holds more than its counts say");
}

void GmshInput::skipSection() {
    at_ = std::min(bytes_.find("$End" + std::string(section_), at_), bytes_.size());
    endSection();
}

void GmshInput::endLine() {
    at_ = std::min(bytes_.find_first_of("\r\n", at_), bytes_.size() - 1);
    at_ += bytes_.substr(at_, 2) == "\r\n" ? 2 : 1;
}

template <typename T>
T GmshInput::parsed() {
    const std::string_view text = word();
    if (at_ == bytes_.size())
        cutShort();
    T value{};
    const auto [end, error] =
        std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(), value);
    if (error != std::errc() || end != text.end())
        damaged(text.starts_with('$') ? QString("it holds less than its counts say")
                                      : QString("\"%1\" stands where a number should").arg(shown(text)));
    return value;
}

template <typename T>
T GmshInput::raw() {
    if (bytes_.size() - at_ < sizeof(T))
        cutShort();
    T value{};
    std::memcpy(&value, bytes_.data() + std::exchange(at_, at_ + sizeof(T)), sizeof(T));
    return value;
}

std::int32_t GmshInput::integer() {
    return binary_ ? raw<std::int32_t>() : parsed<std::int32_t>();
}

std::int64_t GmshInput::size() {
    if (!binary_)
        return parsed<std::int64_t>();
    return shortSizes_ ? raw<std::uint32_t>() : raw<std::int64_t>();
}

double GmshInput::real() {
    return binary_ ? raw<double>() : parsed<double>();
}

std::int64_t GmshInput::textInteger() {
    return parsed<std::int64_t>();
}

double GmshInput::textReal() {
    return parsed<double>();
}

bool GmshInput::atNumber() const {
    const std::size_t next = bytes_.find_first_not_of(" \t+-", at_);
    return next < bytes_.size() && bytes_[next] >= '0' && bytes_[next] <= '9';
}

QString GmshInput::name() {
    const std::size_t first = word().data() - bytes_.data();
    endLine();
    QString line = QString::fromUtf8(bytes_.data() + first, static_cast<qsizetype>(at_ - first)).trimmed();
    const qsizetype close = line.lastIndexOf('"');
    return line.startsWith('"') && close > 0 ? line.mid(1, close - 1) : line.remove('"').trimmed();
}

std::size_t GmshInput::plausible(std::int64_t count, int numbersEach) const {
    if (count < 0)
        damaged("a count is negative");
    // A number takes at least a digit and a space.
    if (static_cast<std::size_t>(count) > (bytes_.size() - at_) / (2 * numbersEach))
        cutShort();
    return count;
}

void GmshInput::cutShort() const {
    refuse(QString("it is cut short in $%1. Save it from Gmsh again, or copy it again").arg(shown(section_)));
}

void GmshInput::damaged(const QString& fault) const {
    const QString place = binary_
                              ? QString("byte %1").arg(at_)
                              : QString("line %1").arg(1 + std::ranges::count(bytes_.substr(0, at_), '\n'));
    refuse(QString("$%1 is damaged at %2: %3. Save it from Gmsh again").arg(shown(section_), place, fault));
}

} // namespace warpfield

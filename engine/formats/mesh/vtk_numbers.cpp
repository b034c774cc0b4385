#include "engine/formats/mesh/vtk_numbers.h"

#include "engine/core/text.h"

#include <QHash>
#include <QtEndian>

#include <charconv>

namespace warpfield {
namespace {

template <typename Number>
std::vector<double> decodeAs(std::string_view bytes, std::endian order) {
    std::vector<double> numbers(bytes.size() / sizeof(Number));
    for (const char* next = bytes.data(); double& number : numbers) {
        number = static_cast<double>(order == std::endian::big ? qFromBigEndian<Number>(next)
                                                               : qFromLittleEndian<Number>(next));
        next += sizeof(Number);
    }
    return numbers;
}

template <typename Signed>
std::vector<double> decodeWhole(std::string_view bytes, VtkNumberType type, std::endian order) {
    return type.family == VtkNumberType::Family::Signed
               ? decodeAs<Signed>(bytes, order)
               : decodeAs<std::make_unsigned_t<Signed>>(bytes, order);
}

} // namespace

std::optional<VtkNumberType> vtkNumberType(std::string_view name) {
    using enum VtkNumberType::Family;
    static const QHash<QString, VtkNumberType> types{{"int8", {Signed, 1}},
                                                     {"uint8", {Unsigned, 1}},
                                                     {"int16", {Signed, 2}},
                                                     {"uint16", {Unsigned, 2}},
                                                     {"int32", {Signed, 4}},
                                                     {"uint32", {Unsigned, 4}},
                                                     {"int64", {Signed, 8}},
                                                     {"uint64", {Unsigned, 8}},
                                                     {"float32", {Real, 4}},
                                                     {"float64", {Real, 8}},
                                                     {"char", {Signed, 1}},
                                                     {"signed_char", {Signed, 1}},
                                                     {"unsigned_char", {Unsigned, 1}},
                                                     {"short", {Signed, 2}},
                                                     {"unsigned_short", {Unsigned, 2}},
                                                     {"int", {Signed, 4}},
                                                     {"unsigned_int", {Unsigned, 4}},
                                                     {"long", {Signed, 8}},
                                                     {"unsigned_long", {Unsigned, 8}},
                                                     {"float", {Real, 4}},
                                                     {"double", {Real, 8}},
                                                     {"vtkidtype", {Signed, 4}}};
    const QString key = excerptOf(name).toLower().remove("vtktype");
    return types.contains(key) ? std::optional(types[key]) : std::nullopt;
}

std::vector<double> decodeNumbers(std::string_view bytes, VtkNumberType type, std::endian order) {
    if (type.family == VtkNumberType::Family::Real)
        return type.bytes == sizeof(float) ? decodeAs<float>(bytes, order) : decodeAs<double>(bytes, order);
    switch (type.bytes) {
    case 1: return decodeWhole<qint8>(bytes, type, order);
    case 2: return decodeWhole<qint16>(bytes, type, order);
    case 4: return decodeWhole<qint32>(bytes, type, order);
    default: return decodeWhole<qint64>(bytes, type, order);
    }
}

std::string_view takeWord(std::string_view& text) {
    const auto isBlank = [](unsigned char byte) { return byte <= ' '; };
    const auto* const first = std::ranges::find_if_not(text, isBlank);
    const auto* const end = std::find_if(first, text.end(), isBlank);
    text = {end, text.end()};
    return {first, end};
}

std::vector<double> takeNumbers(std::string_view& text, std::size_t count, const QString& array,
                                const Progress& progress) {
    std::vector<double> numbers;
    numbers.reserve(std::min(count, text.size() / 2 + 1)); // A number takes at least a digit and a space.
    while (numbers.size() < count) {
        progress.count("Reading the mesh", numbers.size(), count);
        const std::string_view word = takeWord(text);
        if (word.empty())
            refuse(
                QString(
                    "the array \"%1\" is cut short: it has %2 of its %3 numbers. Save or copy the file again")
                    .arg(array, countText(std::ssize(numbers)), countText(static_cast<qint64>(count))));
        const auto [end, error] = std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(),
                                                  numbers.emplace_back());
        if (error != std::errc() || end != word.end())
            refuse(QString("\"%1\" stands where number %2 of the array \"%3\" should. Save the file again")
                       .arg(excerptOf(word), countText(std::ssize(numbers)), array));
    }
    return numbers;
}

QString excerptOf(std::string_view text) {
    return oneLine(QString::fromUtf8(text.data(), std::min<qsizetype>(std::ssize(text), 40))).simplified();
}

} // namespace warpfield

// Values as bytes, for the way between a process and its child. Both are one program, so they agree on
// layout.
#pragma once

#include "engine/simulations/kernel/toolchain/compilation.h"

#include <QDataStream>
#include <QIODevice>

#include <tuple>

namespace warpfield::message {

// clang-format off
inline auto membersOf(KernelSource& s)       { return std::tie(s.code, s.entry, s.capability, s.optimised); }
inline auto membersOf(Diagnostic& d)         { return std::tie(d.severity, d.line, d.column, d.text); }
inline auto membersOf(KernelParameter& p)    { return std::tie(p.type, p.name, p.isPointer, p.scalar); }
inline auto membersOf(CompiledKernel& k)     { return std::tie(k.name, k.symbol, k.parameters, k.resources); }
inline auto membersOf(Compilation& c)        { return std::tie(c.ptx, c.diagnostics, c.kernels, c.chosen, c.shapes); }
inline auto membersOf(simt::ArrayShape& s)   { return std::tie(s.type, s.sides); }
inline auto membersOf(simt::Argument& a)     { return std::tie(a.name, a.kind, a.type, a.bytes); }
inline auto membersOf(simt::KernelLaunch& l) { return std::tie(l.entry, l.grid, l.block, l.sharedBytes, l.arguments, l.swap); }
// clang-format on

template <typename First, typename Second>
auto membersOf(std::pair<First, Second>& pair) {
    return std::tie(pair.first, pair.second);
}

/// Writes to a stream that is open for writing, and otherwise reads.
inline void transferBytes(QDataStream& stream, char* bytes, std::size_t count) {
    if (stream.device()->isWritable())
        stream.writeRawData(bytes, static_cast<int>(count));
    else
        stream.readRawData(bytes, static_cast<int>(count));
}

template <typename T>
void transfer(QDataStream& stream, T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        transferBytes(stream, reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (requires { membersOf(value); }) {
        std::apply([&](auto&... members) { (transfer(stream, members), ...); }, membersOf(value));
    } else if constexpr (std::is_same_v<T, QString>) {
        stream.device()->isWritable() ? stream << value : stream >> value;
    } else if constexpr (requires { typename T::mapped_type; }) {
        std::vector<std::pair<typename T::key_type, typename T::mapped_type>> items(value.begin(),
                                                                                    value.end());
        transfer(stream, items);
        value = T(items.begin(), items.end());
    } else if constexpr (requires { value.has_value(); }) {
        auto item = std::pair(value.has_value(), value.value_or(typename T::value_type{}));
        transfer(stream, item);
        value = item.first ? T(item.second) : T();
    } else {
        std::size_t size = value.size();
        transfer(stream, size);
        value.resize(size);
        if constexpr (std::is_same_v<T, std::string>)
            transferBytes(stream, value.data(), size);
        else
            for (auto& item : value)
                transfer(stream, item);
    }
}

template <typename... Values>
QByteArray pack(Values... values) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    (transfer(stream, values), ...);
    return bytes;
}

/// The first values of a message.
template <typename... Values>
std::tuple<Values...> unpack(const QByteArray& bytes) {
    std::tuple<Values...> values;
    QDataStream stream(bytes);
    std::apply([&](auto&... each) { (transfer(stream, each), ...); }, values);
    return values;
}

} // namespace warpfield::message

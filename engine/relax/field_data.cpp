#include "engine/relax/field_data.h"

#include "engine/checksum.h"
#include "engine/output_file.h"

#include <bit>

namespace warpfield {
namespace {

enum class Order { Upwards, Downwards };

template <typename Use>
void forEachBand(const relax::Plate& plate, const relax::Solver& solver, Order order, const Use& use) {
    const int bandRows = divideUp(1 << 20, plate.nx);
    const int bands = divideUp(plate.ny, bandRows);
    for (int band = 0; band < bands; ++band) {
        const int first = (order == Order::Upwards ? band : bands - 1 - band) * bandRows;
        std::visit([&](const auto& values) { use(first, values); },
                   solver.readRows(first, std::min(bandRows, plate.ny - first)));
    }
}

} // namespace

void copyField(const relax::Plate& plate, const relax::Solver& from, relax::Solver& to) {
    forEachBand(plate, from, Order::Upwards,
                [&](int first, const auto& values) { to.writeRows(first, values); });
}

QString fieldChecksum(const relax::Plate& plate, const relax::Solver& solver) {
    Checksum checksum;
    forEachBand(plate, solver, Order::Upwards,
                [&](int, const auto& values) { checksum.add(std::span(values)); });
    return checksum.text();
}

double interpolate(const relax::Plate& plate, const relax::Solver& solver, double x, double y) {
    const double column = x * (plate.nx - 1);
    const double row = y * (plate.nx - 1);
    const int i = std::min(static_cast<int>(column), plate.nx - 2);
    const int j = std::min(static_cast<int>(row), plate.ny - 2);
    return std::visit(
        [&](const auto& values) {
            const auto along = [&](int at) {
                return std::lerp(double{values[at]}, double{values[at + 1]}, column - i);
            };
            return std::lerp(along(i), along(plate.nx + i), row - j);
        },
        solver.readRows(j, 2));
}

double quantityAtPoint(const relax::Plate& plate, const relax::Solver& solver, relax::Quantity quantity,
                       int i, int j) {
    const int first = std::clamp(j - 1, 0, plate.ny - 3);
    return relax::withArithmetic(plate, [&]<relax::Stencil Shape, typename Real>() {
        auto rows = std::get<std::vector<Real>>(solver.readRows(first, 3));
        const auto alongX = relax::rounded<Real>(plate.exactAlongX);
        const auto alongY = relax::rounded<Real>(plate.exactAlongY);
        const auto exact =
            plate.hasExact() ? relax::Exact<Real>{alongX.data(), &alongY[first]} : relax::Exact<Real>{};
        return relax::quantityAt<Shape, Real>(quantity, {rows.data(), plate.nx, 3, plate.nx}, exact, i,
                                              j - first);
    });
}

void writeFieldCsv(const relax::Plate& plate, const relax::Solver& solver, QIODevice& file) {
    const auto writeLine = [&](std::string line, const auto& valueAt) {
        for (int i = 0; i < plate.nx; ++i)
            appendNumber(line += ',', valueAt(i));
        line += '\n';
        file.write(line.data(), std::ssize(line));
    };
    const auto coordinate = [&](int point) { return point / (plate.nx - 1.0); };

    writeLine("y\\x", coordinate);
    forEachBand(plate, solver, Order::Downwards, [&](int first, const auto& values) {
        for (int row = static_cast<int>(values.size() / plate.nx) - 1; row >= 0; --row) {
            std::string y;
            appendNumber(y, coordinate(first + row));
            writeLine(y, [&](int i) { return values[row * plate.nx + i]; });
        }
    });
}

void writeFieldNpy(const relax::Plate& plate, const relax::Solver& solver, QIODevice& file) {
    static_assert(std::endian::native == std::endian::little);
    // Format 1.0: eight bytes of magic and version, two of length, then text that ends at byte 128.
    constexpr int textBytes = 118;
    const QString text = QString("{'descr': '<f%1', 'fortran_order': False, 'shape': (%2, %3), }")
                             .arg(plate.precision == Precision::Single ? 4 : 8)
                             .arg(plate.ny)
                             .arg(plate.nx);
    file.write(QByteArray("\x93NUMPY\x01").append('\0').append(char{textBytes}).append('\0'));
    file.write(text.leftJustified(textBytes - 1).toLatin1() + '\n');
    forEachBand(plate, solver, Order::Upwards, [&](int, const auto& values) {
        file.write(reinterpret_cast<const char*>(values.data()),
                   static_cast<qint64>(std::span(values).size_bytes()));
    });
}

} // namespace warpfield

// One of a scene's arguments, written much as C declares it: "const float a[nx*ny] = random(0, 1)".
#pragma once

#include "engine/core/quantities.h"
#include "kernels/progress.h"
#include "kernels/simt/launch.h"

namespace warpfield::workshop {

/// What it refuses, it refuses with a cause that is not yet a sentence.
struct Declaration {
    explicit Declaration(const QString& text);

    QString name;
    simt::Argument::Kind kind = simt::Argument::Kind::Value;
    QString typeName; ///< "unsigned int".
    simt::Scalar type = simt::Scalar::I32;
    QStringList sides; ///< Formulas, the slowest first. A single value has none.
    QString formula;   ///< Empty if it is uninitialised.

    /// As a kernel would take it: "const float* a".
    [[nodiscard]] QString parameter() const;

    // `variables` are those of the launch.
    [[nodiscard]] qint64 elements(const Quantities& variables) const;
    [[nodiscard]] int rowLength(const Quantities& variables) const;
    /// Its random numbers depend on nothing but `seed` and its name.
    [[nodiscard]] simt::Argument argument(const Quantities& variables, qint64 seed,
                                          const Progress& progress) const;
};

/// Also refuses a name that is used twice.
std::vector<Declaration> declarationsOf(const QStringList& texts);

} // namespace warpfield::workshop

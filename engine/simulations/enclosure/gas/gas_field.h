// One property of the gas, from formulas or from arrays, which may differ from volume to volume.
#pragma once

#include "engine/core/formula.h"
#include "engine/simulations/enclosure/assignments.h"
#include "engine/simulations/enclosure/geometry.h"

namespace warpfield {

/// Refuses a name that the geometry does not have, with the list of its arrays.
const MeshData& requireArray(const Geometry& geometry, const QString& name, const QString& forWhat);
/// `node data "T"`.
QString arrayOrigin(const MeshData& array);
/// Refuses a value that is out of its range or not a number, and names the place.
double checkedAt(rays::Point point, double value, const QString& what, double lowest, double highest,
                 bool fromArray);

/// A property within one cell.
struct CellValues {
    std::array<double, 4> corners{}; ///< As seen from inside the cell.
    /// They are all one value that stands in for something which may vary: data on cells, or the middle of a
    /// formula that jumps within the cell.
    bool isSample = false;
};

class GasField {
public:
    struct Kind {
        QString name;
        double lowest = 0;
        double highest = 0;
        QStringList arrayNames{};   ///< That the value `mesh` looks for, the best first.
        bool isTemperature = false; ///< Between the nodes of an array, its fourth power is linear.
    };

    /// Volumes that the mesh lacks are refused, unless they are `optional`.
    GasField(Kind kind, const Assignments& values, const QStringList& optional, const Geometry& geometry,
             const Progress& progress);

    [[nodiscard]] const QString& name() const { return kind_.name; }
    [[nodiscard]] double at(const rays::Location& location) const;
    /// Where the cells around a node disagree, it has their mean.
    [[nodiscard]] double atNode(std::size_t node) const { return constant_ ? *constant_ : atNodes_[node]; }
    [[nodiscard]] CellValues within(int cell) const;
    [[nodiscard]] bool isZero() const { return constant_ == 0.0; }

    /// "formula 1000; core: node data "T"".
    [[nodiscard]] QString origin() const;
    /// The arrays that it reads.
    [[nodiscard]] std::vector<const MeshData*> arrays() const;
    /// Those of its usual names, over which the user has preferred something else.
    [[nodiscard]] const std::vector<const MeshData*>& overriddenArrays() const { return overridden_; }
    [[nodiscard]] bool namesAnArray() const;
    /// Whether it looked for an array of its usual name, and had to make do with its formula.
    [[nodiscard]] bool lacksItsArray() const;
    [[nodiscard]] const QStringList& missingVolumes() const { return missingVolumes_; }

private:
    struct Source {
        QString volume;
        ValueSource given;
        const MeshData* array = nullptr;
        std::optional<Formula> formula{};
    };

    void addSource(const QString& volume, const QString& text);
    void fillNodes(const Progress& progress);
    [[nodiscard]] const Source& sourceIn(int cell) const;
    [[nodiscard]] double checked(const Source& source, double value, rays::Point point) const;
    [[nodiscard]] double evaluate(const Source& source, rays::Point point) const;
    [[nodiscard]] double atCorner(const Source& source, int cell, int corner) const;
    [[nodiscard]] CellValues formulaWithin(const Source& source, int cell) const;
    [[nodiscard]] bool jumpsBetween(const Source& source, rays::Point from, rays::Point to) const;

    Kind kind_;
    const Geometry& geometry_;
    std::vector<Source> sources_;    ///< The usual one first.
    std::vector<int> sourceOfCell_;  ///< Empty if there is only that.
    std::optional<double> constant_; ///< If it is one number everywhere.
    std::vector<double> atNodes_;    ///< Otherwise.
    std::vector<const MeshData*> overridden_;
    QStringList missingVolumes_;
};

} // namespace warpfield

#include "kernels/relax/plate.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace warpfield::relax {
namespace {

std::span<const Mark> marksInRows(const Plate& plate, int first, int last) {
    const auto begin = std::ranges::lower_bound(plate.marks, first, {}, &Mark::row);
    return {begin, std::find_if(begin, plate.marks.end(), [=](const Mark& mark) { return mark.row > last; })};
}

/// The value at which an edge holds this point, if one does.
std::optional<double> edgeValue(const Plate& plate, int i, int j) {
    if (const auto& side = i == 0 ? plate.left : plate.right; (i == 0 || i == plate.nx - 1) && !side.empty())
        return side[j];
    if (const auto& side = j == 0 ? plate.bottom : plate.top; (j == 0 || j == plate.ny - 1) && !side.empty())
        return side[i];
    return std::nullopt;
}

/// The area that a point stands for, in the units of the links.
double controlArea(const Plate& plate, int i, int j) {
    return plate.linkUnit() * plate.spacing() * plate.spacing() * widthAt(i, plate.nx) * widthAt(j, plate.ny);
}

/// The second difference of `f`. At an edge it also makes up for the third derivative of u, which a source
/// with a slope brings about there and which the stencil takes to be 0.
template <typename Function>
double curvature(const Function& f, int index, int points) {
    if (index > 0 && index < points - 1)
        return f(index - 1) - 2 * f(index) + f(index + 1);
    const int inwards = index == 0 ? 1 : -1;
    return 6 * f(index + inwards) - 5 * f(index) - f(index + 2 * inwards);
}

template <typename Value>
void paint(std::vector<Value>& row, const Mark& mark, Value value) {
    std::fill_n(row.begin() + mark.firstColumn, mark.endColumn - mark.firstColumn, value);
}

bool overridesEdge(Ink ink) {
    return ink == Ink::Fixed || ink == Ink::Insulator;
}

} // namespace

double Plate::rhsAt(int i, int j) const {
    if (source.empty())
        return 0;
    double f = source(i, j);
    // The 9-point stencil is of fourth order only if given f + h²·∇²f / 12 in place of f (Collatz 1966).
    if (stencil == Stencil::NinePoint)
        f += (curvature([&](int at) { return source(at, j); }, i, nx) +
              curvature([&](int at) { return source(i, at); }, j, ny)) /
             12;
    return controlArea(*this, i, j) * f;
}

Plate::Row Plate::row(int j) const {
    Row row{std::vector(nx, Ink::Erase), std::vector<double>(nx), std::vector<double>(nx)};
    for (const Mark& mark : marksInRows(*this, j, j)) {
        paint(row.values, mark, mark.value);
        paint(row.loads, mark, 0.0);
        for (int i = mark.firstColumn; i < mark.endColumn && mark.ink == Ink::Source; ++i)
            row.loads[i] = controlArea(*this, i, j) * mark.value;
        paint(row.inks, mark, mark.ink);
    }
    for (int i = 0; i < nx && !source.empty(); ++i)
        row.loads[i] += rhsAt(i, j);
    for (int i = 0; i < nx; i += j == 0 || j == ny - 1 ? 1 : nx - 1)
        if (const std::optional<double> value = edgeValue(*this, i, j);
            value && !overridesEdge(row.inks[i])) {
            row.inks[i] = Ink::Fixed;
            row.values[i] = *value;
        }
    return row;
}

std::vector<Ink> Plate::inksInRow(int j) const {
    std::vector inks(nx, Ink::Erase);
    for (const Mark& mark : marksInRows(*this, j, j))
        paint(inks, mark, mark.ink);
    for (int i = 0; i < nx; i += j == 0 || j == ny - 1 ? 1 : nx - 1)
        if (edgeValue(*this, i, j) && !overridesEdge(inks[i]))
            inks[i] = Ink::Fixed;
    return inks;
}

std::vector<int> Plate::seamsInRows(int first, int last) const {
    std::vector seams{0, 1, nx - 1, nx};
    for (const Mark& mark : marksInRows(*this, first, last))
        seams.insert(seams.end(), {mark.firstColumn, mark.endColumn});
    std::ranges::sort(seams);
    seams.erase(std::unique(seams.begin(), seams.end()), seams.end());
    return seams;
}

bool Plate::repeatsRowBelow(int j) const {
    const auto even = [j](const std::vector<double>& side) { return side.empty() || side[j] == side[j - 1]; };
    const auto repeats = [](const Mark& mark, const Mark& below) {
        return mark.row == below.row + 1 && mark.firstColumn == below.firstColumn &&
               mark.endColumn == below.endColumn && mark.ink == below.ink && mark.value == below.value;
    };
    if (j <= 1 || j >= ny - 1 || !source.empty() || !even(left) || !even(right))
        return false;
    const std::span<const Mark> both = marksInRows(*this, j - 1, j);
    return std::ranges::equal(both.subspan(both.size() / 2), both.first(both.size() / 2), repeats);
}

Ink Plate::inkAt(int i, int j) const {
    Ink ink = Ink::Erase;
    for (const Mark& mark : marksInRows(*this, j, j))
        if (i >= mark.firstColumn && i < mark.endColumn)
            ink = mark.ink;
    return !overridesEdge(ink) && edgeValue(*this, i, j) ? Ink::Fixed : ink;
}

bool Plate::isFree(int i, int j) const {
    return !overridesEdge(inkAt(i, j));
}

bool Plate::isPlain() const {
    return method == Method::Jacobi && marks.empty() && source.empty() && !bottom.empty() && !top.empty() &&
           !left.empty() && !right.empty();
}

bool Plate::has(Ink drawn) const {
    return std::ranges::find(marks, drawn, &Mark::ink) != marks.end();
}

int pitchFor(int columns) {
    // Rows start on a cache line, and an odd number of lines apart: a power of two would send every row
    // of a strip to the same cache set. A narrow plate is padded only to a whole 16-byte load.
    constexpr int line = 32;
    return columns < 8 * line ? roundUp(columns, 4) : (divideUp(columns, line) | 1) * line;
}

double Plate::solverBytes() const {
    constexpr double multigridBytes = 40; // A point: 17 on the finest level, and 68 on each of the others.
    const double valueBytes = precision == Precision::Single ? sizeof(float) : sizeof(double);
    const double fields = 2 + (source.empty() ? 0 : 2) + (exact.pitch == 0 ? 0 : 1);
    const double indexBytes = method == Method::Jacobi && marks.empty()
                                  ? 0
                                  : sizeof(int) * (nx * valueBytes / 64 + warpLanes + 1) * ny;
    // A thin plate's levels are mostly padding.
    const double levelBytes = method == Method::Multigrid ? multigridBytes * (nx + 16) * (ny + 8) : 0;
    return 1.0 * pitchFor(nx + margin()) * (ny + margin() + 1) * fields * valueBytes + levelBytes +
           indexBytes;
}

std::string Plate::description() const {
    return "A " + std::to_string(nx) + " x " + std::to_string(ny) + " plate in " +
           (precision == Precision::Single ? "single" : "double") + " precision";
}

} // namespace warpfield::relax

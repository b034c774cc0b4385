#include "kernels/conduction/problem.h"

#include "kernels/error.h"

#include <algorithm>
#include <sstream>

namespace warpfield::conduction {

BoundaryId Problem::add(Boundary boundary) {
    if (boundaries.size() == noBoundary)
        throw InputError("The plate has more shapes than can be numbered. Delete some.");
    boundaries.push_back(std::move(boundary));
    return static_cast<BoundaryId>(boundaries.size() - 1);
}

void Problem::check() const {
    if (nx < 2 || ny < 2 || !(width > 0 && height > 0 && std::isfinite(width * height)))
        throw InputError("A plate needs a positive width and height, with at least two points along each.");
    const auto fits = [&](const std::vector<BoundaryId>& ids, std::size_t count) {
        const auto known = [&](BoundaryId id) { return id == noBoundary || id < boundaries.size(); };
        return ids.empty() || (ids.size() == count && std::ranges::all_of(ids, known));
    };
    if (conductivity.size() != cells() || (!steady() && capacity.size() != cells()) ||
        boundaries.size() <= topEdge || !fits(fillings, cells()) || !fits(holders, points()))
        throw InputError("The materials and shapes of the plate do not match its grid.");
    for (const Boundary& boundary : boundaries)
        if (boundary.emissivity.given() && !absoluteZero)
            throw InputError("Radiation depends on absolute temperature, so it needs a unit: °C or K.");
}

void Problem::checkTemperature(const char* name, double value, double x, double y, double t) const {
    if (!std::isfinite(value))
        refuse(name, value, x, y, t, "be finite");
    if (absoluteZero && value < *absoluteZero)
        refuse(name, value, x, y, t, "not be below absolute zero");
}

void Problem::refuse(const char* name, double value, double x, double y, double t, const char* demand) {
    std::ostringstream sentence;
    sentence << "The " << name << " is " << value << " at x = " << x << ", y = " << y;
    if (t != 0)
        sentence << ", t = " << t;
    sentence << ", but must " << demand << '.';
    throw InputError(sentence.str());
}

} // namespace warpfield::conduction

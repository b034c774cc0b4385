#include "engine/simulations/enclosure/display/gas_field.h"

#include "engine/simulations/enclosure/display/scale.h"

#include <cmath>

namespace warpfield {

GasField::GasField(const RayMoment& moment, RayView view)
    : values(moment.mesh().nodes.size()), legend{.quantity = scaleOf(view).label(),
                                                 .remark = moment.problem().geometry->summary()} {
    const double factor = scaleOf(view).factor;
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = static_cast<float>(
            factor * (view == RayView::Temperature ? moment.problem().gasAtNodes[index].kelvin
                                                   : quantityOf(moment.findings.node(index), view).value));
    fitRoundColourBar(values, legend);
    fillUnknown(values, legend);
}

double gasValueAt(const RayMoment& moment, RayView view, const rays::Location& location) {
    double value = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int node = moment.mesh().cells[location.cell][corner];
        value += location.weights[corner] * (view == RayView::Temperature
                                                 ? moment.problem().gasAtNodes[node].kelvin
                                                 : quantityOf(moment.findings.node(node), view).value);
    }
    return scaleOf(view).factor * value;
}

rays::Plane planeOf(const RaySettings& settings, const rays::Mesh& mesh) {
    const int axis = settings.sliceAxis;
    return {axis, std::lerp(mesh.lowest[axis], mesh.highest[axis], settings.slicePosition)};
}

} // namespace warpfield

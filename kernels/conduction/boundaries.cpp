#include "kernels/conduction/boundaries.h"

#include "kernels/conduction/balance.h"

#include <algorithm>

namespace warpfield::conduction {

Boundaries::Boundaries(const Volumes& volumes) : volumes_(volumes), exchanges_(volumes.faces().size()) {
    const Problem& p = volumes.problem();
    for (int j = 0; j < p.ny; ++j)
        for (int i = 0; i < p.nx; ++i)
            if (volumes.holder(i, j) != noBoundary)
                held_.push_back({i, j});
    held_.shrink_to_fit();
    const auto inContact = [&](const HeldPoint& point) { return volumes.conducts(point.i, point.j); };
    heldInContact_ =
        static_cast<int>(std::stable_partition(held_.begin(), held_.end(), inContact) - held_.begin());

    for (const Face& face : volumes.faces()) {
        if (surface_.empty() || Point{surface_.back().i, surface_.back().j} != face.point)
            surface_.push_back({face.point.i, face.point.j});
        surfaceIndices_.push_back(static_cast<int>(surface_.size()) - 1);
        radiates_ |= p.boundaries[face.boundary].emissivity.given();
    }
    for (const Boundary& boundary : p.boundaries) {
        heldVary_ |= boundary.temperature.variesInTime();
        surfaceVaries_ |= boundary.flux.variesInTime() || boundary.convection.variesInTime() ||
                          boundary.emissivity.variesInTime() || boundary.ambient.variesInTime() ||
                          boundary.radiant.variesInTime();
    }
    evaluate(0, false);
}

bool Boundaries::moveTo(double time) {
    evaluate(time, true);
    return heldVary_ || surfaceVaries_;
}

void Boundaries::evaluate(double time, bool onlyVarying) {
    const Problem& p = volumes_.problem();
    if (heldVary_ || !onlyVarying)
        for (auto& [i, j, temperature] : held_) {
            const Function& given = p.boundaries[volumes_.holder(i, j)].temperature;
            if (onlyVarying && !given.variesInTime())
                continue;
            temperature = given(i * p.dx(), j * p.dy(), time);
            p.checkTemperature("held temperature", temperature, i * p.dx(), j * p.dy(), time);
        }
    if (onlyVarying && !surfaceVaries_)
        return;
    for (SurfacePoint& point : surface_)
        point.exchange = {};
    for (std::size_t face = 0; face < exchanges_.size(); ++face) {
        exchanges_[face] = exchangeAt(volumes_.faces()[face], time);
        Exchange& sum = surface_[surfaceIndices_[face]].exchange;
        sum.gain += exchanges_[face].gain;
        sum.conductance += exchanges_[face].conductance;
        sum.emittance += exchanges_[face].emittance;
    }
}

Exchange Boundaries::exchangeAt(const Face& face, double time) const {
    const Problem& p = volumes_.problem();
    const Boundary& boundary = p.boundaries[face.boundary];
    const double x = face.point.i * p.dx();
    const double y = face.point.j * p.dy();
    const double flux = boundary.flux(x, y, time);
    const double convection = boundary.convection(x, y, time);
    const double emissivity = boundary.emissivity(x, y, time);
    const double ambient = boundary.ambient(x, y, time);
    const double radiant = boundary.radiatesTo()(x, y, time);
    if (!std::isfinite(flux))
        Problem::refuse("flux", flux, x, y, time, "be finite");
    if (!(convection >= 0 && std::isfinite(convection)))
        Problem::refuse("heat transfer coefficient", convection, x, y, time, "be finite and not negative");
    if (!(emissivity >= 0 && emissivity <= 1))
        Problem::refuse("emissivity", emissivity, x, y, time, "be from 0 to 1");
    p.checkTemperature("ambient temperature", ambient, x, y, time);
    p.checkTemperature("ambient temperature", radiant, x, y, time);

    Exchange exchange{.conductance = convection * face.area,
                      .emittance = emissivity * stefanBoltzmann * face.area};
    exchange.gain = flux * face.area + exchange.conductance * ambient +
                    exchange.emitted(radiant - p.absoluteZero.value_or(0));
    return exchange;
}

double Boundaries::radiatingTemperature(double generated) const {
    const Problem& p = volumes_.problem();
    const double absoluteZero = p.absoluteZero.value_or(0);
    double hottest = absoluteZero;
    for (const HeldPoint& point : held_)
        hottest = std::max(hottest, point.temperature);
    double emittance = 0;
    for (std::size_t index = 0; index < exchanges_.size(); ++index) {
        const Face& face = volumes_.faces()[index];
        const Boundary& boundary = p.boundaries[face.boundary];
        const double x = face.point.i * p.dx();
        const double y = face.point.j * p.dy();
        hottest = std::max({hottest, boundary.ambient(x, y, 0), boundary.radiatesTo()(x, y, 0)});
        generated += std::max(boundary.flux(x, y, 0), 0.0) * face.area;
        emittance += exchanges_[index].emittance;
    }
    return emittance > 0 ? std::max(hottest, absoluteZero + std::sqrt(std::sqrt(generated / emittance)))
                         : hottest;
}

std::vector<double> Boundaries::heatFlows(std::span<const double> readings) const {
    const Problem& p = volumes_.problem();
    const std::span temperatures = readings.first(surface_.size());
    const std::span surpluses = readings.subspan(surface_.size(), heldInContact_);
    const std::span sideways = readings.last(corners);
    std::vector<double> flows(p.boundaries.size());
    for (int index = 0; index < heldInContact_; ++index)
        flows[volumes_.holder(held_[index].i, held_[index].j)] += surpluses[index];
    for (int corner = 0; corner < corners; ++corner) {
        const auto [i, j] = cornerOf(corner, p.nx, p.ny);
        const BoundaryId holder = volumes_.holder(i, j);
        const BoundaryId side = i == 0 ? leftEdge : rightEdge;
        if ((holder == bottomEdge || holder == topEdge) && p.boundaries[side].temperature.given()) {
            flows[holder] -= sideways[corner];
            flows[side] += sideways[corner];
        }
    }
    for (std::size_t index = 0; index < exchanges_.size(); ++index) {
        const Face& face = volumes_.faces()[index];
        const Exchange& exchange = exchanges_[index];
        const double temperature = temperatures[surfaceIndices_[index]];
        const double outflow = exchange.conductance * temperature - exchange.gain +
                               exchange.emitted(temperature - p.absoluteZero.value_or(0));
        flows[face.boundary] += outflow;
        if (const BoundaryId holder = volumes_.holder(face.point.i, face.point.j); holder != noBoundary)
            flows[holder] -= outflow;
    }
    return flows;
}

} // namespace warpfield::conduction

#include "engine/simulations/enclosure/display/profile_plots.h"

#include "engine/simulations/enclosure/display/scale.h"
#include "engine/simulations/enclosure/wall_text.h"

#include <cmath>

namespace warpfield {
namespace {

Plot plotAlong(const RayMoment& moment, const QString& title, const QString& name, const Scale& scale,
               std::span<const ProfileFinding> points,
               const std::function<Uncertain(const ProfileFinding&)>& quantity) {
    Series series{name};
    for (const ProfileFinding& point : points) {
        const Uncertain number = scale.fromSi(quantity(point));
        series.points.emplace_back(point.distance, number.value);
        series.errors.push_back(number.error);
    }
    if (std::ranges::any_of(series.errors, [](double error) { return error > 0; }))
        series.name += ", ± one standard error";
    else
        series.errors.clear();
    const auto [from, to] = *moment.settings.profile;
    return {.title = title,
            .caption =
                QString("From %1 to %2").arg(placeText(from, moment.mesh()), placeText(to, moment.mesh())),
            .subject = pointText(from) + ' ' + pointText(to),
            .x = {"distance along the line, m"},
            .y = {scale.label()},
            .series = {series}};
}

QStringList wallsAlong(const RayProblem& problem) {
    QStringList names;
    for (const SitePlan::ProfileSites& sites : problem.plan.profile)
        if (const auto& spot = sites.point.onWall)
            names << QString::fromStdString(problem.mesh().wallNames[problem.mesh().faces[spot->face].wall]);
    names.removeDuplicates();
    return names;
}

} // namespace

std::vector<Plot> profilePlots(const RayMoment& moment) {
    const RaySettings& settings = moment.settings;
    if (!settings.profile)
        return {};
    const std::vector<ProfileFinding> points = moment.findings.profile();
    RayView view = settings.view == RayView::Walls ? settings.cut.value_or(RayView::Incident) : settings.view;
    if (view == RayView::Error) // The bars show it.
        view = RayView::Incident;
    std::vector<Plot> plots{
        plotAlong(moment, "Profile", scaleOf(view).symbol, scaleOf(view), points,
                  [view](const ProfileFinding& point) { return quantityOf(point.gas, view); })};
    if (const QStringList walls = wallsAlong(moment.problem()); !walls.empty())
        plots.push_back(
            plotAlong(moment, "Wall profile", "flux into " + quotedNames(walls), scaleOf(RayView::Walls),
                      points, [](const ProfileFinding& point) {
                          return point.wall ? point.wall->flux : Uncertain{std::nan(""), std::nan("")};
                      }));
    return plots;
}

} // namespace warpfield

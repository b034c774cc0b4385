#include "engine/simulations/plate/heat_account.h"

#include "engine/core/text.h"

#include <QHash>

namespace warpfield {
namespace {

Quantities spotQuantities(const HeatAccount::Spot& spot, const PlateUnits& units) {
    return {{"value", spot.value, units.temperature},
            {"x", spot.at.x(), units.length},
            {"y", spot.at.y(), units.length}};
}

QString coordinatesOf(const HeatAccount::Spot& spot) {
    return fourDigits(spot.at.x()) + ", " + fourDigits(spot.at.y());
}

QString withItsUnit(const Quantity& quantity) {
    return valueWithUnit(QString::number(quantity.number()), quantity.unit);
}

QString listed(const Quantities& quantities) {
    QStringList parts;
    for (const Quantity& quantity : quantities)
        parts << quantity.name + ' ' + withItsUnit(quantity);
    return parts.join(", ");
}

} // namespace

HeatAccount::HeatAccount(const PlateSettings& settings)
    : flows{{"bottom", 0, !settings.bottom.insulated()},
            {"top", 0, !settings.top.insulated()},
            {"left", 0, !settings.left.insulated()},
            {"right", 0, !settings.right.insulated()}} {
    QHash<QString, int> places;
    const auto list = [&](const QString& name, bool matters) {
        if (!places.contains(name)) {
            places[name] = static_cast<int>(flows.size());
            flows.push_back({name, 0, false});
        }
        flows[places[name]].matters |= matters;
        return places[name];
    };
    flowOfShape_.push_back(settings.fixed ? list("fixed", true) : -1);
    for (std::size_t index = 0; index < settings.shapes.size(); ++index) {
        const DrawnShape& shape = settings.shapes[index];
        const bool drains =
            shape.ink.kind == ShapeInk::Kind::Fixed || shape.ink.kind == ShapeInk::Kind::Fluid;
        flowOfShape_.push_back(drains || !shape.name.isEmpty()
                                   ? list(nameInResults(shape, index), drains || shape.ink.heats())
                                   : -1);
    }
}

void HeatAccount::addToEdge(const QString& edge, double watts) {
    std::ranges::find(flows, edge, &Flow::name)->watts += watts;
    leaving += watts;
}

void HeatAccount::addToShape(int shape, double watts) {
    flows.at(flowOfShape_.at(shape + 1)).watts += watts;
    leaving += watts;
}

void HeatAccount::creditSource(int shape, double watts) {
    if (const int flow = flowOfShape_.at(shape + 1); flow >= 0)
        flows[flow].watts -= watts;
}

double HeatAccount::imbalance() const {
    double inAndOut = std::abs(generated) + std::abs(storing);
    for (const Flow& flow : flows)
        inAndOut += std::abs(flow.watts);
    return 2 * std::abs(remainder()) / inAndOut;
}

void addToResults(const HeatAccount& account, const PlateUnits& units, Results& results) {
    for (const HeatAccount::Flow& flow : account.flows)
        results.groups["heat_flow"].set({flow.name, flow.watts, units.heatFlow});
    for (const HeatAccount::Flow& flow : account.through)
        results.groups["heat_through"].set({flow.name, flow.watts, units.heatFlow});
    results.groups["balance"] = {{"generated", account.generated, units.heatFlow},
                                 {"leaving", account.leaving, units.heatFlow},
                                 {"storing", account.storing, units.heatFlow},
                                 {"remainder", account.remainder(), units.heatFlow}};
    if (account.stored)
        results.groups["balance"].set({"stored", *account.stored, units.heat});
    results.groups["hottest"] = spotQuantities(account.hottest, units);
    results.groups["coldest"] = spotQuantities(account.coldest, units);
}

Table accountTable(const HeatAccount& account, const PlateUnits& units) {
    Table table{"Heat leaving", {"", "Value"}, {}, Table::Role::OnRequest};
    const auto add = [&](const QString& name, double value, const QString& unit) {
        table.rows.push_back({name, valueWithUnit(fourDigits(value), unit)});
    };
    for (const HeatAccount::Flow& flow : account.flows)
        if (flow.matters)
            add(flow.name, flow.watts, units.heatFlow);
    for (const HeatAccount::Flow& flow : account.through)
        add("Through " + flow.name, flow.watts, units.heatFlow);
    if (account.generated != 0)
        add("Made in the solid", account.generated, units.heatFlow);
    if (account.stored) {
        add("Being stored", account.storing, units.heatFlow);
        add("Stored so far", *account.stored, units.heat);
    }
    table.rows.push_back(
        {"Not accounted for", valueWithUnit(QString::number(account.remainder(), 'g', 2), units.heatFlow)});
    add("Hottest, at " + coordinatesOf(account.hottest), account.hottest.value, units.temperature);
    add("Coldest, at " + coordinatesOf(account.coldest), account.coldest.value, units.temperature);
    return table;
}

QString accountText(const Results& results) {
    const auto spot = [&](const char* name) {
        const Quantities& group = results.groups.at(name);
        return QString("%1 at x = %2, y = %3\n")
            .arg(withItsUnit(*group.find("value")), withItsUnit(*group.find("x")),
                 withItsUnit(*group.find("y")));
    };
    const auto found = results.groups.find("heat_through");
    const Quantities through = found != results.groups.end() ? found->second : Quantities();
    Quantities leaving;
    for (const Quantity& flow : results.groups.at("heat_flow"))
        if (flow.number() != 0 || through.find(flow.name) == nullptr)
            leaving.set(flow);
    return "Heat leaving: " + listed(leaving) +
           (through.empty() ? "" : "\nHeat through: " + listed(through)) +
           "\nBalance: " + listed(results.groups.at("balance")) + "\nHottest: " + spot("hottest") +
           "Coldest: " + spot("coldest");
}

} // namespace warpfield

#include "engine/simulations/enclosure/result_tables.h"

#include "engine/core/text.h"

#include <cmath>

namespace warpfield {

QString alignedText(const Table& table) {
    std::vector<QStringList> rows = table.rows;
    rows.insert(rows.begin(), table.headers);
    QStringList lines(std::ssize(rows));
    for (int column = 0; column < table.headers.size(); ++column) {
        const qsizetype width =
            std::ranges::max(rows, {}, [&](const QStringList& row) { return row[column].size(); })[column]
                .size();
        for (int row = 0; row < lines.size(); ++row)
            lines[row] +=
                column == 0 ? rows[row][0].leftJustified(width) : rows[row][column].rightJustified(width + 3);
    }
    return lines.join('\n') + "\n\n";
}

Quantity uncertainQuantity(const QString& name, const Uncertain& number, const QString& unit) {
    return {name, number.value, unit, number.error};
}

QString quantityText(const Quantity& quantity) {
    return uncertainText({quantity.number(), quantity.error.value_or(0)}) + ' ' + quantity.unit;
}

ResultTable viewFactorMatrix(const std::vector<WallFinding>& walls,
                             const std::vector<std::vector<Uncertain>>& factors) {
    ResultTable matrix{.isMatrix = true};
    for (std::size_t from = 0; from < walls.size(); ++from) {
        if (walls[from].kind == WallKind::Mirror)
            continue;
        matrix.rows.push_back({walls[from].name, {}});
        for (std::size_t to = 0; to < walls.size(); ++to)
            if (walls[to].kind != WallKind::Mirror)
                matrix.rows.back().quantities.set(uncertainQuantity(walls[to].name, factors[from][to], {}));
    }
    return matrix;
}

Table shownPeaks(const ResultTable& walls) {
    Table table{"Peaks", {"Wall", "Peak, kW/m²", "At, m", "K"}, {}};
    for (const auto& [name, quantities] : walls.rows) {
        const Quantity& peak = *quantities.find("peak_flux");
        const Quantity& kelvin = *quantities.find("temperature");
        const auto& at = std::get<std::vector<double>>(quantities.find("peak_at")->value);
        if (!std::isnan(at[0]))
            table.rows.push_back(
                {name, uncertainText({peak.number() / 1e3, *peak.error / 1e3}),
                 QString("%1, %2, %3").arg(roundedText(at[0]), roundedText(at[1]), roundedText(at[2])),
                 *kelvin.error > 0 ? uncertainText({kelvin.number(), *kelvin.error})
                                   : QString::number(kelvin.number(), 'g', 5)});
    }
    return table;
}

Table shownProfile(const ResultTable& profile) {
    Table table{"Profile", {}, {}};
    for (const ResultTable::Row& point : profile.rows) {
        table.headers.clear();
        QStringList& row = table.rows.emplace_back();
        for (const Quantity& quantity : point.quantities) {
            table.headers << quantity.name + ", " + quantity.unit;
            row << (quantity.isNumber() ? uncertainText({quantity.number(), quantity.error.value_or(0)})
                                        : "–");
        }
    }
    return table;
}

Quantities pointQuantities(const PointFinding& found) {
    return {uncertainQuantity("incident", found.incident, "W/m²"),
            uncertainQuantity("source", found.source, "W/m³"),
            uncertainQuantity("temperature", found.temperature, "K")};
}

ResultTable profileTable(const std::vector<ProfileFinding>& points) {
    const bool onWall =
        std::ranges::any_of(points, [](const ProfileFinding& at) { return at.wall.has_value(); });
    const Uncertain none{std::nan(""), std::nan("")};
    ResultTable table{.isList = true};
    for (const ProfileFinding& point : points) {
        Quantities row{{"distance", point.distance, "m"},
                       {"x", point.at.x, "m"},
                       {"y", point.at.y, "m"},
                       {"z", point.at.z, "m"}};
        row.merge(pointQuantities(point.gas));
        if (onWall) {
            row.set(uncertainQuantity("flux", point.wall ? point.wall->flux : none, "W/m²"));
            row.set(uncertainQuantity("wall_temperature", point.wall ? point.wall->temperature : none, "K"));
        }
        table.rows.push_back({{}, row});
    }
    return table;
}

ResultTable wallTable(const std::vector<WallFinding>& walls, const std::vector<WallPeak>& peaks) {
    ResultTable table{.given = {"area", "peak_at"}};
    for (std::size_t index = 0; index < walls.size(); ++index) {
        const WallFinding& wall = walls[index];
        const auto [x, y, z] = peaks[index].at;
        table.rows.push_back({wall.name,
                              {{"area", wall.area, "m²"},
                               uncertainQuantity("flux", wall.flux, "W/m²"),
                               uncertainQuantity("temperature", wall.temperature, "K"),
                               uncertainQuantity("peak_flux", peaks[index].flux, "W/m²"),
                               {"peak_at", std::vector{x, y, z}, "m"}}});
    }
    return table;
}

} // namespace warpfield

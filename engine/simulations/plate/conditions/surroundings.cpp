#include "engine/simulations/plate/conditions/surroundings.h"

#include "engine/core/text.h"

namespace warpfield {

const QStringList& surroundingsKeywords() {
    static const QStringList keywords{"flux", "convection", "radiation", "ambient"};
    return keywords;
}

Surroundings surroundingsOf(const std::vector<Term>& terms) {
    Surroundings surroundings;
    QStringList ambients;
    QStringList exchanges;
    for (const auto& [keyword, formula] : terms) {
        if (keyword == "ambient") {
            ambients << formula;
            continue;
        }
        QString& member = keyword == "flux"         ? surroundings.flux
                          : keyword == "convection" ? surroundings.convection
                                                    : surroundings.emissivity;
        if (!member.isEmpty())
            refuse(keyword + " is given twice");
        member = formula;
        if (keyword != "flux")
            exchanges << keyword;
    }
    if (ambients.size() > exchanges.size())
        refuse(exchanges.empty() ? "an ambient temperature needs convection=H or radiation=E beside it"
                                 : "ambient is given too often: once for convection, and once for radiation");
    if (exchanges.empty())
        return surroundings;
    if (ambients.empty())
        refuse(exchanges.front() + " needs the temperature of the surroundings, as in ambient=20");
    if (exchanges.front() == "radiation")
        std::ranges::reverse(ambients);
    surroundings.ambient = ambients.front();
    if (ambients.back() != ambients.front())
        surroundings.radiant = ambients.back();
    return surroundings;
}

std::vector<Term> termsOf(const Surroundings& surroundings) {
    std::vector<Term> terms{{"flux", surroundings.flux},
                            {"convection", surroundings.convection},
                            {"radiation", surroundings.emissivity},
                            {"ambient", surroundings.ambient}};
    if (!surroundings.radiant.isEmpty()) {
        std::swap(terms[2], terms[3]);
        terms.push_back({"ambient", surroundings.radiant});
    }
    std::erase_if(terms, [](const Term& term) { return term.formula.isEmpty(); });
    return terms;
}

QString termsText(const std::vector<Term>& terms) {
    QStringList parts;
    for (const auto& [keyword, formula] : terms)
        parts << keyword + '=' + formula;
    return parts.join(' ');
}

} // namespace warpfield

#include "engine/simulations/enclosure/gas/spectrum.h"

#include "kernels/rays/enclosure.h"

#include <cmath>

namespace warpfield {
namespace {

/// From the constant term up.
using Quartic = std::array<double, 5>;

double valueAt(const Quartic& terms, double x) {
    return terms[0] + x * (terms[1] + x * (terms[2] + x * (terms[3] + x * terms[4])));
}

/// One grey gas of one mixture: its absorption in 1/(atm·m), and its weight as a polynomial in the
/// temperature.
struct GreyFit {
    double absorption;
    Quartic weight;

    [[nodiscard]] GreyGas at(double temperature) const { return {valueAt(weight, temperature), absorption}; }
};

/// The same for any mixture. Every number of a GreyFit is a polynomial in the ratio of H₂O to CO₂.
struct MixtureFit {
    Quartic absorption;
    std::array<Quartic, 5> weight;

    [[nodiscard]] GreyFit at(double ratio) const {
        GreyFit fit{valueAt(absorption, ratio), {}};
        std::ranges::transform(weight, fit.weight.begin(),
                               [&](const Quartic& term) { return valueAt(term, ratio); });
        return fit;
    }
};

// Smith, Shen and Friedman (1982), for ratios of 1 and of 2. The temperature is in K.
constexpr std::array<GreyFit, 3> smithAtOne{{{0.4303, {5.150e-1, -2.303e-4, 0.9779e-7, -1.494e-11}},
                                             {7.055, {0.7749e-1, 3.399e-4, -2.297e-7, 3.770e-11}},
                                             {178.1, {1.907e-1, -1.824e-4, 0.5608e-7, -0.5122e-11}}}};
constexpr std::array<GreyFit, 3> smithAtTwo{{{0.4201, {6.508e-1, -5.551e-4, 3.029e-7, -5.353e-11}},
                                             {6.516, {-0.2504e-1, 6.112e-4, -3.882e-7, 6.528e-11}},
                                             {131.9, {2.718e-1, -3.118e-4, 1.221e-7, -1.612e-11}}}};

// Bordbar, Węcel and Hyppänen (2014) for ratios from 0.01 to 4, and Bordbar, Fraga and Hostikka (2020) for
// each gas alone, as RadLib lists them. The temperature is in units of 1200 K.
constexpr std::array<MixtureFit, 4> bordbarMixed{
    {{{0.03404288, 0.06523048, -0.04636852, 0.01386835, -0.001444993},
      {{{0.7412956, -0.5244441, 0.582286, -0.2096994, 0.02420312},
        {-0.9412652, 0.2799577, -0.7672319, 0.3204027, -0.03910174},
        {0.8531866, 0.08230754, 0.528943, -0.2468463, 0.03109396},
        {-0.3342806, 0.1474987, -0.4160689, 0.1697627, -0.0204066},
        {0.04314362, -0.06886217, 0.1109773, -0.04208608, 0.004918817}}}},
     {{0.3509457, 0.7465138, -0.529309, 0.1594423, -0.01663261},
      {{{0.1552073, -0.4862117, 0.3668088, -0.1055508, 0.01058568},
        {0.6755648, 1.409271, -1.383449, 0.457521, -0.0501976},
        {-1.125394, -0.5913199, 0.9085441, -0.3334201, 0.03842361},
        {0.6040543, -0.05533854, -0.1733014, 0.07916083, -0.009893357},
        {-0.1105453, 0.04646634, -0.001612982, -0.003539835, 0.0006121277}}}},
     {{4.57074, 2.168067, -1.498901, 0.4917165, -0.0542999},
      {{{0.2550242, 0.3805403, -0.4249709, 0.1429446, -0.01574075},
        {-0.6065428, 0.3494024, 0.1853509, -0.1013694, 0.01302441},
        {0.8123855, -1.102009, 0.4046178, -0.08118223, 0.006298101},
        {-0.453229, 0.6784475, -0.3432603, 0.08830883, -0.008415221},
        {0.08693093, -0.1306996, 0.07414464, -0.02029294, 0.002010969}}}},
     {{109.8169, -50.92359, 23.43236, -5.163892, 0.4393889},
      {{{-0.03451994, 0.2656726, -0.1225365, 0.03001508, -0.002820525},
        {0.4112046, -0.572835, 0.292449, -0.07980766, 0.007996603},
        {-0.5055995, 0.4579559, -0.2616436, 0.07648413, -0.007908356},
        {0.2317509, -0.1656759, 0.1052608, -0.03219347, 0.003386965},
        {-0.03754908, 0.02295193, -0.01600472, 0.005046318, -0.0005364326}}}}}};
constexpr std::array<GreyFit, 4> bordbarCo2{
    {{0.03388079, {0.8425766, -1.442229, 1.286974, -0.5202712, 0.07581559}},
     {0.4544269, {-0.03023864, 0.5264245, -0.6209696, 0.2704755, -0.0409069}},
     {4.680226, {0.1070243, -0.1989596, 0.3101602, -0.173723, 0.0308118}},
     {103.8439, {0.03108972, 0.1981489, -0.2543676, 0.1061331, -0.01498231}}}};
constexpr std::array<GreyFit, 4> bordbarH2o{
    {{0.07703541, {0.7129509, -1.378353, 1.555028, -0.6636291, 0.09773674}},
     {0.8242941, {0.1589917, 0.05635578, 0.2666874, -0.2040335, 0.03742408}},
     {6.854761, {-0.1196373, 1.349665, -1.544797, 0.6397595, -0.0915365}},
     {65.93653, {0.307825, -0.6003555, 0.4441261, -0.1468813, 0.01824702}}}};
constexpr double bordbarColdest = 300;
constexpr double bordbarHottest = 2400;

GreyGas between(const GreyGas& from, const GreyGas& to, double part) {
    return {std::lerp(from.weight, to.weight, part), std::lerp(from.absorption, to.absorption, part)};
}

/// `water` is the share of H₂O in H₂O and CO₂ together.
GreyGas smithGas(int index, double kelvin, double water) {
    const double ratio = std::clamp(water / (1 - water), 1.0, 2.0);
    return between(smithAtOne[index].at(kelvin), smithAtTwo[index].at(kelvin), ratio - 1);
}

GreyGas bordbarGas(int index, double kelvin, double water) {
    constexpr double driest = 0.01 / 1.01;
    constexpr double wettest = 4.0 / 5;
    const double temperature = std::clamp(kelvin, bordbarColdest, bordbarHottest) / 1200;
    const double fitted = std::clamp(water, driest, wettest);
    const GreyGas mixed = bordbarMixed[index].at(fitted / (1 - fitted)).at(temperature);
    if (water < driest)
        return between(bordbarCo2[index].at(temperature), mixed, water / driest);
    if (water > wettest)
        return between(mixed, bordbarH2o[index].at(temperature), (water - wettest) / (1 - wettest));
    return mixed;
}

} // namespace

int greyGasCount(GasKind kind) {
    switch (kind) {
    case GasKind::Smith: return smithAtOne.size() + 1;
    case GasKind::Bordbar: return bordbarMixed.size() + 1;
    case GasKind::Grey: break;
    }
    return 1;
}

GreyGases Spectrum::split(const GasState& gas) const {
    const double radiating = gas.h2o + gas.co2;
    const double water = radiating > 0 ? gas.h2o / radiating : usualWater_;
    GreyGases gases{};
    GreyGas clear{1, gas.absorption};
    for (int index = 0; index + 1 < size(); ++index) {
        const GreyGas fit = (kind_ == GasKind::Smith ? smithGas : bordbarGas)(index, gas.kelvin, water);
        gases[index] = {fit.weight, gas.absorption + fit.absorption * atmospheres_ * radiating};
        clear.weight -= fit.weight;
    }
    gases[size() - 1] = clear;
    return gases;
}

double Spectrum::planckMean(const GasState& gas) const {
    double mean = 0;
    for (const GreyGas& grey : split(gas))
        mean += grey.weight * grey.absorption;
    return mean;
}

std::optional<FittedRange> Spectrum::fittedRange() const {
    switch (kind_) {
    case GasKind::Smith: return FittedRange{"Smith", 600, 2400, 1, 2, 10};
    case GasKind::Bordbar:
        return FittedRange{
            "Bordbar", bordbarColdest, bordbarHottest, 0, std::numeric_limits<double>::infinity(), 60};
    case GasKind::Grey: break;
    }
    return std::nullopt;
}

float powerOf(const GreyGas& gas, double kelvin) {
    return static_cast<float>(gas.weight * rays::emissivePower(kelvin));
}

} // namespace warpfield

#include "engine/simulations/kernel/comparison.h"

#include "engine/core/text.h"

#include <cmath>

namespace warpfield::workshop {
namespace {

QString mismatchText(const Mismatch& mismatch, const ArrayLayout& layout, Elements got, Elements wanted) {
    const qint64 first = mismatch.element;
    const QString is = got.isUnwritten(first) ? "was never written" : "is " + got.text(first);
    const QString should = wanted.isUnwritten(first) ? "be left unwritten" : "be " + wanted.text(first);
    const QString count = mismatch.count == 1
                              ? QString("One value of %1 is wrong:").arg(layout.name)
                              : QString("%1 of the %2 values of %3 are wrong: the first,")
                                    .arg(countText(mismatch.count), countText(layout.elements), layout.name);
    return QString("%1 %2%3 %4 but should %5.")
        .arg(count, elementName(layout, first), mismatch.count == 1 ? "" : ",", is, should);
}

} // namespace

Comparison::Comparison(Elements got, Elements wanted, double allowance)
    : got_(got), wanted_(wanted), allowance_(allowance) {
    if (!simt::isFloating(wanted.type()))
        return;
    qint64 finite = 0;
    for (qint64 element = 0, size = wanted.size(); element < size; ++element)
        if (const double value = wanted[element]; std::isfinite(value))
            meanMagnitude_ += (std::abs(value) - meanMagnitude_) / static_cast<double>(++finite);
}

bool Comparison::isWrong(qint64 element) const {
    return simt::withType(wanted_.type(), [&]<typename T>(T) {
        const T got = got_.as<T>(element);
        const T wanted = wanted_.as<T>(element);
        if constexpr (std::is_floating_point_v<T>) {
            if (std::isnan(wanted))
                return !(wanted_.isUnwritten(element) && got_.isUnwritten(element));
            if (std::isfinite(got) && std::isfinite(wanted))
                return std::abs(double{got} - wanted) > allowance_ * (std::abs(wanted) + meanMagnitude_);
        }
        return got != wanted;
    });
}

double allowanceAfter(qint64 launches, double allowance) {
    return allowance * std::sqrt(std::max<qint64>(launches, 1));
}

std::vector<Mismatch> mismatchesOf(const Case& at, const std::vector<simt::Argument>& got,
                                   const std::vector<simt::Argument>& wanted, double allowance) {
    std::vector<Mismatch> mismatches;
    for (std::size_t place = 0; place < got.size(); ++place) {
        // An array that only receives what a swap brings it would repeat the other's errors.
        const bool onlyRead = got[place].kind == simt::Argument::Kind::ConstArray;
        if (!got[place].isArray() ||
            (onlyRead && (at.launch.swap || got[place].bytes == wanted[place].bytes)))
            continue;
        const Elements own = got[place];
        const Elements right = wanted[place];
        const Comparison comparison(own, right, allowance);
        const ArrayLayout& layout = at.layouts[place];
        Mismatch mismatch{layout.name};
        for (qint64 element = 0; element < layout.elements; ++element)
            if (comparison.isWrong(element) && mismatch.count++ == 0)
                mismatch = {layout.name, 1, element, own[element], right[element]};
        if (mismatch.count == 0)
            continue;
        mismatch.text = mismatchText(mismatch, layout, own, right);
        mismatches.push_back(mismatch);
    }
    return mismatches;
}

double largestChange(Elements before, Elements after) {
    return simt::withType(after.type(), [&]<typename T>(T) {
        double largest = 0;
        for (qint64 element = 0, size = after.size(); element < size; ++element) {
            const double change = std::abs(static_cast<double>(after.as<T>(element)) -
                                           static_cast<double>(before.as<T>(element)));
            if (change <= largest || before.isUnwritten(element) || after.isUnwritten(element))
                continue;
            if (std::isnan(change))
                return change;
            largest = change;
        }
        return largest;
    });
}

QString elementName(const ArrayLayout& layout, qint64 element) {
    const QString name = QString("%1[%2]").arg(layout.name).arg(element);
    return layout.folded ? name
                         : name + QString(" (column %1, row %2)")
                                      .arg(element % layout.columns)
                                      .arg(element / layout.columns);
}

} // namespace warpfield::workshop

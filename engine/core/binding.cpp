#include "engine/core/binding.h"

namespace warpfield {

Binding number(const Member<double>& member, double lowest, double highest, const QStringList& stops) {
    return {Editor::Slider,
            "X",
            stops,
            [=](Settings& settings, const QString& text) {
                member(settings) = parseNumber(text, lowest, highest);
            },
            [=](const Settings& settings) { return exactText(member(settings)); },
            [=](const Settings& settings) { return member(settings); }};
}

Binding onOff(const Member<bool>& member) {
    Binding binding = choice(member, {{"on", true}, {"off", false}});
    binding.editor = Editor::Switch;
    return binding;
}

Binding presence(const Member<bool>& member) {
    Binding binding = onOff(member);
    binding.syntax.clear();
    return binding;
}

Binding withZeroAs(const QString& word, Binding binding) {
    binding.syntax += '|' + word;
    binding.parse = [word, parse = binding.parse](Settings& settings, const QString& text) {
        parse(settings, text.trimmed().toLower() == word ? "0" : text);
    };
    binding.format = [word, format = binding.format](const Settings& settings) {
        const QString text = format(settings);
        return text == "0" ? word : text;
    };
    binding.magnitude = [magnitude = binding.magnitude](const Settings& settings) {
        return magnitude(settings) == 0 ? std::numeric_limits<float>::max() : magnitude(settings);
    };
    return binding;
}

Binding planeSize(const Member<Size>& member, const QStringList& stops) {
    return {Editor::Slider,
            "N|NXxNY",
            stops,
            [=](Settings& settings, const QString& text) {
                const QStringList sides = splitDimensions(text);
                if (sides.size() > 2)
                    refuse(QString("\"%1\" has %2 sides, but a plate has two").arg(text).arg(sides.size()));
                const auto side = [](const QString& points) {
                    return static_cast<int>(parseWhole(points, 3, 2'000'000));
                };
                member(settings) = {side(sides.front()), side(sides.back())};
            },
            [=](const Settings& settings) {
                const auto [x, y, z] = member(settings);
                return x == y ? QString::number(x) : QString("%1x%2").arg(x).arg(y);
            },
            [=](const Settings& settings) { return std::max(member(settings).x, member(settings).y); }};
}

QStringList threeSides(const QString& text) {
    const QStringList sides = splitDimensions(text);
    if (sides.size() != 1 && sides.size() != 3)
        refuse(QString("\"%1\" has %2 sides; give one, or three as in 4x2x3").arg(text).arg(sides.size()));
    return sides.size() == 1 ? QStringList{text, text, text} : sides;
}

Binding solidSize(const Member<Size>& member, const QStringList& stops) {
    return {Editor::Slider,
            "N|NXxNYxNZ",
            stops,
            [=](Settings& settings, const QString& text) {
                const QStringList sides = threeSides(text);
                const auto side = [&](int axis) {
                    return static_cast<int>(parseWhole(sides[axis], 2, 1'000'000));
                };
                member(settings) = {side(0), side(1), side(2)};
            },
            [=](const Settings& settings) {
                const auto [x, y, z] = member(settings);
                return x == y && y == z ? QString::number(x) : QString("%1x%2x%3").arg(x).arg(y).arg(z);
            },
            [=](const Settings& settings) {
                return std::max({member(settings).x, member(settings).y, member(settings).z});
            }};
}

} // namespace warpfield

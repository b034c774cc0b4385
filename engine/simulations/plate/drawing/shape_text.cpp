#include "engine/simulations/plate/drawing/shape_text.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/drawing/ink_text.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

using Form = DrawnShape::Form;

// In the order of their enumeration.
const QStringList formNames{"brush", "line", "rectangle", "circle"};

void checkPoints(const DrawnShape& shape) {
    const std::size_t count = shape.points.size();
    if (shape.form == Form::Brush && count == 0)
        refuse("a brush needs at least one point");
    if (shape.form == Form::Circle && (count != 1 || shape.radius == 0))
        refuse("a circle needs one point and a radius, as in circle radius=0.2 0.5,0.5");
    if ((shape.form == Form::Line || shape.form == Form::Rectangle) && count != 2)
        refuse("a line or a rectangle needs two points");
    if (shape.filled && (shape.form == Form::Brush || shape.form == Form::Line))
        refuse("only a rectangle or a circle can be filled");
}

/// Takes the name out of the terms.
QString takeShapeName(std::vector<Term>& terms) {
    const auto named = std::ranges::find(terms, "name", &Term::keyword);
    if (named == terms.end())
        return {};
    QString name = named->formula;
    if (std::erase_if(terms, [](const Term& term) { return term.keyword == "name"; }) > 1 || name.isEmpty())
        refuse("a shape has one name, as in name=core");
    checkShapeName(name);
    return name;
}

DrawnShape parseShape(QString text) {
    std::vector<Term> terms = takeInkTerms(text);
    DrawnShape shape{.name = takeShapeName(terms)};
    const QStringList plainInks{"erase", "insulator"};
    int forms = 0;
    for (const QString& word : wordsOfGeometry(text)) {
        const QString name = word.section('=', 0, 0);
        const QString value = word.section('=', 1);
        if (formNames.contains(word)) {
            shape.form = static_cast<Form>(formNames.indexOf(word));
            ++forms;
        } else if (plainInks.contains(name)) {
            if (!value.isEmpty())
                refuse(name + " takes no value");
            terms.push_back({name, {}});
        } else if (inkKeywords().contains(name)) {
            refuse(QString("%1 needs a value, as in %1=%2").arg(name, name == "material" ? "copper" : "1"));
        } else if (name == "width" || name == "radius") {
            (name == "width" ? shape.width : shape.radius) = parseNumber(value, 0, farthest);
        } else if (word == "filled") {
            shape.filled = true;
        } else if (word.front().isLetter()) {
            refuse(QString("\"%1\" is not a word of a shape; the nearest is \"%2\"")
                       .arg(word, nearestWord(name, formNames + plainInks + inkKeywords() +
                                                        QStringList{"width", "radius", "filled", "name"})));
        } else {
            shape.points.push_back(parsePlanePoint(word));
        }
    }
    shape.ink = inkOf(terms);
    if (forms != 1)
        refuse("a shape names one of " + formNames.join(", "));
    checkPoints(shape);
    return shape;
}

QString shapeText(const DrawnShape& shape) {
    static const QRegularExpression plainName(R"(^[\w.-]+\z)");
    QString text = inkText(shape.ink);
    if (!shape.name.isEmpty())
        text += " name=" + (shape.name.contains(plainName) ? shape.name : '"' + shape.name + '"');
    text += ' ' + formNames[static_cast<int>(shape.form)];
    if (shape.filled)
        text += " filled";
    else if (shape.width > 0)
        text += " width=" + lengthText(shape.width);
    if (shape.form == Form::Circle)
        text += " radius=" + lengthText(shape.radius);
    return text + ' ' + planePointsText(shape.points, " ");
}

} // namespace

void checkShapeCount(const std::vector<DrawnShape>& shapes) {
    std::size_t points = 0;
    for (const DrawnShape& shape : shapes)
        points += shape.points.size();
    if (shapes.size() > 5000 || points > 100'000)
        refuse("a plate holds at most 5,000 shapes, with 100,000 points in all");
}

std::vector<DrawnShape> parseShapes(const QString& text) {
    static const QRegularExpression separator("[;\n]");
    std::vector<DrawnShape> shapes;
    for (const QString& part : text.split(separator)) {
        if (part.trimmed().isEmpty() || part.trimmed().toLower() == "none")
            continue;
        try {
            shapes.push_back(parseShape(part));
        } catch (const InputError& error) {
            refuse(QString("in shape %1, %2").arg(shapes.size() + 1).arg(error.what()));
        }
        checkShapeCount(shapes);
    }
    return shapes;
}

QString shapesText(const std::vector<DrawnShape>& shapes) {
    QStringList parts;
    for (const DrawnShape& shape : shapes)
        parts << shapeText(shape);
    return parts.empty() ? "none" : parts.join("; ");
}

} // namespace warpfield

// Inks as they are typed: "fixed=1", "material=copper source=1e6" or "convection=25 ambient=20".
#pragma once

#include "engine/simulations/plate/drawing/shapes.h"

namespace warpfield {

/// The words that stand before an equals sign in an ink.
const QStringList& inkKeywords();

/// Takes each `keyword=value` of an ink, and `name=`, out of a shape's text. A value has spaces only inside
/// brackets or quotes, or on both sides of an operator.
std::vector<Term> takeInkTerms(QString& text);

/// "erase" and "insulator" are terms without a formula. Refuses terms that do not make one ink.
ShapeInk inkOf(const std::vector<Term>& terms);

ShapeInk parseInk(QString text);
QString inkText(const ShapeInk& ink);

/// Refuses a name that a shape's text cannot hold, or that results use for something else. Empty is no name.
void checkShapeName(const QString& name);

} // namespace warpfield

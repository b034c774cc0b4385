// The boxes of one shape: its name, its ink and its coordinates.
#pragma once

#include "ui/plate/ink_form.h"

class QCheckBox;

namespace warpfield {

class ShapeForm final : public BoxForm {
public:
    ShapeForm();

    /// `index` is its place in the plate's list. Leaves alone what is still being typed.
    void showShape(std::size_t index, const PlateSettings& plate);
    void dropTyping();

    [[nodiscard]] const DrawnShape& shape() const { return shape_; }

private:
    /// One of a shape's lengths or coordinates.
    struct Measure {
        QString label;
        std::function<bool(const DrawnShape&)> applies;
        std::function<double(const DrawnShape&)> get;
        /// Throws InputError for a value that it cannot have.
        std::function<void(DrawnShape&, double)> set;
    };

    static std::vector<Measure> measures();
    void addInk();
    void addMeasure(const Measure& measure);
    void sendWholeStep();

    DrawnShape shape_;
    std::vector<ShapeInk> usualInks_; ///< In the order of the menu.
    Entry name_;
    QComboBox* kind_ = nullptr;
    InkForm* ink_ = nullptr;
    std::vector<std::pair<Measure, Entry>> measures_;
    QCheckBox* filled_ = nullptr;
};

} // namespace warpfield
